"""From results to intervals, and from intervals to "too strong".

Any deck of varied cards has some that are better. A card is unfair only if it stands outside a
band round the ordinary cards, and it is named only when its whole interval does.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import sqrt
from statistics import NormalDist, median

from gamekit.lab.balancing.experiment import Holding, Pair, Parts, Results
from gamekit.lab.balancing.naming import Row
from gamekit.lab.estimates import Estimate, Z, ratio

MARGIN = 0.04
"""An effect of one game in 25 is too small for players to notice."""
LOOKS = 8
ANY_LOOK = 2.65
"""In place of 1.96: it holds 19 times in 20 at all of eight looks, each with twice the games."""
FEWEST_GAMES = 10

_RISK = 0.05
_ORDINARY, _STANDS_OUT = 0.6, 2.5
"""A card stands out at this many times the distance within which this share of cards lies."""
_ENOUGH_FOR_A_SPREAD = 6
_MOST_PRICES = 30
_HINT, _MOST_PAIRS, _SYNERGY = 3.0, 3, 0.1


def effect_of(parts: Parts | None, z: float = Z) -> Estimate:
    """What a row adds, over all the turns that offered it. `z` is how far its interval reaches."""
    halves = [((total + turns) / 2, turns) for total, turns in (parts.elements() if parts else ())]
    if not halves:
        return Estimate(0.0, -1.0, 1.0, 0, "points")
    found = ratio(halves, "share")  # A result is from -1 to 1, and a share from 0 to 1.
    value, low, high = (round(2 * share - 1, 9) for share in (found.value, found.low, found.high))
    return stretched(Estimate(value, low, high, found.games, "points"), Z, z)


def stretched(found: Estimate, z: float, to: float) -> Estimate:
    times, value = _student(to, found.games) / _student(z, found.games), found.value
    low, high = value + (found.low - value) * times, value + (found.high - value) * times
    return replace(found, low=max(-1.0, low), high=min(1.0, high))


def reach_for(claims: int) -> float:
    """The z at which so many intervals all hold, 19 times in 20, by Bonferroni's rule."""
    return NormalDist().inv_cdf(1 - _RISK / 2 / max(claims, 1))


def _student(z: float, games: int) -> float:
    freedom = max(games - 1, 2)
    return z + (z**3 + z) / 4 / freedom + (5 * z**5 + 16 * z**3 + 3 * z) / 96 / freedom**2


@dataclass(frozen=True)
class Verdicts:
    effects: Mapping[Row, Estimate]
    """Of the rows that are judged, with plain 95% intervals."""
    costs: Mapping[Row, float]
    looks: int = 1
    within: float | None = None
    """The margin, if the designer chose it."""

    @cached_property
    def too_strong(self) -> list[Row]:
        """The worst first."""
        found = [r for r, sure in self._sure.items() if sure.low > 0 and sure.low > self.band(r)[1]]
        return sorted(found, key=lambda row: self.band(row)[1] - self.effects[row].value)

    @cached_property
    def too_weak(self) -> list[Row]:
        found = [r for r, s in self._sure.items() if s.high < 0 and s.high < self.band(r)[0]]
        return sorted(found, key=lambda row: self.effects[row].value - self.band(row)[0])

    @cached_property
    def in_doubt(self) -> list[Row]:
        """The rows that are not named, and could yet be well outside their band."""
        found = []
        for row, effect in self.effects.items():
            (least, most), likely = self.band(row), stretched(effect, Z, ANY_LOOK)
            is_clear = least - MARGIN < likely.low and likely.high < most + MARGIN
            if not (is_clear or row in self.too_strong or row in self.too_weak):
                found.append(row)
        return found

    @cached_property
    def margin(self) -> float:
        if self.within is not None:
            return self.within
        if len(self._known) < _ENOUGH_FOR_A_SPREAD:
            return MARGIN
        distances = sorted(
            sqrt(max(0.0, (effect.value - self.usual(row)) ** 2 - _error(effect) ** 2))
            for row, effect in self._known.items()
        )
        usual = distances[int(_ORDINARY * (len(distances) - 2))]
        return max(MARGIN, round(_STANDS_OUT * usual, 2))

    def band(self, row: Row) -> tuple[float, float]:
        """What is fair for a row. Doing no good and no harm always is."""
        usual = self.usual(row)
        return min(0.0, usual) - self.margin, max(0.0, usual) + self.margin

    def usual(self, row: Row) -> float:
        """What an ordinary card of the same cost adds."""
        return self.usual_at(self.costs.get(row))

    def usual_at(self, cost: float | None) -> float:
        return self._middle + self.dearer_by(cost)

    def dearer_by(self, cost: float | None) -> float:
        """What that cost buys, beyond what the middle cost does."""
        return self.slope * (cost - self._middle_cost) if self.slope and cost is not None else 0.0

    @cached_property
    def slope(self) -> float:
        """What one more of cost buys, by Theil and Sen's line, which no one card can tilt."""
        priced: dict[float, list[float]] = {}
        for row, effect in self._known.items():
            if row in self.costs:
                priced.setdefault(self.costs[row], []).append(effect.value)
        costs = sorted(priced)
        costs = costs[:: len(costs) // _MOST_PRICES + 1]
        if len(costs) < 2 or (len(costs) < 4 and sum(len(priced[c]) > 1 for c in costs) < 2):
            return 0.0
        if len(costs) < 4:  # A cost that only one card has would be that card's own excuse.
            costs = [cost for cost in costs if len(priced[cost]) > 1]
        middles = {cost: median(priced[cost]) for cost in costs}
        slopes = sorted((middles[b] - middles[a]) / (b - a) for a, b in combinations(costs, 2))
        slope = slopes[(len(slopes) - 1) // 2]
        return slope if slope * (costs[-1] - costs[0]) > MARGIN else 0.0

    @cached_property
    def _middle_cost(self) -> float:
        return median(self.costs[row] for row in self._known if row in self.costs)

    @cached_property
    def _middle(self) -> float:
        left = [e.value - self.dearer_by(self.costs.get(row)) for row, e in self._known.items()]
        return median(left or [0.0])

    @cached_property
    def _known(self) -> dict[Row, Estimate]:
        return {row: e for row, e in self.effects.items() if e.games >= FEWEST_GAMES}

    @cached_property
    def _sure(self) -> dict[Row, Estimate]:
        z = reach_for(len(self.effects) * self.looks)
        return {row: stretched(effect, Z, z) for row, effect in self._known.items()}


def _error(effect: Estimate) -> float:
    return (effect.high - effect.low) / (2 * Z)


def likely_pairs(results: Results, effects: Mapping[Row, Estimate]) -> tuple[Pair, ...]:
    """The pairs worth an experiment of their own, both ways round. Many are only luck."""
    order = {row: place for place, row in enumerate(effects)}
    sums: dict[Pair, list[float]] = {}
    squares = turns = 0.0
    for ((had, row), effect), times in results.hints.items():
        if had in order and row in order:
            extra = effect - effects[row].value
            part = sums.setdefault((had, row) if order[had] <= order[row] else (row, had), [0, 0])
            part[0], part[1] = part[0] + extra * times, part[1] + times
            squares, turns = squares + extra**2 * times, turns + times
    noise = sqrt(squares / turns) if squares else 1.0
    hints = {p: total / sqrt(n) / noise for p, (total, n) in sums.items() if total / n > MARGIN}
    best = sorted((p for p in hints if hints[p] > _HINT), key=lambda p: -hints[p])[:_MOST_PAIRS]
    return tuple(dict.fromkeys(way for pair in best for way in (pair, pair[::-1])))


def strong_pairs(results: Results, tried: Iterable[Pair]) -> dict[Pair, tuple[Estimate, Estimate]]:
    """What the second adds for a player who has the first, and for one who has not."""
    tried, found = list(tried), {}
    for pair in tried:
        has, lacks = (effect_of(results.holding.get(Holding(pair, on))) for on in (True, False))
        gain = has.value - lacks.value
        doubt = sqrt((has.value - has.low) ** 2 + (lacks.high - lacks.value) ** 2)
        is_sure = gain - doubt * reach_for(len(tried)) / Z > MARGIN
        if is_sure and gain > _SYNERGY and has.low > MARGIN:
            found[pair] = has, lacks
    ranked = sorted(found, key=lambda pair: found[pair][1].value - found[pair][0].value)
    return {p: found[p] for at, p in enumerate(ranked) if p[::-1] not in ranked[:at]}
