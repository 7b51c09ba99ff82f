"""Files on their way between the kernel and a page, a piece at a time. See link.js."""

import contextvars
import time
from collections.abc import Generator, Iterable
from tempfile import SpooledTemporaryFile

from gamekit.core import GameError
from gamekit.parts.files import MB

PIECE = MB
"""JupyterHub's proxy cuts a message at 10 MiB, and a small one lets the page's other talk by."""
_IN_MEMORY = 50 * MB
_TURN = 1.0
"""Seconds after which a piece is sent unfilled, so that a slow file still shows its progress."""

Content = str | bytes | Iterable[str | bytes]


class Outgoing:
    """A file for the page to save. An `ask_` method gives one as its answer.

    A generator as `content` is run only as the page asks for more, and for whoever the visitor
    was when the file was made. Other requests are answered between its parts, so it must not
    yield inside a transaction.
    """

    def __init__(self, name: str, content: Content) -> None:
        self.name = name
        self._context = contextvars.copy_context()
        self._held = memoryview(b"")
        self.size: int | None = None
        """In bytes, where that is known beforehand."""
        if isinstance(content, (str, bytes)):
            self._held, content = memoryview(_as_bytes(content)), ()
            self.size = len(self._held)
        self._parts = iter(content)

    def next_piece(self) -> tuple[bytes, bool]:
        """Some more of the file, and whether that is the last of it."""
        piece, due = bytearray(), time.monotonic() + _TURN
        while True:
            room = PIECE - len(piece)
            piece += self._held[:room]
            self._held = self._held[room:]
            if self._held or time.monotonic() > due:
                return bytes(piece), False
            if (part := self._context.run(next, self._parts, None)) is None:
                return bytes(piece), True
            self._held = memoryview(_as_bytes(part))

    def close(self) -> None:
        if isinstance(self._parts, Generator):
            self._context.run(self._parts.close)


class Incoming:
    """A file that the page is sending. Only a large one goes to the disk, which may be full."""

    def __init__(self, name: str, limit: int) -> None:
        self.name, self._limit = name, limit
        self.file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    def add(self, at: int, piece: bytes) -> None:
        if at != self.file.tell():
            raise GameError(f'"{self.name}" did not arrive whole. Choose it again.')
        if at + len(piece) > self._limit:
            raise too_big(self.name, self._limit)
        try:
            self.file.write(piece)
        except OSError as error:
            raise GameError(f'The server can\'t hold "{self.name}": {error.strerror}.') from None

    def close(self) -> None:
        self.file.close()


def too_big(name: str, limit: int) -> GameError:
    most = f"{limit / MB:g} MB" if limit >= MB else f"{limit // 1000} kB"
    return GameError(f'"{name}" is too big: the limit is {most}.')


def _as_bytes(part: str | bytes) -> bytes:
    return part.encode(errors="replace") if isinstance(part, str) else part
