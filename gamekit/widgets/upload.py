"""A button that opens a file. One past the limit is refused in the browser, before it is sent."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from gamekit.parts.files import MB
from gamekit.widgets.kit import Note, plain, static


class Upload(anywidget.AnyWidget):
    """Calls `take(content, name)`, and shows in `note` whatever goes wrong."""

    _esm = static("upload.js")
    text = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int().tag(sync=True)

    def __init__(
        self, text: str, accept: str, limit: int, take: Callable[[bytes, str], object], note: Note
    ) -> None:
        super().__init__(text=text, accept=accept, limit=limit, **plain())
        self._take, self._note, self._most = take, note, limit
        self._pieces = b""
        self.on_msg(self._arrived)

    def _arrived(self, _widget: Any, message: Any, buffers: Any) -> None:
        name = str(message["name"])[:100]
        self._pieces = self._pieces[: message.get("at", 0)] + b"".join(buffers)
        if message.get("too_big") or len(self._pieces) > self._most:
            self._pieces = b""
            most = f"{self._most / MB:g} MB" if self._most >= MB else f"{self._most // 1000} kB"
            self._note.say(f'"{name}" is too big: the limit is {most}.', "bad")
        elif message["last"]:
            content, self._pieces = self._pieces, b""
            with self._note.catching():
                self._take(content, name)
