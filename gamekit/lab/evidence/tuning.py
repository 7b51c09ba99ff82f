"""The rules that came nearest a target, checked on deals that the search never saw."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, log10
from typing import Any

from gamekit.core.game import value_of
from gamekit.core.rules import Value
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import Evidence, Finding, columns, played_by, sentences, under_rules
from gamekit.lab.evidence.headroom import no_difference
from gamekit.lab.evidence.report import Report
from gamekit.lab.evidence.sweep import along, column_for
from gamekit.lab.words import rule_name, rules_in_words
from gamekit.parts.words import count
from gamekit.scene.scene import Scene

_CLOSEST = 6
_ABOUT = 0.2
"""The whole interval must be within this part of the target: from 32% to 48%, for 40%."""
_NEAR = 0.25
"""Within this part of that margin, a figure is as good as the target."""
_LEAST_MARGIN = 0.03
_STEADY = 200
"""A figure with no interval is taken as it stands once this many games have all given it."""


def figure_of(report: Report) -> Estimate:
    return report.tally.estimate(report.plan, report.plan.measures[0])


class Tuning(Evidence):
    """What `gk.tune` gives for a rule: the value that came nearest to the target."""

    def __init__(
        self, names: Sequence[str], target: float, trials: Sequence[Report], check: Report
    ) -> None:
        self._names, self.target, self._trials, self.report = names, target, trials, check
        self._checked = check not in trials
        self.game, self.stopped = check.game, check.stopped or not self._checked
        self._label = check.label_of(check.plan.measures[0])

    @property
    def rules(self) -> dict[str, Value]:
        """The values found for the rules that were searched."""
        return {name: value_of(self.game, name) for name in self._names}

    @property
    def result(self) -> Estimate:
        """The measure under those rules, on fresh seeds."""
        return figure_of(self.report)

    @property
    def met(self) -> bool:
        """Whether fresh deals put the result at the target, with all its interval close by."""
        found, margin = self.result, self._margin
        if not self._checked or not (found.has_interval or found.games >= _STEADY):
            return False
        low, high = (end - self.target for end in found.ends)
        at_target = low <= 0 <= high or abs(found.value - self.target) <= margin * _NEAR
        return at_target and -margin <= low and high <= margin

    @property
    def title(self) -> str:
        return f"{self.game.title}: tuning {', '.join(map(rule_name, self._names))}"

    @property
    def basis(self) -> str:
        check = f", and the best checked on {count(self.report.games, 'fresh deal')}"
        return sentences(
            f"{count(len(self._trials), 'setting')} tried{check * self._checked}, played by "
            f"{played_by(self.report.plan.bot_names)}{under_rules(self.game, self._names)}.",
            self.report.plan.casting,
            "It was stopped early." * self.stopped,
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        rules, target = rules_in_words(self.game, self._names), self.result.say(self.target)
        where = " on fresh deals" if self._checked else ", not checked on fresh deals"
        got, replay = f"{self._label}: {self.result}{where}.", self.report.replay(0)
        if self.met:
            return [Finding("tuned", f"For about {target}, use {rules}. {got}", replay, "answer")]
        reports, nearest = [self.report, *self._trials], f"The nearest is {rules}. {got}"
        if not any(self._may_reach(figure_of(report)) for report in reports):
            text = f"Nothing tried reaches {target}. {nearest}"
        else:
            more = "" if self.stopped else f"Ask for more, such as games={self._enough}."
            few = f"There were too few games to say whether any setting gives {target}."
            text = sentences(few, nearest, more)
        stuck = no_difference(reports) if self.report.plan.measures[0].counts_wins else ""
        return [Finding("tuned", sentences(text, stuck), replay, "warning")]

    def scenes(self) -> list[Scene]:
        if len(self._names) == 1:
            name = self._names[0]
            figures = {value_of(report.game, name): figure_of(report) for report in self._latest}
            return [along(self._label, name, figures, self.rules[name], self.target)]
        tried = sorted(self._tried().items(), key=lambda pair: abs(pair[1].value - self.target))
        rows = [(words, figure, "accent") for words, figure in tried[:_CLOSEST]]
        return [charts.bars(f"{self._label}: the closest settings", rows)]

    def figures(self) -> dict[str, Estimate]:
        tried, best = self._tried(), rules_in_words(self.game, self._names)
        return {best + ", on fresh deals" * self._checked: tried.pop(best)} | tried

    def rows(self) -> list[dict[str, Any]]:
        return [
            {column_for(name): value_of(report.game, name) for name in self._names}
            | {"fresh_deals": report not in self._trials, **columns(figure_of(report))}
            for report in dict.fromkeys((self.report, *self._trials))
        ]

    def _tried(self) -> dict[str, Estimate]:
        return {rules_in_words(one.game, self._names): figure_of(one) for one in self._latest}

    @property
    def _latest(self) -> list[Report]:
        """A report for each setting. The best was picked for its figure, so its check stands in."""
        return [self.report if trial.game is self.game else trial for trial in self._trials]

    @property
    def _margin(self) -> float:
        """How far from the target a figure may be, and still be called about that."""
        if self.result.unit == "share":
            return max(_LEAST_MARGIN, min(self.target, 1 - self.target) * _ABOUT)
        if self.result.unit == "points":
            return _ABOUT / 2
        values = [figure_of(trial).value for trial in self._trials]
        return (abs(self.target) or max(values) - min(values)) * _ABOUT

    @property
    def _enough(self) -> int:
        """A round number of games that should settle it."""
        return int(max(1000, 10 ** ceil(log10(self.report.games * 3))))

    def _may_reach(self, figure: Estimate) -> bool:
        if not figure.has_interval and figure.games < _STEADY:
            return True
        (low, high), near = figure.ends, self._margin * _NEAR
        return low - near <= self.target <= high + near

    def _particulars(self) -> dict[str, Any]:
        measure = self.report.plan.measures[0].name
        return {"measure": measure, "target": self.target, "best": self.rules, "met": self.met}
