"""A number through many games: its average at each turn, and its spread for winners and losers."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, hypot, inf
from typing import Any, Literal, NamedTuple, TypeAlias, overload

from gamekit.lab.course.traces import Trace
from gamekit.lab.course.tracks import Track
from gamekit.lab.estimates import Estimate, Sum
from gamekit.lab.measures import won

Who: TypeAlias = Literal["everyone", "winners", "losers"]

_DRAWN_TURNS = 60
_MOST_HAVE_ENDED = 0.95
_SURELY_CONSTANT = 20
_PERCENTILES = (0.1, 0.5, 0.9)


class Band(NamedTuple):
    """The 10th, 50th and 90th percentiles: 8 players in 10 are from `low` to `high`."""

    low: float
    middle: float
    high: float


@dataclass(frozen=True, repr=False)
class AmongPeople(Estimate):
    """Its `games` counts people, or groups of people who played each other."""

    @property
    def span(self) -> str:
        if self.has_interval:
            return super().span
        return f"no interval: {'all gave the same' if self.games > 1 else 'too few people'}"


def by_group(values: Iterable[tuple[Hashable, float]]) -> list[float]:
    """Each group's own average, so that a person's many games count once."""
    groups: dict[Hashable, list[float]] = {}
    for group, value in values:
        groups.setdefault(group, []).append(value)
    return [sum(own) / len(own) for own in groups.values()]


def thinned_turns(last: int, most: int) -> list[int]:
    """Evenly spaced turns, with the first and the last."""
    return [*range(0, last, max(1, ceil(last / most))), last]


class Curve(Sequence[Estimate]):
    """`curve[turn]` is the average over all players, from turn 0, which is the start.

    A game that has ended keeps its last value. Leaving it out would turn the end of a curve into
    a picture of the slowest games.
    """

    def __init__(self, track: Track, traces: Sequence[Trace]) -> None:
        self.name, self.label, self.offered = track.name, track.label, track.offered
        self.traces, self.games = traces, len(traces)
        self._length = max(trace.turns for trace in traces) + 1
        self._lines = {
            who: [[t.values[self.name][seat] for seat in _seats(t, who)] for t in traces]
            for who in ("everyone", "winners", "losers")
        }
        self._means: dict[tuple[Who, int], Estimate] = {}

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, turn: int) -> Estimate: ...

    @overload
    def __getitem__(self, turn: slice) -> list[Estimate]: ...

    def __getitem__(self, turn: int | slice) -> Estimate | list[Estimate]:
        if isinstance(turn, slice):
            return [self.mean(at) for at in range(len(self))[turn]]
        if not -len(self) <= turn < len(self):
            raise IndexError(f"This curve has turns 0 to {len(self) - 1}, and no turn {turn}")
        return self.mean(turn % len(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        ends = f"{self[0].in_passing} at turn 0 to {self[-1].in_passing} at turn {len(self) - 1}"
        return f"<Curve of {self.name}, from {ends}>"

    @cached_property
    def winners(self) -> list[Band]:
        """A band for each turn, or none if nobody won."""
        return [band for turn in range(len(self)) if (band := self.band(turn, "winners"))]

    @cached_property
    def losers(self) -> list[Band]:
        """The players of a game that was drawn or cut off are neither winners nor losers."""
        return [band for turn in range(len(self)) if (band := self.band(turn, "losers"))]

    @cached_property
    def drawn_turns(self) -> list[int]:
        """The turns that a chart shows. A few very long games must not squeeze the others."""
        lengths = sorted(trace.turns for trace in self.traces)
        return thinned_turns(lengths[ceil(len(lengths) * _MOST_HAVE_ENDED) - 1], _DRAWN_TURNS)

    @cached_property
    def is_fixed(self) -> bool:
        """Whether it went the same way for every player of every game, while the game lasted."""
        lines = [line for own in self._lines["everyone"] for line in own]
        longest = max(lines, key=len)
        return all(line == longest[: len(line)] for line in lines)

    @cached_property
    def splits(self) -> bool:
        """Whether there are winners and losers, and it can differ between them."""
        pairs = list(zip(self._lines["winners"], self._lines["losers"], strict=True))
        if rivals := [(ahead[0], behind[0]) for ahead, behind in pairs if ahead and behind]:
            return any(ahead != behind for ahead, behind in rivals)
        return any(self._lines["winners"]) and any(self._lines["losers"])

    def repeats(self, other: "Curve") -> bool:
        """Whether it is the same number under another name, as a score often is."""
        return self._lines["everyone"] == other._lines["everyone"]

    def playing(self, turn: int) -> int:
        """How many games reached this turn."""
        return sum(trace.turns >= turn for trace in self.traces)

    def mean(self, turn: int, who: Who = "everyone") -> Estimate:
        if (who, turn) not in self._means:
            self._means[who, turn] = self._estimate(self._each(who, turn))
        return self._means[who, turn]

    def band(self, turn: int, who: Who = "everyone") -> Band | None:
        lines = (line for own in self._lines[who] for line in own)
        if not (values := sorted(line[turn if turn < len(line) else -1] for line in lines)):
            return None
        return Band(*(values[max(0, ceil(len(values) * share) - 1)] for share in _PERCENTILES))

    def lead(self, turn: int) -> Estimate:
        """How much more winners have than losers: within a game where it has both."""
        pairs = zip(self._each("winners", turn), self._each("losers", turn), strict=True)
        within = self._estimate(None if a is None or b is None else a - b for a, b in pairs)
        return (
            within if within.games else apart(self.mean(turn, "winners"), self.mean(turn, "losers"))
        )

    def growth(self, weigh: Callable[[float, float, float], float]) -> Estimate:
        """The average of a function of what a player gained in each third of their own game."""

        def weighed(line: Sequence[float]) -> float:
            third = (len(line) - 1) // 3
            start, early, late, end = (line[-1 - third * back] for back in (3, 2, 1, 0))
            return weigh(early - start, late - early, end - late)

        everyone = self._lines["everyone"]
        return self._estimate(sum(map(weighed, own)) / len(own) for own in everyone)

    def _each(self, who: Who, turn: int) -> Iterator[float | None]:
        """One value for each game, since the players of a game are not independent."""
        for trace, own in zip(self.traces, self._lines[who], strict=True):
            at = min(turn, trace.turns)
            yield sum([line[at] for line in own]) / len(own) if own else None

    def _estimate(self, values: Iterable[float | None]) -> Estimate:
        if self.traces[0].group is None:
            return Sum.of(Counter(values).items()).estimate()
        pairs = zip(self.traces, values, strict=True)
        own = by_group((trace.group, value) for trace, value in pairs if value is not None)
        return AmongPeople(**vars(Sum.of(Counter(own).items()).estimate()))


def _seats(trace: Trace, who: str) -> Sequence[int]:
    if who == "everyone":
        return trace.seats
    if not (isinstance(trace.end, tuple) or trace.end == "loss"):
        return ()
    return [seat for seat in trace.seats if won(trace.end, seat) == (who == "winners")]


def apart(one: Estimate, other: Estimate) -> Estimate:
    """The difference of two independent figures, from their own intervals (Zou and Donner)."""
    value, games = one.value - other.value, min(one.games, other.games)
    unit: Any = "points" if one.unit == "share" else one.unit
    known = [f.has_interval or f.games >= _SURELY_CONSTANT for f in (one, other)]
    if not all(known) or not (one.has_interval or other.has_interval):
        return Estimate(value, -inf, inf, games if all(known) else min(games, 1), unit)
    below = hypot(one.value - one.ends[0], other.ends[1] - other.value)
    above = hypot(one.ends[1] - one.value, other.value - other.ends[0])
    return Estimate(value, value - below, value + above, games, unit)


def curves_of(tracks: Sequence[Track], traces: Sequence[Trace]) -> dict[str, Curve]:
    """A curve for each track that every game has."""
    whole = (t for t in tracks if traces and all(t.name in trace.values for trace in traces))
    return {track.name: Curve(track, traces) for track in whole}
