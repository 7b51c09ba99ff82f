"""The kernel's end of the link with a page: requests, news and files. See static/link.js."""

import base64
import json
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any

import anywidget

from gamekit.core import GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.parts.files import MB
from gamekit.store import visitor
from gamekit.widgets.kit import script
from gamekit.widgets.transfers import PIECE, Incoming, Outgoing, too_big

Request = dict[str, Any]
_NOT_WHOLE = "That file did not arrive whole. Choose it again."
_MOST_DOWNLOADS = 8
"""Under way at once. A page that is closed in the middle of one never says so."""


class Answering(anywidget.AnyWidget):
    """The request "save" goes to the method `ask_save`. Any request may be forged.

    An answer that is an `Outgoing` is pulled by the page, and so is any long one.
    A file that the page gives with a request
    is read with `uploaded`. All cross in pieces: a server drops a socket that sends 10 MB at once.
    """

    longest = 45 * MB
    """The most that one request may hold, and its file unless `largest_file` says otherwise."""
    largest_file = 0
    works_for: visitor.Visitor | None = None
    """Set it for a widget that is opened inside `acting_as`, and is used after that block."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._pieces: dict[str, list[str]] = {}
        self._outgoing: dict[str, Outgoing] = {}
        self._incoming: dict[str, Incoming] = {}
        self.on_msg(self._receive)

    def answer(self, request: Request) -> Any:
        with self.working():
            return getattr(self, f"ask_{request['ask']}")(request)

    def working(self) -> AbstractContextManager[None]:
        return visitor.acting_as(self.works_for) if self.works_for else nullcontext()

    def _receive(self, _widget: Any, message: Any, buffers: Any) -> None:
        ticket = message.get("ticket")
        try:
            if "pull" in message:
                piece, last = self._pull(message["pull"])
                self.send({"ticket": ticket, "last": last}, [piece] if piece else [])
            elif "push" in message:
                self._push(message, b"".join(buffers))
                self.send({"ticket": ticket})
            elif request := self._gathered(ticket, message):
                self.send({"ticket": ticket, **self._reply_to(ticket, request)})
        except FAILURES as error:  # The page must hear of any failure, to say "not saved".
            self.send({"ticket": ticket, "error": explain(error)})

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


def class_script(*names: str) -> str:
    """A classroom widget's scripts, after those that they all share, as one module."""
    return script("link", "dom", "class_kit", *names)


def given_file(request: Request) -> Incoming:
    """The file that the page gave with a request. The caller closes it."""
    if not isinstance(given := request.get("upload"), Incoming):
        raise GameError(_NOT_WHOLE)
    return given


def uploaded(request: Request) -> tuple[bytes, str]:
    """The content and name of the file that a request carries, given or as a data URI."""
    if "uri" not in request:
        with closing(given_file(request)) as given:
            given.file.seek(0)
            return given.file.read(), given.name
    try:
        return base64.b64decode(request["uri"].partition("base64,")[2]), str(request["name"])[-200:]
    except ValueError:
        raise GameError(_NOT_WHOLE) from None
