"""What a piece of evidence says, apart from how it is shown or saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from gamekit.core import Game, Replay
from gamekit.lab.estimates import Estimate
from gamekit.scene.scene import Scene

Tone: TypeAlias = Literal["warning", "answer", "note"]

CHART_PIXELS = 720
NOT_FUN = (
    "Bots can tell you whether a game is fair, how long it takes and whether choices matter. "
    "They cannot tell you whether it is fun: for that, watch people play."
)
BRACKETS = "Brackets hold the 95% interval: the true figure is very likely in there."


@dataclass(frozen=True, repr=False)
class Finding:
    """One sentence of evidence, with a game that shows it."""

    kind: str
    text: str
    replay: Replay | None = None
    tone: Tone = "note"

    def __repr__(self) -> str:
        return self.text


class Content:
    """What there is to show."""

    game: Game
    stopped: bool = False
    """Whether an interrupt or the Stop button ended it early."""

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def basis(self) -> str:
        """How it was measured."""
        raise NotImplementedError

    @property
    def findings(self) -> Sequence[Finding]:
        raise NotImplementedError

    def scenes(self) -> list[Scene]:
        """The charts."""
        raise NotImplementedError

    def shown_table(self) -> tuple[list[str], list[list[str]]] | None:
        """Headers and rows, to show in place of the list of figures."""
        return None

    def figures(self) -> dict[str, Estimate]:
        """Every figure, by what it is called."""
        raise NotImplementedError
