"""Moves that are always best, or never: the search bot's opinion of a sample of real turns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from time import thread_time
from typing import NamedTuple

from gamekit.core import Game, Match, Move, Replay, Rng
from gamekit.core.hooks import hook
from gamekit.core.match import Position
from gamekit.lab.bots.search import Search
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


class Turn(NamedTuple):
    position: Position
    replay: Replay
    number: int


class TurnSample:
    """A fair sample of the turns in any number of matches, by reservoir sampling."""

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self._rng, self._seen = Rng(0), 0

    def add(self, match: Match, replay: Replay) -> None:
        for number, position in enumerate(match.positions[:-1]):
            if 1 < len(position.moves) <= FEW_MOVES:
                place, self._seen = self._rng.randint(0, self._seen), self._seen + 1
                if len(self.turns) < _TURNS:
                    self.turns.insert(place, Turn(position, replay, number))
                elif place < _TURNS:
                    self.turns[place] = Turn(position, replay, number)


def study_moves(game: Game, turns: Sequence[Turn]) -> tuple[list[Verdict], list[Verdict]]:
    """The moves that are nearly always best, and those that never are."""
    rng, deadline = Rng(0), thread_time() + _SECONDS
    offered: Counter[Move] = Counter()
    best: Counter[Move] = Counter()
    alone: Counter[Move] = Counter()
    expected: defaultdict[Move, float] = defaultdict(float)
    shown: dict[Move, tuple[Replay, int]] = {}
    mattered = steps = 0
    for position, replay, turn in turns:
        if steps > _MOST_STEPS or thread_time() > deadline:
            break
        state, _, _, seat, moves = position
        assert seat is not None
        search = Search(game, seat, _SIMULATIONS, hook(game, "search_steps") // 4 + 1)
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
            shown.setdefault(move, (replay, turn))

    def verdict(move: Move) -> Verdict:
        return Verdict(move, share(best[move], offered[move]), up_to(*shown[move]))

    always = [
        move
        for move, times in offered.items()
        if times >= mattered / 2 and share(best[move], times).low > 0.8 and alone[move] > times / 2
    ]
    never = [m for m in offered if expected[m] >= SURE and best[m] <= expected[m] / 20]
    return [verdict(move) for move in always], [verdict(move) for move in never[:8]]
