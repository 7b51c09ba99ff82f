"""A measure across the values of one rule, or of two."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gamekit.core import Game
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import Evidence, Finding, columns, played_by, shortfall, under_rules
from gamekit.lab.evidence.report import Report
from gamekit.lab.measures import Measure
from gamekit.lab.words import rules_in_words, setting
from gamekit.parts.words import count
from gamekit.scene.scene import Scene


class Sweep(Evidence):
    def __init__(
        self, game: Game, names: Sequence[str], reports: Sequence[Report], refused: Sequence[str]
    ) -> None:
        self.game, self._names, self._refused = game, names, refused
        self.reports = {self._key(report): report for report in reports}
        """A report by the rule's value, or by the pair of values."""
        self._first = reports[0]
        self.games, self.stopped = self._first.games, self._first.stopped

    @property
    def results(self) -> dict[Any, Estimate]:
        """The first measure, by the rule's value or the pair of values."""
        return self._of(self._first.plan.measures[0])

    @property
    def title(self) -> str:
        return f"{self.game.title}: a sweep of {' and '.join(self._names)}"

    @property
    def basis(self) -> str:
        first = self._first
        return (
            f"The same {count(self.games, 'deal')} for each of {len(self.reports)} settings, "
            f"played by {played_by(first.plan.bot_names)}{under_rules(self.game, self._names)}."
            f"{shortfall(self.games, first.asked, self.stopped)}"
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        found = []
        for index, measure in enumerate(self._first.plan.measures):
            if not (figures := self._of(measure)):
                found.append(Finding(measure.name, f"{measure.label}: no game gave a figure."))
                continue
            ranked = sorted(figures, key=lambda key: figures[key].value)
            low, high = ranked[0], ranked[-1]
            text = (
                f"{measure.label}: lowest with {self._words(low)}, at {figures[low]}, and highest "
                f"with {self._words(high)}, at {figures[high]}."
            )
            if figures[low].high >= figures[high].low:
                text += " The intervals overlap, so this could be chance."
            replay = self.reports[high].replay(0)
            found.append(Finding(measure.name, text, replay, "note" if index else "answer"))
            if left := sum(self.games - figure.games for figure in self._of(measure, 0).values()):
                found.append(Finding("left_out", f"{count(left, 'game')} gave no figure for it."))
        if self._refused:
            text = f"The game refused {count(len(self._refused), 'setting')}. {self._refused[0]}"
            found.append(Finding("refused", text))
        return found

    def scenes(self) -> list[Scene]:
        made, name = [], self._names[0]
        for measure in self._first.plan.measures:
            if not (figures := self._of(measure)):
                continue
            if len(self._names) == 2:
                cells = {(setting(a), setting(b)): figure for (a, b), figure in figures.items()}
                made.append(charts.heat_map(measure.label, (name, self._names[1]), cells))
            else:
                made.append(along(measure.label, name, figures, getattr(self.game, name)))
        return made

    def figures(self) -> dict[str, Estimate]:
        return {
            f"{measure.label}, {self._words(key)}": figure
            for measure in self._first.plan.measures
            for key, figure in self._of(measure).items()
        }

    def rows(self) -> list[dict[str, Any]]:
        return [
            {column_for(name): getattr(report.game, name) for name in self._names}
            | {"measure": name, **columns(figure)}
            for report in self.reports.values()
            for name, figure in report.measures.items()
        ]

    def _key(self, report: Report) -> Any:
        values = tuple(getattr(report.game, name) for name in self._names)
        return values if len(values) > 1 else values[0]

    def _words(self, key: Any) -> str:
        return rules_in_words(self.reports[key].game, self._names)

    def _of(self, measure: Measure, fewest: int = 1) -> dict[Any, Estimate]:
        found = {key: r.tally.estimate(r.plan, measure) for key, r in self.reports.items()}
        return {key: figure for key, figure in found.items() if figure.games >= fewest}

    def _particulars(self) -> dict[str, Any]:
        plan = self._first.plan
        return {"bots": plan.bot_names, "seed": plan.seed, "games": self.games}


def column_for(rule: str) -> str:
    return f"rule_{rule}" if rule in ("measure", "value", "low", "high", "games") else rule


def along(
    title: str, rule: str, figures: dict[Any, Estimate], mark: Any, target: float | None = None
) -> Scene:
    """A curve for a rule that is a number, and bars for any other."""
    if len(figures) > 1 and all(type(value) in (int, float) for value in figures):
        return charts.curve(title, rule, list(figures.items()), mark, target)
    return charts.bars(
        title, [(f"{rule} {setting(value)}", f, "accent") for value, f in figures.items()]
    )
