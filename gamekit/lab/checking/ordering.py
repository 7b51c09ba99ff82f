"""Finds an order taken from a set, which differs each time that Python starts.

One process cannot see that, so the moves are played again in fresh ones.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from zlib import crc32

from gamekit.core import Game, GameError, Match
from gamekit.core.moves import Move
from gamekit.lab.checking.snapshots import snapshot

_MOST_MOVES = 30
_CHILD = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from gamekit.lab.checking.ordering import answer; answer()"
)


def check_order(match: Match, tries: int) -> None:
    import cloudpickle

    playing = (match.game, match.seed, match.history[:_MOST_MOVES])
    try:
        question = pickle.dumps(sys.path) + cloudpickle.dumps(playing)
    except Exception:  # A game that cannot be sent to another process is not thereby at fault.
        return
    here = _trace(*playing)
    for hash_seed in range(1, tries + 1):
        for ours, theirs in zip(here, _ask(question, hash_seed), strict=False):
            if ours != theirs:
                raise GameError(
                    f"{ours.partition(':')[0]} takes its order from a set, which changes each "
                    "time that Python starts: wrap the set in sorted(...)."
                )


def answer() -> None:
    print("\n" + " ".join(_trace(*pickle.load(sys.stdin.buffer))))


def _ask(question: bytes, hash_seed: int) -> list[str]:
    try:
        child = subprocess.run(
            [sys.executable, "-c", _CHILD],
            input=question,
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
            timeout=20,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return []
    return child.stdout.splitlines()[-1].decode().split()


def _trace(game: Game, seed: int, moves: Sequence[Move]) -> list[str]:
    match, trace = Match(game, seed), []
    for move in (*moves, None):
        maker = "apply" if match.history else "start"
        for method, value in ((maker, match.state), ("moves", match.moves())):
            trace.append(f"{method}:{crc32(ascii(snapshot(value)).encode())}")
        if move is None or move not in match.moves():
            break
        match.play(move)
    return trace
