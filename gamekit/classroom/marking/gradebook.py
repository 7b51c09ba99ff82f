"""The gradebook: a row for each student, with every mark that they were given."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamekit.classroom.marking.assignments import Assignment
from gamekit.classroom.marking.marks import Mark, figure, total
from gamekit.classroom.marking.term import Term
from gamekit.classroom.works import Edition, HandIn

_HEAD = ("Name", "Reference", "Team", "Hand-ins", "Critiques written", "Critiques received")


class _Answer(NamedTuple):
    found: HandIn
    edition: Edition
    mark: Mark | None


def rows(term: Term) -> list[list[Any]]:
    """An assignment's columns repeat as often as any one student has marks or works for it."""
    table: list[list[Any]] = [list(_HEAD)]
    for p in term.students:
        counts = len(term.made_by(p.id)), len(term.written_by(p.id)), len(term.heard_by(p.id))
        table.append([p.name, p.reference, p.team, *counts])
    answers = [_answers(term, student.id) for student in term.students]
    titles = [task.title for task in term.tasks.values()]
    for task in term.tasks.values():
        title = task.title if task.id or titles.count(task.title) == 1 else "No assignment"
        each = [own.get(task.id, []) for own in answers]
        given = (name for own in each for a in own if a.mark for name in a.mark.points)
        lines = list(dict.fromkeys([*task.rubric, *given]))
        for n in range(max([1, *map(len, each)])):
            label = f"{title}, mark {n + 1}" if n else title
            table[0] += [f"{label}: {part}" for part in _headings(task, lines)]
            for row, own in zip(table[1:], each, strict=True):
                row += _cells(task, lines, own[n]) if n < len(own) else [""] * (len(lines) + 4)
    return table


def _answers(term: Term, student: str) -> dict[str, list[_Answer]]:
    """By assignment: the marked versions, newest first, and then the newest of each other work."""
    found: dict[str, list[_Answer]] = {}
    for work, edition in sorted(term.versions_by(student), key=lambda pair: pair[1].created)[::-1]:
        answer = _Answer(work, edition, term.marks.get((work.id, edition.number)))
        found.setdefault(edition.assignment or "", []).append(answer)
    return {task: _worth_showing(own) for task, own in found.items()}


def _worth_showing(answers: list[_Answer]) -> list[_Answer]:
    shown = [answer for answer in answers if answer.mark]
    for answer in answers:
        if all(other.found.id != answer.found.id for other in shown):
            shown.append(answer)
    return shown


def _headings(task: Assignment, lines: Sequence[str]) -> Iterator[str]:
    yield from ("work", "late")
    for name in lines:
        most = task.rubric.get(name)
        yield f"{name} (of {figure(most)})" if most else f"{name} (earlier rubric)"
    yield from (f"total (of {figure(total(task.rubric.values()))})", "comment")


def _cells(task: Assignment, lines: Sequence[str], answer: _Answer) -> list[str]:
    found, edition, mark = answer
    work = f"{found.title}, version {edition.number}" if found.versions[1:] else found.title
    points = [*map(mark.points.get, lines), mark.total] if mark else [None] * (len(lines) + 1)
    figures = ["" if value is None else figure(value) for value in points]
    return [work, "late" if task.was_late(found) else "", *figures, mark.comment if mark else ""]
