"""A pin: a position, replay, report or level kept in an entry, with the rules it was made under."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gamekit.core import Game, GameError, Match, Replay
from gamekit.core.errors import brief, suggest
from gamekit.core.game import usual_rules
from gamekit.core.run import Run
from gamekit.library import shelf
from gamekit.parts.looking import default_names, scene_for, scene_of, verdict
from gamekit.parts.words import count
from gamekit.scene.scene import Scene, Screen

KINDS = ("position", "replay", "report", "level")
PICTURE_WIDTH = 900


@dataclass(frozen=True, repr=False)
class Pin:
    kind: str
    caption: str
    game: str
    """The game's name. Given a Game, the pin keeps its name and its usual rules."""
    rules: Mapping[str, Any]
    pictures: tuple[bytes, ...] = ()
    """PNG, GIF, WebP or JPEG."""
    text: str = ""
    """Markdown."""
    data: Any = None
    """Anything JSON-able. A replay's `to_data()` lets the reader open it on the board."""
    usual: Mapping[str, Any] | None = None
    """The defaults of the rules, so that the journal can show which were changed."""

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise GameError(f"A pin can't be a {brief(self.kind)}. {suggest(self.kind, KINDS)}")
        game: object = self.game
        if isinstance(game, Game):
            object.__setattr__(self, "game", game.name)
        elif self.usual is None and game in shelf.names():
            game = shelf.load(self.game)
        if isinstance(game, Game) and self.usual is None:
            object.__setattr__(self, "usual", usual_rules(game))
        object.__setattr__(self, "pictures", tuple(self.pictures))

    def __repr__(self) -> str:
        return f"<Pin of a {self.kind}: {self.caption}>"


def pin_of(
    thing: Any,
    caption: str = "",
    *,
    game: Game | None = None,
    seat: int | None = 0,
    kind: str | None = None,
    at: int = -1,
) -> Pin:
    """A pin of a Match, a board, a Run, a Replay, a Scene, or a report from the lab.

    A match is pictured as `seat` sees it after `at` moves. It carries its replay, and with it the
    seed, unless `kind="position"`: use that while cards are still hidden from the writer.
    A Scene needs `game` to have rules.
    """
    if hasattr(thing, "make_pin"):  # A board knows whose view it shows, and what is still secret.
        thing = thing.make_pin()
    if isinstance(thing, Pin):
        return dataclasses.replace(thing, caption=caption or thing.caption)
    if isinstance(thing, Match):
        return _of_match(thing, caption, seat, kind, at)
    if isinstance(thing, Scene):
        picture = thing.png(PICTURE_WIDTH)
        return _under(game, kind or "position", caption or thing.status or "A position", picture)
    if isinstance(thing, Run):
        screen = Screen(seat=seat, outcome=thing.outcome, names=default_names(thing.game.players))
        picture = scene_for(thing.game, thing.view(seat), screen).png(PICTURE_WIDTH)
        caption = caption or f"After {thing.seconds:.0f} seconds"
        pin = _under(thing.game, kind or "replay", caption, picture)
        data = None if kind == "position" else thing.replay().to_data()
        return dataclasses.replace(pin, data=data)
    if isinstance(thing, Replay):
        pin = _under(game, "replay", caption or f"Seed {thing.seed}")
        known = dataclasses.replace(pin, game=thing.game, rules=dict(thing.rules))
        return dataclasses.replace(known, data=thing.to_data())
    if all(hasattr(thing, name) for name in ("game", "markdown", "charts", "to_data")):
        text = thing.markdown()
        heading = text.strip().partition("\n")[0].strip("#* ").replace("\\", "")[:120]
        pin = _under(thing.game, "report", caption or heading, *thing.charts())
        return dataclasses.replace(pin, text=text, data=thing.to_data())
    raise GameError(
        f"{brief(thing)} can't be pinned. Pin a match, a board from gk.play, a Scene, or what "
        "gk.playtest, gk.balance, gk.compare, gk.sweep or gk.tune gave you."
    )


def _of_match(match: Match, caption: str, seat: int | None, kind: str | None, at: int) -> Pin:
    played = at % len(match.positions)
    if not caption:
        caption = f"After {count(played, 'move')}" if played else "The start"
        if outcome := match.positions[at].outcome:
            caption += f". {verdict(outcome, default_names(match.game.players))}"
    picture = scene_of(match, seat, at).png(PICTURE_WIDTH)
    pin = _under(match.game, kind or ("replay" if match.history else "position"), caption, picture)
    return pin if kind == "position" else dataclasses.replace(pin, data=match.replay().to_data())


def _under(game: Game | None, kind: str, caption: str, *pictures: bytes) -> Pin:
    if game is None:
        return Pin(kind, caption, "", {}, pictures)
    usual = usual_rules(game)
    return Pin(kind, caption, game.name, game.rules, pictures, usual=usual)
