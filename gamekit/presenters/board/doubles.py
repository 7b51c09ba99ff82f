"""Tells a double click or a double press from two moves that were both meant."""

from typing import NamedTuple


class Press(NamedTuple):
    source: tuple[str, str]
    """What was pressed, such as ("key", "enter")."""
    turn: int
    """The position that was on the screen then."""
    again: bool = False
    """The same key or place was pressed a moment before."""


class Doubles:
    """A quick second press counts only if it does the same thing again for the same person.

    `turn` numbers the positions that a board has shown.
    """

    def __init__(self) -> None:
        self.turn = 0
        self._viewer: int | None = 0
        self._viewer_since = 0
        self._last: Press | None = None
        self._last_turn = -1

    def shown(self, viewer: int | None) -> None:
        self.turn += 1
        if viewer != self._viewer:
            self._viewer, self._viewer_since = viewer, self.turn

    def is_slip(self, press: Press, repeatable: bool = True) -> bool:
        """Ask of every press. `repeatable` says whether the board still offers what was pressed."""
        if press.turn < self._viewer_since:
            return True
        last, just_now = self._last, self._last_turn == self.turn - 1
        if last and ((press.again and just_now) or press[:2] == last[:2]):
            same_person = self._viewer_since <= self._last_turn
            if not (press.source == last.source and repeatable and just_now and same_person):
                return True
        self._last = None
        return False

    def moved(self, press: Press, turn: int) -> None:
        """The press has been acted on, in the position numbered `turn`."""
        if self.turn != turn:
            self._last, self._last_turn = press, self.turn - 1
