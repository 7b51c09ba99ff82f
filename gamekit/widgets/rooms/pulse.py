"""A heartbeat that the browser keeps, for pages that follow the database, with a countdown."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from gamekit.core.errors import FAILURES, explain
from gamekit.widgets.kit import script


class Pulse(anywidget.AnyWidget):
    """Calls `beat` once the page is seen, and then `every` seconds after each call has ended.

    So a busy kernel is never sent a backlog, and a hidden or closed tab costs nothing. Whatever
    `beat` raises is shown until a later one succeeds. `query` is that of the page's address.
    """

    _esm = script("widgets/rooms/pulse")
    every = traitlets.Float(1).tag(sync=True)

    def __init__(self, beat: Callable[[], object]) -> None:
        super().__init__()
        self._beat, self.query = beat, ""
        self.countdown: Callable[[], tuple[str, float] | None] = lambda: None
        """Gives what the clock is for, and the seconds left on it."""
        self.on_msg(self._asked)

    def show_top(self) -> None:
        """Scroll back to this row, if the visitor is using the page that it heads."""
        self.send({"top": True})

    def _asked(self, _widget: Any, message: Any, _buffers: Any) -> None:
        self.query = str(message.get("query", ""))[:500]
        try:
            self._beat()
            self.send({"clock": self.countdown()})
        except FAILURES as error:
            self.send({"problem": explain(error)})
