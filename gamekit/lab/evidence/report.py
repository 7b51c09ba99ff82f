"""The playtest report: its figures, and what they mean."""

from collections.abc import Sequence
from functools import cached_property

from gamekit.lab.evidence.content import Finding
from gamekit.lab.evidence.figures import Figures
from gamekit.lab.evidence.findings import findings_of


class Report(Figures):
    @cached_property
    def findings(self) -> Sequence[Finding]:
        return findings_of(self)

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.tone == "warning"]
