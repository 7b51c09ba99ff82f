"""Chance that repeats: one seed gives the same draws on any machine and any Python."""

import random
from array import array
from bisect import bisect
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from gamekit.core.errors import GameError, brief

T = TypeVar("T")
MAX_SEED = 2**63 - 1
_COPIED = 500


def checked_seed(seed: object) -> int:
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise GameError(f"A seed is a whole number, such as 7, not {brief(seed)}.")
    number: int = seed.__index__()
    if not 0 <= number <= MAX_SEED:
        raise GameError(f"A seed is a whole number from 0 to {MAX_SEED}, not {brief(number)}.")
    return number


class Rng:
    """A stream of draws. `Rng(seed, drawn)` takes the stream up again after `drawn` draws.

    Python promises that only `random()` stays the same across versions, so every draw is built
    on it. Seeding is slow, so it waits for the first draw, which many games never make.
    """

    __slots__ = ("_draw", "drawn", "seed")

    def __init__(self, seed: int = 0, drawn: int = 0) -> None:
        self.seed = seed
        self.drawn = drawn
        self._draw: Callable[[], float] | None = None

    def random(self) -> float:
        """A number from 0 up to, but never, 1."""
        draw = self._draw or self._open()
        self.drawn += 1
        return draw()

    def randint(self, least: int, most: int) -> int:
        """A whole number from `least` to `most`, both included."""
        if most < least:
            raise ValueError(f"rng.randint({least}, {most}) needs the smaller number first")
        return least + int(self.random() * (most - least + 1))

    def uniform(self, least: float, most: float) -> float:
        """Any number between `least` and `most`."""
        return least + (most - least) * self.random()

    def choice(self, options: Iterable[T]) -> T:
        """One of the options."""
        ordered: Sequence[T] = options if type(options) is list else in_fixed_order(options)
        if not ordered:
            raise IndexError("rng.choice was given nothing to choose from")
        return ordered[int(self.random() * len(ordered))]

    def choices(
        self, options: Iterable[T], weights: Iterable[float] | None = None, *, k: int = 1
    ) -> list[T]:
        """`k` options, which may repeat, each as likely as its weight."""
        ordered = in_fixed_order(options)
        if weights is None:
            return [self.choice(ordered) for _ in range(k)]
        totals = list(accumulate(weights))
        if len(totals) != len(ordered) or not totals or totals[-1] <= 0:
            raise ValueError("rng.choices needs a weight for each option, and one above 0")
        return [ordered[bisect(totals, self.random() * totals[-1])] for _ in range(k)]

    def shuffle(self, things: MutableSequence[Any]) -> None:
        """Shuffle a list in place."""
        if type(things) is not list and hasattr(things, "seen_by"):
            return things.shuffle(self)  # type: ignore[attr-defined, no-any-return]
        draw = self._reserve(max(0, len(things) - 1))
        for last in range(len(things) - 1, 0, -1):
            other = int(draw() * (last + 1))
            things[last], things[other] = things[other], things[last]
        return None

    def sample(self, options: Iterable[T], k: int) -> list[T]:
        """`k` different options, in a random order."""
        ordered = in_fixed_order(options)
        size = len(ordered)
        if not 0 <= k <= size:
            raise ValueError(f"rng.sample cannot take {k} from {size}")
        # A shuffle that stops after k.
        draw = self._reserve(k)
        if size <= _COPIED:
            pool = list(ordered)
            for first in range(k):
                other = first + int(draw() * (size - first))
                pool[first], pool[other] = pool[other], pool[first]
            return pool[:k]
        swapped: dict[int, int] = {}  # Only the swaps are noted, so a huge range stays a range.
        taken = []
        for first in range(k):
            other = first + int(draw() * (size - first))
            taken.append(ordered[swapped.get(other, other)])
            swapped[other] = swapped.get(first, first)
        return taken

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return Rng, (self.seed, self.drawn)

    def _open(self) -> Callable[[], float]:
        draw = self._draw = random.Random(self.seed).random
        for _ in range(self.drawn):
            draw()
        return draw

    def _reserve(self, count: int) -> Callable[[], float]:
        """The bare generator, for a caller that will make exactly `count` draws."""
        if type(self) is not Rng:
            return self.random  # The solvers' streams must see every draw.
        draw = self._draw or self._open()
        self.drawn += count
        return draw


class Rewindable(Rng):
    """A stream's draws from where it stands, kept so that setting `drawn` winds back at no cost."""

    __slots__ = ("_draws", "_first", "_stream")

    def __init__(self, rng: Rng) -> None:
        super().__init__(rng.seed, rng.drawn)
        self._stream, self._first = Rng(rng.seed, rng.drawn), rng.drawn
        self._draws = array("d")

    @property
    def used(self) -> bool:
        return bool(self._draws)

    def random(self) -> float:
        index = self.drawn - self._first
        while index >= len(self._draws):
            self._draws.append(self._stream.random())
        self.drawn += 1
        return self._draws[index]


class Waypoint(NamedTuple):
    """A stream's generator as it stood, which spares drawing again from the seed."""

    drawn: int = 0
    words: "array[int] | None" = None

    @classmethod
    def of(cls, rng: Rng) -> "Waypoint":
        draw: Any = rng._draw or rng._open()
        return cls(rng.drawn, array("I", draw.__self__.getstate()[1]))

    def resume(self, seed: int, drawn: int) -> Rng:
        """The same as `Rng(seed, drawn)`, for a `drawn` at or past this point."""
        rng = Rng(seed, drawn)
        if self.words:
            generator = random.Random(0)
            generator.setstate((generator.VERSION, tuple(self.words), None))
            draw = rng._draw = generator.random
            for _ in range(drawn - self.drawn):
                draw()
        return rng


def in_fixed_order(options: Iterable[T]) -> Sequence[T]:
    if isinstance(options, (tuple, list, range, Sequence)):
        return options
    if isinstance(options, (set, frozenset)):
        return sorted(options, key=repr)  # A set's own order differs from one run to the next.
    return list(options)
