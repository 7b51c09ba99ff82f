"""Deletes all that is stored about one visitor, or one class."""

import sqlalchemy as sa

from gamekit.store import database
from gamekit.store.tables import every_table


def erase(visitor_id: str) -> int:
    """Delete the visitor's rows from every table, all or none, and say how many there were."""
    with database.writing(f"visitor {visitor_id}") as db:
        return erase_rows(db, "visitor_id", visitor_id)


def erase_rows(db: sa.Connection, column: str, value: str) -> int:
    """Inside the caller's transaction, from every table that has the column."""
    owned = [table for table in reversed(every_table()) if column in table.c]
    return sum(db.execute(t.delete().where(t.c[column] == value)).rowcount for t in owned)
