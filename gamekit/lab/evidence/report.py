"""The playtest report: its figures, and what they mean."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gamekit.core.game import is_real_time
from gamekit.lab.action.places import Places, trails_of_bots
from gamekit.lab.course.curves import Curve, curves_of
from gamekit.lab.course.traces import trace_of
from gamekit.lab.course.tracks import numbers_of
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence.base import rows_of, sentences
from gamekit.lab.evidence.content import Finding
from gamekit.lab.evidence.course import EXPORTED_TURNS, Course
from gamekit.lab.evidence.figures import Figures
from gamekit.lab.evidence.findings import findings_of
from gamekit.lab.study.flow import sample_of
from gamekit.scene.scene import Scene

_RUNS_AGAIN = 30


class Report(Figures):
    """What `gk.playtest` gives: who won, how long it took, and what looks wrong."""

    @cached_property
    def findings(self) -> Sequence[Finding]:
        return [*self.course.findings, *findings_of(self), *self.places.findings]

    @property
    def warnings(self) -> list[Finding]:
        """The findings that look like faults in the design."""
        return [finding for finding in self.findings if finding.tone == "warning"]

    @cached_property
    def course(self) -> Course:
        """What was tracked, as evidence of its own."""
        return Course(self.plan, self.tally, super().basis, self.stopped)

    @cached_property
    def places(self) -> Places:
        """Where the bots died and lingered in the first games, if the game is real-time."""
        if self.stopped or not is_real_time(self.game):
            return Places(self.game, {})
        return Places(self.game, {"bots": trails_of_bots(self.plan, self.tally)})

    @cached_property
    def curves(self) -> dict[str, Curve]:
        """Each tracked number by name. With none, the state's own, from the first games again."""
        if self.plan.tracks:
            return self.course.curves
        tracks = [replace(track, offered=True) for track in numbers_of(self.game).values()]
        runs = (played.match for played in self.plan.play(range(min(self.games, _RUNS_AGAIN))))
        again = runs if is_real_time(self.game) else sample_of(self.plan, self.tally)
        return curves_of(tracks, [trace_of(match, tracks) for match in again] if tracks else [])

    @property
    def basis(self) -> str:
        return sentences(super().basis, self.course.method)

    def scenes(self) -> list[Scene]:
        return [*self.course.scenes(), *self.places.scenes(), *super().scenes()]

    def figures(self) -> dict[str, Estimate]:
        return super().figures() | self.course.figures()

    def rows(self) -> list[dict[str, Any]]:
        return rows_of(super().figures() | self.course.figures(EXPORTED_TURNS))
