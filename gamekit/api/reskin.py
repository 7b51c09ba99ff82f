"""`gk.reskin`."""

import re
from collections.abc import Mapping
from typing import Any

from gamekit.core import Game, GameError, Rng
from gamekit.core.declaring import GameType
from gamekit.core.errors import brief
from gamekit.library import shelf
from gamekit.library.remaking import dressed_like
from gamekit.parts.colours import Palette, swatches
from gamekit.parts.folders import find_file
from gamekit.parts.looking import default_names, scene_for
from gamekit.parts.pictures import Picture, draw_picture, is_file
from gamekit.parts.skins import BACKGROUND, Skin, names_in
from gamekit.scene import Scene, Screen
from gamekit.scene.theme import LIGHT, css

_CREDIT = re.compile(r"(?=\n## (?:Whose|Credit))")


def reskin(
    game: str | Game | type[Game],
    *,
    title: str | None = None,
    words: Mapping[str, str] | None = None,
    pictures: Mapping[Any, Picture] | None = None,
    palette: Palette | Mapping[str, str] | None = None,
    like: str | None = None,
) -> Game:
    """The same game in your own words, pictures and colours.

    `words` maps the game's words to yours. `pictures` maps a thing's name, or "background", to an
    emoji or a picture file; the result's `picture_names()` lists the names. `palette` is a list
    of colours or a palette file, or a dict that swaps single colours: {"accent": "teal"}.
    `like` names a shipped game whose look and bots fit your copy of its rules.
    """
    original = shelf.find(game)
    if like is not None:
        original = dressed_like(type(original), like)(**original.rules)
    if not (title or words or pictures) and palette is None and like:
        return original
    swaps = palette if isinstance(palette, Mapping) else {}
    skin = Skin(
        {old: str(new) for old, new in _by_name("words", words).items()},
        {n: find_file(p) if is_file(p) else p for n, p in _by_name("pictures", pictures).items()},
        () if palette is None or isinstance(palette, Mapping) else swatches(palette),
        {old if old in LIGHT else css(str(old)): css(str(new)) for old, new in swaps.items()},
    )
    for picture in skin.pictures.values():
        draw_picture(picture, 1, 1)  # A missing file is told now, and not in mid-game.
    return _dressed(type(original), skin, str(title or skin.say(original.title)))(**original.rules)


def _by_name(argument: str, given: Any) -> dict[str, Any]:
    if not isinstance(given or {}, Mapping):
        raise GameError(f'{argument} takes pairs, as in {{"old": "new"}}, not {brief(given)}.')
    return {str(name).lower(): value for name, value in (given or {}).items() if name != ""}


def _dressed(plain: Any, skin: Skin, title: str) -> type[Game]:
    """A subclass that changes no rule, so bots, solvers and replays all still fit it."""

    def look(self: Game, view: Any, screen: Screen) -> Scene:
        return skin.scene(scene_for(_undressed(self, plain), view, screen))

    def label(self: Game, move: Any) -> str:
        return skin.say(_undressed(self, plain).label(move))

    def refusal(self: Game, state: Any, move: Any) -> str | None:
        reason = _undressed(self, plain).refusal(state, move)
        return reason and skin.say(reason)

    def rules_page(self: Game) -> str:
        # The credit, which ends the page, stays in the designer's own words.
        page, *credit = _CREDIT.split(_undressed(self, plain).rules_page(), maxsplit=1)
        page = re.sub(r"\A# .*", lambda _: f"# {title}", skin.say(page))
        return page + "".join(credit)

    def picture_names(self: Game) -> list[str]:
        """The names that `pictures` can use, of the things that show at the start."""
        view = self.view(self.start(Rng()), 0)
        scene = scene_for(_undressed(self, plain), view, Screen(names=default_names(self.players)))
        return [BACKGROUND, *sorted({name for name in names_in(scene.things) if len(name) < 25})]

    body = {f.__name__: f for f in (look, label, refusal, rules_page, picture_names)}
    labels = {"name": plain.name, "title": title, "__module__": __name__}
    return GameType(plain.__name__, (plain,), body | labels)  # type: ignore[return-value]


def _undressed(game: Game, plain: Any) -> Game:
    """The game as its own look expects it, so that no word is swapped twice."""
    bare: Game = object.__new__(plain)
    vars(bare).update(vars(game))
    return bare
