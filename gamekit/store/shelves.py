"""Small JSON values kept for the current visitor: a match in progress, the record on a level."""

import json
from typing import Any

import sqlalchemy as sa

from gamekit.core import GameError
from gamekit.parts.files import MB
from gamekit.store import database, visitor
from gamekit.store.tables import digest
from gamekit.store.tables.play import shelves

MAX_BYTES = 5 * MB


def remember(kind: str, key: str, value: Any) -> None:
    if len(json.dumps(value)) > MAX_BYTES:
        raise GameError(f"Not saved: this {kind} is over the limit of {MAX_BYTES // MB} MB.")
    row = {"visitor_id": visitor.current().id, "kind": kind, "key": digest(key), "value": value}
    with database.writing() as db:
        db.execute(shelves.delete().where(_place(kind, key)))
        db.execute(shelves.insert().values(row))


def recall(kind: str, key: str) -> Any:
    """What was remembered, with tuples as lists, or None."""
    with database.reading() as db:
        return db.scalar(sa.select(shelves.c.value).where(_place(kind, key)))


def forget(kind: str, key: str) -> None:
    with database.writing() as db:
        db.execute(shelves.delete().where(_place(kind, key)))


def _place(kind: str, key: str) -> sa.ColumnElement[bool]:
    mine = shelves.c.visitor_id == visitor.current().id
    return mine & (shelves.c.kind == kind) & (shelves.c.key == digest(key))
