"""A stage's run as something that can be stored, and how often to store it."""

import time
from collections.abc import Callable
from dataclasses import replace

from gamekit.core import Game
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.library.runs import Run
from gamekit.presenters.desk.bookmark import Kept
from gamekit.presenters.stage.director import Director

_KEPT_EVERY = 2 * TICKS_PER_SECOND
_SHARE_OF_TIME = 0.02


def snapshot_of(director: Director) -> Kept:
    run = director.run
    replay = run.replay()
    # A replay names the rules that it began with, and the next run needs those it ended with.
    if director.by_bot or (run.outcome and run.rules_changed):
        return Kept(replace(replay, rules=run.game.rules, moves=(), changes=()))
    progress = f"{run.seconds:.1f} s" if run.tick else ""
    return Kept(replay, progress, bool(run.outcome), extra={"help": director.help})


def director_of(kept: Kept, game: Game) -> Director:
    """A run that was under way comes back paused."""
    director = Director(kept.replay.fit(game), kept.replay.seed)
    if kept.progress:
        director.run, director.help = Run.from_replay(kept.replay, game), kept.extra["help"]
        director.seek(director.run.tick)
    return director


class Autosave:
    """Saves every two seconds of play, or less often once a long run is slow to store."""

    def __init__(self, save: Callable[[], object]) -> None:
        self._save, self._ticks_left = save, 0.0

    def soon(self) -> None:
        self._ticks_left = 0

    def played(self, ticks: int) -> None:
        self._ticks_left -= ticks
        if self._ticks_left < 0:
            began = time.process_time()
            self._save()
            spent = (time.process_time() - began) * TICKS_PER_SECOND
            self._ticks_left = max(_KEPT_EVERY, spent / _SHARE_OF_TIME)
