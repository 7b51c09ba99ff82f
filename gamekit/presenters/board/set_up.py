"""The choices before a match: who sits in each seat, and a short scenario to start from."""

from collections.abc import Sequence
from typing import NamedTuple

from gamekit.core import Game
from gamekit.core.rules import Value
from gamekit.lab.bots import bot_names
from gamekit.parts.words import spoken
from gamekit.presenters.board.seats import PERSON

_MOST_LISTED = 6
_WHOLE = "Whole game"


class SeatChoice(NamedTuple):
    title: str
    kind: str
    options: list[tuple[str, str]]


def has_set_up(game: Game) -> bool:
    return bool(game.scenarios or game.players > 1 or "players" in game.declared)


def starts(game: Game) -> dict[str, bool]:
    """Each way to start, and whether it is the one in force."""
    current = start_in_force(game) or _WHOLE
    return {name: name == current for name in (_WHOLE, *game.scenarios) if game.scenarios}


def start_in_force(game: Game) -> str | None:
    """The scenario that these rules are, if any. Of two that fit, it is the one that says more."""
    fitting = [
        name for name, rules in game.scenarios.items() if rules.items() <= game.rules.items()
    ]
    return max(fitting, key=lambda name: len(game.scenarios[name]), default=None)


def starting_from(game: Game, name: str) -> Game:
    """The scenario in force is undone, and rules that were changed by hand are left."""
    in_force = [rules for rules in game.scenarios.values() if rules.items() <= game.rules.items()]
    usual: dict[str, Value] = {n: game.declared[n].default for rules in in_force for n in rules}
    return game.with_rules(**(usual | dict(game.scenarios.get(name, {}))))


def seat_choices(game: Game, kinds: Sequence[str]) -> list[SeatChoice]:
    if game.players < 2:
        return []
    bots, choices = list(bot_names(game)), []
    for seat, kind in enumerate(kinds[:_MOST_LISTED], start=1):
        title = f"Seats {seat} up" if seat == _MOST_LISTED < game.players else f"Seat {seat}"
        title = game.roles[seat - 1] if seat <= len(game.roles) else title
        names = bots if kind in (PERSON, *bots) else [*bots, kind]
        options = [("A person", PERSON), *((f"Bot: {spoken(name)}", name) for name in names)]
        choices.append(SeatChoice(title, kind, options))
    return choices
