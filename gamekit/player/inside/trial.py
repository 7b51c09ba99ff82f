"""Plays a game a little in a Python that has only what a browser has. See lacks.py."""

import json
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gamekit.core import Game, GameError, Match, Rng, guard
from gamekit.core.errors import FAILURES, explain
from gamekit.core.game import is_real_time
from gamekit.core.run import Run
from gamekit.lab.bots import make_bot
from gamekit.lab.checking.keys import mashing
from gamekit.lab.checking.turns import random_move
from gamekit.parts.looking import scene_of
from gamekit.parts.staging import scene_of_run
from gamekit.player.inside.start import open_game
from gamekit.player.inside.wires import WorkerCanvas
from gamekit.presenters.painting.painter import Painter
from gamekit.scene import Scene

_SECONDS, _MOST_SCENES = 0.3, 40


def main(folder: str, barred: Sequence[str]) -> None:
    def no_threads(*_: object) -> None:
        raise ModuleNotFoundError(name="threads")

    sys.modules.update(dict.fromkeys(barred))  # type: ignore[arg-type]
    guard.start = lambda: None  # As in a browser, the process is ended from outside.
    threading.Thread.start = no_threads  # type: ignore[assignment,method-assign]
    verdict: dict[str, Any] = {"began": False, "lacks": "", "fault": ""}
    try:
        painter = Painter(WorkerCanvas(lambda *_: None))
        scenes, until = scenes_of(open_game(Path(folder))), time.process_time() + _SECONDS
        for count, scene in enumerate(scenes):
            painter.fit(scene, 600, dark=False)
            painter.paint(scene, tuple(scene.things))
            verdict["began"] = True
            if count >= _MOST_SCENES or (count > 1 and time.process_time() > until):
                break
    except FAILURES as error:
        verdict |= {"lacks": _lacking(error), "fault": explain(error)}
    Path(folder, "verdict.json").write_text(json.dumps(verdict), "utf-8")


def scenes_of(game: Game) -> Iterator[Scene]:
    rng = Rng(1)
    if is_real_time(game):
        run, keys = Run(game, 1), mashing(rng)
        yield scene_of_run(run, title=True)
        make_bot(game, "best", 0)(run.view(0), rng)
        while not run.outcome:
            run.step([next(keys)] * game.players)
            if run.outcome or run.tick % 10 == 1:
                yield scene_of_run(run)
        return
    match = Match(game, 1)
    yield scene_of(match, match.mover)
    if game.bots(seat := match.mover or 0) and not match.outcome:
        make_bot(game, "best", seat)(match.view(seat), match.moves(), rng)
    while not match.outcome:
        match.play(random_move(match.moves(), rng))
        yield scene_of(match, match.mover)


def _lacking(error: BaseException | None) -> str:
    """The toolkit rewords a game's errors, so the import that failed may be further down."""
    while isinstance(error, GameError):
        error = error.__cause__ or error.__context__
    name = error.name or "" if isinstance(error, ModuleNotFoundError) else ""
    return name if name.startswith("gamekit") else name.partition(".")[0]
