"""Remembers the positions of a small game, so that search asks the rules about each only once.

It is only a memory: a search makes the same choices with it, without it, and whoever filled it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from gamekit.core import Game, Move, Outcome, Rng
from gamekit.core.hooks import hook
from gamekit.core.steps import Steps

_MOST = 30_000
_ROOM = 6_000_000
"""Fewer large positions are kept. Their size is judged as text."""
_TRIAL, _FEWEST_MET = 2_000, 200
"""A game is too big if so many positions come up, and so few of them by a second way."""


class Position:
    __slots__ = ("after", "end", "moves", "rewards", "state")

    def __init__(self, state: Any, end: Outcome | None) -> None:
        self.state, self.end = state, end
        self.moves: Sequence[Move] = ()
        self.after: list[Position | None] | None = None
        """Where each move leads, once it has been tried and has drawn nothing."""
        self.rewards: Sequence[float] | None = None


class Positions:
    def __init__(self, rules: Steps, first: Any) -> None:
        self.game, self._push, self._outcome = rules.game, rules.push, rules.outcome
        self.remembers = not hook(self.game, "candidates") and _is_value(first)
        self._most = min(_MOST, _ROOM // len(repr(first))) if self.remembers else 0
        self._known: dict[Any, Position] = {}
        self._met = 0
        self._review_at = min(_TRIAL, self._most)

    def __len__(self) -> int:
        return len(self._known)

    def step(self, position: Position, index: int, rng: Rng) -> Position:
        """Try a move whose result is not known."""
        drawn, known = rng.drawn, self._known
        state = self._push(position.state, position.moves[index], rng)
        if not self.remembers:
            return Position(state, self._outcome(state))
        try:
            found = known.get(state)
        except TypeError:  # A list has come into the state.
            self._forget()
            return Position(state, self._outcome(state))
        if found is None:
            found = known[state] = Position(state, self._outcome(state))
        else:
            self._met += 1
        if rng.drawn == drawn:
            position.after[index] = found  # type: ignore[index]
        if len(known) >= self._review_at:
            if self._review_at == self._most or self._met < _FEWEST_MET:
                self._forget()
            self._review_at = self._most
        return found

    def _forget(self) -> None:
        self.remembers = False
        for position in self._known.values():
            position.after = position.after and [None] * len(position.after)
        self._known.clear()


def _is_value(thing: Any) -> bool:
    """Whether all that is equal to it must play alike, as far as its parts can show."""
    if thing is None or isinstance(thing, (str, int, float, bytes, Enum)):
        return True
    if isinstance(thing, tuple):  # Two equal frozensets may give their members in other orders.
        return type(thing).__eq__ is tuple.__eq__ and all(map(_is_value, thing))
    if is_dataclass(thing) and (made := thing.__dataclass_params__).frozen and made.eq:  # type: ignore[union-attr]
        return all(f.compare and _is_value(getattr(thing, f.name)) for f in fields(thing))
    return False


_shared: ContextVar[dict[int, Positions] | None] = ContextVar("positions", default=None)
_MOST_GAMES = 4


@contextmanager
def shared_positions() -> Iterator[None]:
    """Bots share what they remember until this ends. Later, a cell may have changed the game."""
    token = _shared.set({})
    try:
        yield
    finally:
        _shared.reset(token)


def positions_of(game: Game, rules: Steps, first: Any) -> Positions:
    if (shared := _shared.get()) is None:
        return Positions(rules, first)
    if id(game) not in shared:
        if len(shared) == _MOST_GAMES:
            del shared[next(iter(shared))]
        shared[id(game)] = Positions(rules, first)  # It holds the game, so the id stays its own.
    return shared[id(game)]
