"""Solvers for any game that is small enough. Each has a budget, and says when it ran out."""

from contextlib import suppress
from typing import Any

from gamekit.core import Game, GameError, Rng
from gamekit.core.errors import ESCAPES, explain
from gamekit.core.game import hides_things, is_real_time, still_knows
from gamekit.core.rng import Rewindable, checked_seed
from gamekit.core.steps import Steps
from gamekit.lab.limits import Usual, checked_count
from gamekit.lab.solving.contests import Graph
from gamekit.lab.solving.dice import Uncountable, best_chances
from gamekit.lab.solving.guided import guide_of, guided_win
from gamekit.lab.solving.puzzles import shortest_win
from gamekit.lab.solving.solution import OutOfBudget, Solution
from gamekit.lab.solving.walking import Budget

__all__ = ["BUDGET", "OutOfBudget", "Solution", "solve", "solve_position"]

BUDGET = Usual(200_000)
"""Positions that a solver may look at."""
_MOST_BUDGET = 10**9

_last_seen: tuple[type, bool, bool, bool] = (object, False, False, False)


def _traits(game: Game) -> tuple[type, bool, bool, bool]:
    """Whether a game is real-time, has a fast solver and hides things, kept for its next deal."""
    global _last_seen
    traits = _last_seen
    if traits[0] is not type(game):
        fast = still_knows(game, "fast_solve")
        traits = _last_seen = (type(game), is_real_time(game), fast, hides_things(game))
    return traits


def solve(game: Game, seed: int = 0, budget: int = BUDGET, *, guided: bool = True) -> Solution:
    """Solve the game that this seed deals."""
    if _traits(game)[1]:
        raise GameError(f"{game.name} is a real-time game, so it has no solution. Playtest it.")
    if budget is not BUDGET:
        budget = checked_count("budget", budget, _MOST_BUDGET)
    rng = Rng(checked_seed(seed))
    try:
        return solve_position(game, game.start(rng), rng, budget, guided=guided)
    except ESCAPES as error:
        raise GameError(explain(error)) from None


def solve_position(
    game: Game,
    state: Any,
    rng: Rng,
    budget: int = BUDGET,
    seconds: float | None = None,
    *,
    guided: bool = False,
) -> Solution:
    """Solve from a position, where `rng` is the match's own at that point.

    With `guided`, a puzzle too big for the budget gets as much again, to find any win at all.
    """
    _, _, fast, hides = _traits(game)
    if fast:
        try:
            line = game.fast_solve(state, budget)  # type: ignore[attr-defined]
        except OutOfBudget:
            return Solution(game, None)
        if line is not NotImplemented:
            return Solution(game, line is not None, tuple(line or ()), None, None, (), hides)
    spending, tape, before = Budget(budget, seconds), Rewindable(rng), 0
    try:
        if game.players == 1:
            try:
                line, shortest = shortest_win(game, state, tape, spending), True
            except OutOfBudget:
                if not (guided and (guide := guide_of(game))):
                    raise
                shortest = False
            if not shortest:  # Past the `except`, which holds on to the first search's positions.
                assert guide
                before, spending, tape.drawn = (
                    spending.positions,
                    Budget(budget, seconds),
                    rng.drawn,
                )
                line = guided_win(game, state, tape, spending, guide)
            found = Solution(game, line is not None, line or (), shortest=shortest or not line)
        else:
            found = _solve_contest(game, state, tape, spending)
    except OutOfBudget:
        found = Solution(game, None)
    except ESCAPES as error:
        raise GameError(explain(error)) from None
    found.positions, found.saw_all = before + spending.positions, hides_things(game) or tape.used
    return found


def _solve_contest(game: Game, state: Any, tape: Rewindable, budget: Budget) -> Solution:
    steps = Steps(game, state)
    if outcome := steps.outcome(state):
        return Solution(game, False, value=outcome)
    mover = steps.mover(state)
    try:
        value, line = Graph(
            game, state, tape if hides_things(game) else _NoDice(tape), budget
        ).best_play()
    except _Rolled:
        budget.positions = 1
        with suppress(Uncountable):
            chances, move = best_chances(game, state, budget)
            return Solution(game, chances[mover] > 1 - 1e-9, (move,), chances=chances)
        budget.positions = 1
        value, line = Graph(game, state, tape, budget).best_play()
    return Solution(game, mover in value.winners, line, value=value)


class _Rolled(Exception):
    """The game has dice, which a fair solver must not foresee."""


class _NoDice(Rewindable):
    __slots__ = ()

    def random(self) -> float:
        raise _Rolled
