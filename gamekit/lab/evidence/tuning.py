"""The rules that came nearest a target, checked on deals that the search never saw."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gamekit.core.rules import Value
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import Evidence, Finding, columns, played_by, under_rules
from gamekit.lab.evidence.report import Report
from gamekit.lab.evidence.sweep import along, column_for
from gamekit.lab.words import rules_in_words
from gamekit.parts.words import count
from gamekit.scene.scene import Scene

_CLOSEST = 6


def figure_of(report: Report) -> Estimate:
    return report.tally.estimate(report.plan, report.plan.measures[0])


class Tuning(Evidence):
    def __init__(
        self, names: Sequence[str], target: float, trials: Sequence[Report], check: Report
    ) -> None:
        self._names, self.target, self._trials, self.report = names, target, trials, check
        self._checked = check not in trials
        self.game, self.stopped = check.game, check.stopped or not self._checked
        self._label = check.plan.measures[0].label

    @property
    def rules(self) -> dict[str, Value]:
        """The values found for the rules that were searched."""
        return {name: getattr(self.game, name) for name in self._names}

    @property
    def result(self) -> Estimate:
        """The measure under those rules, on fresh seeds."""
        return figure_of(self.report)

    @property
    def met(self) -> bool:
        """Whether the target is inside the interval, or within a twentieth of the result."""
        found, target = self.result, self.target
        near = abs(found.value - target) <= abs(target) / 20
        return bool(found.games) and (near or found.low <= target <= found.high)

    @property
    def title(self) -> str:
        return f"{self.game.title}: tuning {', '.join(self._names)}"

    @property
    def basis(self) -> str:
        check = f", and the best checked on {count(self.report.games, 'fresh deal')}"
        return (
            f"{count(len(self._trials), 'setting')} tried{check * self._checked}, played by "
            f"{played_by(self.report.plan.bot_names)}{under_rules(self.game, self._names)}."
            f"{' It was stopped early.' * self.stopped}"
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        rules, target = rules_in_words(self.game, self._names), self.result.say(self.target)
        where = " on fresh deals" if self._checked else ", not checked on fresh deals"
        got = f"{self._label}: {self.result}{where}."
        if not self.met:
            text = f"Nothing tried reaches {target}. The nearest is {rules}. {got}"
            return [Finding("tuned", text, self.report.replay(0), "warning")]
        text = f"For about {target}, use {rules}. {got}"
        return [Finding("tuned", text, self.report.replay(0), "answer")]

    def scenes(self) -> list[Scene]:
        if len(self._names) == 1:
            name = self._names[0]
            figures = {getattr(trial.game, name): figure_of(trial) for trial in self._trials}
            return [along(self._label, name, figures, self.rules[name], self.target)]
        tried = sorted(self._tried().items(), key=lambda pair: abs(pair[1].value - self.target))
        rows = [(words, figure, "accent") for words, figure in tried[:_CLOSEST]]
        return [charts.bars(f"{self._label}: the closest settings", rows)]

    def figures(self) -> dict[str, Estimate]:
        return ({"The best, on fresh deals": self.result} if self._checked else {}) | self._tried()

    def rows(self) -> list[dict[str, Any]]:
        return [
            {column_for(name): getattr(report.game, name) for name in self._names}
            | {"fresh_deals": report not in self._trials, **columns(figure_of(report))}
            for report in dict.fromkeys((self.report, *self._trials))
        ]

    def _tried(self) -> dict[str, Estimate]:
        return {rules_in_words(trial.game, self._names): figure_of(trial) for trial in self._trials}

    def _particulars(self) -> dict[str, Any]:
        measure = self.report.plan.measures[0].name
        return {"measure": measure, "target": self.target, "best": self.rules, "met": self.met}
