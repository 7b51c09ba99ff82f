"""The widget that holds the frame. wall.js is its other half."""

import json
from collections.abc import Callable
from contextlib import suppress

from gamekit.classroom import access
from gamekit.classroom.journal.pictures import to_uri
from gamekit.core import Game, GameError
from gamekit.library import shelf
from gamekit.library.bundles import GameBundle, bundle_of
from gamekit.link.link import Request
from gamekit.link.transfers import Outgoing
from gamekit.parts.files import MB
from gamekit.parts.words import joined
from gamekit.player import lacks, parts
from gamekit.store import visitor
from gamekit.widgets.host import Answering
from gamekit.widgets.modules import module

MAX_MESSAGE = 5 * MB
_WAYS_OUT = {"js", "pyodide", "pyodide_js", "socket", "subprocess", "multiprocessing"}
"""The browser has these, and they lead nowhere. They are no reason to ask for an approval."""


def obstacle(bundle: GameBundle) -> str:
    """Why a browser can't run this game, as the end of a sentence. None of it is run."""
    if not access.player_address():
        return "the server lacks the browser's Python (python -m gamekit.player.runtime gets it)"
    missing = [name for name in lacks.missing_imports(bundle) if name not in _WAYS_OUT]
    return f"it needs {joined(missing)}, which the browser's Python lacks" if missing else ""


def packed_for_browser(game: Game) -> GameBundle:
    """It raises a GameError with the end of a sentence, if the game must stay on the server."""
    try:
        bundle = bundle_of(game)
    except GameError as error:
        raise GameError(f"it could not be packed for a browser ({error})") from None
    if not (bundle.source or shelf.is_shipped(game)):
        raise GameError("it comes from a package that is installed only there")
    if why := obstacle(bundle):
        raise GameError(why)
    return bundle


class Wall(Answering):
    """`kind` is one of `SESSIONS` in player/inside/hosted.py.

    `opened` gives more for the page that opens it. `heard` is given each of the worker's messages,
    which the game's code may have written. `stopped` is told why the game could not go on.
    """

    _esm = module(__file__, "wall.js")
    longest = 2 * MAX_MESSAGE

    def __init__(self, bundle: GameBundle, kind: str) -> None:
        super().__init__()
        self.bundle, self._kind = bundle, kind
        self.opened: Callable[[str], Request | None] = lambda query: None
        self.heard: Callable[[Request], object] = lambda message: None
        self.stopped: Callable[[str], object] = lambda why: None
        self.keep: Callable[[str, str], object] = lambda key, text: None
        self.works_for = visitor.current()
        self.link.hear = self._hear

    def tell_game(self, message: Request) -> None:
        self.link.tell("host", text=json.dumps(message))

    def ask_open(self, request: Request) -> Request:
        more = self.opened(str(request["query"])) or {}
        return {
            "address": access.player_address(),
            "kind": self._kind,
            "cover": self._cover(),
        } | more

    def ask_game(self, _request: Request) -> Outgoing:
        return Outgoing("game", parts.game_part(self.bundle))

    def ask_keep(self, request: Request) -> None:
        self.keep(str(request["key"]), str(request["text"]))

    def _cover(self) -> str:
        if self.bundle.source:
            return ""
        return to_uri(shelf.cover_file(self.bundle.name).read_bytes())

    def _hear(self, event: Request) -> None:
        text, message = str(event.get("text")), None
        with self.working():
            if event["type"] == "stopped":
                self.stopped(text[:700])
                return
            with suppress(ValueError, RecursionError):
                message = json.loads(text) if len(text) <= MAX_MESSAGE else None
            if isinstance(message, dict):
                self.heard(message)
