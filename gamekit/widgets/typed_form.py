"""Boxes that are saved as they are typed in, with a copy in the browser until they have been."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import traitlets

from gamekit.core import GameError
from gamekit.link.link import Request
from gamekit.store import visitor
from gamekit.store.tables import digest
from gamekit.widgets.host import Answering
from gamekit.widgets.kit import plain
from gamekit.widgets.modules import module

Values = dict[str, str]


class Box(NamedTuple):
    """One line, or `rows` of them, or a menu of `choices`."""

    key: str
    label: str
    rows: int = 0
    choices: tuple[str, ...] = ()
    placeholder: str = ""


class TypedForm(Answering):
    """`store` keeps the values or raises. `place` tells this form from the visitor's others.

    Only the page knows what has been typed, so it alone says "Saved", on hearing that it was.
    """

    _esm = module(__file__, "typed_form.js")
    key = traitlets.Unicode().tag(sync=True)
    boxes = traitlets.List(traitlets.Dict()).tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    saved = traitlets.Unicode("Saved.").tag(sync=True)
    shown = traitlets.Dict().tag(sync=True)
    frozen = traitlets.Bool().tag(sync=True)

    def __init__(
        self, place: object, boxes: Iterable[Box], store: Callable[[Values], object], hint: str = ""
    ) -> None:
        self._boxes, self._store = {box.key: box for box in boxes}, store
        self.values: Values = dict.fromkeys(self._boxes, "")
        """What was last heard from the page, whether or not it could be stored."""
        self._stored = self.values
        listed = [box._asdict() for box in self._boxes.values()]
        key = digest([visitor.current().id, place])
        super().__init__(key=key, boxes=listed, hint=hint, shown=self.values, **plain())

    def show(self, stored: Mapping[str, str]) -> None:
        """Say what is stored. Typing that has yet to be is left as it is."""
        known = {key: stored.get(key, "") for key in self._boxes}
        if self.values == self._stored:
            self.values = known
        self.shown = self._stored = known

    def save(self) -> None:
        if self.values != self._stored and not self.frozen:
            self._store(self.values)
            self.show(self.values)

    def clear(self) -> None:
        self.values = dict.fromkeys(self._boxes, "")
        self.save()

    def ask_save(self, request: Request) -> Values:
        """`known` has the values that the page began from, and those that it has sent since."""
        typed = {key: str(request["values"].get(key, "")) for key in self._boxes}
        if self.frozen and typed != self._stored:
            raise GameError("Time was up before the last of this arrived.")
        self.values = {
            key: _merged(box, self._stored[key], typed[key], [k.get(key) for k in request["known"]])
            for key, box in self._boxes.items()
        }
        self.save()
        return self.values


def _merged(box: Box, stored: str, typed: str, known: list[str]) -> str:
    """A draft that waited in one browser must not wipe out what was since written in another."""
    if stored in known or stored in typed:
        return typed
    if set(known) == {typed}:
        return stored
    if not box.rows:
        return typed
    return stored if typed in stored else f"{stored}\n\n---\n\n{typed}"
