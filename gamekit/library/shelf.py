"""Finds games by name: the shipped ones, and those that installed packages add."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from gamekit import games
from gamekit.core import Game, GameError
from gamekit.core.errors import brief, explain, suggest
from gamekit.core.game import as_game

ENTRY_POINTS = "gamekit.games"
_FOLDER = Path(games.__file__).parent


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    pitch: str
    """The first paragraph of its rules page."""
    shipped: bool


@cache
def _shipped() -> list[str]:
    return sorted(page.parent.name for page in _FOLDER.glob("*/rules.md"))


@cache
def _added() -> dict[str, metadata.EntryPoint]:
    found = metadata.entry_points(group=ENTRY_POINTS)
    return {point.name: point for point in found if point.name not in _shipped()}


def names() -> list[str]:
    return [*_shipped(), *sorted(_added())]


def load(name: str | Game | type[Game], /, **rules: Any) -> Game:
    """The game of that name, with those rules. Only a name in `gk.catalog()` is ever imported."""
    if not isinstance(name, str):
        return as_game(name).with_rules(**rules)
    if name in _shipped():
        return as_game(import_module(f"{games.__name__}.{name}").GAME(**rules))
    if name.lower().endswith((".py", ".ipynb")):
        raise GameError(
            f"{brief(name)} is a file, and not a game's name. Run its code in a notebook, and "
            "give the game itself there, as in gk.playtest(MyGame())."
        )
    if name.lower().endswith((".csv", ".tsv", ".xlsx")):
        raise GameError(
            f"{brief(name)} is a spreadsheet, and the rules are needed too. Give the game that "
            "uses it. To try that game with these cards, add "
            f'cards="{name}", or in a terminal --rule cards="{name}".'
        )
    if name not in names():
        raise GameError(f"There is no game called {brief(name)}. {suggest(name, names())}")
    try:
        added = _added()[name].load()
    except Exception as error:
        raise GameError(f'The package that adds "{name}" is broken. {explain(error)}') from error
    return as_game(added).with_rules(**rules)


def find(game: str | Game | type[Game]) -> Game:
    """A game, given its name, its class or itself."""
    return load(game) if isinstance(game, str) else as_game(game)


def has(game: Game) -> bool:
    """Whether its name and rules are enough to get this very game back."""
    return game.name in names() and type(load(game.name)) is type(game)


def is_shipped(game: Game) -> bool:
    """Whether this is one of the toolkit's own games, under any rules, and not a subclass."""
    return type(game).__module__.startswith(f"{games.__name__}.")


def listing(name: str) -> Listing:
    """What the gallery says of a game. A shipped game is not imported for this."""
    if name in _shipped():
        title, page = "", (_FOLDER / name / "rules.md").read_text("utf-8")
    else:
        game = load(name)
        title, page = game.title, game.rules_page()
    heading = re.match(r"# (.*)\n", page)
    pitch = page[heading.end() if heading else 0 :].strip().partition("\n\n")[0]
    return Listing(name, heading[1] if heading else title, " ".join(pitch.split()), not title)


def cover_file(name: str) -> Path:
    return _FOLDER / name / "cover.webp"
