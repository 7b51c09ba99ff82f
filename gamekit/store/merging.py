"""Gives all that is stored about one visitor to another."""

import json
from collections.abc import Collection

import sqlalchemy as sa

from gamekit.store.tables import digest, every_table
from gamekit.store.tables.journal import entries
from gamekit.store.tables.play import shelves
from gamekit.store.tables.rooms import papers, rooms, seats


def move_rows(
    db: sa.Connection, old: str, new: str, but: Collection[sa.Table], old_is_later: bool
) -> None:
    """Inside the caller's transaction. Of two saved games in one place, the later is kept."""
    _part_entries(db, old, new)
    _rename_in_rooms(db, old, new)
    for table in every_table():
        if "visitor_id" in table.c and table not in but:
            if table.c.visitor_id.primary_key:
                yields, stays = (new, old) if table is shelves and old_is_later else (old, new)
                _drop_twins(db, table, yields, stays)
            db.execute(table.update().filter_by(visitor_id=old).values(visitor_id=new))


def _drop_twins(db: sa.Connection, table: sa.Table, yields: str, stays: str) -> None:
    twin = table.alias()
    key = [twin.c[c.name] == c for c in table.primary_key if c.name != "visitor_id"]
    has_twin = sa.exists().where(twin.c.visitor_id == stays, *key)
    db.execute(table.delete().where(table.c.visitor_id == yields, has_twin))


def _part_entries(db: sa.Connection, old: str, new: str) -> None:
    """An entry that was restored under both names, and then changed, is kept both ways."""
    held = {
        (r.journal, r.id): r.document
        for r in db.execute(entries.select().filter_by(visitor_id=new))
    }
    for row in db.execute(entries.select().filter_by(visitor_id=old)).all():
        if held.get((row.journal, row.id), row.document) != row.document:
            id_ = digest([old, row.document])
            place = entries.update().filter_by(visitor_id=old, journal=row.journal, id=row.id)
            db.execute(place.values(id=id_, document={**row.document, "id": id_}))


def _rename_in_rooms(db: sa.Connection, old: str, new: str) -> None:
    """A table's documents name whoever holds each hand."""
    hosted = sa.select(rooms.c.id).filter_by(visitor_id=old)
    ids = set(db.scalars(hosted.union(sa.select(seats.c.room_id).filter_by(visitor_id=old))))
    for table, room, column in ((rooms, "id", "details"), (papers, "room_id", "content")):
        for row in db.execute(table.select().where(table.c[room].in_(ids))).mappings().all():
            if json.dumps(old) in (text := json.dumps(row[column])):
                renamed = json.loads(text.replace(json.dumps(old), json.dumps(new)))
                place = {key.name: row[key.name] for key in table.primary_key}
                db.execute(table.update().filter_by(**place).values({column: renamed}))
