"""The shortest win of a game for one, breadth first."""

from collections import deque
from typing import Any

from gamekit.core import Game, Move
from gamekit.core.moves import in_order
from gamekit.core.rng import Rewindable
from gamekit.core.steps import Steps
from gamekit.lab.solving.walking import Budget, key_of


def shortest_win(
    game: Game, state: Any, tape: Rewindable, budget: Budget
) -> tuple[Move, ...] | None:
    steps = Steps(game, state)
    if outcome := steps.outcome(state):
        return () if outcome.winners else None
    seen = {(key_of(state), tape.drawn)}
    # A trail is (the last move, the trail before it), so that positions share their pasts.
    waiting: deque[tuple[Any, int, Any]] = deque([(state, tape.drawn, None)])
    while waiting:
        state, drawn, trail = waiting.popleft()
        for move in in_order(steps.moves(state), steps.moves):
            budget.try_move()
            tape.drawn = drawn
            after = steps.after(state, move, tape)
            key = (key_of(after), tape.drawn)
            if key in seen:
                continue
            budget.add_position()
            seen.add(key)
            outcome = steps.outcome(after)
            if outcome is None:
                waiting.append((after, tape.drawn, (move, trail)))
            elif outcome.winners:
                return line_of((move, trail))
    return None


def line_of(trail: Any) -> tuple[Move, ...]:
    line = []
    while trail:
        move, trail = trail
        line.append(move)
    return tuple(reversed(line))
