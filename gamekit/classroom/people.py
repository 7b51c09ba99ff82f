"""The students of a class: who is here, the roster, and teams."""

import random
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from gamekit.classroom import access, checks
from gamekit.classroom.access import Member
from gamekit.core import GameError
from gamekit.parts import sheets
from gamekit.store.tables import classroom as tables

MAX_NAME = 60
MAX_STUDENTS = 500
HERE_FOR = 90
"""Seconds since a student's page last spoke, within which they count as here."""
_NAME = ("name", "full_name", "student_name", "student", "pupil", "display_name")
_FIRST = ("first_name", "firstname", "given_name", "forename", "first")
_LAST = ("last_name", "lastname", "surname", "family_name", "last")
_TEAM = ("team", "group")
_REFERENCE = ("student_id", "student_number", "id_number", "id", "email", "e_mail", "email_address")


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    """With a number after it, if someone earlier has the same name."""
    team: str = ""
    reference: str = ""
    joined: bool = False
    here: bool = False


def students() -> list[Person]:
    """By name. Only the teacher is told the roster's references, and who has not joined."""
    with access.reading() as me:
        return students_of(me)


def students_of(me: Member) -> list[Person]:
    named, now = names(me), time.time()
    found = [
        Person(
            p.visitor_id,
            named[p.visitor_id],
            p.team,
            p.reference if me.teaches else "",
            p.seen is not None,
            p.seen is not None and now - p.seen < HERE_FOR,
        )
        for p in me.rows(tables.people, role="student")
        if me.teaches or p.seen is not None
    ]
    return sorted(found, key=lambda person: person.name.casefold())


def names(me: Member) -> dict[str, str]:
    """Each person's name by id, the teacher's too."""
    row = me.class_row()
    found = {row.teacher_id if row else me.id: "You" if me.alone else "Teacher"}
    used = Counter(name.casefold() for name in found.values())
    for person in me.rows(tables.people, role="student"):
        used[key := person.name.casefold()] += 1
        found[person.visitor_id] = person.name + (f" ({used[key]})" if used[key] > 1 else "")
    return found


def touch() -> None:
    """Note that the current visitor is here."""
    with access.writing(news=False) as me:
        me.update(tables.people, {"seen": time.time()}, visitor_id=me.id)


class Presence:
    """Call it as often as a page speaks. On a class server, it does a `touch` now and then."""

    def __init__(self) -> None:
        self._due = 0.0

    def __call__(self) -> None:
        if access.in_class() and time.monotonic() >= self._due:
            touch()
            self._due = time.monotonic() + HERE_FOR / 3


def edit(student_id: str, *, name: str | None = None, team: str | None = None) -> None:
    with access.writing(teacher=True) as me:
        was = me.row(tables.people, "student", visitor_id=student_id, role="student")
        values = {
            "name": was.name if name is None else checks.line(name, "a name", MAX_NAME, True),
            "team": was.team if team is None else checks.line(team, "a team's name", MAX_NAME),
        }
        me.update(tables.people, values, visitor_id=student_id)


def make_teams(size: int) -> None:
    """Deal everyone into teams of at most that size, at random."""
    checks.whole(size, "A team's size", 2, 10)
    with access.writing(teacher=True) as me:
        everyone = me.rows(tables.people, role="student")
        random.shuffle(everyone)
        teams = -(-len(everyone) // size)
        for n, person in enumerate(everyone):
            me.update(
                tables.people, {"team": f"Team {n % teams + 1}"}, visitor_id=person.visitor_id
            )


def import_roster(data: bytes, file_name: str) -> int:
    """Add a spreadsheet's students, and say how many were new. Twice changes nothing."""
    with access.reading(teacher=True):
        listed = read_roster(data, file_name)
    added = 0
    with access.writing(teacher=True) as me:
        free = me.rows(tables.people, role="student")
        for name, team, reference in listed:
            same = [p for p in free if reference and p.reference == reference] or [
                p
                for p in free
                if p.name.casefold() == name.casefold() and not (p.reference and reference)
            ]
            if same:
                free.remove(known := same[0])
                values = {"team": team or known.team, "reference": reference or known.reference}
                me.update(tables.people, values, visitor_id=known.visitor_id)
            else:
                add(me, name, team, reference)
                added += 1
    return added


def read_roster(data: bytes, file_name: str) -> list[tuple[str, str, str]]:
    """Each student's name, team and reference."""
    sheet = sheets.parse_sheet(data, file_name, (*_NAME, *_FIRST, *_LAST, *_TEAM, *_REFERENCE))
    halves = [column for column in (sheet.column(_FIRST), sheet.column(_LAST)) if column]
    full = sheet.column(_NAME)
    parts = halves if len(halves) == 2 or full is None else [full]
    if not parts:
        raise GameError(
            f'"{file_name}" has no column of names. Head one "Name", '
            'or two "First name" and "Last name".'
        )
    team, reference = sheet.column(_TEAM) or "", sheet.column(_REFERENCE) or ""
    listed = []
    for row in sheet.rows:
        try:
            name = checks.line(" ".join(row.cells[p] for p in parts), "a name", MAX_NAME, True)
            group = checks.line(row.cells.get(team, ""), "a team's name", MAX_NAME)
            listed.append((name, group, checks.line(row.cells.get(reference, ""), "an id", 200)))
        except GameError as error:
            raise GameError(f"{file_name}, row {row.number}: {error}") from None
    if not 0 < len(listed) <= MAX_STUDENTS:
        raise GameError(f'"{file_name}" lists {len(listed)}: a class has 1 to {MAX_STUDENTS}.')
    return listed


def called(me: Member, name: str) -> list[Any]:
    everyone = me.rows(tables.people, role="student")
    return [person for person in everyone if person.name.casefold() == name.casefold()]


def add(me: Member, name: str, team: str = "", reference: str = "") -> str:
    if len(me.rows(tables.people, role="student")) >= MAX_STUDENTS:
        raise GameError(f"This class is full: the limit is {MAX_STUDENTS} students.")
    row = {"role": "student", "name": name, "team": team, "reference": reference}
    me.insert(tables.people, visitor_id=(made := access.new_id()), **row)
    return made
