"""A player who looks one move ahead."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Bot, Rng


def by_eye(game: Any) -> Bot:
    """Brings the balls as close as it can, and prefers a position that it has not been in."""
    visits: dict[Any, int] = {}

    def bot(balls: Any, moves: Sequence[str], rng: Rng) -> str:
        def cost(way: str) -> tuple[bool, int, int, float]:
            after = game.apply(balls, way, rng)
            gap = abs(after.yang[0] - after.yin[0]) + abs(after.yang[1] - after.yin[1])
            return after == balls, visits.get(after, 0), gap, rng.random()

        visits[balls] = visits.get(balls, 0) + 1
        return min(moves, key=cost)

    return bot
