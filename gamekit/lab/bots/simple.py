"""Bots that look no further than one move ahead."""

from collections.abc import Callable, Sequence
from typing import Any

from gamekit.core import Bot, Game, Move, Rng, State
from gamekit.core.hooks import hook
from gamekit.core.moves import allows, in_order
from gamekit.core.states.contents import copy_of
from gamekit.core.states.hiding import Guesser
from gamekit.core.steps import Steps, movers_of, moves_of
from gamekit.core.teams import outcome_of, sides_of, teams_of

_FROM_A_RANGE = 24
_FROM_A_LIST = 200


def worth_thought(game: Game, view: Any, moves: Sequence[Move]) -> Sequence[Move]:
    """The game's own short list of moves, if it has one; else all of them."""
    candidates = hook(game, "candidates")
    if candidates is None:
        return moves
    offered = in_order(candidates(view) or (), candidates)
    return [move for move in offered if allows(moves, move)] or moves


def thinned(moves: Sequence[Move]) -> Sequence[Move]:
    """Few enough moves to try each: evenly spaced ones, with the first and the last."""
    most = _FROM_A_RANGE if isinstance(moves, range) else _FROM_A_LIST
    if len(moves) <= 2 * most:
        return moves
    return [moves[(len(moves) - 1) * step // (most - 1)] for step in range(most)]


def guesser(game: Game, view: Any, seat: int) -> Callable[[Rng], Any]:
    """Gives states that fit the view. Each is new, so it may be changed in place."""
    if type(game).guess is Game.guess and isinstance(view, State):
        return Guesser(game, view, seat)

    def guess(rng: Rng) -> Any:
        state = game.guess(view, seat, rng)
        return copy_of(state) if isinstance(state, State) else state

    return guess


def random_bot(game: Game, seat: int) -> Bot:
    def random(view: Any, moves: Sequence[Move], rng: Rng) -> Move:
        return rng.choice(worth_thought(game, view, moves))

    return random


def greedy_bot(game: Game, seat: int) -> Bot:
    """Wins now if it can, and otherwise takes the move that leaves it furthest ahead."""

    score, ending = hook(game, "score"), outcome_of(game)
    sides, has_teams = sides_of(game), bool(teams_of(game))
    mine = next(number for number, side in enumerate(sides) if seat in side)

    def result(state: Any) -> int:
        outcome = ending(state)
        if outcome is None or outcome.kind == "draw":
            return 0
        return 1 if seat in outcome.winners else -1

    def leads(states: list[Any]) -> list[float]:
        if score is None:
            return [0.0] * len(states)
        scores = [[sum(score(state, s) for s in side) for state in states] for side in sides]
        own = scores.pop(mine)
        # Where no teams are declared, whoever's score follows this one's is a partner.
        if not has_teams and min(own) != max(own):
            scores = [other for other in scores if other != own]
        return [
            float(points - max(others, default=0))
            for points, *others in zip(own, *scores, strict=True)
        ]

    def greedy(view: Any, moves: Sequence[Move], rng: Rng) -> Move:
        options = thinned(worth_thought(game, view, moves))
        if len(options) == 1:
            return options[0]
        state = game.guess(view, seat, rng)
        steps = Steps(game, state)
        if steps.at_once:
            picks = {s: rng.choice(moves_of(game, state, s)) for s in movers_of(game, state)}
            states = [steps.push_all(steps.own(state), picks | {seat: m}, rng) for m in options]
        else:
            states = [steps.after(state, move, rng) for move in options]
        worths = list(zip(map(result, states), leads(states), strict=True))
        best = max(worths)
        return rng.choice([move for move, w in zip(options, worths, strict=True) if w == best])

    return greedy
