"""States put away during a run, so that going back never has far to play again."""

from bisect import bisect_right
from copy import copy
from operator import attrgetter
from typing import Any, NamedTuple, Self

from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.rng import Rng, Waypoint
from gamekit.core.states.copier import Copier

MOST, MOST_WEIGHT = 700, 8_000_000
"""One a second for ten minutes and more, unless they would pass some 64 MB."""
_RECENT = 10
"""So many of the last ones are never thinned, since most rewinds are short."""
_DRAWS_APART = 20_000
_TICK = attrgetter("tick")


class Bookmark(NamedTuple):
    tick: int
    state: Any
    weight: int
    rng: Rng
    drawn: int
    waypoint: Waypoint

    def open(self, copier: Copier) -> tuple[Any, Rng]:
        rng = self.waypoint.resume(self.rng.seed, self.drawn)
        return copier.reopen(self.state, self.rng, rng), rng


class Bookmarks:
    """When there are too many, every other one goes, so they stay evenly spread."""

    def __init__(self) -> None:
        self._marks: list[Bookmark] = []
        self._apart, self._weight = TICKS_PER_SECOND, 0

    def add(self, tick: int, state: Any, rng: Rng, copier: Copier) -> None:
        marks, kept = self._marks, copier.works and copier.keep(state, rng)
        if not copier.works:
            return
        waypoint = marks[-1].waypoint if marks else Waypoint()
        if rng.drawn - waypoint.drawn > _DRAWS_APART:
            waypoint = Waypoint.of(rng)
        marks.append(Bookmark(tick, kept, copier.weight, rng, rng.drawn, waypoint))
        self._weight += copier.weight
        self._thin(max(0, len(marks) - _RECENT - 1))
        while len(marks) > MOST or (self._weight > MOST_WEIGHT and len(marks) > 2 * _RECENT):
            self._apart *= 2
            self._thin(0)

    def _thin(self, first: int) -> None:
        marks = self._marks
        for at in reversed(range(first, len(marks) - _RECENT)):
            if marks[at].tick % self._apart:
                gone, heir = marks.pop(at), marks[at]
                # The next one may share its lists, which then stay.
                marks[at] = heir._replace(weight=max(gone.weight, heir.weight))
                self._weight -= min(gone.weight, heir.weight)

    def latest(self, tick: int) -> Bookmark | None:
        """The last one at or before a tick."""
        count = bisect_right(self._marks, tick, key=_TICK)
        return self._marks[count - 1] if count else None

    def cut(self, tick: int) -> None:
        """Forget those after a tick."""
        while self._marks and self._marks[-1].tick > tick:
            self._weight -= self._marks.pop().weight
        if not self._marks:
            self._apart = TICKS_PER_SECOND

    def copy(self) -> Self:
        other = copy(self)
        other._marks = self._marks[:]
        return other
