"""Deletes all that is stored about one visitor."""

from gamekit.store import database
from gamekit.store.tables import every_table


def erase(visitor_id: str) -> int:
    """Delete the visitor's rows from every table, all or none, and say how many there were."""
    owned = [table for table in reversed(every_table()) if "visitor_id" in table.c]
    with database.writing(f"visitor {visitor_id}") as db:
        return sum(
            db.execute(table.delete().where(table.c.visitor_id == visitor_id)).rowcount
            for table in owned
        )
