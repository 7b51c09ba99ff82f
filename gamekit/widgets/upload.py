"""A button that opens a file. One past the limit is refused before the rest of it is sent."""

from collections.abc import Callable

import traitlets

from gamekit.link.link import Request, uploaded
from gamekit.widgets.host import Answering
from gamekit.widgets.kit import Note, plain
from gamekit.widgets.modules import module


class Upload(Answering):
    """Calls `take(content, name)`, and shows in `note` whatever goes wrong."""

    _esm = module(__file__, "upload.js")
    text = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, text: str, accept: str, limit: int, take: Callable[[bytes, str], object], note: Note
    ) -> None:
        super().__init__(text=text, accept=accept, **plain())
        self._take, self._note, self.link.longest = take, note, limit

    def ask_take(self, request: Request) -> None:
        with self._note.catching():
            self._take(*uploaded(request))

    def ask_report(self, request: Request) -> None:
        """The file did not get here, and the note is where the visitor looks for the reason."""
        self._note.say(str(request["problem"])[:400], "bad")
