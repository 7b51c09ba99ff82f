"""A backup is a zip that holds the whole database as one SQLite file, whichever kind it came from.

The zip's checksums show any damage. The SQLite file keeps the version that the database had, so
that a later gamekit can migrate it.
"""

import json
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from gamekit.core import GameError
from gamekit.core.formats import Format
from gamekit.parts.files import MB
from gamekit.store import migrations
from gamekit.store.tables import every_table

FORMAT = Format("backup", 1)
LABEL, DATABASE = "backup.json", "gamekit.db"
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    sa.exc.DatabaseError,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)

Counts = dict[str, int]
"""The number of rows in each table."""


def dated(folder: Path, why: str, suffix: str = ".zip") -> Path:
    """A name in that folder that no file has yet."""
    stem = f"{why}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    names = (folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    return next(name for name in names if not name.exists())


def write(db: sa.Connection, file: Path) -> Counts:
    """Save all that the connection sees. The file appears only when it is whole."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".gamekit-", dir=file.parent) as folder:
        copy, draft = Path(folder, DATABASE), Path(folder, "draft")
        with _sqlite(copy) as kept:
            migrations.upgrade(kept, migrations.applied(db))
            counts = copy_rows(db, kept, like=kept)
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(LABEL, json.dumps({"format": FORMAT.number, "made": time.time()}))
            archive.write(copy, DATABASE)
        draft.replace(file)
    return counts


@contextmanager
def opened(file: Path) -> Iterator[tuple[sa.Connection, float]]:
    """The backup's database, checked and brought up to date, and the time when it was made."""
    with tempfile.TemporaryDirectory(prefix="gamekit-") as folder:
        try:
            made = _unpack(file, Path(folder))
            with _sqlite(Path(folder, DATABASE)) as db:
                _bring_up_to_date(db, file)
        except _UNREADABLE:
            raise GameError(
                f'"{file.name}" is damaged, or was not made by gamekit backup. '
                "Nothing was changed. Try another backup."
            ) from None
        with _sqlite(Path(folder, DATABASE)) as db:
            yield db, made


def copy_rows(source: sa.Connection, target: sa.Connection, like: sa.Connection) -> Counts:
    """Replace the target's rows with the source's, in the tables that `like` has."""
    shape = sa.MetaData()
    shape.reflect(like, only=lambda name, _: name != migrations.VERSIONS)
    for table in reversed(shape.sorted_tables):
        target.execute(table.delete())
    counts = {}
    for table in shape.sorted_tables:
        into = sa.table(table.name, *map(_to_write, table.c))
        rows = source.execute(sa.select(*map(_to_read, table.c)).execution_options(yield_per=50))
        counts[table.name] = 0
        for some in rows.mappings().partitions():
            target.execute(into.insert(), [dict(row) for row in some])
            counts[table.name] += len(some)
        _count_on(target, table)
    return counts


def _to_read(column: sa.Column[Any]) -> sa.ColumnElement[Any]:
    """JSON travels as its text, so that one damaged record does not stop a backup."""
    is_json = isinstance(column.type, sa.JSON)
    return sa.cast(column, sa.Text).label(column.name) if is_json else column


def _to_write(column: sa.Column[Any]) -> sa.ColumnClause[Any]:
    return sa.column(column.name, None if isinstance(column.type, sa.JSON) else column.type)


def _count_on(db: sa.Connection, table: sa.Table) -> None:
    """PostgreSQL would give a new row the number of one that was copied in."""
    if db.dialect.name == "postgresql" and (column := table.autoincrement_column) is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
        db.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))


def _unpack(file: Path, folder: Path) -> float:
    with zipfile.ZipFile(file) as archive:
        with archive.open(LABEL) as label:
            about = json.loads(label.read(10_000))
        with _refusing_newer(file):
            FORMAT.check(about["format"])
        if (size := archive.getinfo(DATABASE).file_size) > shutil.disk_usage(folder).free:
            raise GameError(
                f'"{file.name}" needs {size / MB:,.0f} MB of free disk to be opened. '
                "Nothing was changed. Free some space, then try again."
            )
        archive.extract(DATABASE, folder)
    return float(about["made"])


def _bring_up_to_date(db: sa.Connection, file: Path) -> None:
    if db.scalar(sa.text("PRAGMA quick_check(1)")) != "ok" or not migrations.applied(db):
        raise ValueError
    with _refusing_newer(file):
        is_older = migrations.are_due(db)
    if is_older:
        migrations.upgrade(db)
    for table in every_table():  # It fails if a table or a column is missing.
        db.execute(table.select().limit(0))


@contextmanager
def _refusing_newer(file: Path) -> Iterator[None]:
    """The usual refusals do not say that the present work is untouched."""
    try:
        yield
    except GameError:
        raise GameError(
            f'"{file.name}" was made by a newer gamekit. Nothing was changed. '
            "Upgrade gamekit, then restore it."
        ) from None


@contextmanager
def _sqlite(file: Path) -> Iterator[sa.Connection]:
    address = sa.URL.create("sqlite", database=str(file))
    settings = {"isolation_level": None}
    with sa.create_engine(address, connect_args=settings, poolclass=sa.NullPool).begin() as db:
        db.exec_driver_sql("BEGIN")
        yield db
