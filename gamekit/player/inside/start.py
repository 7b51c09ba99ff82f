"""What page/worker.js calls, once Python is up and the game's part is unpacked."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gamekit.core import Game
from gamekit.core.errors import FAILURES, explain
from gamekit.library.bundles.bundle import GameBundle, open_bundle
from gamekit.parts import pictures
from gamekit.player.inside.saves import BrowserSaves
from gamekit.player.inside.wires import Post
from gamekit.presenters.desk.saves import keep_in

# A worker is one thread that never sleeps, so its time is the clock's. Pyodide has no such call.
if not hasattr(time, "thread_time"):
    time.thread_time = time.monotonic


def open_game(folder: Path) -> Game:
    """From the files of `game_files` in parts.py."""
    sys.path.append(str(folder / "libraries"))
    for file in folder.glob("pictures/*"):
        digest, width, height = file.name.split("-")
        pictures.made_ahead[digest] = (file.read_bytes(), int(width), int(height))
    return open_bundle(GameBundle.from_bytes((folder / "bundle.zip").read_bytes()))


def start(post: Post, folder: str, order_text: str) -> Callable[..., None] | None:
    """Gives what takes the page's messages: whom each is for, its JSON, and its buffers.

    The order has either a "playtest", or the stored "saves" and whether to begin "afresh".
    A published game's also has a "page", for sharing.py.
    """
    order = json.loads(order_text)
    if order.get("host") == "visit":
        from gamekit.player.inside.hosted import name_the_wall

        name_the_wall()
    try:
        game = open_game(Path(folder))
        if "playtest" in order:
            from gamekit.player.inside.playtesting import playtest

            playtest(post, game, json.loads(order["playtest"]))
            return None
        return _play(post, game, Path(folder), order)
    except FAILURES as error:
        post("failed", explain(error), [])
        return None


def _play(post: Post, game: Game, folder: Path, order: Any) -> Callable[..., None]:
    from gamekit.player.inside.session import Session

    keep_in(saves := BrowserSaves(post, order["saves"]))
    kind = Session
    if "host" in order:
        from gamekit.player.inside.hosted import SESSIONS

        kind = SESSIONS[order["host"]]
    rules, seats = (json.loads((folder / f).read_bytes()) for f in ("rules.json", "seats.json"))
    session = kind(post, game, rules, seats)
    session.presenter.keeper.resumes = not order.get("afresh")
    if "page" in order:
        from gamekit.player.inside.sharing import Sharing

        Sharing(session, order["page"])
    session.start()

    def receive(to: str, text: str, *buffers: Any) -> None:
        if to == "saves":
            saves.texts.update(json.loads(text))
        else:
            session.receive(to, json.loads(text), [buffer.to_bytes() for buffer in buffers])

    return receive
