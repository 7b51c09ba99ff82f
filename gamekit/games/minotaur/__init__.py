"""Minotaur, an adventure maze in which luck decides much."""

from dataclasses import dataclass
from typing import Any

from gamekit.core import Bot, Rng
from gamekit.games.minotaur import art, bots, look, luck
from gamekit.games.minotaur.luck import measure_luck
from gamekit.games.minotaur.rules import Quest, Rules
from gamekit.parts.level_looks import level_list
from gamekit.parts.levels import Verdict
from gamekit.scene import Group, Scene, Screen

__all__ = ["GAME", "measure_luck"]

_TRIES = 100


@dataclass(frozen=True)
class Minotaur(Rules):
    title = "Minotaur"
    max_moves = 600

    def bots(self, seat: int) -> dict[str, Bot]:
        return {"reckless": bots.reckless(self), "careful": bots.careful(self)}

    def hint(self, quest: Quest) -> str:
        way = bots.careful(self)(quest, self.moves(quest), Rng())
        return f"Hint: a careful hero would {self.label(way).lower()}."

    def judge_level(self, budget: int) -> Verdict:
        """A win that a bot has played proves a level. Only walls can rule one out."""
        dungeon = self.dungeon()
        if not (dungeon.shortest_path() and dungeon.shortest_path(goal=dungeon.find("M")[0])):
            return Verdict(False)
        spent, hero = 0, bots.careful(self)
        for seed in range(_TRIES):
            match = luck.play(self, hero, seed)
            if match.outcome and match.outcome.winners:
                return Verdict(True, path=[at.state.hero for at in match.positions])
            # For each move, the bot looks at every cell.
            if (spent := spent + len(match.history) * len(dungeon.cells())) > budget:
                break
        return Verdict(None)

    def look(self, quest: Quest, screen: Screen) -> Scene:
        return look.look(self, quest, screen)

    def levels_look(self, standings: Any, narrow: bool) -> Scene:
        return level_list(self, standings, narrow, art.COLOURS.list_style)

    def tile_look(self, char: str, size: float) -> list[Any] | None:
        face = art.door(False) if char == "G" else art.FIGURES.get(char)
        return [Group(face, size / 2, size / 2, scale=size / 105)] if face else None

    def cover(self) -> Scene:
        return look.cover()


GAME = Minotaur
