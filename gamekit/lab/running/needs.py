"""What a worker process has read from the disk, and so what its answer depends on."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeAlias

from gamekit.parts.folders import usage

Stamps: TypeAlias = dict[str, list[int] | None]

_NOT_FILES = ("/dev/", "/proc/", "/sys/")
_paths: set[str] = set()
_listening = False


def listen() -> None:
    """Only for a process of the lab's own. An audit hook would slow every copy of a state."""
    global _listening
    _listening = True
    builtins.open = io.open = _noting(io.open)
    os.listdir, os.scandir = _noting(os.listdir), _noting(os.scandir)


def _noting(function: Callable[..., Any]) -> Any:
    @wraps(function)
    def noted(*given: Any, **named: Any) -> Any:
        with suppress(TypeError):  # An open file may be given by its number.
            path = given[0] if given else named.get("file", named.get("path", "."))
            _paths.add(os.path.abspath(os.fsdecode(path)))
        return function(*given, **named)

    return noted


def read_here() -> set[str]:
    """Modules, files and folders."""
    if not _listening:
        return set()
    modules = (
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    )
    found = {*_paths, *map(str, usage.latest), *(m for m in modules if isinstance(m, str))}
    return {path for path in found if not path.startswith(_NOT_FILES)}


def add(paths: Iterable[str]) -> None:
    """What this process's own workers have read."""
    if _listening:
        _paths.update(paths)


def stamps_of(paths: Iterable[str]) -> Stamps:
    """What changes when a file does. The first two are times, and a missing file has None."""
    stamps: Stamps = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError, ValueError):
            facts = os.stat(path)
            stamps[path] = [facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino]
    return stamps
