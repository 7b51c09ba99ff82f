"""Assignments and their rubrics. No change to one takes a point from anybody."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from gamekit.classroom import access, checks, hand_in_rows
from gamekit.classroom.access import Member
from gamekit.classroom.works import HandIn
from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

MAX_ASSIGNMENTS = 100
PLAIN_RUBRIC = {"Overall": 10.0}
"""For work that answers no assignment, or one with no rubric."""


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    brief: str
    constraint: str
    due: str
    """As 2031-03-14, or "". Work is on time until that day ends on the server's clock."""
    rubric: Mapping[str, float]
    """The most points for each criterion."""

    def as_typed(self) -> dict[str, str]:
        """Arguments for `save`."""
        rubric = "\n".join(f"{name}: {most}" for name, most in self.rubric.items())
        words = {name: getattr(self, name) for name in ("title", "brief", "constraint", "due")}
        return words | {"rubric": rubric}

    def is_late(self, handed_in: float) -> bool:
        return bool(self.due) and date.fromtimestamp(handed_in).isoformat() > self.due

    def was_late(self, found: HandIn) -> bool:
        """By the first version that was handed in for this, so that revising costs nothing."""
        first = next((v for v in found.versions if v.assignment == self.id), None)
        return first is not None and self.is_late(first.created)


OTHER_WORK = Assignment("", "Other work", "", "", "", PLAIN_RUBRIC)


def samples() -> list[dict[str, str]]:
    """Arguments for `save`."""
    return list(json.loads(Path(__file__).with_suffix(".json").read_bytes()))


def save(
    title: str,
    brief: str = "",
    constraint: str = "",
    due: str = "",
    rubric: str = "",
    id: str | None = None,
) -> str:
    """Set an assignment, or change the one with that id. A rubric's lines read "Clarity: 4"."""
    document = document_of(title, brief, constraint, due, rubric)
    with access.writing(teacher=True) as me:
        others = [other for other in of_class(me) if other.id != id]
        if any(other.title.casefold() == document["title"].casefold() for other in others):
            raise GameError("Not saved: another assignment has that title. Choose a new one.")
        if id is None:
            _add(me, id := access.new_id(), document)
        else:
            was = me.row(tables.assignments, "assignment", id=id)
            _carry_points(me, id, dict(was.document["rubric"]), dict(document["rubric"]))
            me.update(tables.assignments, {"document": document}, id=id)
    return id


def document_of(title: str, brief: str, constraint: str, due: str, rubric: str) -> dict[str, Any]:
    """An assignment as it is stored, from what was typed."""
    return {
        "title": checks.line(title, "a title", 120, needed=True),
        "brief": checks.paragraph(brief, "the brief", 5000),
        "constraint": checks.line(constraint, "the constraint", 500),
        "due": _day(due),
        "rubric": list(_rubric(rubric).items()),
    }


def take_in(me: Member, document: Mapping[str, Any]) -> tuple[str, bool]:
    """The id of the class's assignment that a file means, and whether it had to be made."""
    title, id_ = document["title"].casefold(), imported_id(me, document["title"])
    for task in of_class(me):
        if task.id == id_ or task.title.casefold() == title:
            return task.id, False
    _add(me, id_, document)
    return id_, True


def imported_id(me: Member, title: str) -> str:
    """The id that an assignment has if a file brought it, even once it is renamed."""
    return digest([me.class_id, title])


def remove(assignment_id: str) -> None:
    with access.writing(teacher=True) as me:
        if me.rows(tables.versions, "content", assignment_id=assignment_id):
            raise GameError("Work was handed in for this assignment. Move that to another first.")
        me.delete(tables.assignments, id=assignment_id)


def listed() -> list[Assignment]:
    with access.reading() as me:
        return of_class(me)


def of_class(me: Member) -> list[Assignment]:
    return [
        Assignment(row.id, **row.document | {"rubric": dict(row.document["rubric"])})
        for row in me.rows(tables.assignments)
    ]


def by_id(me: Member) -> dict[str, Assignment]:
    """With `OTHER_WORK` last, under ""."""
    return {task.id: task for task in (*of_class(me), OTHER_WORK)}


def renamed(old: Mapping[str, float], new: Mapping[str, float]) -> dict[str, str]:
    """The lines that have new names: between two lines that stay, as many came as went."""

    def gaps(rubric: Mapping[str, float]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        above = ""
        for name in rubric:
            if name in old and name in new:
                above = name
            else:
                found.setdefault(above, []).append(name)
        return found

    came = gaps(new)
    return {
        before: after
        for above, went in gaps(old).items()
        if len(went) == len(came.get(above, ()))
        for before, after in zip(went, came[above], strict=True)
    }


def points_in(value: object) -> float:
    """What was typed as a number, or else NaN, which is in no range."""
    try:
        return float(str(value).replace(",", "."))
    except ValueError:
        return math.nan


def _add(me: Member, id_: str, document: Mapping[str, Any]) -> None:
    if len(me.rows(tables.assignments, "document")) >= MAX_ASSIGNMENTS:
        raise GameError(f"Not saved: a class has up to {MAX_ASSIGNMENTS} assignments.")
    me.insert(tables.assignments, id=id_, document=document)


def _carry_points(me: Member, id_: str, old: Mapping[str, float], new: Mapping[str, float]) -> None:
    """Points follow a line to its new name. A rubric that has no room for them is refused."""
    names = renamed(old, new)
    for row in me.rows(tables.versions, "content", assignment_id=id_):
        given = row.mark["points"] if row.mark else {}
        for name, points in given.items():
            now = names.get(name, name)
            if name not in old:
                continue
            if now not in new or (now != name and now in given):
                fix = "Keep that line, or blank its points under Work first. To rename a line, "
                fix += "leave it in its place, and add or remove others afterwards."
            elif new[now] < min(points, old[name]):
                fix = f"Keep its most at {points:g} or more, or change that mark under Work first."
            else:
                continue
            found = hand_in_rows.one(me, row.hand_in_id)
            by = ", ".join(found.version(row.number).authors.values())
            raise GameError(
                f"Not saved: {brief(found.title)} by {by} has {points:g} for {brief(name)}. {fix}"
            )
        if names.keys() & given.keys():
            mark = row.mark | {"points": {names.get(n, n): p for n, p in given.items()}}
            me.update(tables.versions, {"mark": mark}, hand_in_id=row.hand_in_id, number=row.number)


def _day(text: str) -> str:
    try:
        return text and date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise GameError(
            f"Not saved: write the due date as 2031-03-14, not {brief(text)}."
        ) from None


def _rubric(text: str) -> dict[str, float]:
    rubric: dict[str, float] = {}
    for line in filter(str.strip, checks.paragraph(text, "the rubric", 5000).split("\n")):
        name, _, points = line.rpartition(":")
        name = checks.line(name, "a criterion", 200)
        if not name or name in rubric or not 0 < points_in(points) <= 1000:
            raise GameError(
                "Not saved: each line of a rubric has a criterion of its own and its points, "
                f'like "Clear rules: 4". {brief(line)} does not.'
            )
        rubric[name] = points_in(points)
    return rubric or PLAIN_RUBRIC
