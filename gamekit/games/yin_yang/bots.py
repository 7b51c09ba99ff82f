"""Two ways to play: by eye, and by thinking it all through."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Bot, Rng
from gamekit.lab.solving import solve_position

_BUDGET = 50_000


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


def sage(game: Any) -> Bot:
    """Plays a shortest win, and goes by eye where it can find none."""
    plan: dict[Any, Any] = {}
    fallback, gave_up = by_eye(game), False

    def bot(balls: Any, moves: Sequence[str], rng: Rng) -> Any:
        nonlocal gave_up
        if balls not in plan and not gave_up:
            state, line = balls, solve_position(game, balls, Rng(), _BUDGET).line
            for way in line:
                plan[state], state = way, game.apply(state, way, Rng())
            gave_up = not line
        return plan.get(balls) or fallback(balls, moves, rng)

    return bot
