"""Bots that look no further than one move ahead."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Bot, Game, Move, Rng
from gamekit.core.hooks import hook
from gamekit.core.moves import allows, in_order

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


def lead(game: Game, state: Any, seat: int) -> float:
    """How far a player is ahead of the best of the others; alone, their score."""
    score = hook(game, "score")
    if score is None:
        return 0.0
    others = (score(state, other) for other in range(game.players) if other != seat)
    return float(score(state, seat) - max(others, default=0))


def random_bot(game: Game, seat: int) -> Bot:
    def random(view: Any, moves: Sequence[Move], rng: Rng) -> Move:
        return rng.choice(worth_thought(game, view, moves))

    return random


def greedy_bot(game: Game, seat: int) -> Bot:
    """Wins now if it can, and otherwise takes the move that leaves it furthest ahead."""

    score = hook(game, "score")

    def result(state: Any) -> int:
        outcome = game.outcome(state)
        if outcome is None or outcome.kind == "draw":
            return 0
        return 1 if seat in outcome.winners else -1

    def leads(states: list[Any]) -> list[float]:
        if score is None:
            return [0.0] * len(states)
        scores = [[score(state, other) for state in states] for other in range(game.players)]
        own = scores.pop(seat)
        if min(own) != max(own):  # Whoever's score follows this one's at every move is a partner.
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
        states = [game.apply(state, move, rng) for move in options]
        worths = list(zip(map(result, states), leads(states), strict=True))
        best = max(worths)
        return rng.choice([move for move, w in zip(options, worths, strict=True) if w == best])

    return greedy
