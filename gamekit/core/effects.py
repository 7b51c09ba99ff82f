"""How the sounds and sparks that a game's rules ask for reach whatever shows the game.

They are no part of the state. Only a tick or a move that someone is watching has a listener, so a
bot, a rewind and a seek make none.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from gamekit.core.game import Game
from gamekit.core.match import Match

_listener: ContextVar[Callable[[Any], object] | None] = ContextVar("effects", default=None)
listener = _listener.get
"""Gives the function that takes each effect, or None if nobody is watching."""


@contextmanager
def listening(hear: Callable[[Any], object] | None = None) -> Iterator[list[Any]]:
    """The effects that are asked for inside the block, unless `hear` is given them."""
    made: list[Any] = []
    token = _listener.set(hear or made.append)
    try:
        yield made
    finally:
        _listener.reset(token)


class ShownMatch(Match):
    """A match for a screen. `effects[n]` has what move n asked for, counting from 1."""

    def __init__(self, game: Game, seed: int = 0) -> None:
        self.effects: dict[int, list[Any]] = {}
        super().__init__(game, seed)

    def undo(self) -> None:
        self.effects.pop(self.made, None)
        super().undo()

    def _after(self, method: Callable[..., Any], *given: Any) -> Any:
        with listening() as made:
            state = super()._after(method, *given)
        self.effects[self.made + 1] = made
        return state
