"""The current visitor's journal entries and pictures, inside the caller's transaction."""

from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from gamekit.store import visitor
from gamekit.store.tables.journal import entries, pictures


def names(db: sa.Connection) -> list[str]:
    return sorted(db.scalars(sa.select(entries.c.journal).where(_mine(entries)).distinct()))


def documents(db: sa.Connection, journal: str) -> list[Any]:
    query = sa.select(entries.c.document).where(_mine(entries), entries.c.journal == journal)
    return list(db.scalars(query))


def put(db: sa.Connection, journal: str, entry_id: str, document: Any) -> None:
    place = {"visitor_id": visitor.current().id, "journal": journal, "id": entry_id}
    db.execute(entries.delete().filter_by(**place))
    db.execute(entries.insert().values(**place, document=document))


def pictures_of(db: sa.Connection, digests: Iterable[str]) -> dict[str, bytes]:
    query = sa.select(pictures.c.digest, pictures.c.content).where(_mine(pictures))
    rows = db.execute(query.where(pictures.c.digest.in_(set(digests))))
    return {row.digest: row.content for row in rows}


def put_pictures(db: sa.Connection, by_digest: Mapping[str, bytes]) -> None:
    held = set(db.scalars(sa.select(pictures.c.digest).where(_mine(pictures))))
    for digest in by_digest.keys() - held:
        row = {"visitor_id": visitor.current().id, "digest": digest, "content": by_digest[digest]}
        db.execute(pictures.insert().values(row))


def picture_bytes(db: sa.Connection) -> int:
    size = sa.func.sum(sa.func.length(pictures.c.content))
    return int(db.scalar(sa.select(size).where(_mine(pictures))) or 0)


def _mine(table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.visitor_id == visitor.current().id
