"""The teacher's private marks. Each belongs to one version, under that version's assignment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from gamekit.classroom import access, checks, hand_in_rows
from gamekit.classroom.access import Member, NotAllowed
from gamekit.classroom.marking import assignments
from gamekit.classroom.marking.assignments import OTHER_WORK, Assignment
from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.store.tables import classroom as tables


@dataclass(frozen=True)
class Mark:
    """What the dashboard shows and the gradebook holds."""

    points: Mapping[str, float]
    comment: str
    total: float | None
    """None when there is only a comment."""
    most: float
    doubts: tuple[str, ...]
    """What the teacher should check, in a mark that the first release stored."""

    @property
    def words(self) -> str:
        if self.total is None:
            return "a comment, and no points"
        return f"{figure(self.total)} of {figure(self.most)}"


def total(points: Iterable[float]) -> float:
    """Added as they were typed, so that 1.1 and 2.2 make 3.3."""
    return float(sum(Decimal(str(value)) for value in points))


def figure(points: float) -> str:
    return f"{points:.15g}"


def give(
    hand_in_id: str,
    version: int,
    points: Mapping[str, Any],
    comment: str = "",
    assignment: str | None = None,
) -> None:
    """Mark a version, for all its authors. A blank line is not yet marked; all blank is no mark.

    `assignment` is the one whose rubric the teacher had before them, with "" for none.
    """
    comment = checks.paragraph(comment, "the comment", 5000)
    given = {n: assignments.points_in(p) for n, p in points.items() if p not in ("", None)}
    with access.writing(teacher=True) as me:
        place = {"hand_in_id": hand_in_id, "number": version}
        row = me.row(tables.versions, "version", "content", **place)
        if assignment not in (None, row.assignment_id or ""):
            raise GameError("Not saved: this version was moved to another assignment. Look again.")
        rubric, had = _task(me, row.assignment_id).rubric, row.mark["points"] if row.mark else {}
        for name, value in given.items():
            if value == had.get(name):
                continue
            if name not in rubric:
                raise GameError(
                    f"Not saved: the rubric has no {brief(name)}. Put those points on another line."
                )
            if not 0 <= value <= rubric[name]:
                raise GameError(f"Not saved: {brief(name)} takes 0 to {rubric[name]:g} points.")
        mark = {"points": given, "comment": comment} if given or comment else None
        me.update(tables.versions, {"mark": mark}, **place)


def file_under(hand_in_id: str, version: int, assignment_id: str | None) -> None:
    """Move a version to another assignment. Its mark goes with it, so it has to fit there."""
    with access.writing(teacher=True) as me:
        found, task = hand_in_rows.one(me, hand_in_id), _task(me, assignment_id)
        place = {"hand_in_id": found.id, "number": found.version(version).number}
        mark = me.row(tables.versions, "version", "content", **place).mark
        for name, points in mark["points"].items() if mark else ():
            if points > task.rubric.get(name, -1):
                raise GameError(
                    f"Not moved: this version has {points:g} for {brief(name)}, which does not fit "
                    f"the rubric of {brief(task.title)}. Blank those points and save, then move it."
                )
        me.update(tables.versions, {"assignment_id": task.id or None}, **place)


def listed() -> dict[tuple[str, int], Mark]:
    with access.reading(teacher=True) as me:
        return of_class(me)


def of_class(me: Member) -> dict[tuple[str, int], Mark]:
    """By hand-in and version, for the teacher alone."""
    if not me.teaches:
        raise NotAllowed("Only the teacher can do that.")
    tasks = assignments.by_id(me)
    return {
        (row.hand_in_id, row.number): _read(row.mark, tasks[row.assignment_id or ""].rubric)
        for row in me.rows(tables.versions, "content", "rules", "usual", "bots")
        if row.mark
    }


def _task(me: Member, assignment_id: str | None) -> Assignment:
    if not assignment_id:
        return OTHER_WORK
    me.row(tables.assignments, "assignment", id=assignment_id)
    return assignments.by_id(me)[assignment_id]


def _read(kept: Mapping[str, Any], rubric: Mapping[str, float]) -> Mark:
    points = kept["points"]
    doubts = [
        f'{figure(value)} for "{name}" was given under an earlier rubric, and is in the total.'
        for name, value in points.items()
        if value > rubric.get(name, -1)
    ]
    if kept.get("guessed"):
        doubts.append("This mark was stored for the whole hand-in, so its version is a guess.")
    summed = total(points.values()) if points else None
    return Mark(points, kept["comment"], summed, total(rubric.values()), tuple(doubts))
