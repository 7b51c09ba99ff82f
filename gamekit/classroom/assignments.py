"""Assignments, and the teacher's private marks against their rubrics."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from gamekit.classroom import access, checks, hand_ins
from gamekit.classroom.access import Member
from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.store.tables import classroom as tables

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

    def is_late(self, handed_in: float) -> bool:
        return bool(self.due) and date.fromtimestamp(handed_in).isoformat() > self.due


@dataclass(frozen=True)
class Mark:
    points: Mapping[str, float]
    comment: str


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
    document = {
        "title": checks.line(title, "a title", 120, needed=True),
        "brief": checks.paragraph(brief, "the brief", 5000),
        "constraint": checks.line(constraint, "the constraint", 500),
        "due": _day(due),
        "rubric": _rubric(rubric),
    }
    with access.writing(teacher=True) as me:
        others = [other for other in of_class(me) if other.id != id]
        if any(other.title.casefold() == str(document["title"]).casefold() for other in others):
            raise GameError("Not saved: another assignment has that title. Choose a new one.")
        if len(others) >= MAX_ASSIGNMENTS:
            raise GameError(f"Not saved: a class has up to {MAX_ASSIGNMENTS} assignments.")
        if id is None:
            me.insert(tables.assignments, id=(id := access.new_id()), document=document)
        else:
            me.row(tables.assignments, "assignment", id=id)
            me.update(tables.assignments, {"document": document}, id=id)
    return id


def remove(assignment_id: str) -> None:
    with access.writing(teacher=True) as me:
        if me.rows(tables.hand_ins, assignment_id=assignment_id):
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


def file_under(hand_in_id: str, assignment_id: str | None) -> None:
    with access.writing(teacher=True) as me:
        if assignment_id:
            me.row(tables.assignments, "assignment", id=assignment_id)
        me.update(tables.hand_ins, {"assignment_id": assignment_id or None}, id=hand_in_id)


def mark(hand_in_id: str, points: Mapping[str, Any], comment: str = "") -> None:
    """Every author gets the same mark. A criterion left blank is not yet marked."""
    comment = checks.paragraph(comment, "the comment", 5000)
    with access.writing(teacher=True) as me:
        found = hand_ins.one(me, hand_in_id)
        rubric = next((a.rubric for a in of_class(me) if a.id == found.assignment), PLAIN_RUBRIC)
        given = {name: _number(value) for name, value in points.items() if value not in ("", None)}
        for name, value in given.items():
            if name not in rubric:
                raise GameError(f"Not saved: the rubric has no {brief(name)}. Reload the page.")
            if not 0 <= value <= rubric[name]:
                raise GameError(f"Not saved: {brief(name)} takes 0 to {rubric[name]:g} points.")
        me.update(tables.hand_ins, {"mark": {"points": given, "comment": comment}}, id=found.id)


def marks() -> dict[str, Mark]:
    """By hand-in, for the teacher alone."""
    with access.reading(teacher=True) as me:
        return {row.id: Mark(**row.mark) for row in me.rows(tables.hand_ins) if row.mark}


def _number(value: object) -> float:
    try:
        return float(str(value).replace(",", "."))
    except ValueError:
        return math.nan


def _day(text: str) -> str:
    try:
        return text and date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise GameError(
            f"Not saved: write the due date as 2031-03-14, not {brief(text)}."
        ) from None


def _rubric(text: str) -> list[tuple[str, float]]:
    rubric: dict[str, float] = {}
    for line in filter(str.strip, checks.paragraph(text, "the rubric", 5000).split("\n")):
        name, _, points = line.rpartition(":")
        name = checks.line(name, "a criterion", 200)
        if not name or name in rubric or not 0 < _number(points) <= 1000:
            raise GameError(
                "Not saved: each line of a rubric has a criterion of its own and its points, "
                f'like "Clear rules: 4". {brief(line)} does not.'
            )
        rubric[name] = _number(points)
    return list((rubric or PLAIN_RUBRIC).items())
