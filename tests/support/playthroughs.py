"""One recorded playthrough per game, so that a change of rule shows as a diff.

To record some games again: python -m tests.support.playthroughs NAME...
"""

import re
import sys
from pathlib import Path
from zlib import crc32

from gamekit.core import Match, Rng
from gamekit.core.game import is_real_time
from gamekit.core.run import Run
from gamekit.lab.checking.keys import mashing
from gamekit.lab.checking.snapshots import snapshot
from gamekit.lab.checking.turns import random_move
from gamekit.library import shelf
from gamekit.parts.files import write_whole

FOLDER = Path(__file__).parents[1] / "samples" / "playthroughs"
SEED, MOVES, TICKS, WIDEST = 1, 40, 600, 160


def playthrough(game):
    lines = [f"{game.name}, version {game.version}, seed {SEED}"]
    lines += [f"rule {name} = {shown(value)}" for name, value in game.rules.items()]
    return "\n".join([*lines, *(ticks(game) if is_real_time(game) else turns(game))]) + "\n"


def shown(value):
    """Short, and the same on any machine: decimals are rounded, and a long tail is summed."""
    text = repr(snapshot(value, objects=False))
    text = re.sub(r"-?\d+\.\d+(e-?\d+)?", lambda n: f"{round(float(n[0]), 1) + 0:g}", text)
    return text if len(text) <= WIDEST else f"{text[:WIDEST]}… #{crc32(text.encode()):08x}"


def turns(game):
    match, rng = Match(game, SEED), Rng(SEED + 1)
    yield f"start {shown(match.state)}"
    while not match.outcome and len(match.history) < MOVES:
        move = random_move(match.moves(), rng)
        yield f"player {match.mover} plays {move!r} of {shown(match.moves())}"
        match.play(move)
        yield f"    {shown(match.state)}"
    yield f"outcome {match.outcome}"


def ticks(game):
    run, seats = Run(game, SEED), [mashing(Rng(SEED + 1 + seat)) for seat in range(game.players)]
    while not run.outcome and run.tick < TICKS:
        if run.tick % 60 == 0:
            yield f"tick {run.tick} {shown(run.view(None))}"
        run.step([next(seat) for seat in seats])
    yield f"tick {run.tick} {shown(run.view(None))}"
    yield f"outcome {run.outcome}"


if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        print(write_whole(FOLDER / f"{name}.txt", playthrough(shelf.load(name))))
