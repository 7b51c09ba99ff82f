"""What one seat may know of how a match came to a position."""

from dataclasses import dataclass
from typing import NamedTuple

from gamekit.core import Game, Match, Move, State
from gamekit.core.game import hides_things
from gamekit.core.hooks import hook
from gamekit.core.states.memory import Moved, moved

_MOST_DEEDS = 10


class Deed(NamedTuple):
    """One move, or one round of picks made at once."""

    seats: tuple[int, ...]
    move: Move | None
    """None if this seat may not know it."""
    before: State
    after: State
    used_luck: bool
    """Told only of a game that hides nothing."""


@dataclass(frozen=True)
class Story:
    deeds: tuple[Deed, ...] = ()
    """The last few, oldest first."""
    movers: tuple[int, ...] = ()
    pick: Move | None = None
    """The seat's own pick in a round that is not yet over."""
    opening: State | None = None
    """The seat's view before the first move."""
    scores: tuple[float, ...] = ()
    """Given once the game is over, when hidden cards count too."""


def cards_moved(game: Game, view: State) -> tuple[Moved, ...]:
    """A game's own `view` may hide cards that the toolkit takes to be open, so it gets none."""
    return moved(view) if type(game).view is Game.view else ()


def story_of(match: Match, seat: int | None, at: int) -> Story:
    game, positions = match.game, match.positions
    at = end = at % len(positions)
    is_open, deeds = not hides_things(game), list[Deed]()
    after = game.view(positions[at].state, seat)
    # Until a round's last pick, its positions share one state.
    while end and positions[end - 1].state is positions[end].state:
        end -= 1
    while end and len(deeds) < _MOST_DEEDS:
        start = end - 1
        while start and positions[start - 1].state is positions[start].state:
            start -= 1
        seats = tuple(position.mover or 0 for position in positions[start:end])
        move = match.history[start] if len(seats) == 1 and (is_open or seats == (seat,)) else None
        before = game.view(positions[start].state, seat)
        if not isinstance(before, State):
            break
        used_luck = is_open and positions[end].drawn > positions[start].drawn
        deeds.append(Deed(seats, move, before, after, used_luck))
        end, after = start, before
    score = hook(game, "score") if positions[at].outcome else None
    is_now = at == match.made
    return Story(
        tuple(reversed(deeds)),
        match.movers if is_now else (),
        match.picks.get(seat) if is_now and seat is not None else None,
        opening if isinstance(opening := game.view(positions[0].state, seat), State) else None,
        tuple(score(positions[at].state, s) for s in range(game.players)) if score else (),
    )
