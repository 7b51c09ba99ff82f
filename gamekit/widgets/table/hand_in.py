"""A handed-in set-up, laid out beside its rules sheet."""

from gamekit.classroom.table import grading
from gamekit.widgets.kit import row
from gamekit.widgets.table.page import AtTable


class _HandedIn(AtTable):
    grades = False

    def __init__(self, hand_in_id: str, version: int | None) -> None:
        super().__init__()
        self._bench = grading.table_for(hand_in_id, version)
        self.content = [row(self.pulse), self.note, self.body]

    def arrive(self) -> None:
        self.enter(self._bench)


def opened(hand_in_id: str, version: int | None = None) -> AtTable:
    """The visitor's own copy of it, to play on. It has no form for a critique."""
    return _HandedIn(hand_in_id, version)
