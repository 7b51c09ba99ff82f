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


def win(*players: int) -> Outcome:
    """These players have won. Players count from 0; with none given, it is player 0."""
    try:
        return _win(*players)
    except TypeError:  # A list can't be looked up in the cache.
        return _win.__wrapped__(*players)


@lru_cache(maxsize=1024, typed=True)
def _win(*players: int) -> Outcome:
    for player in players:
        if not hasattr(player, "__index__") or player < 0:
            raise GameError(
                f"gk.win takes player numbers, such as gk.win(0), not {brief(player)}."
                + " For several, write gk.win(*winners)." * isinstance(player, (list, tuple, set))
            ) from None
    return Outcome("win", tuple(sorted({int(player) for player in players})) or (0,))


def draw() -> Outcome:
    """The game is over, and the players are level."""
    return _DRAW


def loss() -> Outcome:
    """The game is over, and it has beaten everyone."""
    return _LOSS
