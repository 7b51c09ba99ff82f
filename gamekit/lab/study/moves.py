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
from gamekit.lab.bots.simple import worth_thought
from gamekit.lab.estimates import Estimate, share
from gamekit.lab.study.flow import FEW_MOVES, SURE, up_to

_TURNS, _TURNS_TIMED = 150, 5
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
    rng, began = Rng(0), thread_time()
    offered: Counter[Move] = Counter()
    best: Counter[Move] = Counter()
    alone: Counter[Move] = Counter()
    expected: defaultdict[Move, float] = defaultdict(float)
    shown: dict[Move, tuple[Replay, int]] = {}
    mattered = steps = 0
    menus = [_menu(game, turn.position) for turn in turns]

    def is_always(move: Move, more: int = 0) -> bool:
        times = offered[move] + more
        often = times >= (mattered + more) / 2 and alone[move] + more > times / 2
        return often and share(best[move] + more, times).low > 0.8

    def is_never(move: Move, more: float = 0) -> bool:
        return expected[move] + more >= SURE and best[move] <= (expected[move] + more) / 20

    def may_name_one(to_come: Sequence[Sequence[Move]]) -> bool:
        """Whether any move could be named, if all these turns went its way."""
        times: Counter[Move] = Counter()
        luck: defaultdict[Move, float] = defaultdict(float)
        for menu in to_come:
            times.update(menu)
            for move in menu:
                luck[move] += 1 / len(menu)
        return any(is_always(m, times[m]) or is_never(m, luck[m]) for m in {*times, *offered})

    for done, (position, replay, turn) in enumerate(turns):
        if (used := max(steps / _MOST_STEPS, (thread_time() - began) / _SECONDS)) > 1:
            break
        # A slow game will not get to all its turns. The first are a poor guide, so allow double.
        in_reach = int(2 * done / used) if done >= _TURNS_TIMED and used else len(turns)
        if not may_name_one(menus[done:in_reach]):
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

    always, never = filter(is_always, offered), list(filter(is_never, offered))
    return [verdict(move) for move in always], [verdict(move) for move in never[:8]]


def _menu(game: Game, position: Position) -> Sequence[Move]:
    state, _, _, seat, moves = position
    return worth_thought(game, game.view(state, seat), moves) if hook(game, "candidates") else moves
