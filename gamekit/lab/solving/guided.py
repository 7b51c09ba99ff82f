"""A win of a puzzle too big to search in full, found by following the game's own guide.

A guide alone leads into dead ends that look good, such as three boxes home and one in a corner.
So positions that show something new for their guide's value go first, as in best-first width
search (Lipovetzky and Geffner). None is left out, so a search that ends proves there is no win.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from heapq import heappop, heappush
from itertools import combinations
from numbers import Real
from typing import Any, TypeAlias

from gamekit.core import Game, GameError, Move
from gamekit.core.errors import brief
from gamekit.core.hooks import hook
from gamekit.core.moves import in_order
from gamekit.core.rng import Rewindable
from gamekit.core.states.contents import parts_of
from gamekit.core.steps import Steps
from gamekit.lab.solving.puzzles import line_of
from gamekit.lab.solving.walking import Budget, key_of

Guide: TypeAlias = Callable[[Any], float]
"""Lower is nearer to a win."""

_MOST_PAIRED = 14
_MOST_FACTS = 500_000
_DEEPEST = 5
_PLAIN = frozenset({int, float, bool, str, type(None)})


def guide_of(game: Game) -> Guide | None:
    distance, score = hook(game, "distance_to_win"), hook(game, "score")
    if distance:
        return lambda state: _number("distance_to_win", distance(state))
    return (lambda state: -_number("score", score(state, 0))) if score else None


def _number(name: str, given: Any) -> float:
    if type(given) is int or (isinstance(given, Real) and given == given):
        return float(given)
    raise GameError(f"{name} gave {brief(given)}: end it by returning a number.")


def guided_win(
    game: Game, state: Any, tape: Rewindable, budget: Budget, guide: Guide
) -> tuple[Move, ...] | None:
    steps, news = Steps(game, state), _News(state)
    seen = {(key_of(state), tape.drawn)}
    waiting: list[tuple[int, float, int, Any, int, Any]] = [(0, 0, 0, state, tape.drawn, None)]
    while waiting:
        *_, state, drawn, trail = heappop(waiting)
        for move in in_order(steps.moves(state), steps.moves):
            budget.try_move()
            tape.drawn = drawn
            after = steps.after(state, move, tape)
            if (key := (key_of(after), tape.drawn)) in seen:
                continue
            budget.add_position()
            seen.add(key)
            if (outcome := steps.outcome(after)) is None:
                far = guide(after)
                rank = news.rank(after, far), far, len(seen)
                heappush(waiting, (*rank, after, tape.drawn, (move, trail)))
            elif outcome.winners:
                return line_of((move, trail))
    return None


class _News:
    """Ranks a state 0 if it has a new fact or pair of facts, among those that are as far off."""

    def __init__(self, first: Any) -> None:
        self._old = set(_facts(first))
        self._numbers: dict[Hashable, int] = {}
        self._met: defaultdict[float, set[Any]] = defaultdict(set)
        self._kept = 0

    def rank(self, state: Any, far: float) -> int:
        if self._kept > _MOST_FACTS:
            self._met.clear()
            self._kept = 0
        numbers, met = self._numbers, self._met[far]
        facts = sorted(numbers.setdefault(f, len(numbers)) for f in set(_facts(state)) - self._old)
        before = len(met)
        met.update(facts, combinations(facts, 2) if len(facts) <= _MOST_PAIRED else ())
        self._kept += len(met) - before
        return int(len(met) == before)


def _facts(thing: Any, place: Hashable = (), depth: int = 0) -> Iterator[Hashable]:
    """What is where in a state: ("boxes", (3, 4)), or (row 2, column 5, "#")."""
    if isinstance(thing, (set, frozenset)):
        for member in thing:
            yield place, member
    elif isinstance(thing, (tuple, list, str)):
        if len(thing) <= 3 and depth and _PLAIN.issuperset(map(type, thing)):
            yield place, tuple(thing)
            return
        for index, part in enumerate(thing):
            if type(part) in _PLAIN and not (type(part) is str and len(part) > 3):
                yield place, index, part
            elif depth < _DEEPEST:
                yield from _facts(part, (place, index), depth + 1)
    elif type(thing) in _PLAIN:
        yield place, thing
    elif depth < _DEEPEST:
        for step, part in parts_of(thing) or ():
            yield from _facts(part, (place, step), depth + 1)
