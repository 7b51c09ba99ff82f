"""Follows the cards through a move, as each player at the table would.

A card is a plain value, so it is followed from the pile that gives it up to the pile that takes
it in. Whatever a player could not have followed, they forget: memory errs toward knowing less.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from threading import get_ident
from typing import Any, NamedTuple

from gamekit.core.errors import GameError
from gamekit.core.rng import Rng
from gamekit.core.states.contents import Path, copy_of, fingerprint, holders, in_the_open, part_at
from gamekit.core.states.state import (
    BLANK,
    EVERYBODY,
    SPECTATOR,
    Note,
    Pile,
    State,
    mask_of,
    watchers,
)

UNKNOWN = 0
"""The group of all the cards that a player knows nothing about."""


class Moved(NamedTuple):
    card: Any
    """None if it was hidden both before and after."""
    source: Path | None
    target: Path | None


class Change(NamedTuple):
    """A card that a player saw join the game's piles, or leave them."""

    card: Any
    times: int


class Memory(NamedTuple):
    """What a state keeps beside its named values. It is replaced, and never changed."""

    moved: tuple[tuple[Moved, int], ...] = ()
    """The last move's cards, each with a mask of who saw it."""
    changes: dict[int, dict[Hashable, Change]] = {}
    groups: int = 0
    """How many groups have been numbered."""
    recalled: tuple[tuple[Any, ...], ...] = ()
    """In a view, the cards of each of the viewer's groups from 1 on, in no telling order."""
    is_masked: bool = False


_EMPTY = Memory()


def memory_of(state: Any) -> Memory:
    return getattr(state, "_memory", None) or _EMPTY


def moved(view: Any) -> tuple[Moved, ...]:
    """The cards that went from one pile to another in the last move, as this view saw it."""
    return tuple(move for move, _ in memory_of(view).moved) if isinstance(view, State) else ()


def watched(state: State, players: int, rng: Rng, change: Callable[[State], State]) -> State:
    """What a change makes of a copy of the state, with what each player learned from it."""
    after, thread = copy_of(state), get_ident()
    outer, watcher = watchers.get(thread), Watcher(after, players, rng)
    watchers[thread] = watcher
    try:
        after = change(after)
    finally:
        if outer:
            watchers[thread] = outer
        else:
            del watchers[thread]
    watcher.finish(state, after)
    return after


@dataclass(slots=True, eq=False)
class _Trip:
    card: Any
    source: Pile | None
    groups: dict[int, int]
    seen: int
    shown: int = 0
    batch: int = 0
    drawn: int = 0
    target: Pile | None = None
    peeked: int = 0
    """For a card that was picked out, who had been shown any card of its pile."""


class Watcher:
    def __init__(self, state: State, players: int, rng: Rng) -> None:
        self._rng, self._memory = rng, memory_of(state)
        self._viewers = (*range(players), SPECTATOR) if players < SPECTATOR else ()
        self._count = self._memory.groups
        self._joined: dict[int, int] = {}
        self._trips: list[_Trip] = []
        self._air: list[_Trip] = []
        self._began = [(path, pile) for path, pile in holders(state) if isinstance(pile, Pile)]
        self._piles = {id(pile): pile for _, pile in self._began}
        for pile in self._piles.values():
            pile._notes = pile._notes or [BLANK] * len(pile)

    def take(self, pile: Pile, cards: Sequence[Any], notes: Sequence[Note]) -> list[Any]:
        # Equal cards are told apart by identity, so each text gets an object of its own.
        cards = ["".join(list(card)) if type(card) is str else card for card in cards]
        batch, mask = len(self._trips), mask_of(pile.seen_by)
        for card, note in zip(cards, notes, strict=True):
            seen = mask | note.shown
            trip = _Trip(card, pile, self._groups(note, seen), seen, note.shown, batch)
            trip.drawn = self._rng.drawn
            self._trips.append(trip)
            self._air.append(trip)
        return cards

    def choose(self, pile: Pile, at: int, card: Any) -> None:
        """A card is picked out by name or place. Who can't see the pile can't tell which it was."""
        notes, mask = pile._notes, mask_of(pile.seen_by)
        assert notes is not None
        if mask == EVERYBODY or len(pile) == 1:
            self.take(pile, [card], [notes[at]])
            self._air[-1].card = card
            return
        groups = {}
        for viewer in self._viewers:
            if not mask >> viewer & 1:
                unseen = {n.groups.get(viewer, UNKNOWN) for n in notes if not n.shown >> viewer & 1}
                groups[viewer] = self._join(unseen)
        # Whoever was shown one copy of this card must take it to be the one that left.
        spent, peeked = notes[at].shown, reduce(or_, (note.shown for note in notes))
        for index, note in enumerate(notes):
            if index != at and note.shown & ~spent and pile[index] == card:
                notes[index], spent = Note(note.shown & spent, groups), spent | note.shown
        self.take(pile, [card], [Note(0, groups)])
        trip = self._air[-1]
        trip.card, trip.peeked = card, peeked

    def put(self, pile: Pile, cards: Sequence[Any]) -> list[Note]:
        self._piles[id(pile)] = pile
        if any(trip.drawn != self._rng.drawn for trip in self._air):  # They may have been shuffled.
            self._blur(self._air)
        trips = [self._caught(card) for card in cards]
        for batch in dict.fromkeys(trip.batch for trip in trips if trip.source is not None):
            together = [t for t in self._trips[batch:] if t.batch == batch and t.source is not None]
            if together != trips:
                self._blur(together)
        mask = mask_of(pile.seen_by)
        for trip in trips:
            trip.target, trip.seen = pile, trip.seen | mask
        if mask == EVERYBODY:
            return [BLANK] * len(trips)
        return [
            Note(trip.shown, {v: g for v, g in trip.groups.items() if not mask >> v & 1})
            for trip in trips
        ]

    def mix(self, pile: Pile) -> list[Note]:
        mask = mask_of(pile.seen_by)
        each = [self._groups(note, note.shown) for note in pile._notes or ()]
        blind = [viewer for viewer in self._viewers if not mask >> viewer & 1]
        groups = {v: self._join({groups.get(v, UNKNOWN) for groups in each}) for v in blind}
        return [Note(0, groups)] * len(pile)

    def fumble(self, pile: Pile, same_cards: bool) -> None:
        """The cards come back in some other order, and perhaps with others among them."""
        trips = [trip for trip in self._air if trip.source is pile]
        self._blur(trips)
        for trip in () if same_cards else trips:
            self._join({UNKNOWN, *trip.groups.values()})
            trip.shown = 0

    def finish(self, before: State, after: State) -> None:
        piles = {id(pile): (path, pile) for path, pile in holders(after) if isinstance(pile, Pile)}
        for place, pile in self._began:
            is_lost = pile.seen_by is not None and id(pile) not in piles
            if is_lost and type(now := part_at(after, place)) in (list, tuple) and now:
                raise GameError(
                    f'apply put a plain list in place of the hidden pile in "{place[0]}", so '
                    "everybody would see its cards: fill the pile with pile.add(*cards)."
                )
        for key, pile in self._piles.items():
            if key not in piles:
                self.take(pile, pile, pile._notes or [BLANK] * len(pile))
        changes = self._changes(before, after)
        for trip in self._trips:
            if trip.peeked:
                self._forget_shown(trip)
        for _, pile in piles.values():
            notes = pile._notes or ()
            if self._joined:
                notes = [self._settled(note) if note.groups else note for note in notes]
            pile._notes = list(notes) if any(note.shown or note.groups for note in notes) else None

        def path(pile: Pile | None) -> Path | None:
            return piles[id(pile)][0] if id(pile) in piles else None

        trips = [(Moved(t.card, path(t.source), path(t.target)), t.seen) for t in self._trips]
        moves = tuple(trip for trip in trips if trip[0].source != trip[0].target)
        after._memory = Memory(moves, changes, self._count)

    def _changes(self, before: State, after: State) -> dict[int, dict[Hashable, Change]]:
        """Cards that came from no pile, or went to none, are counted by those who saw them."""
        made, gone = [trip for trip in self._trips if trip.source is None], self._air
        if not (made or gone):
            return self._memory.changes
        shown = Counter(in_the_open(after)) - Counter(in_the_open(before))
        for trip in gone:
            if shown[key := fingerprint(trip.card)] > 0:
                shown[key] -= 1
                trip.seen = EVERYBODY
            self._join({UNKNOWN, *(g for v, g in trip.groups.items() if not trip.seen >> v & 1)})
        if _counted(made) == _counted(gone):  # A pile was made again from the same cards.
            return self._memory.changes
        changes = {viewer: dict(self._memory.changes.get(viewer, {})) for viewer in self._viewers}
        for trip in (*made, *gone):
            key, step = fingerprint(trip.card), 1 if trip.source is None else -1
            for viewer, known in changes.items():
                if trip.seen >> viewer & 1:
                    times = known.pop(key, Change(None, 0)).times + step
                    known |= {key: Change(copy_of(trip.card), times)} if times else {}
        return changes

    def _forget_shown(self, trip: _Trip) -> None:
        """The card that was picked in secret may be any of those that a player had been shown."""
        later = [t.target for t in self._trips if t.source is trip.source and t is not trip]
        lost = trip.peeked & ~trip.seen
        for pile in (trip.source, *later):
            if pile is not None and pile._notes:
                pile._notes = [Note(note.shown & ~lost, note.groups) for note in pile._notes]
        self._join({UNKNOWN, *(g for v, g in trip.groups.items() if lost >> v & 1)})

    def _caught(self, card: Any) -> _Trip:
        found = next((trip for trip in self._air if trip.card is card), None)
        if found := found or next((trip for trip in self._air if trip.card == card), None):
            self._air.remove(found)
            return found
        self._trips.append(trip := _Trip(card, None, {}, 0))
        return trip

    def _groups(self, note: Note, seen: int) -> dict[int, int]:
        """A card that is seen is in a group of its own."""
        groups = dict(note.groups)
        for viewer in self._viewers if seen else ():
            if seen >> viewer & 1:
                groups[viewer] = self._count = self._count + 1
        return groups

    def _blur(self, trips: Sequence[_Trip]) -> None:
        for viewer in self._viewers:
            self._join({trip.groups.get(viewer, UNKNOWN) for trip in trips})
        if len(trips) > 1:
            by_all = reduce(and_, (trip.seen for trip in trips))
            for trip in trips:
                trip.shown, trip.seen = 0, by_all if trip.target is None else trip.seen

    def _join(self, groups: Iterable[int]) -> int:
        least, *others = sorted({self._root(group) for group in groups}) or [UNKNOWN]
        self._joined |= dict.fromkeys(others, least)
        return least

    def _root(self, group: int) -> int:
        while group in self._joined:
            group = self._joined[group]
        return group

    def _settled(self, note: Note) -> Note:
        roots = {viewer: self._root(group) for viewer, group in note.groups.items()}
        return Note(note.shown, {viewer: root for viewer, root in roots.items() if root})


def _counted(trips: Iterable[_Trip]) -> Counter[Hashable]:
    return Counter(fingerprint(trip.card) for trip in trips)
