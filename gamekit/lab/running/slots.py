"""Places for worker processes, shared by every kernel on the machine.

A place is a lock on a file, so the system frees it when its holder dies, however that happens.
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from gamekit.core import GameError
from gamekit.core.errors import brief


def cores() -> int:
    """The cores that playtests may use: GAMEKIT_CORES, or all that this process is allowed."""
    if asked := os.environ.get("GAMEKIT_CORES", "").strip():
        if not asked.isdecimal() or not 1 <= int(asked) <= 1024:
            raise GameError(f"GAMEKIT_CORES must be a number from 1 to 1024, not {brief(asked)}.")
        return int(asked)
    found = os.cpu_count() or 1
    if sys.platform == "linux":
        found = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):  # A container sees all the cores, but has a quota.
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        found = min(found, max(1, round(int(quota) / int(period))))
    return found


class Slot:
    def __init__(self, descriptor: int | None) -> None:
        self._descriptor = descriptor

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def take(kind: str, places: int, wanted: int = 1, folder: Path | None = None) -> list[Slot]:
    """Up to `wanted` of the machine's `places` of this kind, without waiting."""
    taken: list[Slot] = []
    for place in range(places):
        if len(taken) == wanted:
            break
        try:
            descriptor = _open(
                Path(folder or tempfile.gettempdir()) / f"gamekit-{kind}-{place}.lock"
            )
        except OSError:
            taken.append(Slot(None))  # With nowhere to keep locks, work goes on unshared.
            continue
        try:
            _lock(descriptor)
        except OSError:
            os.close(descriptor)
        else:
            taken.append(Slot(descriptor))
    return taken


def _open(path: Path) -> int:
    """Read-only, and created only if missing, so that other users' kernels can share it."""
    flags = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    try:
        return os.open(path, flags)
    except FileNotFoundError:
        return os.open(path, flags | os.O_CREAT, 0o644)


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
