"""Rooms of the current visitor's class. A room's version goes up at each change, for pollers."""

import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from gamekit.core import GameError
from gamekit.store import database, visitor
from gamekit.store.tables.rooms import papers, rooms, seats


class NoSuchRoom(GameError):
    def __init__(self) -> None:
        super().__init__("That has been closed, or belongs to another class.")


class Sitter(NamedTuple):
    id: str
    name: str


@dataclass
class Record:
    """One room. Inside `changing`, new values of `stage`, `details` and `sitters` are saved."""

    id: str
    host: str
    kind: str
    stage: str
    version: int
    changed: float
    details: dict[str, Any]
    sitters: dict[int, Sitter] = field(default_factory=dict)

    @property
    def my_seat(self) -> int | None:
        me = visitor.current().id
        return next((seat for seat, sitter in self.sitters.items() if sitter.id == me), None)

    @property
    def is_mine(self) -> bool:
        return self.host == visitor.current().id


class Papers:
    """A room's documents, numbered within each kind, in one transaction."""

    def __init__(self, db: sa.Connection, record: Record) -> None:
        self._db, self._record = db, record

    def get(self, kind: str, number: int = 0) -> Any:
        query = sa.select(papers.c.content).where(self._of(kind), papers.c.number == number)
        return self._db.scalar(query)

    def since(self, kind: str, number: int) -> list[Any]:
        query = sa.select(papers.c.content).where(self._of(kind), papers.c.number >= number)
        return list(self._db.scalars(query.order_by(papers.c.number)))

    def put(self, kind: str, content: Any, number: int = 0) -> None:
        self.drop(kind, number)
        place = {"room_id": self._record.id, "kind": kind, "number": number}
        self._db.execute(
            papers.insert().values(**place, visitor_id=self._record.host, content=content)
        )

    def drop(self, kind: str, number: int | None = None) -> None:
        """One document, or all of a kind."""
        which = sa.true() if number is None else papers.c.number == number
        self._db.execute(papers.delete().where(self._of(kind), which))

    def _of(self, kind: str) -> sa.ColumnElement[bool]:
        return (papers.c.room_id == self._record.id) & (papers.c.kind == kind)


def me() -> Sitter:
    who = visitor.current()
    return Sitter(who.id, who.name or ("Teacher" if who.role == "teacher" else "Player"))


def fresh_id() -> str:
    return secrets.token_hex(8)


@contextmanager
def changing(room_id: str, new_kind: str | None = None) -> Iterator[tuple[Record, Papers]]:
    """Change a room, whole or not at all, while others wait their turn.

    With `new_kind`, a room that is not there yet is made, at version 0, with this visitor as host.
    """
    with database.writing(f"room {room_id}") as db:
        found = _records(db, rooms.c.id == room_id)
        if not found and new_kind:
            row = {"id": room_id, "visitor_id": me().id, "class_id": _class(), "kind": new_kind}
            db.execute(rooms.insert().values(**row, stage="", version=0, changed=0, details={}))
            found = _records(db, rooms.c.id == room_id)
        if not found:
            raise NoSuchRoom
        record, before = found[0], dict(found[0].sitters)
        yield record, Papers(db, record)
        record.version, record.changed = record.version + 1, time.time()
        saved = {name: getattr(record, name) for name in ("stage", "version", "changed", "details")}
        db.execute(rooms.update().where(rooms.c.id == room_id).values(saved))
        for seat in before.keys() | record.sitters.keys():
            if before.get(seat) != (sitter := record.sitters.get(seat)):
                place = {"room_id": room_id, "seat": seat}
                db.execute(seats.delete().filter_by(**place))
                if sitter:
                    db.execute(
                        seats.insert().values(**place, visitor_id=sitter.id, name=sitter.name)
                    )


@contextmanager
def looking(room_id: str) -> Iterator[tuple[Record, Papers]]:
    """Read a room. Its papers are never older than its record."""
    with database.reading() as db:
        found = _records(db, rooms.c.id == room_id)
        if not found:
            raise NoSuchRoom
        yield found[0], Papers(db, found[0])


def listed(kinds: Collection[str], since: float = 0, *, mine: bool = False) -> list[Record]:
    """The class's rooms that changed after `since`, or all that this visitor hosts or sits in."""
    who = visitor.current().id
    sat_in = sa.select(seats.c.room_id).where(seats.c.visitor_id == who)
    own = (rooms.c.visitor_id == who) | rooms.c.id.in_(sat_in)
    with database.reading() as db:
        return _records(db, rooms.c.kind.in_(kinds) & (own if mine else rooms.c.changed > since))


def delete(room_id: str) -> None:
    with database.writing(f"room {room_id}") as db:
        db.execute(rooms.delete().where(rooms.c.id == room_id, rooms.c.class_id == _class()))


def _class() -> str:
    who = visitor.current()
    if who.role not in ("local", "student", "teacher"):
        raise GameError("Join the class first.")
    return who.class_id or ""


def _records(db: sa.Connection, which: sa.ColumnElement[bool]) -> list[Record]:
    """Latest first. One query, so that a room and its seats are of the same moment."""
    query = (
        sa.select(rooms, seats.c.seat, seats.c.visitor_id.label("sitter"), seats.c.name)
        .select_from(rooms.outerjoin(seats))
        .where(which, rooms.c.class_id == _class())
        .order_by(rooms.c.changed.desc(), rooms.c.id, seats.c.seat)
    )
    found: dict[str, Record] = {}
    for row in db.execute(query):
        record = Record(
            row.id, row.visitor_id, row.kind, row.stage, row.version, row.changed, row.details
        )
        sitters = found.setdefault(row.id, record).sitters
        if row.seat is not None:
            sitters[row.seat] = Sitter(row.sitter, row.name)
    return list(found.values())
