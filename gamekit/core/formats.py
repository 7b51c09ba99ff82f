"""The number that every stored thing carries, so that what a later release wrote is left alone."""

import re
from typing import NamedTuple

from gamekit.core.errors import GameError


class Format(NamedTuple):
    kind: str
    """What it is to its owner, as in "replay"."""
    number: int
    """The newest, which is the one that is written."""

    def check(self, found: int, place: str = "") -> None:
        if found > self.number:
            raise GameError(
                f"{f'{place}: this' if place else 'This'} {self.kind} is for a newer gamekit, "
                "so it was left as it is. Upgrade gamekit to open it."
            )

    @property
    def line(self) -> str:
        """The comment that gives a text's format. Text with none is format 1."""
        return f"// gamekit {self.kind}, format {self.number}"

    def check_text(self, text: str, source: str) -> None:
        comment = rf"// *(?i:gamekit +{self.kind}\W{{1,9}}format) *(\d{{1,9}})"
        for found in re.finditer(comment, text):
            if int(found[1]) > self.number:
                self.check(int(found[1]), f"{source}, line {len(text[: found.end()].splitlines())}")
