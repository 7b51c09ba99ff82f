"""A teacher's classes, and the lesson that each is in. The machine's own user is the teacher."""

import secrets
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

import sqlalchemy as sa

from gamekit.classroom import access, checks, forms
from gamekit.classroom.access import ALONE, Member, NotAllowed
from gamekit.core import Game, GameError
from gamekit.core.errors import brief, suggest
from gamekit.core.game import changed_rules
from gamekit.library import shelf
from gamekit.store import database, visitor
from gamekit.store.tables import classroom as tables

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None of them is mistaken for another from the back of a room."""
CODE_LENGTH = 6
MAX_CLASSES = 100


@dataclass(frozen=True)
class Class:
    id: str
    name: str
    code: str
    """What students type to join. It is "" for someone who works alone."""


@dataclass(frozen=True)
class Lesson:
    game: str = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    """Those that differ from the game's usual ones."""
    question: str = ""
    started: float = 0
    critique: bool = True
    """Whether students see and critique each other's work."""
    form: str = forms.DEFAULT
    blind: bool = False
    reviews: int = 2
    """How many hand-ins each student is given."""
    joining: bool = True
    bots: Mapping[str, Any] | None = None

    def load(self) -> Game:
        return shelf.load(self.game, **self.rules)


def secret(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def mine() -> list[Class]:
    """The teacher's classes, oldest first."""
    query = tables.classes.select().filter_by(teacher_id=_teacher()).order_by("created")
    with database.reading() as db:
        return [_class(row) for row in db.execute(query) if row.id != ALONE]


def create(name: str) -> Class:
    """A new class, which becomes the one that the teacher has open."""
    had = mine()
    name = _free_name(name, had)
    if len(had) >= MAX_CLASSES:
        raise GameError(f"You have {MAX_CLASSES} classes, which is the limit. Delete one.")
    with database.writing("classes") as db:
        made = Class(access.new_id(), name, _free_code(db))
        access.create_class(db, made.id, _teacher(), name, made.code)
        _keep_open(db, made.id)
    return made


def open_class(name: str | None = None) -> Class:
    """The teacher's class of that name, id or code, made if need be; or the last one opened."""
    had = mine()
    if name is None:
        return last_opened() or create("My class")
    wanted = " ".join(name.split()).casefold()
    found = next((c for c in had if wanted in (c.id, c.code.casefold(), c.name.casefold())), None)
    if found is None:
        return create(name)
    with database.writing("classes") as db:
        _keep_open(db, found.id)
    return found


def last_opened() -> Class | None:
    had = mine()
    with database.reading() as db:
        last = db.scalar(sa.select(tables.people.c.class_id).filter_by(visitor_id=_teacher()))
    return next((c for c in had if c.id == last), had[-1] if had else None)


def teaching(class_id: str) -> AbstractContextManager[None]:
    """Work in another of the teacher's classes inside a block."""
    _teacher()
    return visitor.acting_as(replace(visitor.current(), class_id=class_id))


def current() -> Class:
    with access.reading() as me:
        row = me.class_row()
    return _class(row) if row else Class(ALONE, "Working alone", "")


def revision() -> int:
    """A number that changes whenever anything in the class does."""
    with access.reading() as me:
        return int(
            me.db.scalar(sa.select(tables.classes.c.revision).filter_by(id=me.class_id)) or 0
        )


def rename(name: str) -> None:
    had = mine()
    with access.writing(teacher=True) as me:
        _change(me, name=_free_name(name, [other for other in had if other.id != me.class_id]))


def new_code() -> str:
    """Replace the class code. Those who have joined stay in."""
    with access.writing(teacher=True) as me:
        _change(me, code=(code := _free_code(me.db)))
    return code


def lesson() -> Lesson:
    with access.reading() as me:
        return lesson_of(me)


def start_lesson(game: str, question: str = "", rules: Mapping[str, Any] | None = None) -> None:
    """Set today's game and question. The critique closes until the teacher opens it."""
    chosen = shelf.load(game, **(rules or {}))
    question = checks.paragraph(question, "the question", 1000)
    today = {"game": game, "rules": changed_rules(chosen), "question": question, "bots": None}
    with access.writing(teacher=True) as me:
        _keep(me, today | {"started": time.time(), "critique": False})


def set_lesson(**settings: Any) -> None:
    """Change `critique`, `blind`, `joining`, `reviews`, `form`, `question` or `bots`."""
    with access.writing(teacher=True) as me:
        for name, value in settings.items():
            if name in ("critique", "blind", "joining"):
                settings[name] = bool(value)
            elif name == "reviews":
                checks.whole(value, "The number of reviews", 1, 10)
            elif name == "form":
                settings[name] = forms.called(value, me).key
            elif name == "question":
                settings[name] = checks.paragraph(value, "the question", 1000)
            elif name != "bots":
                known = ("critique", "blind", "joining", "reviews", "form", "question")
                raise GameError(f"A lesson has no {brief(name)}. {suggest(name, known)}")
        _keep(me, settings)


def lesson_of(me: Member) -> Lesson:
    kept = row.lesson if (row := me.class_row()) else {}
    return Lesson(**{f.name: kept[f.name] for f in fields(Lesson) if f.name in kept})


def _change(me: Member, **values: Any) -> None:
    me.db.execute(tables.classes.update().filter_by(id=me.class_id).values(values))


def _keep(me: Member, settings: Mapping[str, Any]) -> None:
    _change(me, lesson=asdict(lesson_of(me)) | dict(settings))


def _class(row: Any) -> Class:
    return Class(row.id, row.name, row.code or "")


def _teacher() -> str:
    who = visitor.current()
    if who.role not in ("teacher", "local"):
        raise NotAllowed("Only the teacher can do that.")
    return who.id


def _free_name(name: str, others: list[Class]) -> str:
    name = checks.line(name, "a class's name", 80, needed=True)
    if any(other.name.casefold() == name.casefold() for other in others):
        raise GameError(f"You already have a class called {brief(name)}. Choose another name.")
    return name


def _free_code(db: sa.Connection) -> str:
    taken = set(db.scalars(sa.select(tables.classes.c.code)))
    return next(code for code in iter(lambda: secret(CODE_LENGTH), "") if code not in taken)


def _keep_open(db: sa.Connection, class_id: str) -> None:
    """The teacher's own row among the people says which class they have open."""
    own = tables.people.update().filter_by(visitor_id=_teacher())
    if not db.execute(own.values(class_id=class_id)).rowcount:
        row = {"visitor_id": _teacher(), "class_id": class_id, "role": "teacher", "name": "Teacher"}
        db.execute(tables.people.insert().values(**row, team="", reference="", created=time.time()))
