"""Takes hand-in files, notebooks and journals into a class. Each comes in whole or not at all."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gamekit.classroom import access, people
from gamekit.classroom.access import Member
from gamekit.classroom.homework import crediting, folders, homework, parcels
from gamekit.classroom.homework.crediting import Credit
from gamekit.classroom.homework.filing import Filing
from gamekit.classroom.homework.homework import File
from gamekit.classroom.homework.parcels import Parcel
from gamekit.classroom.roster import facts, matching
from gamekit.classroom.roster.placing import NEW, SKIP
from gamekit.core import GameError
from gamekit.core.errors import explain
from gamekit.store.database import StorageError
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

MAX_BYTES = homework.MAX_BYTES
_MOST_IN_INNER_ZIP = MAX_BYTES
_NOT_BROUGHT_BACK = (
    "An exported class brings back its hand-ins with their versions, its "
    "assignments and its students' critiques. The gradebook and portfolios are for reading. Marks, "
    "ids, teams, students with no work, replies, notes, your own and hidden critiques, results, "
    "approvals of code and private journals do not come back."
)


@dataclass(frozen=True)
class Report:
    file: str
    result: str
    """One of "new", "unchanged", "unmatched", "skipped" and "failed"."""
    words: str
    student: str = ""
    """Their name."""
    choice: str = ""
    """Their id, or NEW for a student whom this file made."""
    likely: tuple[str, ...] = ()
    """For a file that is unmatched, the ids of those whom it may be from."""
    partners: Mapping[str, str] = field(default_factory=dict)
    """The choice for each partner's name in it, which is "" for one who was not found."""
    waiting: int = 0
    """How many of its critiques are about work that is not in the class."""


@dataclass(frozen=True)
class Wishes:
    assignment: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """A student's id, NEW or SKIP, for any file's name or partner's name."""
    add_students: bool = False
    trial: bool = False
    """Say what each file would do by itself, and change nothing."""


def import_folder(folder: str | os.PathLike[str], assignment: str | None = None) -> list[Report]:
    """Every file in a folder and the folders in it, or one file."""
    return import_files(homework.in_folder(folder), Wishes(assignment))


def import_file(data: bytes, name: str, assignment: str | None = None) -> Report:
    """For the teacher, or for someone alone who opens a classmate's file."""
    _check(wishes := Wishes(assignment))
    return _guarded(File(name, lambda: data), wishes)


def import_files(files: Iterable[File], wishes: Wishes) -> list[Report]:
    """A report on each file, and on each file in a zip."""
    _check(wishes)
    reports: list[Report] = []
    early: dict[int, File] = {}
    for found in _opened(files):
        report = found if isinstance(found, Report) else _guarded(found, wishes)
        if report.waiting and isinstance(found, File) and not wishes.trial:
            early[len(reports)] = found
        reports.append(report)
    # A critique may have come before the work that it is about.
    for place, file in early.items():
        first = reports[place]
        chosen = {name: choice for name, choice in wishes.choices.items() if choice != NEW}
        if (second := _guarded(file, replace(wishes, choices=chosen))).waiting < first.waiting:
            reports[place] = replace(second, result="new", choice=first.choice)
    return reports


def bring(data: bytes, name: str) -> Report:
    """The visitor's own file, from home or from a server that has gone."""
    found = homework.read(data, name, journal=False)
    with access.writing(news=False) as me:
        report = _take(Filing(me, me.id, own=True), found, name)
    if me.alone and found[0].origin:
        parcels.signature(found[0].name, found[0].origin)
    return report


def _check(wishes: Wishes) -> None:
    with access.reading(teacher=True) as me:
        if wishes.assignment:
            me.row(tables.assignments, "assignment", id=wishes.assignment)
        for choice in set(wishes.choices.values()) - {NEW, SKIP}:
            me.row(tables.people, "student", visitor_id=choice, role="student")


def _opened(files: Iterable[File], zips: int = 0) -> Iterator[File | Report]:
    """`zips` is how many they are inside. A course site's zip may hold each student's own."""
    placed, owners = folders.sorted_out(list(files))
    for file in placed:
        if file.name in owners:
            if folders.is_code(file.name):
                yield Report(file.name, "skipped", f"A module of {owners[file.name]}.")
            continue
        try:
            if zips > 1 or (zips and not file.name.lower().endswith(".zip")):
                inside = None
            else:
                most = _MOST_IN_INNER_ZIP if zips else homework.MAX_UNPACKED
                inside = homework.unzipped(file.load(), file.name, most)
        except GameError as error:
            yield Report(file.name, "failed", str(error))
            continue
        if inside is None:
            yield file
            continue
        if any(found.name == f"{file.name}/gradebook.csv" for found in inside):
            yield Report(f"{file.name}/gradebook.csv", "skipped", _NOT_BROUGHT_BACK)
            inside = [found for found in inside if not homework.is_for_reading(found.name)]
        yield from _opened(inside, zips + 1)


def _guarded(file: File, wishes: Wishes) -> Report:
    if wishes.choices.get(file.name) == SKIP:
        return Report(file.name, "skipped", "Left out, as you said.", choice=SKIP)
    try:
        return _import(file, wishes)
    except StorageError:
        raise
    except Exception as error:  # However odd one file is, the others must still come in.
        if homework.is_for_reading(file.name):
            words = _NOT_BROUGHT_BACK if file.name.endswith(".csv") else "A portfolio, for reading."
            return Report(file.name, "skipped", words)
        if homework.is_receipt(file.name):
            return Report(file.name, "skipped", "A course site's receipt, with no work in it.")
        if file.is_spare and not re.search("damaged|newer gamekit|too big", str(error)):
            return Report(file.name, "skipped", "The game beside it does not use it.")
        return Report(file.name, "failed", explain(error).removeprefix(f"{file.name}: "))


def _import(file: File, wishes: Wishes) -> Report:
    data, name = file.load(), file.name
    found, mark = homework.read(data, name, folder=file.folder), digest([name, digest(data)])
    with access.writing(teacher=True, news=False, trial=wishes.trial) as me:
        before, chosen = facts.holder(me, facts.FILE, mark), wishes.choices.get(name)
        if chosen:
            credit = Credit(chosen, "As you said.")
        elif before:
            credit = Credit(before, "Imported before.")
        else:
            credit = crediting.of_file(me, found, name, wishes.add_students)
            if credit.choice in ("", NEW) and (twin := _renamed_copy(me, found, name)):
                return Report(name, "unchanged", f"The same work is already here, from {twin}.")
        if not credit.choice:
            return Report(name, "unmatched", credit.why, likely=tuple(k.id for k in credit.likely))
        is_new = credit.choice == NEW
        author = crediting.new_student(me, found[0], name, before) if is_new else credit.choice
        filing = Filing(me, author, wishes.assignment, wishes.choices, wishes.add_students)
        if before and before != author:
            filing.take_over(found, before)
        report = _take(filing, found, name, again=bool(before))
        crediting.remember(me, author, found[0].origin)
        facts.give(me, author, facts.FILE, mark)
        student = people.names(me)[author]
        words = f"{student}: {report.words} {credit.why}"
        return replace(report, words=words, student=student, choice=credit.choice)


def _renamed_copy(me: Member, found: Sequence[Parcel], name: str) -> str:
    """Who has already handed in all that is in a file, if it has no sign of being another's."""
    sender = matching.sender(name)
    if not found[0].loose or people.has_roster(me) or sender.id or " " in sender.name:
        return ""
    digests = {work.versions[-1].work.digest for work in found[0].works}
    held = me.rows(tables.versions, "content", digest=digests)
    if {row.digest for row in held} != digests:
        return ""
    author = me.row(tables.authors, "student", hand_in_id=held[0].hand_in_id)
    return people.names(me)[author.visitor_id]


def _take(filing: Filing, found: Sequence[Parcel], name: str, again: bool = True) -> Report:
    for parcel in found:
        filing.take(parcel, again)
    if filing.changed:
        access.announce(filing.me.db, filing.me.class_id)
    result = "new" if filing.changed else "unchanged"
    return Report(name, result, filing.words(), partners=filing.partners, waiting=filing.waiting)
