"""Chooses who sits in each seat, and a short scenario to start from."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.core import Game
from gamekit.core.rules import Value
from gamekit.lab.bots import bot_names
from gamekit.parts.words import spoken
from gamekit.presenters.board.seats import PERSON
from gamekit.widgets.kit import Note, button, column, prose, refill, row, set_class
from gamekit.widgets.quiet import on_person

_MOST_LISTED = 6
_WHOLE = "Whole game"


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


class SetupPanel(widgets.VBox):
    def __init__(
        self,
        game: Game,
        *,
        seats: Callable[[], Sequence[str]],
        on_seats: Callable[[Sequence[str]], object],
        on_rules: Callable[[Game], object],
    ) -> None:
        self._seats, self._on_seats, self._on_rules = seats, on_seats, on_rules
        self._game = game
        self.note = Note()
        self._choices = column(kind="gk-options")
        names = [_WHOLE, *game.scenarios] if game.scenarios else []
        self._starts = {name: button(name, partial(self._start, name), "choice") for name in names}
        parts = [prose(Markup("<h3>Start from</h3>")), row(*self._starts.values())] if names else []
        super().__init__([*parts, self.note, self._choices], _dom_classes=("gk-column",))
        self.set_game(game)

    def set_game(self, game: Game) -> None:
        self._game = game
        current = start_in_force(game) or _WHOLE
        for name, start in self._starts.items():
            set_class(start, "gk-current", name == current)
        kinds = self._seats()[:_MOST_LISTED] if game.players > 1 else ()
        if tuple(box.value for box in self._choices.children) == tuple(kinds):
            return
        options = [
            ("A person", PERSON),
            *((f"Bot: {spoken(name)}", name) for name in bot_names(game)),
        ]
        boxes = []
        for seat, kind in enumerate(kinds, start=1):
            title = f"Seats {seat} up" if seat == _MOST_LISTED < game.players else f"Seat {seat}"
            title = game.roles[seat - 1] if seat <= len(game.roles) else title
            known = (
                options
                if kind in dict(options).values()
                else [*options, (f"Bot: {spoken(kind)}", kind)]
            )
            boxes.append(widgets.Dropdown(options=known, value=kind, description=title))
            on_person(boxes[-1], self._seated)
        refill(self._choices, *boxes)

    def _seated(self, _kind: str) -> None:
        with self.note.catching():
            self._on_seats([box.value for box in self._choices.children])
        self.set_game(self._game)  # A refused choice goes back to the seat as it is.

    def _start(self, name: str) -> None:
        with self.note.catching():
            self._on_rules(starting_from(self._game, name))
