"""The ways in: the class code, the teacher's key and recovery codes. Each gives a token.

A token is what a browser keeps. The database has only hashes of tokens, keys and recovery codes.
"""

import hashlib
import re
import secrets
import time
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from gamekit.classroom import access, checks, classes, people
from gamekit.classroom.access import Member
from gamekit.classroom.classes import Class
from gamekit.classroom.roster import matching
from gamekit.core import GameError
from gamekit.store import database
from gamekit.store.tables import classroom as tables
from gamekit.store.visitor import Visitor

RECOVERY_DAYS = 7
KEY_FILE = "teacher-key.txt"


class WrongCode(GameError):
    """A code or key that opens nothing. A server counts these, to slow down guessing."""


def class_with_code(code: str) -> Class:
    """Letter case, spaces and dashes do not matter."""
    with database.reading() as db:
        row = db.execute(tables.classes.select().filter_by(code=_plain(code))).first()
    if row is None:
        raise WrongCode("That is not a class code. Check it with your teacher.")
    return Class(row.id, row.name, row.code)


def join(code: str, name: str) -> str:
    """A new student's token. A name on the roster goes to the first who types it."""
    joined = class_with_code(code)
    name = checks.line(name, "a name", people.MAX_NAME, needed=True)
    with database.writing(f"class {joined.id}") as db:
        door = Member(db, "", joined.id, False)
        if not classes.lesson_of(door).joining:
            raise GameError("This class is closed to newcomers. Ask your teacher to open it.")
        # A row with an origin holds imported work, which a name alone must not open.
        rows = door.rows(tables.people, role="student")
        free = {p.visitor_id for p in rows if p.seen is None and p.origin is None}
        fits = [known for known in matching.called(name, people.known(door)) if known.id in free]
        student = fits[0].id if fits else people.add(door, name)
        return _let_in(door, student)


def recover(code: str) -> str:
    """A token for the student whose recovery code this is. Their other devices are signed out."""
    wrong = WrongCode("That recovery code is wrong, used or too old. Ask your teacher for another.")
    with database.reading() as db:
        student = _holder(db, _plain(code), "recovery")
    if student is None or time.time() - student.issued > RECOVERY_DAYS * 86_400:
        raise wrong
    with database.writing(f"class {student.class_id}") as db:
        if _holder(db, _plain(code), "recovery") is None:  # Someone else was quicker.
            raise wrong
        db.execute(tables.keys.delete().filter_by(visitor_id=student.visitor_id))
        return _let_in(Member(db, "", student.class_id, False), student.visitor_id)


def recovery_code(student_id: str) -> str:
    """A code that works once, for a student who has lost their device."""
    with access.writing(teacher=True, news=False) as me:
        me.row(tables.people, "student", visitor_id=student_id, role="student")
        return _replace_code(me.db, student_id, "recovery", groups=3)


def teacher_key(renew: bool = False) -> tuple[str, bool]:
    """The key that this computer keeps, or else a new one; and whether that replaced another."""
    file = database.home() / KEY_FILE
    kept = file.read_text("ascii", "replace").strip() if file.is_file() else ""
    with database.reading() as db:
        if not renew and _holder(db, _plain(kept), "key"):
            return kept, False
        replaced = db.execute(tables.keys.select().filter_by(kind="key")).first() is not None
    key = new_teacher_key()
    with suppress(OSError):  # The next start then makes another, and says so.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(f"{key}\n", "ascii")
    return key, replaced


def new_teacher_key() -> str:
    """A key that takes the place of the last one. Browsers that are signed in stay so."""
    with classes.teaching(classes.open_class().id), access.writing(True, news=False) as me:
        return _replace_code(me.db, me.id, "key", groups=4)


def sign_in_teacher(key: str) -> str:
    with database.writing("classes") as db:
        teacher = _holder(db, _plain(key), "key")
        if teacher is None:
            raise WrongCode("That is not the teacher's key. The server printed it as it started.")
        return _new_token(db, teacher.visitor_id)


def visitor_with(token: str) -> Visitor | None:
    """Whose token this is. A teacher's class is the one that they last opened."""
    with database.reading() as db:
        return _visitor(_holder(db, token, "token"))


def visitor_called(visitor_id: str) -> Visitor | None:
    """For a server that has already checked the token. It is None once they are deleted."""
    with database.reading() as db:
        return _visitor(db.execute(tables.people.select().filter_by(visitor_id=visitor_id)).first())


def sign_out(token: str) -> None:
    with database.writing("classes") as db:
        db.execute(tables.keys.delete().filter_by(hash=_hash(token), kind="token"))


def _visitor(row: Any) -> Visitor | None:
    return None if row is None else Visitor(row.visitor_id, row.name, row.role, row.class_id)


def _let_in(door: Member, student_id: str) -> str:
    door.update(tables.people, {"seen": time.time()}, visitor_id=student_id)
    access.announce(door.db, door.class_id)
    return _new_token(door.db, student_id)


def _holder(db: sa.Connection, secret: str, kind: str) -> Any:
    keys = tables.keys
    query = sa.select(tables.people, keys.c.created.label("issued")).where(
        keys.c.visitor_id == tables.people.c.visitor_id,
        keys.c.hash == _hash(secret),
        keys.c.kind == kind,
    )
    return db.execute(query).first()


def _new_token(db: sa.Connection, visitor_id: str) -> str:
    _keep(db, visitor_id, "token", token := secrets.token_urlsafe(32))
    return token


def _replace_code(db: sa.Connection, visitor_id: str, kind: str, groups: int) -> str:
    code = "-".join(classes.secret(4) for _ in range(groups))
    db.execute(tables.keys.delete().filter_by(visitor_id=visitor_id, kind=kind))
    _keep(db, visitor_id, kind, _plain(code))
    return code


def _keep(db: sa.Connection, visitor_id: str, kind: str, secret: str) -> None:
    row = {"hash": _hash(secret), "visitor_id": visitor_id, "kind": kind, "created": time.time()}
    db.execute(tables.keys.insert().values(row))


def _hash(secret: str) -> str:
    # Each secret is long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _plain(code: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", str(code)[:100].upper())
