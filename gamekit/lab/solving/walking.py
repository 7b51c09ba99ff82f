"""What every solver needs to walk through a game: a budget, and keys for states."""

import pickle
from collections.abc import Hashable
from math import inf
from time import thread_time
from typing import Any

from gamekit.core import State
from gamekit.core.states.contents import fingerprint
from gamekit.lab.limits import Usual
from gamekit.lab.solving.solution import OutOfBudget

_SECONDS = 10.0
_MOVES_PER_POSITION = 20


class Budget:
    """So many positions. A default budget also ends with the clock, for games with slow moves."""

    def __init__(self, positions: int, seconds: float | None = None) -> None:
        self.most, self.positions, self._moves = positions, 1, 0
        self._deadline = thread_time() + (
            seconds or (_SECONDS if type(positions) is Usual else inf)
        )

    def try_move(self) -> None:
        self._moves += 1
        if self._moves % 32 == 0 and (
            self._moves > self.most * _MOVES_PER_POSITION or thread_time() > self._deadline
        ):
            raise OutOfBudget

    def add_position(self) -> None:
        if self.positions >= self.most:
            raise OutOfBudget
        self.positions += 1


def key_of(state: Any) -> Hashable:
    """The state itself, or a stand-in for one that holds lists."""
    try:
        hash(state)
    except TypeError:
        return fingerprint(state) if isinstance(state, State) else pickle.dumps(state)
    return state  # type: ignore[no-any-return]
