"""Deletes a student's data or a whole class, and joins two records of one student."""

from gamekit.classroom import access
from gamekit.classroom.access import Member
from gamekit.core import GameError
from gamekit.store import erasing
from gamekit.store.tables import classroom as tables


def delete_student(student_id: str) -> None:
    """Their journal, work, comments and games go. Shared work stays with its other authors."""
    with access.writing(teacher=True) as me:
        me.row(tables.people, "student", visitor_id=student_id, role="student")
        erasing.erase_rows(me.db, "visitor_id", student_id)
        _sweep(me)


def delete_class() -> None:
    with access.writing(teacher=True) as me:
        for student in me.rows(tables.people, role="student"):
            erasing.erase_rows(me.db, "visitor_id", student.visitor_id)
        # The teacher's own row names the class that they have open, and outlives it.
        me.db.execute(tables.people.update().filter_by(visitor_id=me.id).values(class_id=""))
        erasing.erase_rows(me.db, "class_id", me.class_id)
        me.db.execute(tables.classes.delete().filter_by(id=me.class_id))


def merge(spare_id: str, student_id: str) -> None:
    """Give a student the work that is under a record that nobody has joined as."""
    with access.writing(teacher=True) as me:
        spare, kept = (
            me.row(tables.people, "student", visitor_id=id_, role="student")
            for id_ in (spare_id, student_id)
        )
        if spare.seen is not None or spare_id == student_id:
            raise GameError("Only a name that nobody has joined as can be merged into another.")
        shared = {row.hand_in_id for row in me.rows(tables.authors, visitor_id=student_id)}
        me.delete(tables.authors, visitor_id=spare_id, hand_in_id=shared)
        for table in (tables.authors, tables.comments, tables.plays):
            me.update(table, {"visitor_id": student_id}, visitor_id=spare_id)
        facts = {n: getattr(kept, n) or getattr(spare, n) for n in ("team", "reference", "origin")}
        me.update(tables.people, facts, visitor_id=student_id)
        erasing.erase_rows(me.db, "visitor_id", spare_id)


def _sweep(me: Member) -> None:
    """Delete the hand-ins that have no author left, and comments on what has gone."""
    authored = {row.hand_in_id for row in me.rows(tables.authors)}
    gone = {row.id for row in me.rows(tables.hand_ins)} - authored
    me.delete(tables.hand_ins, id=gone)
    for table in (tables.versions, tables.reviews, tables.plays):
        me.delete(table, hand_in_id=gone)
    me.delete(tables.comments, about=gone)
    comments = me.rows(tables.comments, "replay", "answers")
    there = {row.id for row in (*comments, *me.rows(tables.plays, "replay"))}
    loose = {c.id for c in comments if c.kind in ("reply", "note") and c.about not in there}
    me.delete(tables.comments, id=loose)
