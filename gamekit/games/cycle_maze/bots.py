"""A player who looks one tilt ahead."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from gamekit.core import Bot, Rng


def by_eye(game: Any) -> Bot:
    """Avoids the holes and where it has been, and otherwise brings the balls inward."""
    visits: Counter[Any] = Counter()

    def bot(balls: Any, moves: Sequence[str], rng: Rng) -> str:
        def cost(way: str) -> tuple[float, ...]:
            after = game.apply(balls, way, rng)
            rings = sum(ring for ring, _ in after.cells)
            return after == balls, game.fallen(after), visits[after.cells], rings, rng.random()

        visits[balls.cells] += 1
        return min(moves, key=cost)

    return bot
