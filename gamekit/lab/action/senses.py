"""Finds out, by pressing keys, which numbers in a state are the player, and which are noise."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from gamekit.core import Game, Rng
from gamekit.core.errors import FAILURES
from gamekit.core.guard import Runaway
from gamekit.core.states.contents import Path
from gamekit.lab.action.hands import Grip, Hands
from gamekit.lab.action.reading import facts_in, number_at, numbers_in, objects_in
from gamekit.lab.action.sandbox import Sandbox, Saved

Point = tuple[float, float]
Numbers = dict[Path, float]

_LIVES = re.compile(r"(^|_)(lives|life)(_left)?$")
_DEATHS = re.compile(r"(^|_)(deaths|falls|attempts|respawns)$")
_HEALTH = re.compile(r"(^|_)(health|hp|hearts|hit_points)$")
_NOT_A_PLACE = re.compile(
    r"^[vda]_?[xy]$|vel|speed|accel|cam|scroll|aim|facing|dir|heading|pointer|slope|last|old|prev"
)
_PLAYER = re.compile(r"^me$|player|hero")
_ACROSS_AND_DOWN = (("x", "y"), ("X", "Y"), ("column", "row"), ("col", "row"), ("left", "top"))
_TRIAL_STRIDES, _WATCHED_STRIDES, _MOST_WATCHING = 4, 60, 400
_WAITS = (0, 5, 35)
"""Strides before the keys are tried. A game may begin with a fall, or count down from three."""
_LEAP = 5
"""A move of more cells than this in one stride is no walk."""


class Sight(NamedTuple):
    place: Point | None
    lives: float
    health: float


@dataclass(frozen=True)
class Senses:
    across: Path | None = None
    down: Path | None = None
    cell: float = 1
    """About how far the player goes in a stride."""
    home: Point | None = None
    lives: tuple[tuple[Path, int], ...] = ()
    """Each with 1 if it counts lives left, or -1 if it counts lives lost."""
    health: tuple[Path, ...] = ()
    noise: frozenset[Path] = frozenset()
    """Facts that keep changing, such as timers, and so are no sign of progress."""
    cost: float = 1
    """A guess at the work of a tick, with no clock: about how many things move in it."""
    is_pressed: bool = False
    """Whether standing still loses the game."""

    def place(self, state: Any) -> Point | None:
        if self.across is None and self.down is None:
            return None
        x = 0 if self.across is None else number_at(state, self.across)
        y = 0 if self.down is None else number_at(state, self.down)
        return None if x is None or y is None else (x, y)

    def see(self, state: Any) -> Sight:
        lives = health = 0.0
        for path, sign in self.lives:
            lives += sign * (number_at(state, path) or 0)
        for path in self.health:
            health += number_at(state, path) or 0
        return Sight(self.place(state), lives, health)

    def has_died(self, before: Sight, after: Sight) -> bool:
        return after.lives < before.lives or after.health <= 0 < before.health

    def was_sent_home(self, before: Sight, after: Sight) -> bool:
        """A leap back to the start, which is how a game with no lives shows a death."""
        if self.lives or not (self.home and before.place and after.place):
            return False
        leap, miss = distance(before.place, after.place), distance(after.place, self.home)
        return leap > _LEAP * self.cell and miss < 1.5 * self.cell


def distance(one: Point, other: Point) -> float:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def senses_of(game: Game, seat: int = 0) -> Senses:
    kind: type = type(game)
    known, key = _known(kind), (seat, *game.rules.values())
    if key not in known:
        if len(known) > 64:
            known.clear()
        known[key] = _Probe(game, seat).senses()
    return known[key]


@lru_cache(maxsize=16)
def _known(kind: type) -> dict[Hashable, Senses]:
    return {}


class _Probe:
    def __init__(self, game: Game, seat: int) -> None:
        self.box, self.hands, self.seat = Sandbox(game, 0, seat), Hands(game), seat
        self.first, self.cost = numbers_in(self.box.state), 1.0
        self.trials: list[tuple[list[Numbers], list[Numbers]]] = []
        """The numbers stride by stride, with no key down and with one."""
        self.noise: set[Path] = set()
        self.is_pressed = False

    def senses(self) -> Senses:
        for experiment in (self._try_keys, self._stand_still, self._wander):
            try:
                experiment()
            except Runaway:
                raise
            except FAILURES:  # A fault is for the run that meets it to report.
                continue
        across, down = self._place()
        cell = min(filter(None, map(self._pace, (across, down))), default=1)
        owner = (across or down or ())[:-1]
        own = [(path, _name(path)) for path in self.first if self._is_own(path, owner)]
        lives = [(path, 1) for path, name in own if _LIVES.search(name)]
        lives += [(path, -1) for path, name in own if _DEATHS.search(name)]
        health = tuple(path for path, name in own if _HEALTH.search(name))
        x, y = (0 if path is None else self.first.get(path) for path in (across, down))
        noise = self.noise | {path for path in (across, down) if path is not None}
        home = None if x is None or y is None else (x, y)
        return Senses(
            across, down, cell, home, tuple(lives), health, frozenset(noise), self.cost,
            self.is_pressed,
        )  # fmt: skip

    def _try_keys(self) -> None:
        idle, grips = self.hands.idle, self.hands.each_alone()
        # Some games wait for a key before they begin.
        openings = [[idle] * wait for wait in _WAITS] + [[grip, idle] for grip in grips[::-1][:2]]
        for tried, opening in enumerate(openings):
            if tried > 1 and self._place() != (None, None):
                return
            saved = self._open(opening, None) and self.box.save()
            if self.box.outcome:
                continue
            still = self._numbers(idle)
            for grip in grips:
                self._open(opening, saved or None)
                self.trials.append((still, self._numbers(grip)))

    def _open(self, opening: list[Grip], saved: Saved | None) -> bool:
        if saved:
            self.box.load(saved)
        else:
            self.box.restart()
            for before, grip in pairwise([self.hands.idle, *opening]):
                self.box.hold(before, grip)
        return not self.box.outcome

    def _numbers(self, grip: Grip) -> list[Numbers]:
        seen, before = [numbers_in(self.box.state)], self.hands.idle
        while len(seen) <= _TRIAL_STRIDES and self.box.hold(before, grip):
            seen.append(numbers_in(self.box.state))
            before = grip
        return seen

    def _stand_still(self) -> None:
        self._watch(None, 2)
        self.is_pressed = bool(self.box.outcome)

    def _wander(self) -> None:
        self._watch(Rng(1), 4)

    def _watch(self, rng: Rng | None, often: int) -> None:
        box, grip = self.box, self.hands.idle
        box.restart()
        changes: Counter[Path] = Counter()
        facts = facts_in(box.state, self.noise)
        for stride in range(_WATCHED_STRIDES):
            before, grip = grip, self.hands.changed(grip, rng, 0.5) if rng else grip
            things = None if stride % 15 else Counter(objects_in(box.state))
            if not box.hold(before, grip) or (stride > 15 and stride * self.cost > _MOST_WATCHING):
                break
            if things:
                moved = things - Counter(objects_in(box.state))
                self.cost = max(self.cost, moved.total() + things.total() / 20)
            old, facts = facts, facts_in(box.state, self.noise)
            changes.update(changed_facts(old, facts))
            self.noise.update(path for path, times in changes.items() if times >= often)

    def _place(self) -> tuple[Path | None, Path | None]:
        """The pair of numbers that answers the keys soonest, and keeps on moving."""
        answers: Counter[Path] = Counter()
        for still, moved in self.trials:
            last: Numbers = {}
            for ours, theirs in zip(moved, still, strict=False):
                gaps = {path: n - theirs[path] for path, n in ours.items() if path in theirs}
                answers.update(path for path, gap in gaps.items() if gap != last.get(path, 0))
                last = gaps

        def rank(pair: tuple[Path | None, Path | None]) -> tuple[bool, float]:
            words = [str(step) for path in pair for step in path or ()]
            times: float = sum(answers[path] for path in pair if path is not None)
            times *= 1.5 if any(map(_PLAYER.search, words)) else 1
            if any(type(step) is int and step for step in (pair[0] or ())[:-1]):
                times *= 0.6  # A snake's head comes first, and the rest of it only follows.
            return None not in pair, times

        likely = [p for p in answers if not any(_NOT_A_PLACE.search(str(step)) for step in p)]
        known = {path for _, moved in self.trials for path in moved[-1]}
        pairs = [_pair(path, known) for path in likely]
        # A number with no partner and no telling name has to go both ways, as no timer does.
        pairs = [pair for pair in pairs if None not in pair or self._goes_both_ways(pair)]
        return max(pairs, key=rank, default=(None, None))

    def _goes_both_ways(self, pair: tuple[Path | None, Path | None]) -> bool:
        path = pair[0] if pair[0] is not None else pair[1]
        if path and re.search(r"(^|_)[xy]$", _name(path)):
            return True
        gaps = [
            moved[-1][path] - still[-1][path]
            for still, moved in self.trials
            if path in moved[-1] and path in still[-1] and path is not None
        ]
        return min(gaps, default=0) < 0 < max(gaps, default=0)

    def _pace(self, path: Path | None) -> float:
        paces = [
            max(abs(b.get(path, 0) - a.get(path, 0)) for a, b in pairwise(moved))
            for still, moved in self.trials
            if path is not None and len(moved) > 1 and moved[-1].get(path) != still[-1].get(path)
        ]
        return median(list(filter(None, paces)) or [0])

    def _is_own(self, path: Path, owner: Path) -> bool:
        """Such as `lives`, `me.lives` and `lives[seat]`, but not `boss.lives`."""
        if len(path) == 2 and path[1] == self.seat:
            return True
        beside = len(path) > 1 and path[:-1] == owner[: len(path) - 1]
        return beside or (len(path) == 1 and self.box.game.players == 1)


def changed_facts(old: dict[Path, Hashable], new: dict[Path, Hashable]) -> list[Path]:
    return [path for path, fact in new.items() if old.get(path, fact) != fact]


def _name(path: Path) -> str:
    return next((step for step in reversed(path) if isinstance(step, str)), "")


def _pair(path: Path, known: set[Path]) -> tuple[Path | None, Path | None]:
    """A number and its partner, such as `me.x` and `me.y`, or the two halves of a point."""
    owner, last = path[:-1], path[-1] if path else ""
    if last in (0, 1) and {(*owner, 0), (*owner, 1)} <= known and (*owner, 2) not in known:
        return (*owner, 0), (*owner, 1)
    at = max((at for at, step in enumerate(path) if isinstance(step, str)), default=None)
    if at is None:
        return path, None
    for across, down in _ACROSS_AND_DOWN:
        for found in re.finditer(f"{across}|{down}", name := path[at]):
            names = (name[: found.start()] + way + name[found.end() :] for way in (across, down))
            x, y = ((*path[:at], own, *path[at + 1 :]) for own in names)
            if x in known and y in known:
                return x, y
    return (None, path) if re.search(r"(^|_)y$|height|row", path[at]) else (path, None)
