"""Dinner Party, after Façade: a maze made of plot."""

from dataclasses import dataclass
from typing import Any

from gamekit.core import Bot
from gamekit.games.dinner_party import art, bots, look
from gamekit.games.dinner_party.accuracy import accuracy
from gamekit.games.dinner_party.plots import PLOT
from gamekit.games.dinner_party.rules import Evening, Rules
from gamekit.lab.solving import solve_position
from gamekit.parts.level_looks import ListStyle, level_list
from gamekit.parts.puzzles import planner
from gamekit.scene import Scene, Screen

__all__ = ["GAME", "PLOT", "accuracy"]

_LIST_STYLE = ListStyle(art.NIGHT, art.WALL, art.CREAM, art.MUTED, art.MUSTARD)


@dataclass(frozen=True)
class DinnerParty(Rules):
    title = "Dinner Party"
    max_moves = 200

    def candidates(self, evening: Evening) -> list[str]:
        return self.story().acts

    def bots(self, seat: int) -> dict[str, Bot]:
        return {
            "flatterer": bots.guest("agree", "praise"),
            "blunt": bots.guest("disagree", "criticise"),
            "curious": bots.guest("ask", "calm"),
            "old friend": planner(self, solve_position, bots.guest("ask", "calm")),
        }

    def look(self, evening: Evening, screen: Screen) -> Scene:
        return look.look(self, evening, screen)

    def levels_look(self, standings: Any, narrow: bool) -> Scene:
        return level_list(self, standings, narrow, _LIST_STYLE)

    def cover(self) -> Scene:
        return look.cover()


GAME = DinnerParty
