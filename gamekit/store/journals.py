"""The current visitor's journal entries and pictures, inside the caller's transaction."""

from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from gamekit.store import visitor
from gamekit.store.tables.journal import entries, pictures

_AT_ONCE = 900
"""A database limits the number of values in one query."""


def names(db: sa.Connection) -> list[str]:
    return sorted(db.scalars(sa.select(entries.c.journal).where(_mine(entries)).distinct()))


def documents(db: sa.Connection, journal: str) -> list[str]:
    """Each entry's JSON, unread, so that a damaged one does not stop the others."""
    # SQLite's driver refuses a whole query for one text that is not UTF-8.
    as_bytes = db.dialect.name == "sqlite"
    raw = sa.cast(entries.c.document, sa.LargeBinary if as_bytes else sa.Text)
    found: Iterable[Any] = db.scalars(
        sa.select(raw).where(_mine(entries), entries.c.journal == journal)
    )
    return [text.decode(errors="replace") if as_bytes else text for text in found]


def put(db: sa.Connection, journal: str, entry_id: str, document: Any) -> None:
    place = {"visitor_id": visitor.current().id, "journal": journal, "id": entry_id}
    db.execute(entries.delete().filter_by(**place))
    db.execute(entries.insert().values(**place, document=document))


def pictures_of(db: sa.Connection, digests: Iterable[str]) -> dict[str, bytes]:
    query = sa.select(pictures.c.digest, pictures.c.content).where(_mine(pictures))
    wanted = list(set(digests))
    return {
        row.digest: row.content
        for at in range(0, len(wanted), _AT_ONCE)
        for row in db.execute(query.where(pictures.c.digest.in_(wanted[at : at + _AT_ONCE])))
    }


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
