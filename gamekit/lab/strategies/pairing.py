"""Two strategies against each other. Each deal is played twice, with their seats swapped."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from gamekit.core import Replay
from gamekit.core.hooks import hook
from gamekit.lab.estimates import Estimate
from gamekit.lab.measures import End
from gamekit.lab.plan import Plan
from gamekit.lab.sure import sure_mean
from gamekit.lab.tally import Tally

Key: TypeAlias = str | tuple[str, ...]

_EVEN = 0.1
"""Two strategies are even if neither can be this far ahead."""
_PRECISE = 0.07


@dataclass(eq=False)
class Pairing:
    names: tuple[str, str]
    plans: tuple[Plan, Plan]
    seats: tuple[int, ...]
    """The seats of the first strategy in the first plan. With none, each plays every deal alone."""
    risk: float
    """Its share of the chance that the tournament calls any pair wrongly."""
    deals: Counter[tuple[float, float]] = field(default_factory=Counter)
    """How many deals gave each pair of win rates."""
    wins: dict[str, Replay] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return 2 * self.deals.total()

    def next_plans(self) -> list[tuple[Key, Plan]]:
        """Pairs share the games that have one key, as when a strategy plays alone."""
        keys = (self.names, self.names[::-1]) if self.seats else self.names
        plans = (replace(plan, skipped=self.deals.total()) for plan in self.plans)
        return list(zip(keys, plans, strict=True))

    def with_games(self, played: Mapping[Key, tuple[Plan, Tally]]) -> "Pairing":
        plans, tallies = zip(*(played[key] for key, _ in self.next_plans()), strict=True)
        deals, wins = self.deals.copy(), dict(self.wins)
        for number in range(tallies[0].games):
            winners = self._winners(tallies, number)
            deals[winners.count(0) / 2, winners.count(1) / 2] += 1
            for which, winner in enumerate(winners):
                if winner is not None and self.names[winner] not in wins:
                    shown = which if self.seats else winner
                    wins[self.names[winner]] = tallies[shown].replay(plans[shown], number)
        return replace(self, deals=deals, wins=wins)

    def rate(self, which: int) -> Estimate:
        """The two games of a deal are not independent, so the interval goes by deals."""
        rates: Counter[float] = Counter()
        for both, times in self.deals.items():
            rates[both[which]] += times
        return replace(sure_mean(rates, unit="share"), games=self.games)

    def lead(self) -> Estimate:
        leads: Counter[float] = Counter()
        for (first, second), times in self.deals.items():
            leads[first - second] += times
        return sure_mean(leads, -1, 1, self.risk, "points")

    def ranked(self) -> tuple[str, str] | None:
        """The winner and the loser, once that is sure."""
        lead, (first, second) = self.lead(), self.names
        return (first, second) if lead.low > 0 else (second, first) if lead.high < 0 else None

    def is_even(self) -> bool:
        lead = self.lead()
        return -_EVEN < lead.low <= 0 <= lead.high < _EVEN

    def is_settled(self) -> bool:
        rates = self.rate(0), self.rate(1)
        precise = all(rate.high - rate.low <= 2 * _PRECISE for rate in rates)
        return precise and bool(self.ranked() or self.is_even())

    def _winners(self, tallies: Sequence[Tally], number: int) -> list[int | None]:
        """Which strategy won each of a deal's two games."""
        ends = [tally.rows[number][0] for tally in tallies]
        if self.seats:
            return [self._winner(end, which) for which, end in enumerate(ends)]
        way = -1 if hook(self.plans[0].game, "lowest_is_best") else 1
        first, second = (
            (isinstance(end, tuple), way * (t.values["score"][number] or 0) if t.values else 0)
            for end, t in zip(ends, tallies, strict=True)
        )
        return [None if first == second else int(second > first)] * 2

    def _winner(self, end: End, swapped: int) -> int | None:
        """A win that both strategies share is a win for neither."""
        if not isinstance(end, tuple):
            return None
        found = {int(seat not in self.seats) ^ swapped for seat in end}
        return found.pop() if len(found) == 1 else None
