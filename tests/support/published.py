"""Serves published games as a plain web host does, and runs Python in the player's worker."""

import json
import threading
from base64 import b64encode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from gamekit.library import shelf, starters
from gamekit.library.bundles import bundle_of
from gamekit.library.own_games import games_of_file
from gamekit.player import parts
from gamekit.player.runtime import runtime
from tests.support.playthroughs import FOLDER, playthrough

PHYSICS = ("block_game", "pile_up")
WORKER = Path(parts.__file__).parent / "page" / "worker.js"
_RUN = """async ([text, parts, order]) => {
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(text)}`, {type: "module"});
    for (const name in parts)
        parts[name] = await (await fetch(`data:;base64,${parts[name]}`)).blob();
    worker.postMessage({parts, order});
    return new Promise((resolve, reject) => {
        worker.onerror = () => reject(new Error("The worker did not start."));
        worker.onmessage = ({data: {to, text}}) =>
            to === "found" ? resolve(text) : to === "failed" && reject(new Error(text));
    }).finally(() => worker.terminate());
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder, handler=Quiet):
    """Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def publishable(folder):
    """Each shipped game without physics, and each starter, whose notebook goes in `folder`."""
    games = {name: name for name in shelf.names() if name not in PHYSICS}
    for model in (None, *starters.lessons()):
        name = f"starter_{model or 'blank'}"
        (folder / name).mkdir()
        games[name] = str(starters.write_starter(folder / name / "sample", model))
    return games


def played_here(name, game):
    """A shipped game's recorded playthrough, or a starter's as this Python plays it."""
    if name == game:
        return (FOLDER / f"{name}.txt").read_text("utf-8")
    with games_of_file(game) as games:
        return playthrough(games[-1])


def played_on_pyodide(page, games, modules=()):
    """What on_pyodide.py finds, in one start, for games given as `publishable` gives them."""
    here, start = Path(__file__).parent, "gamekit/player/inside/start.py"
    toolkit = dict(parts.toolkit_files())
    toolkit[start] += (here / "on_pyodide.py").read_bytes()
    toolkit["playthroughs.py"] = (here / "playthroughs.py").read_bytes()
    files = {
        f"{name}/{path}": data
        for name, game in games.items()
        for path, data in parts.game_files(bundle_of(game)).items()
    }
    made = {"runtime": runtime(), "toolkit": parts.packed(toolkit), "game": parts.packed(files)}
    texts = {name: b64encode(data).decode() for name, data in made.items()}
    order = json.dumps({"games": list(games), "modules": list(modules)})
    return json.loads(page.evaluate(_RUN, [WORKER.read_text("utf-8"), texts, order]))
