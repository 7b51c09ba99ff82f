"""Chooses who sits in each seat, and a short scenario to start from."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from gamekit.core import Game
from gamekit.lab.bots import bot_names
from gamekit.widgets.kit import Note, button, column, prose, refill, row
from gamekit.widgets.quiet import on_person
from gamekit.widgets.seats import PERSON

_MOST_LISTED = 6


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
        parts = [self.note]
        if game.scenarios:
            names = ["Whole game", *game.scenarios]
            parts += [prose("<h3>Start from</h3>"), row(*map(self._scenario_button, names))]
        super().__init__([*parts, self._choices], _dom_classes=("gk-column",))
        self.set_game(game)

    def set_game(self, game: Game) -> None:
        self._game = game
        kinds = self._seats()[:_MOST_LISTED] if game.players > 1 else ()
        if tuple(box.value for box in self._choices.children) == tuple(kinds):
            return
        options = [("A person", PERSON), *((f"Bot: {name}", name) for name in bot_names(game))]
        boxes = []
        for seat, kind in enumerate(kinds, start=1):
            title = f"Seats {seat} up" if seat == _MOST_LISTED < game.players else f"Seat {seat}"
            title = game.roles[seat - 1] if seat <= len(game.roles) else title
            known = (
                options if kind in dict(options).values() else [*options, (f"Bot: {kind}", kind)]
            )
            boxes.append(widgets.Dropdown(options=known, value=kind, description=title))
            on_person(boxes[-1], self._seated)
        refill(self._choices, *boxes)

    def _seated(self, _kind: str) -> None:
        with self.note.catching():
            self._on_seats([box.value for box in self._choices.children])

    def _scenario_button(self, name: str) -> Any:
        def start() -> None:
            game = self._game
            # Undo the scenario that is in force, and leave rules that were changed by hand.
            in_force = [s for s in game.scenarios.values() if s.items() <= game.rules.items()]
            usual = {rule: game.declared[rule].default for rules in in_force for rule in rules}
            with self.note.catching():
                self._on_rules(game.with_rules(**(usual | dict(game.scenarios.get(name, {})))))

        return button(name, start)
