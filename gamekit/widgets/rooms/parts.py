"""What the pages of rooms and of tables share."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.classroom import people
from gamekit.widgets.kit import Note, button, column, discard, prose, refill, row, styled
from gamekit.widgets.rooms.pulse import Pulse
from gamekit.widgets.shown import Shown

_LINE = Markup("<b><bdi>{}</bdi></b><small>{}</small>")


class Meeting(Shown):
    """A page that follows the database. A subclass gives `arrive`, `follow` and `still`.

    Nothing is read until a browser shows the page: a kernel may not know its visitor before that.
    """

    def __init__(self, *css: str) -> None:
        super().__init__(css=("room", *css))
        self.add_class("gk-meeting")
        self.note, self.pulse, self.body = Note(), Pulse(self.beat), column()
        self._arrived, self._be_here = False, people.Presence()

    def arrive(self) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        raise NotImplementedError

    def turn_to(self, part: Any) -> None:
        """Show another part, from its top: on a phone, the button that led here is far below it."""
        refill(self.body, part)
        self.pulse.link.tell("top")

    def beat(self) -> None:
        if not self._arrived:
            self.arrive()
            self._arrived = True
        self.follow()
        self._be_here()


def guarded(text: str, action: Callable[[], object], note: Note, kind: str = "") -> widgets.Button:
    """A button whose failure is shown in `note`."""

    def pressed() -> None:
        with note.catching():
            action()

    return button(text, pressed, kind)


def stacked(control: Any) -> Any:
    """A control with its label above it."""
    return styled(control, "gk-stacked")


class Line(NamedTuple):
    key: str
    title: str
    detail: str
    buttons: tuple[str, ...]


class Lines(widgets.VBox):
    """A list that keeps the buttons of lines that stay, so that no click or focus is lost."""

    def __init__(self, on_press: Callable[[str, str], object], note: Note, empty: str) -> None:
        super().__init__(_dom_classes=("gk-column", "gk-lines"))
        self._on_press, self._note = on_press, note
        self._empty = prose(empty, "gk-none" if empty else "")
        self._rows: dict[tuple[str, tuple[str, ...]], Any] = {}

    def show(self, lines: Iterable[Line]) -> None:
        old, self._rows = self._rows, {}
        for line in lines:
            made = old.pop((line.key, line.buttons), None) or self._row(line)
            made.children[0].value = _LINE.format(line.title, line.detail)
            self._rows[line.key, line.buttons] = made
        self.children = tuple(self._rows.values()) or (self._empty,)
        for gone in old.values():
            discard(gone)

    def _row(self, line: Line) -> Any:
        def made(text: str) -> Any:
            pressed = guarded(text, lambda: self._on_press(line.key, text), self._note)
            pressed.tooltip = line.title  # It tells a screen reader's user which line this is.
            return pressed

        return row(prose(), *map(made, line.buttons), kind="gk-line")
