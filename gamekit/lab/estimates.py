"""Figures with their 95% confidence intervals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite, sqrt
from typing import Literal, SupportsFloat, TypeAlias

from gamekit.lab.words import number, percent

Unit: TypeAlias = Literal["share", "points", "number"]
"""Points are the difference between two shares."""

Z = 1.959964
_SCALE = 10**9
_FEW_HITS = {1: 0.0513, 2: 0.355, 3: 0.818}
"""The least that a Poisson mean can be, 19 times in 20, after so many hits."""
_ONE_WAY = 6
"""This many games that all move one way do so by chance less than 1 time in 20."""
_SPREAD_SEEN = 20
"""With this many games, the true average lies between the least and the most of them."""


@dataclass(frozen=True)
class Estimate:
    """The true value lies from `low` to `high`, 19 times in 20. It sorts by `value`.

    An average of games that all gave one number has no interval, since nothing shows how large a
    rare exception could be. Its `low` and `high` are then minus and plus infinity.
    """

    value: float
    low: float
    high: float
    games: int
    unit: Unit = "number"

    @property
    def has_interval(self) -> bool:
        return self.games > 0 and isfinite(self.low)

    @property
    def ends(self) -> tuple[float, float]:
        """What to draw: the interval, or the value alone if there is none."""
        return (self.low, self.high) if self.has_interval else (self.value, self.value)

    @property
    def clear_of_zero(self) -> bool:
        low, high = self.ends
        return self.games >= (2 if self.has_interval else _ONE_WAY) and (low > 0 or high < 0)

    def say(self, value: float) -> str:
        """Any value, in this figure's unit."""
        if self.unit == "points":
            return f"{round(value * 100, 1) + 0.0:+g} points"
        return percent(value) if self.unit == "share" else number(value)

    @property
    def span(self) -> str:
        """The interval in words, or why there is none."""
        if self.has_interval:
            return f"{self.say(self.low).removesuffix(' points')} to {self.say(self.high)}"
        why = f"all {self.games:,} games gave the same" if self.games > 1 else "one game only"
        return f"no interval: {why}"

    @property
    def in_passing(self) -> str:
        """For the middle of a sentence, which has no room to say why an interval is missing."""
        return repr(self) if self.has_interval or not self.games else self.say(self.value)

    def __float__(self) -> float:
        return self.value

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __lt__(self, other: SupportsFloat) -> bool:
        return self.value < float(other)

    def __le__(self, other: SupportsFloat) -> bool:
        return self.value <= float(other)

    def __gt__(self, other: SupportsFloat) -> bool:
        return self.value > float(other)

    def __ge__(self, other: SupportsFloat) -> bool:
        return self.value >= float(other)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        if not self.games:
            return "not known"
        return f"{self.say(self.value)} ({self.span.removesuffix(' points')})"


def share(hits: int, games: int) -> Estimate:
    """Wilson's interval, with Brown, Cai and DasGupta's wider ends for three hits or fewer."""
    if not games:
        return Estimate(0.0, 0.0, 1.0, 0, "share")
    rate, widening = hits / games, Z * Z / games
    middle = (rate + widening / 2) / (1 + widening)
    half = Z * sqrt(rate * (1 - rate) / games + widening / (4 * games)) / (1 + widening)
    low, high = (middle - half if hits else 0.0), (middle + half if hits < games else 1.0)
    low = min(low, _FEW_HITS.get(hits, inf) / games)
    high = max(high, 1 - _FEW_HITS.get(games - hits, inf) / games)
    return Estimate(rate, low, high, games, "share")


@dataclass(frozen=True)
class Sum:
    """Values added up as whole billionths, so that the order of adding cannot change the result."""

    games: int = 0
    total: int = 0
    squares: int = 0
    cubes: int = 0
    least: float = inf
    most: float = -inf
    yes_or_no: bool = True

    @classmethod
    def of(cls, counted: Iterable[tuple[float | None, int]]) -> "Sum":
        games = total = squares = cubes = 0
        least, most, yes_or_no = inf, -inf, True
        for value, times in counted:
            if value is not None:
                exact = round(value * _SCALE)
                games, total = games + times, total + exact * times
                squares, cubes = squares + exact**2 * times, cubes + exact**3 * times
                least, most = min(least, exact / _SCALE), max(most, exact / _SCALE)
                yes_or_no = yes_or_no and isinstance(value, bool)
        return cls(games, total, squares, cubes, least, most, yes_or_no)

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(
            self.games + other.games,
            self.total + other.total,
            self.squares + other.squares,
            self.cubes + other.cubes,
            min(self.least, other.least),
            max(self.most, other.most),
            self.yes_or_no and other.yes_or_no,
        )

    def estimate(self, unit: Unit = "number") -> Estimate:
        games, total = self.games, self.total
        if not games:
            return Estimate(0.0, -inf, inf, 0, unit)
        if self.yes_or_no:
            return share(total // _SCALE, games)
        squares = (self.squares * games - total**2) / (games * _SCALE**2)
        cubes = self.cubes * games**2 - 3 * self.squares * total * games + 2 * total**3
        mean = total / (games * _SCALE)
        below, above = _reach(games, squares, cubes / (games**2 * _SCALE**3))
        low, high = mean - below / games, mean + above / games
        if games >= _SPREAD_SEEN and squares:
            low, high = max(low, self.least), min(high, self.most)
        found = Estimate(mean, low, high, games, unit)
        limit = max(1.0, self.most, -self.least)
        return _bounded(found, -limit, limit) if unit == "points" else found


def mean(values: Iterable[float | None]) -> Estimate:
    return Sum.of((value, 1) for value in values).estimate()


def ratio(parts: Sequence[tuple[float, int]], unit: Unit = "number") -> Estimate:
    """A figure per turn, from each game's (total, turns). Turns of one game are not independent."""
    games, turns = len(parts), sum(part[1] for part in parts)
    if not turns:
        return Sum().estimate(unit)
    value = sum(part[0] for part in parts) / turns
    misses = [round(total - value * own, 9) for total, own in parts]
    below, above = _reach(games, sum(miss**2 for miss in misses), sum(miss**3 for miss in misses))
    found = Estimate(value, value - below / turns, value + above / turns, games, unit)
    if unit == "share":
        return _bounded(found, 0.0, 1.0)
    return replace(found, low=max(0.0, found.low)) if found.has_interval else found


def gap(ahead: int, behind: int, games: int) -> Estimate:
    """The difference of two shares of the same games, by Agresti and Min's interval."""
    up, down, size = ahead + 0.5, behind + 0.5, games + 2
    middle, half = (up - down) / size, Z * sqrt(up + down - (up - down) ** 2 / size) / size
    value = (ahead - behind) / max(games, 1)
    low, high = min(value, max(-1.0, middle - half)), max(value, min(1.0, middle + half))
    return Estimate(value, low, high, games, "points")


def change(
    before: Iterable[float | None], after: Iterable[float | None], unit: Unit = "number"
) -> Estimate:
    """After less before, game by game, which cancels the luck of the deal."""
    pairs = [(b, a) for b, a in zip(before, after, strict=False) if None not in (b, a)]
    if pairs and all(isinstance(value, bool) for pair in pairs for value in pair):
        return gap(pairs.count((False, True)), pairs.count((True, False)), len(pairs))
    return Sum.of((float(a or 0) - float(b or 0), 1) for b, a in pairs).estimate(unit)


def _reach(games: int, squares: float, cubes: float) -> tuple[float, float]:
    """How far below and above a total the truth may lie, from the games' misses of their mean.

    Student's interval is too short on the side of a rare, large result. That side reaches as far
    as it would for a count of rare events that is just as lopsided, by Byar's formula, and
    further when they are very few, since their size is then in doubt too.
    """
    if games < 2 or not squares:
        return inf, inf
    error, student = sqrt(squares * games / (games - 1)), _student(games - 1)
    lopsided, further = abs(cubes) / squares / sqrt(squares), 0.0
    if lopsided > 1e-4:
        events = 1 / lopsided**2
        most = (events + 1) * (1 - 1 / (9 * (events + 1)) + Z / (3 * sqrt(events + 1))) ** 3
        further = ((most - events) * lopsided - Z) * (1 + lopsided)
    return error * (student + further * (cubes < 0)), error * (student + further * (cubes > 0))


def _bounded(found: Estimate, least: float, most: float) -> Estimate:
    """A figure with limits always has an interval: games too rare to be seen can do no more."""
    unseen, value, (low, high) = share(0, found.games).high, found.value, found.ends
    low, high = (
        min(low, value + unseen * (least - value)),
        max(high, value + unseen * (most - value)),
    )
    return replace(found, low=max(least, low), high=min(most, high))


def _student(freedom: int) -> float:
    """Student's t at 95%, by Fisher's series, which needs no table past two degrees."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    terms = (Z, (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, 2.555, 1.590)
    return sum(term / freedom**power for power, term in enumerate(terms))
