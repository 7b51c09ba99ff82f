"""Pile Up, by Tram, Patrick, Oliver and the author of a journal for the class AD372."""

from dataclasses import dataclass
from functools import partial

from gamekit.core import Bot, Outcome, draw, win
from gamekit.games.pile_up import bots, look
from gamekit.games.pile_up.rules import Drop, Rules, Table
from gamekit.parts.revised import Revised
from gamekit.scene import Scene, Screen


@dataclass(frozen=True)
class PileUp(Revised, Rules):
    modes = {"Against the computer": ("person", "steady"), "Pass and play": ("person", "person")}
    scenarios = {
        "A quick duel": {"players": 2, "fewest_given": 2, "most_given": 3},
        "A wonky table": {"slope": 10},
        "Five friends": {"players": 5},
    }
    search_steps = 40

    def outcome(self, table: Table) -> Outcome | None:
        outcome = super().outcome(table)
        # In version 1, a table where nobody has scored shares the win.
        return win(*range(self.players)) if self.as_first and outcome == draw() else outcome

    def candidates(self, table: Table) -> list[Drop]:
        return bots.candidates(table)

    def bots(self, seat: int) -> dict[str, Bot]:
        return {bot.__name__: partial(bot, self) for bot in (bots.hasty, bots.steady, bots.cunning)}

    def look(self, table: Table, screen: Screen) -> Scene:
        return look.look(self, table, screen)

    def title_screen(self, screen: Screen) -> Scene:
        return look.title_screen(self, screen)

    def cover(self) -> Scene:
        return look.cover(self)


GAME = PileUp
