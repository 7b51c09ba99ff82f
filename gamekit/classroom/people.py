"""The students of a class: who is here, the roster, and teams."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gamekit.classroom import access, checks
from gamekit.classroom.access import Member
from gamekit.classroom.roster import facts, placing, rosters, teams
from gamekit.classroom.roster.matching import Known
from gamekit.classroom.roster.placing import NEW, SKIP, Placed
from gamekit.classroom.roster.rosters import Line, Roster
from gamekit.core import GameError
from gamekit.store.tables import classroom as tables

MAX_NAME = rosters.MAX_NAME
HERE_FOR = 90
"""Seconds since a student's page last spoke, within which they count as here."""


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
        if name is not None:
            name = checks.line(name, "a name", MAX_NAME, needed=True)
            me.update(tables.people, {"name": name}, visitor_id=student_id)
        if team not in (None, was.team):
            teams.assign(me, student_id, checks.line(team, "a team's name", MAX_NAME))


make_teams = teams.deal


def import_roster(data: bytes, file_name: str) -> int:
    """Add a spreadsheet's students, and say how many were new. Twice changes nothing."""
    return sum(row.choice == NEW for row in enrol(rosters.read(data, file_name)))


def read_roster(data: bytes, file_name: str) -> list[tuple[str, str, str]]:
    """Each student's name, team and reference."""
    (roster := rosters.read(data, file_name)).check()
    return [(line.name, line.team, line.reference) for line in roster.lines if not line.doubt]


def enrol(
    roster: Roster, choices: Mapping[int, str] | None = None, *, trial: bool = False
) -> list[Placed]:
    """Take a roster in, and say what became of each row. A trial changes nothing."""
    with access.writing(teacher=True, trial=trial) as me:
        roster.check()
        placed = placing.plan(roster, known(me), names(me), choices or {})
        for row in placed:
            if row.choice != SKIP:
                _list(me, add(me, row.line.name) if row.choice == NEW else row.choice, row.line)
    return placed


def known(me: Member) -> list[Known]:
    """Every student, oldest first, with their ids."""
    ids = facts.ids(me)

    def ids_of(row: Any) -> tuple[tuple[str, str], ...]:
        held = ids.get(row.visitor_id, [])
        loose = row.reference and row.reference not in dict(held).values()
        return (*held, ("", row.reference)) if loose else tuple(held)

    return [Known(p.visitor_id, p.name, ids_of(p)) for p in me.rows(tables.people, role="student")]


def has_roster(me: Member) -> bool:
    """A place that nobody has joined or sent a file as can only have come from a roster."""
    everyone = me.rows(tables.people, role="student")
    waiting = any(p.reference or (p.seen is None and p.origin is None) for p in everyone)
    return waiting or bool(facts.of_kind(me, facts.LISTED))


def add(me: Member, name: str, origin: str | None = None) -> str:
    """`origin` is given for a student who is known only from a file."""
    if len(me.rows(tables.people, role="student")) >= rosters.MAX_STUDENTS:
        raise GameError(f"This class is full: the limit is {rosters.MAX_STUDENTS} students.")
    row = {"role": "student", "name": name, "team": "", "reference": "", "origin": origin}
    me.insert(tables.people, visitor_id=(made := access.new_id()), **row)
    return made


def _list(me: Member, student_id: str, line: Line) -> None:
    was = me.row(tables.people, "student", visitor_id=student_id)
    # A name that came from a file, such as "holtmira", gives way to the roster's.
    from_file = was.seen is None and was.origin is not None and not was.reference
    name = line.name if from_file else was.name
    values = {"name": name, "reference": line.reference or was.reference}
    me.update(tables.people, values, visitor_id=student_id)
    facts.note(me, student_id, facts.LISTED)
    for column, id_ in line.ids:
        facts.set_only(me, student_id, facts.ID + column, id_)
    if line.team:
        teams.assign(me, student_id, line.team)
