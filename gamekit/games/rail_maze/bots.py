"""A signaller who looks no further than the first break in the line."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Bot, Rng


def track_ahead(game: Any, railway: Any) -> list[Any]:
    """The railway after each cell that the train would travel, if nothing were touched."""
    run = [railway]
    while len(run) <= game.coal_left(railway) and not game.outcome(run[-1]):
        run.append(game.rolled(run[-1]))
    return run


def mender(game: Any) -> Bot:
    """Clicks the piece where the train would come off, wherever the line then leads."""

    def bot(railway: Any, moves: Sequence[Any], rng: Rng) -> Any:
        run = track_ahead(game, railway)
        if not run[-1].derailed:
            return "wait"
        back = [game.ahead(run[-1].engine), *(step.engine.cell for step in reversed(run))]
        return next((cell for cell in back if cell in moves), "wait")

    return bot
