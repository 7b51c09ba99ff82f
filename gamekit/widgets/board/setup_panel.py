"""Chooses who sits in each seat, and a short scenario to start from."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.core import Game
from gamekit.presenters.board import set_up
from gamekit.widgets.kit import Note, button, column, prose, refill, row, set_class
from gamekit.widgets.quiet import on_person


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
        names = set_up.starts(game)
        self._starts = {name: button(name, partial(self._start, name), "choice") for name in names}
        parts = [prose(Markup("<h3>Start from</h3>")), row(*self._starts.values())] if names else []
        super().__init__([*parts, self.note, self._choices], _dom_classes=("gk-column",))
        self.set_game(game)

    def set_game(self, game: Game) -> None:
        self._game = game
        for name, is_current in set_up.starts(game).items():
            set_class(self._starts[name], "gk-current", is_current)
        choices = set_up.seat_choices(game, self._seats())
        if [box.value for box in self._choices.children] == [choice.kind for choice in choices]:
            return
        boxes = []
        for title, kind, options in choices:
            boxes.append(widgets.Dropdown(options=options, value=kind, description=title))
            on_person(boxes[-1], self._seated)
        refill(self._choices, *boxes)

    def _seated(self, _kind: str) -> None:
        with self.note.catching():
            self._on_seats([box.value for box in self._choices.children])
        self.set_game(self._game)  # A refused choice goes back to the seat as it is.

    def _start(self, name: str) -> None:
        with self.note.catching():
            self._on_rules(set_up.starting_from(self._game, name))
