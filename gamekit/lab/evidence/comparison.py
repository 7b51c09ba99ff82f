"""Two sets of rules on the same deals, and whether the difference is real."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gamekit.lab.estimates import Estimate, change
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import (
    Evidence,
    Finding,
    played_by,
    sentences,
    shortfall,
    under_rules,
)
from gamekit.lab.evidence.headroom import no_difference
from gamekit.lab.evidence.report import Report
from gamekit.lab.measures import Measure
from gamekit.lab.words import changes_in_words, rules_in_words
from gamekit.parts.words import count
from gamekit.scene.scene import Scene


class Comparison(Evidence):
    """What `gk.compare` gives: two reports on the same deals, `before` and `after` a change."""

    def __init__(self, before: Report, after: Report, measures: Sequence[Measure]) -> None:
        self.before, self.after, self._measures = before, after, measures
        self.game, self.games, self.stopped = after.game, after.games, after.stopped

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        """After less before, for each measure by name."""
        return {m.name: change(*self._columns(m), m.unit) for m in self._measures}

    @property
    def difference(self) -> Estimate:
        """After less before, in the first measure of the whole game."""
        return self.differences[next(m.name for m in self._measures if not m.of_card)]

    @property
    def real(self) -> bool:
        """Whether that difference is more than chance would give."""
        return self.difference.clear_of_zero

    @property
    def title(self) -> str:
        old, new = self.before.game, self.game
        if type(old) is not type(new):
            return f"From {old.title} to {new.title}"
        bots = " to ".join(self._bots) if len(self._bots) > 1 else ""
        changes = changes_in_words(old, new) or (bots and f"from {bots}")
        return f"{new.title}: {changes or 'the same rules twice'}"

    @property
    def basis(self) -> str:
        return sentences(
            f"The same {count(self.games, 'deal')} both times, played by "
            f"{' and then '.join(self._bots)}{under_rules(self.game, self._changed)}.",
            self.after.plan.casting,
            shortfall(self.games, self.after.asked, self.stopped),
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        found = []
        for index, measure in enumerate(self._measures):
            (old, new), moved = self._sides(measure), self.differences[measure.name]
            label = self.after.label_of(measure)
            if not moved.games:
                text = f"{label}: nothing to compare, as it leaves out games {measure.left_out}."
                found.append(Finding(measure.name, text, None, "note" if index else "answer"))
                continue
            way = "rise" if moved.value > 0 else "fall"
            text = f"{label}: {old.say(old.value)} before, {new.say(new.value)} after. "
            pairs = enumerate(zip(*self._columns(measure), strict=True))
            differing = [
                (n, a - b) for n, (b, a) in pairs if a is not None and b is not None and a != b
            ]
            if moved.clear_of_zero:
                text += f"That is a real {way}: {moved}."
            elif differing:
                text += f"That could be chance: {moved}."
            else:
                stuck = measure.counts_wins and no_difference([self.before, self.after])
                text += stuck or "It was the same in every game."
            if (left := self.games - moved.games) and not measure.of_card:
                text += f" The change leaves out {count(left, 'game')} {measure.left_out}."
            shown = next((n for n, by in differing if by * moved.value > 0), 0)
            replay = self.after.replay(shown)
            found.append(Finding(measure.name, text, replay, "note" if index else "answer"))
        return [*found, *self.after.course.findings]

    def scenes(self) -> list[Scene]:
        sides = zip(("Before", "After"), (self.before, self.after), strict=True)
        names = [f"{when}: {self._name(side)}" for when, side in sides]
        colours = ("muted", "accent")
        return self.after.course.scenes() + [
            charts.bars(self.after.label_of(m), [*zip(names, self._sides(m), colours, strict=True)])
            for m in self._measures
        ]

    def figures(self) -> dict[str, Estimate]:
        found = {}
        for measure in self._measures:
            figures = (*self._sides(measure), self.differences[measure.name])
            for when, figure in zip(("before", "after", "change"), figures, strict=True):
                found[f"{self.after.label_of(measure)}, {when}"] = figure
        for when, side in (("before", self.before), ("after", self.after)):
            found |= {f"{name}, {when}": f for name, f in side.course.figures().items()}
        return found

    @property
    def _bots(self) -> list[str]:
        return [
            *dict.fromkeys(played_by(side.plan.bot_names) for side in (self.before, self.after))
        ]

    @property
    def _changed(self) -> list[str]:
        old = self.before.game.rules
        return [name for name, value in self.game.rules.items() if old.get(name, value) != value]

    def _name(self, side: Report) -> str:
        if type(self.before.game) is not type(self.game):
            return side.game.title
        return rules_in_words(side.game, self._changed) or played_by(side.plan.bot_names)

    def _sides(self, measure: Measure) -> list[Estimate]:
        return [side.tally.estimate(side.plan, measure) for side in (self.before, self.after)]

    def _columns(self, measure: Measure) -> tuple[list[float | None], list[float | None]]:
        old, new = self.before, self.after
        return old.tally.column(old.plan, measure), new.tally.column(new.plan, measure)

    def _particulars(self) -> dict[str, Any]:
        before = {"game": self.before.game.name, "rules": self.before.game.rules}
        plan = self.after.plan
        facts = {"bots": plan.bot_names, "seed": plan.seed, "games": self.games}
        return facts | {"before": before, "real": self.real}
