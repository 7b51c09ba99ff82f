"""What `gamekit doctor` looks at. A check says what it found, or raises what to do about it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from platform import python_version

import psutil
from packaging.requirements import Requirement

from gamekit.core.errors import GameError, explain
from gamekit.parts.files import MB

PACKAGE = "jupyter-gamekit"
MEMORY_A_PAGE = 120 * MB


class Drawback(GameError):
    """gamekit works in spite of it."""


@dataclass(frozen=True)
class Finding:
    about: str
    verdict: str
    """One of "ok", "note" and "problem"."""
    words: str


def findings(port: int | None, students: int) -> Iterator[Finding]:
    """Each check imports what it needs, so that a broken install still gets its answer."""
    checks: dict[str, Callable[[], str]] = {
        "Install": _install,
        "Games in the browser": _runtime,
        "Saved work": _database,
        "Port": partial(_port, port),
        "Network": _network,
        "Open pages": partial(_pages, students),
        "Memory": partial(_memory, students),
    }
    for about, check in checks.items():
        try:
            yield Finding(about, "ok", check())
        except Drawback as drawback:
            yield Finding(about, "note", str(drawback))
        except GameError as problem:
            yield Finding(about, "problem", str(problem))
        except Exception as error:
            yield Finding(about, "problem", f"This could not be checked. {explain(error)}")


def _install() -> str:
    faults = []
    for needed in map(Requirement, metadata.requires(PACKAGE) or ()):
        if needed.marker and not needed.marker.evaluate({"extra": ""}):
            continue
        try:
            if not needed.specifier.contains(found := metadata.version(needed.name), True):
                faults.append(f"{needed.name} is {found}, and must be {needed.specifier}")
        except metadata.PackageNotFoundError:
            faults.append(f"{needed.name} is missing")
    if faults:
        raise GameError(
            f"{'; '.join(faults)}. In the gamekit folder, delete .venv and run python run.py, "
            "or in an environment of your own, run: pip install ."
        )
    return f"gamekit {metadata.version(PACKAGE)} is whole, on Python {python_version()}."


def _runtime() -> str:
    from gamekit.player import runtime

    if not runtime.cached():
        raise Drawback(runtime.MISSING_IN_CLASS)
    return f"Python for browsers (Pyodide {runtime.VERSION}) is here."


def _database() -> str:
    from gamekit.store import backups, database, read_only

    file = read_only.file_of(database.url())
    if damage := backups.damage():
        raise GameError(
            f'"{file}" is damaged ({damage}). To put back a backup, run gamekit restore FILE. '
            f'gamekit\'s own copies, if any, are in "{database.backups_folder()}".'
        )
    if file and (obstacle := read_only.obstacle(file)):
        raise GameError(f"Nothing can be saved: {obstacle}")
    if not database.exists():
        return f'Nothing is stored yet. It will be kept in "{file}".'
    with database.writing():
        place = f'"{file}" ({file.stat().st_size / MB:,.1f} MB)' if file else "PostgreSQL"
    return f"The database in {place} can be read and written."


def _port(port: int | None) -> str:
    from gamekit.server import ports

    with ports.take(port, ports.USUAL, ports.EVERYWHERE) as free:
        taken = free.getsockname()[1]
    if taken != (port or ports.USUAL):
        raise Drawback(
            f"Port {ports.USUAL} is in use, perhaps by gamekit itself. Another server would take "
            f"{taken}, so its link would be a new one."
        )
    return f"Port {taken} is free."


def _network() -> str:
    from gamekit.server import ports

    if not (addresses := ports.own_addresses()):
        raise Drawback("This computer is on no network. To share with a class, join its Wi-Fi.")
    return f"Students can look for this computer at {addresses[0]}, if its firewall lets them."


def _pages(students: int) -> str:
    from gamekit.server import limits

    limits.allow_more_files()
    if shortage := limits.shortage(students):
        raise GameError(shortage)
    return f"The system lets one server hold {limits.most_pages():,} pages."


def _memory(students: int) -> str:
    free = psutil.virtual_memory().available
    words = f"{free / 1000 / MB:.1f} GB is free, which is enough for {free // MEMORY_A_PAGE} pages"
    if free < students * MEMORY_A_PAGE:
        raise GameError(f"{words}, and not {students}. Close other programs, or pair students up.")
    return f"{words}."
