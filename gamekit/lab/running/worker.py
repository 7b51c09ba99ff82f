"""What runs in a worker process."""

import os
import pickle
import signal
import sys
import threading
import time
from functools import lru_cache
from typing import Any

from gamekit.core import GameError
from gamekit.lab.bots.positions import shared_positions
from gamekit.lab.running import needs
from gamekit.lab.running.packing import CannotTravel, pack

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_told: set[str] = set()


class Packed(Exception):
    """A fault, packed for the way home.

    It holds the game, whose methods take the place of the user's own on arrival. The pool's own
    packing would drop their file's name, and later errors could not point at their lines.
    """


def settle_in(parent: int) -> None:
    """Give way to people's games, leave interrupts to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A game's prints would land in a terminal, among the report.
    sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if sys.platform != "win32":
        os.nice(10)
    needs.listen()

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.getppid() == parent:  # On Windows a launcher may stand between the two.
        threading.Thread(target=follow, daemon=True).start()


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> Any:
    try:
        return pickle.loads(packed)
    except Exception as error:
        raise CannotTravel(str(error)) from None


def play_packed(packed: bytes, numbers: range) -> tuple[list[Any], float, set[str]]:
    """Each plan's tally, the seconds that they took, and the files that were newly read."""
    (work, plans), began = _unpack(packed), time.monotonic()
    try:
        with shared_positions():
            parts = [work(plan, numbers) for plan in plans]
        _told.update(read := needs.read_here() - _told)
        return parts, time.monotonic() - began, read
    except GameError as error:
        raise Packed(pack(error) or pickle.dumps(GameError(str(error)))) from None
