"""A heartbeat that the browser keeps, for pages that follow the database, with a countdown."""

from collections.abc import Callable

from gamekit.link.link import Request
from gamekit.widgets.host import Answering
from gamekit.widgets.modules import module


class Pulse(Answering):
    """Calls `beat` once the page is seen, and then `every` seconds after each call has ended.

    So a busy kernel is never sent a backlog, and a hidden or closed tab costs nothing. Whatever
    `beat` raises is shown until a later one succeeds. `query` is that of the page's address.
    """

    _esm = module(__file__, "pulse.js")

    def __init__(self, beat: Callable[[], object]) -> None:
        super().__init__()
        self._beat, self.query, self.every = beat, "", 1.0
        self.countdown: Callable[[], tuple[str, float] | None] = lambda: None
        """Gives what the clock is for, and the seconds left on it."""

    def ask_beat(self, request: Request) -> Request:
        self.query = str(request.get("query", ""))[:500]
        self._beat()
        label, left = self.countdown() or ("", 0)
        return {"every": self.every, "label": label, "left": left}
