"""Moves a hand-in's assignment, authors and mark onto its versions."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "classroom_0002"
down_revision = "classroom_0001"

_LOOKED_UP = (
    ("hand_ins", "id"),
    ("hand_in_versions", "hand_in_id"),
    ("version_authors", "hand_in_id"),
    ("version_authors", "visitor_id"),
    ("comments", "about"),
    ("comments", "visitor_id"),
)
_hand_ins = sa.table(
    "hand_ins", *map(sa.column, ("id", "class_id", "assignment_id")), sa.column("mark", sa.JSON)
)
_assignments = sa.table(
    "assignments", *map(sa.column, ("id", "class_id", "created")), sa.column("document", sa.JSON)
)
_versions = sa.table(
    "hand_in_versions",
    *map(sa.column, ("hand_in_id", "number", "created", "assignment_id")),
    sa.column("mark", sa.JSON),
)


def upgrade() -> None:
    _move_authors()
    op.add_column("hand_in_versions", sa.Column("assignment_id", sa.Text))
    op.add_column("hand_in_versions", sa.Column("mark", sa.JSON))
    op.add_column("hand_in_versions", sa.Column("start", sa.JSON))
    db = op.get_bind()
    for found in db.execute(_hand_ins.select()).all():
        _move_mark(db, found)
    with op.batch_alter_table("hand_ins") as table:
        table.drop_column("assignment_id")
        table.drop_column("mark")
    for name, column in _LOOKED_UP:
        op.create_index(f"ix_{name}_class_id_{column}", name, ["class_id", column])


def _move_authors() -> None:
    """Who wrote which version was not stored, so each author keeps them all."""
    op.create_table(
        "version_authors",
        sa.Column("hand_in_id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.execute(
        "INSERT INTO version_authors (hand_in_id, version, visitor_id, class_id, created) "
        "SELECT a.hand_in_id, v.number, a.visitor_id, a.class_id, a.created "
        "FROM authors a JOIN hand_in_versions v ON v.hand_in_id = a.hand_in_id"
    )
    op.drop_table("authors")


def _move_mark(db: sa.Connection, found: Any) -> None:
    """Which version a mark was for was not stored, so where there is a choice it is `guessed`."""
    own = _versions.c.hand_in_id == found.id
    db.execute(_versions.update().where(own).values(assignment_id=found.assignment_id))
    if not found.mark or not (found.mark["points"] or found.mark["comment"]):
        return
    times = db.scalars(sa.select(_versions.c.created).where(own).order_by("number")).all()
    number = len(times)
    in_class = _assignments.select().filter_by(class_id=found.class_id).order_by("created", "id")
    if first := _left_behind(found, times, db.execute(in_class).all()):
        number -= 1
        earlier = _versions.update().where(own, _versions.c.number <= number)
        db.execute(earlier.values(assignment_id=first))
    mark = found.mark | ({"guessed": True} if len(times) > 1 else {})
    db.execute(_versions.update().where(own, _versions.c.number == number).values(mark=mark))


def _left_behind(found: Any, times: Sequence[float], tasks: Sequence[Any]) -> str | None:
    """The assignment whose rubric the points fit, if a later version took the hand-in from it."""
    points: Mapping[str, float] = found.mark["points"]
    rubrics = {task.id: dict(task.document["rubric"]) for task in tasks}
    if len(times) < 2 or not points or not found.assignment_id:
        return None
    if points.keys() <= rubrics.get(found.assignment_id, {}).keys():
        return None
    fits = [t.id for t in tasks if t.created <= times[-2] and points.keys() <= rubrics[t.id].keys()]
    return fits[-1] if fits else None
