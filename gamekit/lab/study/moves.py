"""Moves that are always best, or never: the search bot's opinion of a sample of real turns."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from time import thread_time

from gamekit.core import Match, Move, Replay, Rng
from gamekit.lab.bots.search import STEPS, Search
from gamekit.lab.estimates import Estimate, share
from gamekit.lab.study.flow import FEW_MOVES, SURE, up_to

_TURNS = 150
_SIMULATIONS = 120
_MOST_STEPS = 120_000
_SECONDS = 3.0
_MATTERS = 0.15
"""A turn matters if its best and worst moves differ by this much in their chance to win."""


@dataclass(frozen=True)
class Verdict:
    move: Move
    best: Estimate
    """Of the turns that mattered where it was legal, the share in which it was best."""
    replay: Replay


def study_moves(matches: list[Match]) -> tuple[list[Verdict], list[Verdict]]:
    """The moves that are nearly always best, and those that never are."""
    game, rng, deadline = matches[0].game, Rng(0), thread_time() + _SECONDS
    turns = [
        (match, turn)
        for match in matches
        for turn, position in enumerate(match.positions[:-1])
        if 1 < len(position.moves) <= FEW_MOVES
    ]
    offered: Counter[Move] = Counter()
    best: Counter[Move] = Counter()
    alone: Counter[Move] = Counter()
    expected: defaultdict[Move, float] = defaultdict(float)
    shown: dict[Move, tuple[Match, int]] = {}
    mattered = steps = 0
    for match, turn in rng.sample(turns, min(_TURNS, len(turns))):
        if steps > _MOST_STEPS or thread_time() > deadline:
            break
        state, _, _, seat, moves = match.positions[turn]
        assert seat is not None
        search = Search(game, seat, _SIMULATIONS, getattr(game, "search_steps", STEPS) // 4 + 1)
        search(game.view(state, seat), moves, rng)
        steps, worths = steps + search.tried, search.worths
        if not worths or (top := max(worths.values())) - min(worths.values()) < _MATTERS:
            continue
        mattered += 1
        leaders = [move for move, worth in worths.items() if worth >= top - 0.01]
        best.update(leaders)
        alone.update(leaders if len(leaders) == 1 else ())
        offered.update(list(worths))
        for move in worths:
            expected[move] += 1 / len(worths)
            shown.setdefault(move, (match, turn))

    def verdict(move: Move) -> Verdict:
        match, turn = shown[move]
        return Verdict(move, share(best[move], offered[move]), up_to(match.replay(), turn))

    always = [
        move
        for move, times in offered.items()
        if times >= mattered / 2 and share(best[move], times).low > 0.8 and alone[move] > times / 2
    ]
    never = [m for m in offered if expected[m] >= SURE and best[m] <= expected[m] / 20]
    return [verdict(move) for move in always], [verdict(move) for move in never[:8]]
