"""Brings a database up to date. File names say what is due, so Alembic is seldom imported."""

from pathlib import Path

import sqlalchemy as sa

from gamekit.core import GameError

_FOLDER = Path(__file__).parent


def are_due(db: sa.Connection) -> bool:
    """Whether there are migrations to run. A database from a newer gamekit is refused."""
    if not sa.inspect(db).has_table("alembic_version"):
        return True
    known = sorted(file.stem for file in _FOLDER.glob("versions/*_[0-9][0-9][0-9][0-9].py"))
    applied = set(db.scalars(sa.text("SELECT version_num FROM alembic_version")))
    if not applied.issubset(known):
        raise GameError(
            "This database was written by a newer gamekit, so it has been left as it is. "
            "Upgrade gamekit to open it."
        )
    latest = {name.rpartition("_")[0]: name for name in known}
    return applied != set(latest.values())


def upgrade(db: sa.Connection) -> None:
    """Run them inside the caller's transaction, so that a crash leaves nothing half done."""
    from alembic import command, config

    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, "heads")
