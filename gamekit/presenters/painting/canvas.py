"""What a painter needs of its host: two layers to draw on, and a way to write commands."""

from collections.abc import Hashable, Sequence
from typing import Any, Protocol


class Wire(Hashable, Protocol):
    """Writes commands as text, so that they can be kept and joined."""

    SAVE: str
    RESTORE: str
    BEGIN: str
    ROUND: str

    def command(self, name: str, *arguments: Any, digits: int = 2) -> str: ...

    def setting(self, name: str, value: Any) -> str: ...

    def batch(self, name: str, arguments: Sequence[Any]) -> str:
        """A command of which some arguments are arrays. pieces.js carries out "drawPieces"."""


class Canvas(Protocol):
    """Layers, pictures and gradients are known by names, which commands take as arguments."""

    wire: Wire
    back: str
    front: str

    def resize(self, width: int, height: int) -> None: ...

    def layer(self, width: int, height: int) -> str:
        """A new one, off the screen."""

    def picture(self, data: bytes, kind: str) -> str: ...

    def gradient(self, place: Sequence[float], start: str, end: str) -> str:
        """Between two points, or between two circles if `place` has six numbers."""

    def free(self, name: str) -> None: ...

    def send(self, commands: Sequence[str], tags: dict[str, Any], whole: bool) -> None:
        """One frame. If it is `whole`, it may rely on nothing in the frame before."""
