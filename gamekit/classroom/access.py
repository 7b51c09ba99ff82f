"""Says who is asking, and in which class. Every classroom function starts here.

Someone who works alone has a class of their own, in which they are both teacher and author.
"""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from gamekit.core import GameError
from gamekit.store import database, visitor
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import storable

ALONE = "alone"
"""The id of the class of someone who works alone."""


class NotAllowed(GameError):
    """The visitor may not do this. It is also the answer for what is not there to be seen."""


@dataclass(frozen=True)
class Member:
    """The current visitor in their class, with an open connection."""

    db: sa.Connection
    id: str
    class_id: str
    teaches: bool

    @property
    def alone(self) -> bool:
        return self.class_id == ALONE

    def rows(self, table: sa.Table, *leave_out: str, **match: Any) -> list[Any]:
        """This class's rows of a table, oldest first."""
        columns = [column for column in table.c if column.name not in leave_out]
        query = sa.select(*columns).where(self._where(table, match))
        if "created" in table.c:
            query = query.order_by(table.c.created, *table.primary_key)
        return list(self.db.execute(query))

    def row(self, table: sa.Table, what: str, *leave_out: str, **match: Any) -> Any:
        if found := self.rows(table, *leave_out, **match):
            return found[0]
        raise NotAllowed(f"That {what} is not in this class. It may have been deleted.")

    def insert(self, table: sa.Table, **values: Any) -> None:
        stamp = {"created": time.time()} if "created" in table.c else {}
        self.db.execute(table.insert().values({**stamp, **values, "class_id": self.class_id}))

    def update(self, table: sa.Table, values: dict[str, Any], **match: Any) -> None:
        self.db.execute(table.update().where(self._where(table, match)).values(values))

    def delete(self, table: sa.Table, **match: Any) -> None:
        self.db.execute(table.delete().where(self._where(table, match)))

    def class_row(self) -> Any:
        return self.db.execute(tables.classes.select().filter_by(id=self.class_id)).first()

    def _where(self, table: sa.Table, match: dict[str, Any]) -> sa.ColumnElement[bool]:
        wanted = {**match, "class_id": self.class_id}.items()
        return sa.and_(*(_matching(table.c[name], value) for name, value in wanted))


@contextmanager
def reading(teacher: bool = False) -> Iterator[Member]:
    with database.reading() as db:
        yield _member(db, teacher)


@contextmanager
def writing(teacher: bool = False, news: bool = True, trial: bool = False) -> Iterator[Member]:
    """One class's writers take turns. With `news`, its open pages are brought up to date.

    A `trial` is undone at the end, so it shows just what would happen.
    """
    with database.writing(f"class {visitor.current().class_id or ALONE}") as db:
        me = _member(db, teacher)
        if me.alone and me.class_row() is None:
            create_class(db, ALONE, me.id, "Working alone", None)
        yield me
        if trial:
            db.rollback()
        elif news:
            announce(db, me.class_id)


def announce(db: sa.Connection, class_id: str) -> None:
    changed = tables.classes.update().filter_by(id=class_id)
    db.execute(changed.values(revision=tables.classes.c.revision + 1))


def create_class(db: sa.Connection, id_: str, teacher: str, name: str, code: str | None) -> None:
    row = {"id": id_, "teacher_id": teacher, "name": name, "code": code, "created": time.time()}
    db.execute(tables.classes.insert().values(**row, lesson={}, forms={}, revision=0))


def player_address() -> str:
    """Where a class server keeps the browser's Python. Empty anywhere else, or if it has none."""
    return os.environ.get("GAMEKIT_PLAYER_URL", "")


def in_class() -> bool:
    """Whether a class server has said who the visitor is."""
    who = visitor.current()
    return who.role in ("student", "teacher") and who.class_id is not None


def new_id() -> str:
    return secrets.token_hex(12)


def _matching(column: Any, value: Any) -> Any:
    if isinstance(value, (list, set)):
        return column.in_(value)
    if isinstance(column.type, sa.Boolean):
        return column == bool(value)
    if isinstance(column.type, sa.Integer):
        return column == value if type(value) is int and abs(value) < 2**31 else sa.false()
    return column == storable(value) if isinstance(value, str) else sa.false()


def _member(db: sa.Connection, teacher: bool) -> Member:
    who = visitor.current()
    if who.role == "local" and who.class_id in (None, ALONE):
        return Member(db, who.id, ALONE, True)
    if who.role == "student":
        if teacher:
            raise NotAllowed("Only the teacher can do that.")
        known = tables.people.select().filter_by(visitor_id=who.id, class_id=who.class_id)
    elif who.role in ("teacher", "local"):
        known = tables.classes.select().filter_by(id=who.class_id, teacher_id=who.id)
    else:
        raise NotAllowed("Join the class first.")
    if who.class_id is None or db.execute(known).first() is None:
        raise NotAllowed("You are not in this class. Reload the page, or join with its code.")
    return Member(db, who.id, who.class_id, who.role != "student")
