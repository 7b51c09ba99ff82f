"""A widget as the host of a link. host.js is its other half."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import anywidget

from gamekit.link.link import LONGEST, Link, Request
from gamekit.store import visitor


class Linked(anywidget.AnyWidget):
    """Carries a link over its comm. Each value that the link shares is a trait of that name."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.link = Link(self)
        self.on_msg(lambda _widget, message, buffers: self.link.receive(message, buffers or ()))

    def share(self, name: str, value: Any) -> None:
        self.set_trait(name, value)


class Answering(Linked):
    """The request "save" goes to the method `ask_save`."""

    longest = LONGEST
    largest_file = 0
    """The link's limits."""
    works_for: visitor.Visitor | None = None
    """Set it for a widget that is opened inside `acting_as`, and is used after that block."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.link.answer = self.answer
        self.link.longest, self.link.largest_file = self.longest, self.largest_file

    def answer(self, request: Request) -> Any:
        with self.working():
            return getattr(self, f"ask_{request['ask']}")(request)

    def working(self) -> AbstractContextManager[None]:
        return visitor.acting_as(self.works_for) if self.works_for else nullcontext()
