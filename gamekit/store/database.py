"""Opens the database, and turns its failures into sentences."""

import json
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa

from gamekit.core import GameError
from gamekit.store import migrations, read_only, visitor

PATIENCE = 30
"""Seconds to wait for other writers."""
EVERYONE = "everyone"
"""The lock that makes every other writer wait."""

_engines: dict[tuple[int, sa.URL], sa.Engine] = {}
_opening = threading.Lock()


class StorageError(GameError):
    """The database can't be used just now. The work that was asked for is not done."""


def home() -> Path:
    """The folder of stored data."""
    chosen = os.environ.get("GAMEKIT_HOME")
    return Path(chosen or platformdirs.user_data_dir("gamekit", False)).expanduser().absolute()


def url() -> sa.URL:
    given = os.environ.get("GAMEKIT_DATABASE_URL", "").strip()
    if not given:
        return sa.URL.create("sqlite", database=str(home() / "gamekit.db"))
    try:
        found = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        found = sa.URL.create("unknown")
    if found.get_backend_name() in ("postgres", "postgresql"):
        return found.set(drivername="postgresql+psycopg")
    if found.get_backend_name() == "sqlite" and found.database not in (None, "", ":memory:"):
        return found
    # The value is not quoted back, because it may hold a password.
    raise StorageError(
        "GAMEKIT_DATABASE_URL must look like postgresql://user:password@host/name "
        "or sqlite:///file.db."
    )


def exists() -> bool:
    """False if opening the database would make a new SQLite file."""
    return not _is_gone(url())


def backups_folder() -> Path:
    return home() / "backups"


def keep_copy(db: sa.Connection, why: str) -> Path:
    """A dated backup, before a change that touches everything."""
    from gamekit.store import backup_files

    backup_files.write(db, file := backup_files.dated(backups_folder(), why))
    return file


def reading() -> AbstractContextManager[sa.Connection]:
    """A connection for queries. It waits for no writer."""
    return _transaction("Your saved work can't be read", None)


def writing(lock: str | None = None) -> AbstractContextManager[sa.Connection]:
    """A transaction, saved whole when the block ends or else not at all. Do not nest them.

    Writers that name the same lock take turns, so it is safe to read and then write. The lock is
    the current visitor's unless another is named, such as "room 12".
    """
    return _transaction("Not saved", lock or f"visitor {visitor.current().id}")


def close() -> None:
    """Let go of every connection. The next use opens the database afresh."""
    with _opening:
        while _engines:
            _engines.popitem()[1].dispose()


@contextmanager
def _transaction(failure: str, lock: str | None) -> Iterator[sa.Connection]:
    try:
        with _engine().connect() if lock else _reader() as db, db.begin():
            if lock:
                _take_turn(db, lock)
            yield db
    except (sa.exc.IntegrityError, sa.exc.ProgrammingError):
        raise  # These are faults in a query, not in the database.
    except (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error, OSError) as error:
        raise StorageError(f"{failure}: {_cause(error)}") from error


def _reader() -> sa.Connection:
    """What is stored can be read, and taken away, even from a disk that is full or read-only."""
    try:
        return _engine().connect()
    except (sa.exc.OperationalError, sqlite3.OperationalError, OSError) as error:
        file = read_only.file_of(url())
        if file is None or not os.path.isfile(file) or "locked" in str(error):
            raise
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: read_only.connect(file),
        poolclass=sa.NullPool,
        json_deserializer=_from_json,
    )
    with engine.connect() as db:
        migrations.are_due(db)  # It refuses a newer database. An older one is read as it is.
    return engine.connect()


def _from_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise StorageError(
            "A stored record is damaged. To put back a backup, run gamekit restore."
        ) from None


def _take_turn(db: sa.Connection, lock: str) -> None:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        db.exec_driver_sql(f"SET LOCAL lock_timeout = '{PATIENCE}s'")
        everyone, own = zlib.crc32(EVERYONE.encode()), zlib.crc32(lock.encode())
        if lock != EVERYONE:
            db.execute(sa.select(sa.func.pg_advisory_xact_lock_shared(everyone)))
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(own)))


def _engine() -> sa.Engine:
    address = url()
    key = (os.getpid(), address)  # A forked process must not share its parent's connections.
    with _opening:
        if key in _engines and _is_gone(address):
            _engines.pop(key).dispose()
        if key not in _engines:
            engine = _sqlite(address) if address.get_backend_name() == "sqlite" else _pg(address)
            with engine.begin() as db:
                if migrations.are_due(db):
                    _take_turn(db, EVERYONE)
                    if migrations.are_due(db):  # Another kernel may have had its turn first.
                        if migrations.applied(db):
                            keep_copy(db, "before-upgrade")
                        migrations.upgrade(db)
            _engines[key] = engine
        return _engines[key]


def _is_gone(address: sa.URL) -> bool:
    """SQLite would go on writing to a deleted file, and all of that would be lost."""
    file = read_only.file_of(address)
    return file is not None and not file.exists()


def _sqlite(address: sa.URL) -> sa.Engine:
    Path(str(address.database)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    settings = {"timeout": PATIENCE, "isolation_level": None}
    engine = sa.create_engine(address, connect_args=settings, json_deserializer=_from_json)
    sa.event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    give_up = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite's own timeout does not cover two processes that both switch a new file to WAL.
            if "locked" not in str(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
    for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {setting}")


def _pg(address: sa.URL) -> sa.Engine:
    try:
        # One idle connection a kernel keeps a class within PostgreSQL's usual limit of 100.
        return sa.create_engine(
            address, pool_size=1, pool_pre_ping=True, connect_args={"connect_timeout": 5}
        )
    except ImportError:
        raise StorageError(
            "PostgreSQL needs one more package. "
            'In the gamekit folder, run pip install ".[postgres]".'
        ) from None


def _cause(error: Exception) -> str:
    said = str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")
    if "is full" in said or "No space" in said:
        return "the disk is full. Free some space, then try again."
    if "locked" in said or "lock timeout" in said:
        return "the database is busy. Try again in a moment."
    if (file := read_only.file_of(url())) is None:
        return f"the database is down or refused ({said}). Try again when it is back."
    return read_only.obstacle(file) or (
        f'"{file}" can\'t be used ({said}). Check its disk, or set GAMEKIT_HOME to another folder.'
    )
