"""Marks an exercise in a notebook. An unfinished one gives a hint, and never an error."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from gamekit.core.errors import explain


@dataclass(frozen=True, repr=False)
class Mark:
    done: bool
    words: str

    def __repr__(self) -> str:
        return f"✓ Done. {self.words}".strip() if self.done else f"○ Not yet. {self.words}"

    def _repr_html_(self) -> str:
        colour = "#1f9d63" if self.done else "#d99a12"
        style = (
            f"border-left:4px solid {colour};background:{colour}1f;"
            "padding:10px 14px;border-radius:8px;margin:0"
        )
        return str(Markup('<p role="status" style="{}">{}</p>').format(style, repr(self)))


def mark(is_done: Callable[[], object], hint: str) -> Mark:
    try:
        return Mark(True, "") if is_done() else Mark(False, hint)
    except Exception as error:
        return Mark(False, explain(error))
