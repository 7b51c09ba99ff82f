"""Figures with their 95% confidence intervals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Literal, SupportsFloat, TypeAlias

from gamekit.lab.words import number, percent

Unit: TypeAlias = Literal["share", "points", "number"]
"""Points are the difference between two shares."""

Z = 1.959964
_SCALE = 10**9


@dataclass(frozen=True)
class Estimate:
    """The true value lies from `low` to `high`, 19 times in 20. It sorts by `value`."""

    value: float
    low: float
    high: float
    games: int
    unit: Unit = "number"

    @property
    def clear_of_zero(self) -> bool:
        return self.games > 1 and (self.low > 0 or self.high < 0)

    def say(self, value: float) -> str:
        """Any value, in this figure's unit."""
        if self.unit == "points":
            return f"{round(value * 100, 1) + 0.0:+g} points"
        return percent(value) if self.unit == "share" else number(value)

    @property
    def span(self) -> str:
        if self.games < 2 and self.unit != "share":
            return "one game only"
        return f"{self.say(self.low).removesuffix(' points')} to {self.say(self.high)}"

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
        if self.low == self.high and self.games > 1:
            return self.say(self.value)
        return f"{self.say(self.value)} ({self.span.removesuffix(' points')})"


def share(hits: int, games: int) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    if not games:
        return Estimate(0.0, 0.0, 1.0, 0, "share")
    rate, widening = hits / games, Z * Z / games
    middle = (rate + widening / 2) / (1 + widening)
    half = Z * sqrt(rate * (1 - rate) / games + widening / (4 * games)) / (1 + widening)
    low, high = (middle - half if hits else 0.0), (middle + half if hits < games else 1.0)
    return Estimate(rate, low, high, games, "share")


@dataclass(frozen=True)
class Sum:
    """Values added up as whole billionths, so that the order of adding cannot change the result."""

    games: int = 0
    total: int = 0
    squares: int = 0
    yes_or_no: bool = True

    @classmethod
    def of(cls, counted: Iterable[tuple[float | None, int]]) -> "Sum":
        games = total = squares = 0
        yes_or_no = True
        for value, times in counted:
            if value is not None:
                exact = round(value * _SCALE)
                games, total = games + times, total + exact * times
                squares += exact * exact * times
                yes_or_no = yes_or_no and isinstance(value, bool)
        return cls(games, total, squares, yes_or_no)

    def __add__(self, other: "Sum") -> "Sum":
        both = self.yes_or_no and other.yes_or_no
        games, total = self.games + other.games, self.total + other.total
        return Sum(games, total, self.squares + other.squares, both)

    def estimate(self, unit: Unit = "number") -> Estimate:
        games = self.games
        if self.yes_or_no:
            return share(self.total // _SCALE, games)
        mean = self.total / games / _SCALE
        scatter = (self.squares * games - self.total**2) / games / _SCALE**2
        half = _student(games - 1) * sqrt(scatter / (games - 1) / games) if games > 1 else 0.0
        return Estimate(mean, mean - half, mean + half, games, unit)


def mean(values: Iterable[float | None]) -> Estimate:
    return Sum.of((value, 1) for value in values).estimate()


def ratio(parts: Sequence[tuple[float, int]], unit: Unit = "number") -> Estimate:
    """A figure per turn, from each game's (total, turns). Turns of one game are not independent."""
    games, turns = len(parts), sum(part[1] for part in parts)
    if not turns:
        return Estimate(0.0, 0.0, 0.0, 0, unit)
    value = sum(part[0] for part in parts) / turns
    scatter = sum((total - value * own) ** 2 for total, own in parts)
    half = _student(games - 1) * sqrt(scatter * games / (games - 1)) / turns if games > 1 else 0.0
    high = min(1.0, value + half) if unit == "share" else value + half
    return Estimate(value, max(0.0, value - half), high, games, unit)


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
    if all(isinstance(value, bool) for pair in pairs for value in pair):
        return gap(pairs.count((False, True)), pairs.count((True, False)), len(pairs))
    return Sum.of((float(a or 0) - float(b or 0), 1) for b, a in pairs).estimate(unit)


def _student(freedom: int) -> float:
    """Student's t at 95%, by Fisher's series, which needs no table past two degrees."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    terms = (Z, (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, 2.555, 1.590)
    return sum(term / freedom**power for power, term in enumerate(terms))
