"""What every solver needs to walk through a game: a budget, keys for states, and fixed dice."""

import pickle
from collections.abc import Hashable
from math import inf
from time import thread_time
from typing import Any

from gamekit.core import Rng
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


class Tape(Rng):
    """A match's own draws, kept so that a search can wind back by setting `drawn`."""

    __slots__ = ("_draws", "_first", "_stream")

    def __init__(self, rng: Rng) -> None:
        super().__init__(rng.seed, rng.drawn)
        self._stream, self._first = Rng(rng.seed, rng.drawn), rng.drawn
        self._draws: list[float] = []

    @property
    def used(self) -> bool:
        return bool(self._draws)

    def random(self) -> float:
        index = self.drawn - self._first
        if index == len(self._draws):
            self._draws.append(self._stream.random())
        self.drawn += 1
        return self._draws[index]


def key_of(state: Any) -> Hashable:
    """The state itself, or a stand-in for one that holds lists."""
    try:
        hash(state)
    except TypeError:
        return pickle.dumps(state)
    return state  # type: ignore[no-any-return]
