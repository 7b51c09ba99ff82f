"""Searches for a win: go back to somewhere seldom seen, press keys at random, and note what is new.

The idea is Go-Explore's (Ecoffet and others, 2019). Here a "chapter" is one set of the facts that
seldom change, such as holding a key, and each chapter's places are explored afresh.
"""

from bisect import insort
from collections import Counter, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from heapq import heappush, heapreplace
from operator import attrgetter
from typing import Generic, TypeVar

from gamekit.core import Game, Rng
from gamekit.core.arcade import lowest_is_best
from gamekit.core.hooks import hook
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.states.contents import Path
from gamekit.lab.action.hands import Grip, Hands
from gamekit.lab.action.reading import facts_in
from gamekit.lab.action.sandbox import STRIDE, Sandbox, Saved
from gamekit.lab.action.senses import Point, Senses, changed_facts, distance

LONGEST = 10 * 60 * TICKS_PER_SECOND
_MOST_WEIGHT = 16_000_000
"""Past this, a state is not kept, but played up to again."""
_DULL_STRIDES, _MOST_STRIDES = 7, 40
_NOISY, _DAWDLE = 4, 5 * TICKS_PER_SECOND
_AT_THE_FRONT, _DRY = 0.5, 25
_SWITCH = 5
"""How many coins a switch that goes on, such as `has_key`, is worth."""
_PATIENCE = 12
"""Tries that a later chapter, moment or score gets before the one behind it has a turn."""


@dataclass(slots=True, eq=False)
class Node:
    """The end of a line of play."""

    parent: "Node | None"
    grip: Grip
    tick: int
    saved: Saved | None = None
    chapter: "Chapter | None" = None

    def line(self) -> list["Node"]:
        """From the start."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


@dataclass(slots=True, eq=False)
class Entry:
    worn: float
    """The lowest is tried next."""


@dataclass(slots=True, eq=False)
class Spot(Entry):
    quickest: Node
    latest: Node


E = TypeVar("E", bound=Entry)


class Shelf(Generic[E]):
    """Entries by key, which gives the least worn, and of those the newest."""

    def __init__(self) -> None:
        self.entries: dict[Hashable, E] = {}
        self._heap: list[tuple[float, int, E]] = []

    def add(self, key: Hashable, entry: E) -> E:
        self.entries[key] = entry
        heappush(self._heap, (entry.worn, -len(self.entries), entry))
        return entry

    def take(self) -> E:
        while (top := self._heap[0])[0] != top[2].worn:
            heapreplace(self._heap, (top[2].worn, *top[1:]))
        top[2].worn += 1
        return top[2]


@dataclass(slots=True, eq=False)
class Chapter(Entry):
    depth: int
    spots: Shelf[Spot] = field(default_factory=Shelf)
    cells: set[Point | None] = field(default_factory=set)
    dry: int = 0
    """Tries since it last had a new cell."""


class Explorer:
    """`best` is a win if `has_won`, or else the line that got furthest."""

    def __init__(
        self, game: Game, seed: int, senses: Senses, cell: float, rng: Rng, waiting: float
    ) -> None:
        """`waiting` is the share of tries that only seek to last longer."""
        self._waiting = waiting
        self.box, self.hands = Sandbox(game, seed), Hands(game)
        self.senses, self._cell, self._rng = senses, cell, rng
        self._score = None if lowest_is_best(game) else hook(game, "score")
        self._noise: set[Path] = set(senses.noise)
        self._chapters: Shelf[Chapter] = Shelf()
        self._fresh: list[Chapter] = []
        """Chapters that still turn up new cells, the latest last."""
        self.places: Shelf[Spot] = Shelf()
        self._moments: Shelf[Spot] = Shelf()
        self._scores: Shelf[Spot] = Shelf()
        self._news: deque[Node] = deque(maxlen=12)
        self._records: deque[Node] = deque(maxlen=12)
        self._weight, self._top_score = 0, float("-inf")
        self.best = self.last = Node(None, self.hands.idle, 0)
        self.reach: tuple[float, ...] = ()
        self.has_won = bool(self.box.outcome and 0 in self.box.outcome.winners)
        self._is_over = bool(self.box.outcome)
        self._home = senses.place(self.box.state)
        self._note(self.best, self._chapter(facts_in(self.box.state, self._noise), 0), None)

    def search(self, ticks: int, should_stop: Callable[[], bool]) -> None:
        while not (self.has_won or self._is_over or self.box.ticks >= ticks or should_stop()):
            while self._fresh and self._fresh[-1].dry > _DRY:
                self._fresh.pop()
            if self._rng.random() < (_AT_THE_FRONT / 3 if self._fresh else _AT_THE_FRONT):
                self._wander(self._run_up())
                continue
            spot = self._choose()
            node = spot.quickest if self._rng.random() < 0.6 else spot.latest
            if self._wander(self._earlier(node, 8) if self._rng.random() < 0.3 else node) < 3:
                spot.worn += 2

    def cell(self) -> Hashable:
        """Of the state in the sandbox."""
        return self._cell_of(self.senses.place(self.box.state))

    def whereabouts(self) -> Hashable:
        """The cell and the facts of the state in the sandbox."""
        return self.cell(), *facts_in(self.box.state, self._noise).items()

    def _cell_of(self, place: Point | None) -> Point | None:
        return place and (place[0] // self._cell, place[1] // self._cell)

    def _run_up(self) -> Node:
        """Shortly before one of the last discoveries, where a hard jump is likely to be."""
        rng = self._rng
        found = self._records if rng.random() < 0.6 or not self._news else self._news
        back = int(rng.random() * rng.random() * len(found))
        return self._earlier(found[-1 - back], 16)

    def _earlier(self, node: Node, most: int) -> Node:
        """The slip that doomed a line may lie a little way back."""
        for _ in range(self._rng.randint(0, most)):
            node = node.parent or node
        return node

    def _choose(self) -> Spot:
        draw = self._rng.random()
        timed = 0.35 if self.senses.is_pressed or self._home is None else self._waiting
        if draw < timed:
            return self._moments.take()
        if draw < timed + 0.1 and len(self._scores.entries) > 1:
            return self._scores.take()
        if draw < timed + 0.25 and self.places.entries:
            return self.places.take()
        if self._fresh and self._rng.random() < 0.75:
            self._fresh[-1].dry += 1
            return self._fresh[-1].spots.take()
        return self._chapters.take().spots.take()

    def return_to(self, node: Node) -> None:
        way, base = [], node
        while base.parent and not base.saved:
            way.append(base)
            base = base.parent
        if base.saved:
            self.box.load(base.saved)
        else:
            self.box.restart()
        for later in reversed(way):
            self.box.hold(base.grip, later.grip, later.tick - base.tick)
            base = later
        self._save(node)

    def _save(self, node: Node) -> None:
        if not node.saved and self._weight < _MOST_WEIGHT:
            node.saved = self.box.save()
            self._weight += self.box.copier.weight

    def _wander(self, node: Node) -> int:
        """Play on until it is dull or fatal, and give the strides that it lasted."""
        self.return_to(node)
        box, senses, rng = self.box, self.senses, self._rng
        sight, facts = senses.see(box.state), facts_in(box.state, self._noise)
        changes: Counter[Path] = Counter()
        dull, fickle = 0, rng.choice((0.1, 0.25, 0.5))
        for strides in range(_MOST_STRIDES):
            grip = self.hands.changed(node.grip, rng, fickle if strides else 0.5)
            # An odd first stride shifts the timing, which a tight jump needs.
            ticks = STRIDE if strides or rng.random() < 0.5 else rng.randint(1, STRIDE)
            chapter = node.chapter
            assert chapter
            self.last = later = Node(node, grip, node.tick + ticks)
            later.tick = node.tick + box.hold(node.grip, grip, ticks)
            if box.outcome and 0 in box.outcome.winners:
                self.best, self.has_won = later, True
            if box.outcome or later.tick > LONGEST:
                return strides
            before, sight = sight, senses.see(box.state)
            old, facts = facts, facts_in(box.state, self._noise)
            if senses.has_died(before, sight) or (
                senses.was_sent_home(before, sight) and facts == old
            ):
                return strides
            if facts != old:
                changed = changed_facts(old, facts)
                # A fact comes and goes if it is a whole number only now and then, as at a wall.
                changes.update([*changed, *(old.keys() ^ facts.keys())])
                self._noise.update(path for path, times in changes.items() if times >= _NOISY)
                gain = _SWITCH if any(facts[path] is True for path in changed) else 1
                gain = -1 if sight.health < before.health else gain * bool(changed)
                chapter = self._chapter(facts, chapter.depth + gain)
            node = later
            dull = 0 if self._note(node, chapter, before.place) else dull + 1
            if dull > _DULL_STRIDES:
                break
        return _MOST_STRIDES

    def _chapter(self, facts: dict[Path, Hashable], depth: int) -> Chapter:
        key = frozenset(facts.items())
        if key not in self._chapters.entries:
            chapter = self._chapters.add(key, Chapter(-depth * _PATIENCE, depth))
            insort(self._fresh, chapter, key=attrgetter("depth"))
        return self._chapters.entries[key]

    def _note(self, node: Node, chapter: Chapter, came_from: Point | None) -> bool:
        """File a node wherever it belongs, and say whether it is anywhere new."""
        state, node.chapter = self.box.state, chapter
        cell, way = self._cell_of(place := self.senses.place(state)), None
        if place:
            if self._file(self.places, cell, node):
                self._news.append(node)
            if came_from:
                way = tuple((a > b) - (a < b) for a, b in zip(place, came_from, strict=True))
        is_new = self._file(chapter.spots, (cell, way), node)
        if cell not in chapter.cells:
            chapter.cells.add(cell)
            chapter.dry = 0
        moment = node.tick // (2 * STRIDE)
        is_later = self._file(self._moments, moment, node, -moment * _PATIENCE / 2)
        score = float(self._score(state, 0)) if self._score else 0.0
        if score > self._top_score or score in self._scores.entries:
            self._top_score = max(score, self._top_score)
            self._file(self._scores, score, node, -len(self._scores.entries) * _PATIENCE)
        if is_new:
            self._save(node)
        away = distance(place, self._home) // self._cell if place and self._home else 0
        reach = (score, node.tick) if self.senses.is_pressed else (away, chapter.depth)
        if not self.reach or reach > self.reach:
            self.best, self.reach = node, reach
            self._records.append(node)
        return is_new or (is_later and self.senses.is_pressed)

    def _file(self, shelf: Shelf[Spot], key: Hashable, node: Node, worn: float = 0) -> bool:
        spot = shelf.entries.get(key)
        if spot is None:
            shelf.add(key, Spot(worn, node, node))
            return True
        if shelf is not self._moments and shelf is not self._scores:
            spot.worn += 0.5
        if _rank(node) > _rank(spot.quickest):
            spot.quickest = node
        elif node.tick < spot.quickest.tick + _DAWDLE or shelf is self._scores:
            spot.latest = node
        return False


def _rank(node: Node) -> tuple[int, int]:
    return node.chapter.depth if node.chapter else 0, -node.tick
