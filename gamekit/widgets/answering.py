"""The kernel's end of the link with a page: requests, news and files. See static/link.js."""

import base64
import json
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import anywidget

from gamekit.core import GameError
from gamekit.core.errors import explain
from gamekit.parts.files import MB
from gamekit.store import visitor
from gamekit.widgets.kit import script
from gamekit.widgets.transfers import Incoming, Outgoing, too_big

Request = dict[str, Any]
_MOST_DOWNLOADS = 8
"""Under way at once. A page that is closed in the middle of one never says so."""


class Answering(anywidget.AnyWidget):
    """The request "save" goes to the method `ask_save`. Any request may be forged.

    An answer that is an `Outgoing` is pulled by the page. A file that the page gives with a request
    is read with `uploaded`. All cross in pieces: a server drops a socket that sends 10 MB at once.
    """

    longest = 45 * MB
    """The most that one request, or its file, may hold."""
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
                self.send({"ticket": ticket, "answer": self._answer_to(ticket, request)})
        except Exception as error:  # The page must hear of any failure, to say "not saved".
            self.send({"ticket": ticket, "error": explain(error)})

    def _gathered(self, ticket: str, message: Request) -> Request | None:
        self._pieces.setdefault(ticket, []).append(message["piece"])
        if sum(len(p) for pieces in self._pieces.values() for p in pieces) > self.longest:
            self._pieces.clear()
            raise GameError("That is too much to send at once. Send fewer pictures.")
        return dict(json.loads("".join(self._pieces.pop(ticket)))) if message["last"] else None

    def _answer_to(self, ticket: str, request: Request) -> Any:
        if "upload" in request:
            request["upload"] = self._incoming.pop(request["upload"], None)
        answer = self.answer(request)
        if not isinstance(answer, Outgoing):
            return answer
        self._outgoing[ticket] = answer
        if len(self._outgoing) > _MOST_DOWNLOADS:
            self._outgoing.pop(next(iter(self._outgoing))).close()
        return {"file": ticket, "name": answer.name, "size": answer.size}

    def _pull(self, key: str) -> tuple[bytes, bool]:
        if (file := self._outgoing.pop(key, None)) is None:
            raise GameError("The server has dropped this download. Start it again.")
        piece, last = file.next_piece()
        if not last:
            self._outgoing[key] = file
        return piece, last

    def _push(self, message: Request, piece: bytes) -> None:
        key, name = message["push"], str(message["name"])[-200:]
        # Only one file is held at a time, so one that was given up does not stay in memory.
        file = self._incoming.pop(key, None) or Incoming(name, self.longest)
        if message["size"] > self.longest:
            raise too_big(name, self.longest)
        file.add(message["at"], piece)
        self._incoming = {key: file}


def class_script(*names: str) -> str:
    """A classroom widget's scripts, after those that they all share, as one module."""
    return script("link", "dom", "class_kit", *names)


def uploaded(request: Request) -> tuple[bytes, str]:
    """The content and name of the file that a request carries, given or as a data URI."""
    if isinstance(file := request.get("upload"), Incoming):
        return file.content, file.name
    try:
        return base64.b64decode(request["uri"].partition("base64,")[2]), str(request["name"])[-200:]
    except (KeyError, ValueError):
        raise GameError("That file did not arrive whole. Choose it again.") from None


def download(name: str, content: str | bytes) -> Request:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return {"name": name, "base64": base64.b64encode(data).decode()}
