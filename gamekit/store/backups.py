"""Saves all stored work in one file, and puts it back. Both are safe while a class is working."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from gamekit.core.errors import GameError, near_miss
from gamekit.store import backup_files, database, read_only
from gamekit.store.backup_files import Counts
from gamekit.store.tables import every_table


@dataclass(frozen=True)
class Restored:
    counts: Counts
    made: float
    earlier: Path | None
    """A backup of what was stored until now, if anything was."""
    damaged: Path | None
    """Where a database that could not be read has been moved."""


def back_up(place: Path) -> tuple[Path, Counts]:
    """Write a new file, which gets a dated name if the place is a folder."""
    file = backup_files.dated(place, "gamekit") if place.is_dir() else place
    if file.exists():
        raise GameError(
            f'There is already a file "{file}", and a backup never replaces one. '
            "Choose another name, or give a folder to get a name with the date in it."
        )
    if not database.exists():
        raise GameError(
            f'Nothing is stored in "{database.home()}" yet, so there is nothing to back up. '
            "If your class is stored elsewhere, set GAMEKIT_HOME or GAMEKIT_DATABASE_URL."
        )
    with database.reading() as db:
        _hold_still(db)
        try:
            return file, backup_files.write(db, file)
        except OSError as error:
            cause = error.strerror
        except sa.exc.OperationalError as error:
            if "is full" not in str(error.orig):
                raise
            cause = "the disk is full"
    raise GameError(f'"{file}" was not saved: {cause}. Try another place.')


def restore(file: Path) -> Restored:
    """Replace all that is stored with the backup, all at once or not at all."""
    if not file.is_file():
        beside = [other.name for other in file.parent.glob("*.zip")]
        hint = f' Did you mean "{meant}"?' if (meant := near_miss(file.name, beside)) else ""
        raise GameError(f'There is no file "{file}".{hint}')
    try:
        with backup_files.opened(file) as (kept, made):
            damaged = _set_aside() if damage() else None
            with database.writing(database.EVERYONE) as db:
                earlier = database.keep_copy(db, "before-restore") if _has_rows(db) else None
                return Restored(backup_files.copy_rows(kept, db, like=kept), made, earlier, damaged)
    except OSError as error:
        raise GameError(f'"{file}" was not restored: {error.strerror}. Try again.') from None


def damage() -> str:
    """What SQLite finds wrong with its file, or "". PostgreSQL looks after its own."""
    if (file := read_only.file_of(database.url())) is None or not file.is_file():
        return ""
    engine = sa.create_engine(database.url(), poolclass=sa.NullPool)
    try:
        # A file that is only busy or read-only is not damaged.
        with suppress(sa.exc.OperationalError), engine.connect() as db:
            found = str(db.scalar(sa.text("PRAGMA quick_check(1)")))
            return "" if found == "ok" else found.splitlines()[-1]
    except sa.exc.DatabaseError as error:
        return str(error.orig)
    return ""


def _hold_still(db: sa.Connection) -> None:
    """Every table is then read as it was at one moment, and no writer waits."""
    is_sqlite = db.dialect.name == "sqlite"
    db.exec_driver_sql("BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def _has_rows(db: sa.Connection) -> bool:
    return any(db.scalar(sa.select(1).select_from(table).limit(1)) for table in every_table())


def _set_aside() -> Path:
    database.close()
    file = str(database.url().database)
    database.backups_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    aside = backup_files.dated(database.backups_folder(), "damaged", ".db")
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            shutil.move(f"{file}{ending}", f"{aside}{ending}")
    return aside
