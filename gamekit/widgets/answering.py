"""A widget whose script asks, and whose kernel answers. See static/journal_link.js."""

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

Request = dict[str, Any]


class Answering(anywidget.AnyWidget):
    """The request "save" goes to the method `ask_save`. Any request may be forged.

    Requests arrive in pieces, because a server drops a socket that sends 10 MB at once.
    """

    longest = 45 * MB
    works_for: visitor.Visitor | None = None
    """Set it for a widget that is opened inside `acting_as`, and is used after that block."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces: dict[str, list[str]] = {}
        self.on_msg(self._receive)

    def answer(self, request: Request) -> Any:
        with self.working():
            return getattr(self, f"ask_{request['ask']}")(request)

    def working(self) -> AbstractContextManager[None]:
        return visitor.acting_as(self.works_for) if self.works_for else nullcontext()

    def _receive(self, _widget: Any, message: Any, _buffers: Any) -> None:
        ticket = message.get("ticket")
        try:
            self._pieces.setdefault(ticket, []).append(message["piece"])
            if sum(len(p) for pieces in self._pieces.values() for p in pieces) > self.longest:
                self._pieces.clear()
                raise GameError("That is too much to send at once. Send fewer pictures.")
            if not message["last"]:
                return
            reply = {"answer": self.answer(json.loads("".join(self._pieces.pop(ticket))))}
        except Exception as error:  # The page must hear of any failure, to say "not saved".
            reply = {"error": explain(error)}
        self.send({"ticket": ticket, **reply})


def class_script(*names: str) -> str:
    """A classroom widget's scripts, after those that they all share, as one module."""
    return script("journal_link", "class_kit", *names)


def uploaded(request: Request) -> tuple[bytes, str]:
    """The content and name of the file that a request carries."""
    try:
        return base64.b64decode(request["uri"].partition("base64,")[2]), str(request["name"])[-200:]
    except ValueError:
        raise GameError("That file did not arrive whole. Choose it again.") from None


def download(name: str, content: str | bytes) -> Request:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return {"name": name, "base64": base64.b64encode(data).decode()}
