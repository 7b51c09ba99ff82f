"""How a game ended."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gamekit.core.errors import GameError, brief


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: Literal["win", "draw", "loss"]
    winners: tuple[int, ...] = ()


_DRAW = Outcome("draw")
_LOSS = Outcome("loss")


@lru_cache(maxsize=1024, typed=True)
def win(*players: int) -> Outcome:
    """These players have won. Players count from 0; with none given, it is player 0."""
    for player in players:
        if not hasattr(player, "__index__") or player < 0:
            raise GameError(f"gk.win takes player numbers, such as gk.win(0), not {brief(player)}.")
    return Outcome("win", tuple(sorted({int(player) for player in players})) or (0,))


def draw() -> Outcome:
    """The game is over, and the players are level."""
    return _DRAW


def loss() -> Outcome:
    """The game is over, and it has beaten everyone."""
    return _LOSS
