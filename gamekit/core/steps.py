"""One way to step through any game of turns, for all that looks ahead without a Match."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from gamekit.core.declaring import takes
from gamekit.core.errors import GameError, brief
from gamekit.core.hooks import hook
from gamekit.core.moves import Move, in_order
from gamekit.core.outcome import Outcome
from gamekit.core.rng import Rng
from gamekit.core.states.contents import can_change, copy_of
from gamekit.core.states.state import State
from gamekit.core.teams import outcome_of


class AtOnce(GameError):
    """Several players choose at once, where only one at a time can be followed."""


def picks_at_once(game: Any) -> bool:
    """Whether the game has `movers`, as the hook and not as a helper of its own."""
    kind: type = type(game)
    return hook(game, "movers") is not None and _is_the_hook(kind, game.players > 1)


@lru_cache(maxsize=64)
def _is_the_hook(kind: Any, several: bool) -> bool:
    has_mover = kind.mover.__module__ != "gamekit.core.game"
    return not takes(kind.moves, 2) or (not has_mover and (several or takes(kind.moves, 3)))


def movers_of(game: Any, state: Any) -> tuple[int, ...]:
    given = game.movers(state)
    if isinstance(given, Iterable):
        seats = tuple(dict.fromkeys(in_order(given, game.movers)))
        if seats and all(seat in range(game.players) for seat in seats):
            return tuple(map(int, seats))  # type: ignore[arg-type]
        given = list(seats)
    raise GameError(
        f"movers gave {brief(given)}: return a list of one player or more, counting from 0 to "
        f"{game.players - 1}. When nobody can move, make outcome end the game."
    )


def moves_of(game: Any, state: Any, player: int) -> Sequence[Move]:
    """A mover's moves, in a game of picks at once."""
    if moves := in_order(game.moves(state, player), game.moves):
        return moves
    raise GameError(
        f"movers names player {player}, who has no moves: leave that player out of movers, "
        'offer a move such as "pass", or make outcome end the game.'
    )


def changed(state: State, given: Any, method: str = "apply") -> State:
    """The state after a method that may change it in place, and may return it too."""
    if given is None:
        return state
    if not isinstance(given, State):
        raise GameError(f"{method} gave {brief(given)}: change the gk.State, and return nothing.")
    return given


def stepped(game: Any, state: Any, inputs: Sequence[Any], rng: Rng) -> Any:
    """The state after a tick, which may be this one changed. None if `step` forgot to give it."""
    given = game.step(state, inputs, rng)
    if isinstance(state, State):
        return changed(state, given, "step")
    return state if given is None and can_change(state) else given


class Steps:
    """A game's rules, for states like this one. For a plain game, they are its own methods.

    `after` leaves a state as it is. `push` may use it up, so give it one from `own`. Both take
    one move, and `push_all` takes the picks of a round.
    """

    __slots__ = ("after", "at_once", "game", "in_place", "mover", "moves", "outcome", "push")

    def __init__(self, game: Any, state: Any) -> None:
        self.game, self.in_place, self.at_once = game, isinstance(state, State), picks_at_once(game)
        self.outcome: Callable[[Any], Outcome | None] = outcome_of(game)
        self.mover: Callable[[Any], int] = self._lone_mover if self.at_once else game.mover
        self.moves: Callable[[Any], Any] = self._lone_moves if self.at_once else game.moves
        self.push: Callable[[Any, Any, Rng], Any] = game.apply
        if self.at_once or self.in_place:
            self.push = self._lone_push if self.at_once else self.push_all
        self.after: Callable[[Any, Any, Rng], Any] = self._after if self.in_place else self.push

    def own(self, state: Any) -> Any:
        return copy_of(state) if self.in_place else state

    def push_all(self, state: Any, picks: Any, rng: Rng) -> Any:
        given = self.game.apply(state, picks, rng)
        if self.in_place:
            return state if given is None else changed(state, given)
        return given

    def push_any(self, state: Any, rng: Rng) -> Any:
        """Make a random move, or a round of them."""
        if not self.at_once:
            return self.push(state, rng.choice(in_order(self.moves(state))), rng)
        game = self.game
        picks = {seat: rng.choice(moves_of(game, state, seat)) for seat in movers_of(game, state)}
        return self.push_all(state, picks, rng)

    def _after(self, state: Any, move: Move, rng: Rng) -> Any:
        return self.push(copy_of(state), move, rng)

    def _lone_mover(self, state: Any) -> int:
        first, *others = movers_of(self.game, state)
        if others:
            raise AtOnce(
                f"In {self.game.name} players pick at once, so no one line of play is best: "
                "a good pick depends on the others'. Playtest it instead."
            )
        return first

    def _lone_moves(self, state: Any) -> Sequence[Move]:
        return moves_of(self.game, state, self._lone_mover(state))

    def _lone_push(self, state: Any, move: Move, rng: Rng) -> Any:
        return self.push_all(state, {self._lone_mover(state): move}, rng)
