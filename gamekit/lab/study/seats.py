"""Whether a seat has an edge. A bot's habits can make one, so a second kind must find it too."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from time import thread_time

from gamekit.core.game import hides_things
from gamekit.lab.estimates import Estimate, gap
from gamekit.lab.measures import End
from gamekit.lab.plan import Plan, TooSlow
from gamekit.lab.sides import Side, wins_of
from gamekit.lab.study.skill import quick, same_bot, stronger_bots
from gamekit.lab.sure import sure_gap

_UNFAIR = 0.10
_BATCH, _MOST = 25, 1000
_SECONDS = 4.0


@dataclass(frozen=True)
class Edge:
    top: Side
    last: Side
    lead: Estimate
    real: bool
    unfair: bool


@dataclass(frozen=True)
class Opinion:
    """The same two sides, with another kind of bot in every seat."""

    bot: str
    lead: Estimate
    """It is read after every batch, so its interval is one that holds at any stop."""

    @property
    def agrees(self) -> bool:
        return self.lead.low > 0


def widest_edge(plan: Plan, ends: Mapping[End, int], sides: Sequence[Side]) -> Edge | None:
    """Between the sides that win most and least. Unequal bots say nothing about seats."""
    equal = all(bot == plan.bots[0] for bot in plan.bots)
    if len(sides) < 2 or not equal or not any(isinstance(end, tuple) for end in ends):
        return None
    top, *_, last = sorted(sides, key=lambda side: -wins_of(side, ends))
    lead = _lead(top, last, ends)
    # The best and worst of many seats differ by chance alone, so they must differ by more.
    sure = lead.value - (lead.value - lead.low) * (1 if len(sides) == 2 else 2)
    return Edge(top, last, lead, sure > 0, sure > _UNFAIR * 2 / len(sides))


def second_opinions(plan: Plan, edge: Edge) -> list[Opinion]:
    """Other bots in turn, up to the first that finds the same edge."""
    game, found = plan.game, []
    others = [name for name in stronger_bots(game) if not same_bot(plan, name)]
    if not same_bot(plan, "random"):
        # Bots that think can share a mistake about what is hidden. Random play makes none.
        others = ["random"] if hides_things(game) else ["random", *others]
    for name in others:
        if opinion := _opinion(plan, edge, name, _SECONDS / len(others)):
            found.append(opinion)
            if opinion.agrees:
                break
    return found


def _opinion(plan: Plan, edge: Edge, name: str, seconds: float) -> Opinion | None:
    game, deadline = plan.game, thread_time() + seconds
    ends: Counter[End] = Counter()

    def so_far() -> Opinion:
        ahead, behind = wins_of(edge.top, ends, edge.last), wins_of(edge.last, ends, edge.top)
        return Opinion(name, sure_gap(ahead, behind, ends.total()))

    for number in range(_MOST):
        bots = tuple(quick(game, name, seat) for seat in range(game.players))
        try:
            # These deals come after the playtest's own, whose luck they must not repeat.
            trial = replace(plan, bots=bots, measures=(), seed=plan.seed + 1, patience=_SECONDS)
            ends[trial.alone(number).end] += 1
        except TooSlow:
            break
        if thread_time() > deadline:
            break
        if ends.total() % _BATCH == 0 and ((found := so_far()).agrees or found.lead.high < _UNFAIR):
            break
    return so_far() if ends else None


def _lead(top: Side, last: Side, ends: Mapping[End, int]) -> Estimate:
    return gap(wins_of(top, ends, last), wins_of(last, ends, top), sum(ends.values()))
