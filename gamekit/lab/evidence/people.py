"""How people played a game, beside how bots did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gamekit.lab.action.places import Places
from gamekit.lab.course.curves import AmongPeople, Curve, apart, by_group, curves_of, thinned_turns
from gamekit.lab.course.people import Read
from gamekit.lab.course.traces import Trace
from gamekit.lab.estimates import Estimate, mean, ratio
from gamekit.lab.evidence import charts, course
from gamekit.lab.evidence.base import Evidence, Finding, played_by, rows_of, sentences, under_rules
from gamekit.lab.measures import UNFINISHED, won
from gamekit.lab.plan import Plan
from gamekit.lab.tally import Tally
from gamekit.parts.words import count
from gamekit.scene.scene import Scene

_FEW = 5


class People(Evidence):
    """It has no replays, since a student's games are not for the whole class to watch."""

    def __init__(
        self, read: Read, plan: Plan, tally: Tally, stopped: bool, places: Places | None = None
    ) -> None:
        self.places = places or Places(plan.game, {})
        self.game, self.stopped, self._read, self._plan = plan.game, stopped, read, plan
        seats = sorted({seat for trace in read.traces for seat in trace.seats})
        self._bots = [replace(trace, seats=seats) for trace in tally.traces]
        self.groups = len({trace.group for trace in read.traces})

    @cached_property
    def curves(self) -> dict[str, tuple[Curve, Curve]]:
        """By name, the people's curve and the bots'."""
        people, bots = (curves_of(self._plan.tracks, t) for t in (self._read.traces, self._bots))
        shown = course.worth_showing({name: bots[name] for name in bots if name in people})
        return {curve.name: (people[curve.name], curve) for curve in shown}

    @cached_property
    def pairs(self) -> dict[str, tuple[Estimate, Estimate]]:
        """By what it is called, a figure for people and the same for bots."""
        found = {}
        for label, measure in (("Wins", _wins), (f"{self._turn.capitalize()}s a game", _length)):
            found[label] = AmongPeople(**vars(measure(self._read.traces))), measure(self._bots)
        ends = {f"{p.label} at the end": (p[-1], b[-1]) for p, b in self.curves.values()}
        return found | ends

    @property
    def title(self) -> str:
        return f"People beside bots in {self.game.title}"

    @property
    def basis(self) -> str:
        read, first = self._read, next(iter(self.curves.values()), None)
        who = count(read.people, "person", "people")
        grouped = f"People who played each other count as one, which leaves {self.groups}."
        return sentences(
            f"{count(len(read.traces), 'finished game')} by {who}"
            f", and {len(self._bots):,} by {played_by(self._plan.bot_names)} in the same seats"
            f"{under_rules(self.game)}. Each person counts once, however often they played.",
            grouped * (self.groups < read.people),
            self._plan.casting,
            course.how_turns_count(self.game, first[1]) if first else "",
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        found: list[Finding] = []
        for label, (people, bots) in self.pairs.items():
            text = f"{label}: {people.in_passing} for people, and {bots.in_passing} for bots."
            if (gap := apart(people, bots)).clear_of_zero and self.groups > 1:
                text += " That is a real difference."
            elif gap.value:
                text += " The difference could be chance."
            found.append(Finding("people", text, None, "note" if found else "answer"))
        places = [replace(finding, replay=None) for finding in self.places.findings]
        return [*found, *places, *self._doubts()]

    def scenes(self) -> list[Scene]:
        wins = zip(("People", "Bots"), self.pairs["Wins"], ("accent", "muted"), strict=True)
        lines = [
            course.side_by_side(self.game, {"People": people, "Bots": bots})
            for people, bots in self.curves.values()
        ]
        return [
            *self.places.scenes(),
            *lines,
            charts.bars("Wins", [row for row in wins if row[1].games]),
        ]

    def figures(self) -> dict[str, Estimate]:
        return {
            f"{label}, {who}": figure
            for label, both in self.pairs.items()
            for who, figure in zip(("people", "bots"), both, strict=True)
        }

    def rows(self) -> list[dict[str, Any]]:
        turns = {
            f"{curve.label}, {who}, {self._turn} {turn}": curve[turn]
            for both in self.curves.values()
            for who, curve in zip(("people", "bots"), both, strict=True)
            for turn in thinned_turns(len(curve) - 1, course.EXPORTED_TURNS)
        }
        return rows_of(self.figures() | turns)

    @property
    def _turn(self) -> str:
        return course.turn_word(self.game)

    def _doubts(self) -> Iterator[Finding]:
        read = self._read
        if self.groups == 1:
            who = "Only one person has played" if read.people == 1 else "All have played each other"
            yield Finding("few", f"{who}, so nothing shows how others would differ.")
        elif self.groups < _FEW:
            yield Finding("few", "So few have played that the intervals are wide.")
        if read.deals == 1 < len(read.traces) and any(
            not b.is_fixed for _, b in self.curves.values()
        ):
            text = "People all played one seed and bots played many, so a gap may be that deal's."
            yield Finding("one_deal", text)
        if read.unfit:
            text = f"That leaves out {count(read.unfit, 'game')} that today's code can't repeat."
            yield Finding("left_out", text)

    def _particulars(self) -> dict[str, Any]:
        facts = {"people": self._read.people, "games": len(self._read.traces)}
        return facts | {"bots": self._plan.bot_names}


def _each(traces: Sequence[Trace], values: Sequence[float]) -> list[float]:
    groups = (-1 - n if trace.group is None else trace.group for n, trace in enumerate(traces))
    return by_group(zip(groups, values, strict=True))


def _wins(traces: Sequence[Trace]) -> Estimate:
    rates = [sum(won(t.end, seat) for seat in t.seats) / len(t.seats) for t in traces]
    return ratio([(rate, 1) for rate in _each(traces, rates)], "share")


def _length(traces: Sequence[Trace]) -> Estimate:
    ended = [trace for trace in traces if trace.end != UNFINISHED]
    return mean(_each(ended, [trace.turns for trace in ended]))
