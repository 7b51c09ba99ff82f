"""Plays recorded games in the player's own worker. This is added to its inside/start.py there."""

import importlib.util
import json
import sys
from pathlib import Path

SCREEN = {"width": 780, "height": 600, "ratio": 1, "dark": False, "calm": True, "query": ""}


def start(post, folder, order_text):
    from playthroughs import playthrough

    from gamekit.player.inside.session import Session
    from gamekit.player.inside.start import BrowserSaves, keep_in, open_game

    order, found = json.loads(order_text), {}
    for name in order["games"]:
        game, sent = open_game(Path(folder, name)), []

        def keep(to, text, _buffers, sent=sent):
            sent.append((to, json.loads(text)))

        keep_in(BrowserSaves(keep, {}))
        session = Session(keep, game, ["div", {}])
        session.start()
        session.receive("picture", {"type": "screen", **SCREEN})
        *_, controls = (
            m["value"] for to, m in sent if to == "picture" and "controls" in m.values()
        )
        frames = sum(to == "canvas" for to, _ in sent)
        found[name] = {"played": playthrough(game), "frames": frames, "controls": controls}
    modules = [name for name in order["modules"] if name not in sys.modules]
    lacking = [name for name in modules if not importlib.util.find_spec(name)]
    post("found", json.dumps({"games": found, "lacking": lacking}), [])
