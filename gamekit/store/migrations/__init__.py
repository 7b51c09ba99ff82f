"""Brings a database up to date. File names say what is due, so Alembic is seldom imported."""

from collections.abc import Iterable
from pathlib import Path

import sqlalchemy as sa

from gamekit.core import GameError

VERSIONS = "alembic_version"
_FOLDER = Path(__file__).parent


def applied(db: sa.Connection) -> set[str]:
    """The last migration that each area has had. A new database has had none."""
    if not sa.inspect(db).has_table(VERSIONS):
        return set()
    return set(db.scalars(sa.text(f"SELECT version_num FROM {VERSIONS}")))


def are_due(db: sa.Connection) -> bool:
    """Whether there are migrations to run. A database from a newer gamekit is refused."""
    known = sorted(file.stem for file in _FOLDER.glob("versions/*_[0-9][0-9][0-9][0-9].py"))
    if not (done := applied(db)).issubset(known):
        raise GameError(
            "This database was written by a newer gamekit, so it has been left as it is. "
            "Upgrade gamekit to open it."
        )
    latest = {name.rpartition("_")[0]: name for name in known}
    return done != set(latest.values())


def upgrade(db: sa.Connection, as_far_as: Iterable[str] = ("heads",)) -> None:
    """Run them inside the caller's transaction, so that a crash leaves nothing half done."""
    from alembic import command, config

    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    for revision in sorted(as_far_as):
        command.upgrade(settings, revision)
