"""Python's end of the link with a page. link.js is the other end.

Four things cross it:
- a request, which the page sends and Python answers;
- an event, either way, which nobody answers;
- a shared value, of which a page always has the latest, even one that opens later;
- a file, either way. Files and long messages go in pieces, since a proxy cuts one at 10 MiB.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, Protocol

from gamekit.core import GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.link.transfers import PIECE, Incoming, Outgoing, too_big
from gamekit.parts.files import MB

Request = dict[str, Any]
LONGEST = 45 * MB
_NOT_WHOLE = "That file did not arrive whole. Choose it again."
_MOST_DOWNLOADS = 8
"""Under way at once. A page that is closed in the middle of one never says so."""


class Port(Protocol):
    """What carries a link's messages, such as a widget's comm. It calls the link's `receive`."""

    def send(self, content: Request, buffers: Sequence[bytes] | None = None) -> None: ...

    def share(self, name: str, value: Any) -> None: ...


def _no_requests(request: Request) -> None:
    raise GameError("This page asked for something that is not here. Reload it.")


class Link:
    """`answer` is given each request, and `hear` each event. A page may forge either.

    An answer that is an `Outgoing` is a download. A request's file is read with `uploaded`.
    """

    def __init__(self, port: Port) -> None:
        self.answer: Callable[[Request], Any] = _no_requests
        self.hear: Callable[[Request], object] = lambda event: None
        self.longest = LONGEST
        """The most that one request may hold, and its file unless `largest_file` says otherwise."""
        self.largest_file = 0
        self._port = port
        self._pieces: dict[str, list[str]] = {}
        self._outgoing: dict[str, Outgoing] = {}
        self._incoming: dict[str, Incoming] = {}

    def tell(self, kind: str, /, **details: Any) -> None:
        """Send an event. A page that is not yet listening misses it."""
        self._port.send({"type": kind, **details})

    def share(self, **values: Any) -> None:
        for name, value in values.items():
            self._port.share(name, value)

    def receive(self, message: Request, buffers: Sequence[bytes] = ()) -> None:
        if (ticket := message.get("ticket")) is None:
            self.hear(message)
            return
        send = self._port.send
        try:
            if "pull" in message:
                piece, last = self._pull(message["pull"])
                send({"ticket": ticket, "last": last}, [piece] if piece else [])
            elif "push" in message:
                self._push(message, b"".join(buffers))
                send({"ticket": ticket})
            elif request := self._gathered(ticket, message):
                send({"ticket": ticket, **self._reply_to(ticket, request)})
        except FAILURES as error:  # The page must hear of any failure, to say "not saved".
            send({"ticket": ticket, "error": explain(error)})

    def _gathered(self, ticket: str, message: Request) -> Request | None:
        self._pieces.setdefault(ticket, []).append(message["piece"])
        if sum(len(p) for pieces in self._pieces.values() for p in pieces) > self.longest:
            self._pieces.clear()
            raise GameError("That is too much to send at once. Send fewer pictures.")
        return dict(json.loads("".join(self._pieces.pop(ticket)))) if message["last"] else None

    def _reply_to(self, ticket: str, request: Request) -> Request:
        if "upload" in request:
            request["upload"] = self._incoming.pop(request["upload"], None)
        answer = self.answer(request)
        if isinstance(answer, Outgoing):
            return {"answer": self._offered(ticket, answer)}
        if len(text := json.dumps(answer, default=list)) > PIECE:
            return {"long": self._offered(ticket, Outgoing("", text))}
        return {"answer": answer}

    def _offered(self, ticket: str, file: Outgoing) -> Request:
        self._outgoing[ticket] = file
        if len(self._outgoing) > _MOST_DOWNLOADS:
            self._outgoing.pop(next(iter(self._outgoing))).close()
        return {"file": ticket, "name": file.name, "size": file.size}

    def _pull(self, key: str) -> tuple[bytes, bool]:
        if (file := self._outgoing.pop(key, None)) is None:
            raise GameError("The server has dropped this download. Start it again.")
        piece, last = file.next_piece()
        if not last:
            self._outgoing[key] = file
        return piece, last

    def _push(self, message: Request, piece: bytes) -> None:
        key, name = message["push"], str(message["name"])[-200:]
        if message["size"] > (limit := self.largest_file or self.longest):
            raise too_big(name, limit)
        if key not in self._incoming:
            while self._incoming:  # A file that was given up must not stay for good.
                self._incoming.popitem()[1].close()
            self._incoming[key] = Incoming(name, limit)
        try:
            self._incoming[key].add(message["at"], piece)
        except GameError:
            self._incoming.pop(key).close()
            raise


def given_file(request: Request) -> Incoming:
    """The file that the page gave with a request. The caller closes it."""
    if not isinstance(given := request.get("upload"), Incoming):
        raise GameError(_NOT_WHOLE)
    return given


def uploaded(request: Request, limit: int | None = None) -> tuple[bytes, str]:
    """The content and name of the file that the page gave with a request."""
    with closing(given_file(request)) as given:
        if limit and given.file.tell() > limit:
            raise too_big(given.name, limit)
        given.file.seek(0)
        return given.file.read(), given.name
