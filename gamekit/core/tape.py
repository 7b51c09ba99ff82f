"""The inputs of a run, written compactly: a stretch of ticks with the same inputs is one entry.

One seat's input is a line of words. "left +space @120,40 ~118,39 /5,-2" means that left is held,
space has just gone down, the pointer is at (120, 40) by way of (118, 39), and there is a tilt.
Where a camera puts the pointer somewhere else in the world, "^920,40" says where.
"""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from gamekit.core.errors import GameError, brief, near_miss
from gamekit.core.inputs import TICKS_PER_SECOND, Input

KEYS = frozenset(
    {"up", "down", "left", "right", "space", "enter", "pointer"}
    | set("abcdefghijklmnopqrstuvwxyz0123456789")
)
MAX_TICKS = 3 * 60 * 60 * TICKS_PER_SECOND
_PLACE = re.compile(r"([@~/^])(-?\d{1,9}),(-?\d{1,9})")
_SEATS = "|"
IN_WORLD = "^"


def checked_key(key: object) -> str:
    if isinstance(key, str) and key in KEYS:
        return key
    meant = near_miss(str(key), sorted(KEYS))
    fix = f'Did you mean "{meant}"?' if meant else 'Use "left", "space", "a" and the like.'
    raise GameError(f"{brief(key)} is not a key. {fix}")


def encode(inputs: Iterable[Input]) -> str:
    """One tick's inputs, for every seat."""
    try:
        return _SEATS.join(map(_encode_seat, inputs))
    except TypeError:
        raise GameError(
            'An input holds lists, as in gk.Input(held=["left"]). Leave out any that is empty.'
        ) from None


@lru_cache(maxsize=512)
def decode(code: str) -> tuple[Input, ...]:
    return tuple(map(_decode_seat, code.split(_SEATS)))


def _encode_seat(given: Input) -> str:
    if not isinstance(given, Input):
        raise GameError(f'An input looks like gk.Input(held=["left"]), not {brief(given)}.')
    words = _keys(given.held)
    if given.pressed:
        words += [f"+{key}" for key in _keys(given.pressed)]
    if given.pointer is not None:
        words.append(_place("@", given.pointer))
    if given.world_pointer != given.pointer:
        words.append(_place(IN_WORLD, given.world_pointer))
    words += [_place("~", point) for point in given.stroke]
    if given.tilt != (0, 0):
        words.append(_place("/", given.tilt))
    return " ".join(words)


def _keys(keys: Iterable[str]) -> list[str]:
    return sorted(set(map(checked_key, keys.split() if isinstance(keys, str) else keys)))


def _place(mark: str, point: Any) -> str:
    try:
        x, y = point
        return f"{mark}{round(x)},{round(y)}"
    except (TypeError, ValueError, OverflowError):
        raise GameError(f"A place is two numbers, such as (40, 90), not {brief(point)}.") from None


def _decode_seat(code: str) -> Input:
    held, pressed = [], []
    places: dict[str, list[tuple[int, int]]] = {"@": [], "~": [], "/": [(0, 0)], IN_WORLD: []}
    for word in code.split():
        if place := _PLACE.fullmatch(word):
            places[place[1]].append((int(place[2]), int(place[3])))
        elif word.startswith("+"):
            pressed.append(checked_key(word[1:]))
        else:
            held.append(checked_key(word))
    pointer, world = (places[mark][-1] if places[mark] else None for mark in ("@", IN_WORLD))
    return Input(tuple(held), tuple(pressed), pointer, tuple(places["~"]), places["/"][-1], world)


class Tape:
    """Coded inputs by tick. As a replay's moves, each entry is (ticks, code)."""

    def __init__(self) -> None:
        self._codes: list[str] = []
        self._ends = array("l")

    def __len__(self) -> int:
        return self._ends[-1] if self._ends else 0

    def __getitem__(self, tick: int) -> str:
        return self._codes[bisect_right(self._ends, tick)]

    def add(self, code: str, ticks: int = 1) -> None:
        if self._codes and self._codes[-1] == code:
            self._ends[-1] += ticks
        else:
            self._ends.append(len(self) + ticks)
            self._codes.append(code)

    def cut(self, ticks: int) -> None:
        """Keep only the first `ticks`."""
        kept = bisect_right(self._ends, ticks - 1) + 1 if ticks else 0
        del self._codes[kept:], self._ends[kept:]
        if ticks:
            self._ends[-1] = min(ticks, self._ends[-1])

    def copy(self) -> "Tape":
        tape = Tape()
        tape._codes, tape._ends = self._codes[:], self._ends[:]
        return tape

    def entries(self) -> Iterator[tuple[int, str]]:
        start = 0
        for end, code in zip(self._ends, self._codes, strict=True):
            yield end - start, code
            start = end

    @classmethod
    def of(cls, entries: Iterable[Any], seats: int) -> "Tape":
        """The tape in a replay's moves, checked."""
        tape = cls()
        for number, entry in enumerate(entries, 1):
            damaged = f"Entry {number} of this replay is damaged"
            if not isinstance(entry, tuple) or [*map(type, entry)] != [int, str] or entry[0] < 1:
                raise GameError(f"{damaged}: {brief(entry)} is not a stretch of inputs.")
            ticks, code = entry
            if len(tape) + ticks > MAX_TICKS:
                raise GameError("This replay is too long: the limit is three hours of play.")
            try:
                given = len(decode(code))
            except GameError as error:
                raise GameError(f"{damaged}: {error}") from None
            if given != seats:
                raise GameError(f"{damaged}: it has inputs for {given} seats, not {seats}.")
            tape.add(code, ticks)
        return tape
