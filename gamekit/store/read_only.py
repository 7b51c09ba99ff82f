"""Reads a SQLite file on a disk that takes no writing, and finds out why it takes none."""

import os
import shutil
import sqlite3
from pathlib import Path

import sqlalchemy as sa

_LEAST_ROOM = 100_000


def connect(file: Path) -> sqlite3.Connection:
    """SQLite must write an index beside a database before it reads one. This keeps it in memory."""
    log = file.with_name(f"{file.name}-wal")
    # The log holds the latest work, and an immutable database's log is not read.
    has_log = log.exists() and log.stat().st_size > 0
    how = "mode=ro&vfs=" + ("win32-none" if os.name == "nt" else "unix-none")
    address = f"{file.absolute().as_uri()}?{how if has_log else 'immutable=1'}"
    connection = sqlite3.connect(address, uri=True, isolation_level=None)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def file_of(address: sa.URL) -> Path | None:
    return Path(str(address.database)) if address.get_backend_name() == "sqlite" else None


def obstacle(file: Path) -> str:
    """Why nothing can be written there, with the fix, or "" if it seems that it can."""
    folder = next(place for place in file.absolute().parents if os.path.exists(place))
    if not folder.is_dir():
        return ""
    for place in (folder, file):
        if os.path.exists(place) and not os.access(place, os.W_OK):
            return (
                f'"{place}" is read-only. Make it writable, or copy gamekit\'s folder to another '
                "place and set GAMEKIT_HOME to that."
            )
    if shutil.disk_usage(folder).free < _LEAST_ROOM:
        return "the disk is full. Free some space, then try again."
    return ""
