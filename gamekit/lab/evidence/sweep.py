"""A measure across the values of one rule, or of two."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gamekit.core import Game, Rule
from gamekit.core.game import value_of
from gamekit.core.rules import with_titles
from gamekit.lab.estimates import Estimate, change
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import (
    Evidence,
    Finding,
    Tone,
    columns,
    played_by,
    sentences,
    shortfall,
    under_rules,
)
from gamekit.lab.evidence.headroom import no_difference
from gamekit.lab.evidence.report import Report
from gamekit.lab.measures import Measure
from gamekit.lab.words import rule_name, rules_in_words, setting
from gamekit.parts.words import count
from gamekit.scene.scene import Scene


class Sweep(Evidence):
    """What `gk.sweep` gives: a playtest for each value of a rule."""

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
        return f"{self.game.title}: a sweep of {' and '.join(map(rule_name, self._names))}"

    @property
    def basis(self) -> str:
        first = self._first
        return sentences(
            f"The same {count(self.games, 'deal')} for each of {len(self.reports)} settings, "
            f"played by {played_by(first.plan.bot_names)}{under_rules(self.game, self._names)}.",
            first.plan.casting,
            shortfall(self.games, first.asked, self.stopped),
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        found = []
        for index, measure in enumerate(self._first.plan.measures):
            label, figures = self._first.label_of(measure), self._of(measure)
            if figures:
                high = max(reversed(figures), key=figures.__getitem__)
                text, replay = self._spread(measure, high), self.reports[high].replay(0)
            else:
                text, replay = "no game gave a figure.", None
            tone: Tone = "note" if index else "answer"
            found.append(Finding(measure.name, f"{label}: {text}", replay, tone))
            left = sum(self.games - figure.games for figure in self._of(measure, 0).values())
            if left and not measure.of_card:
                text = f"That leaves out {count(left, 'game')} {measure.left_out}."
                found.append(Finding("left_out", text))
        if self._refused:
            why = with_titles(self._refused[0], self.game.declared)
            text = f"The game refused {count(len(self._refused), 'setting')}. {why}"
            found.append(Finding("refused", text))
        return found

    def scenes(self) -> list[Scene]:
        made, name = [], self._names[0]
        for measure in self._first.plan.measures:
            if not (figures := self._of(measure)):
                continue
            label = self._first.label_of(measure)
            if len(self._names) == 2:
                cells = {(setting(a), setting(b)): figure for (a, b), figure in figures.items()}
                made.append(
                    charts.heat_map(label, (rule_name(name), rule_name(self._names[1])), cells)
                )
            elif self.game.declared.get(name, Rule("")).part is not None:
                rows = [(self._words(key), figure, "accent") for key, figure in figures.items()]
                made.append(charts.bars(label, rows))
            else:
                made.append(along(label, name, figures, value_of(self.game, name)))
        return made

    def figures(self) -> dict[str, Estimate]:
        return {
            f"{self._first.label_of(measure)}, {self._words(key)}": figure
            for measure in self._first.plan.measures
            for key, figure in self._of(measure).items()
        }

    def rows(self) -> list[dict[str, Any]]:
        return [
            {column_for(name): value_of(report.game, name) for name in self._names}
            | {"measure": name, **columns(figure)}
            for report in self.reports.values()
            for name, figure in report.measures.items()
        ]

    def _spread(self, measure: Measure, high: Any) -> str:
        figures = self._of(measure)
        low = min(figures, key=figures.__getitem__)
        least, most = figures[low], figures[high]
        if least.value == most.value:
            stuck = no_difference(list(self.reports.values())) if measure.counts_wins else ""
            which = " that gave a figure" * (len(figures) < len(self.reports))
            return sentences(f"{most} with every setting{which}.", stuck)
        text = (
            f"lowest with {self._words(low)}, at {least}, and highest with {self._words(high)}, "
            f"at {most}."
        )
        if least.has_interval and most.has_interval:
            return text + " The intervals overlap, so this could be chance." * (
                least.high >= most.low
            )
        pair = (r.tally.column(r.plan, measure) for r in (self.reports[low], self.reports[high]))
        return text + " This could be chance." * (not change(next(pair), next(pair)).clear_of_zero)

    def _key(self, report: Report) -> Any:
        values = tuple(value_of(report.game, name) for name in self._names)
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
        return charts.curve(title, rule_name(rule), list(figures.items()), mark, target)
    return charts.bars(
        title,
        [(f"{rule_name(rule)} {setting(value)}", f, "accent") for value, f in figures.items()],
    )
