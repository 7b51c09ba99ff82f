"""Two heroes. Neither has any chance of its own, so their games differ only by the dice."""

import heapq
from collections.abc import Iterator, Sequence
from typing import Any

from gamekit.core import Bot, Rng

_FIGHT = 20  # steps that a careful hero would walk to avoid a fight


def reckless(game: Any) -> Bot:
    """Runs straight at the Minotaur."""
    return _hero(game, careful=False)


def careful(game: Any) -> Bot:
    """First gathers the weapons and lives that are worth the fights on the way to them."""
    return _hero(game, careful=True)


def _hero(game: Any, careful: bool) -> Bot:
    dungeon = game.dungeon()

    def worth(quest: Any, thing: str) -> float:
        """In lives, roughly."""
        if thing in ("W", "A"):
            gain = (game.sword if thing == "W" else game.axe) - game.bonus(quest) + quest.sharpened
            return float(gain)
        return {"H": 1.0, "C": 0.3 if quest.lives > 1 else 0.0}.get(thing, 0.0)

    def routes(quest: Any) -> Iterator[tuple[float, Any, str]]:
        """For each cell, cheapest first: the lives that it may cost, the cell, and the way."""
        marks = {cell: game.at(quest, cell) for cell, _ in dungeon.marks} | {quest.minotaur: "M"}
        queue, seen = [(0.0, 0.0, quest.hero, "")], set()
        while queue:
            cost, risk, cell, first = heapq.heappop(queue)
            if cell not in seen:
                seen.add(cell)
                yield risk, cell, first
                for way in dungeon.ways(cell):
                    there, misses = dungeon.step(cell, way), 0.0
                    if careful and (monster := marks.get(there)) in ("R", "K", "M"):
                        needed = game.needed(quest, monster)
                        misses = (needed - 1) / (7 - needed) + 9 * (monster == "M")
                    step = cost + 1 + _FIGHT * misses
                    heapq.heappush(queue, (step, risk + misses, there, first or way))

    def bot(quest: Any, moves: Sequence[str], rng: Rng) -> str:
        aim, things = "", dict(dungeon.marks)
        for risk, cell, way in routes(quest):
            if cell == quest.minotaur or (not quest.minotaur and cell in dungeon.goals):
                aim = aim or way
                if not (careful and quest.minotaur):
                    break
            elif (
                careful
                and quest.minotaur
                and cell in things
                and worth(quest, game.at(quest, cell)) > risk
            ):
                return way
        return aim or moves[0]

    return bot
