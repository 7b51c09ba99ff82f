"""The choices of the Playtest tab. Each question shows only those that it heeds."""

from collections.abc import Collection
from typing import Any

import ipywidgets as widgets

from gamekit.core import Game
from gamekit.lab.course.tracks import numbers_of
from gamekit.lab.measures import built_in
from gamekit.lab.strategies.making import strategies_for, usual_strategies
from gamekit.presenters.desk.playtest_choices import AMOUNTS, bots_of
from gamekit.presenters.desk.playtest_questions import Choices
from gamekit.widgets.kit import plain, refill, reveal, row
from gamekit.widgets.quiet import put

_FOR_EACH_PAIR = {"Until it is sure": 0, "100 for each pair": 100, "1,000 for each pair": 1_000}


class PlaytestOptions(widgets.VBox):
    def __init__(self, game: Game) -> None:
        extras = [(m.label, m.name) for m in built_in(game).values() if m.of_match]
        self.bots = widgets.Dropdown(description="Bots", options=bots_of(game))
        self.games = widgets.Dropdown(description="Games", options=list(AMOUNTS.items()))
        self.extra = widgets.Dropdown(
            description="Also find", options=[("Nothing more", ""), *extras]
        )
        self.number = widgets.Dropdown(description="Follow", options=[("Choose for me", "")])
        self._ticks = row(kind="gk-ticks")
        self._controls = {
            "number": self.number,
            "strategies": self._ticks,
            "bot": self.bots,
            "games": self.games,
            "extra": self.extra,
        }
        super().__init__([*self._controls.values()], _dom_classes=("gk-column", "gk-options"))

    def offer(self, game: Game, heeded: Collection[str]) -> None:
        """What takes some play to find is looked for only once a question needs it."""
        for name, control in self._controls.items():
            has_choice = control is not self.extra or len(self.extra.options) > 1
            reveal(control, name in heeded and has_choice)
        _offer(self.bots, bots_of(game))
        _offer(self.games, list((_FOR_EACH_PAIR if "strategies" in heeded else AMOUNTS).items()))
        if "number" in heeded:
            numbers = [(track.label, name) for name, track in numbers_of(game).items()]
            _offer(self.number, [("Choose for me", ""), *numbers])
        if "strategies" in heeded:
            self._offer_strategies(game)

    def chosen(self, before: Game, game: Game) -> Choices:
        ticks = self._ticks.children
        menus = self.bots.value, self.games.value, self.extra.value, self.number.value
        ticked = [tick.description for tick in ticks if tick.value] if ticks else None
        return Choices(before, game, *menus, ticked)

    def _offer_strategies(self, game: Game) -> None:
        were = {tick.description: tick.value for tick in self._ticks.children}
        if list(names := strategies_for(game)) != list(were):
            usual = usual_strategies(game)
            refill(self._ticks, *(_tick(name, were.get(name, name in usual)) for name in names))


def _tick(name: str, ticked: bool) -> Any:
    return widgets.Checkbox(ticked, description=name, indent=False, **plain())


def _offer(menu: Any, options: list[Any]) -> None:
    """New options keep the choice, if it is still among them."""
    kept = menu.value if menu.value in dict(options).values() else options[0][1]
    put(menu, options=options, value=kept)
