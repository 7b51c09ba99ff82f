"""Deletes a student's data or a whole class, and joins two records of one student."""

from gamekit.classroom import access, file_rows
from gamekit.classroom.access import Member
from gamekit.classroom.roster import facts, namesakes
from gamekit.store import erasing
from gamekit.store.tables import classroom as tables

merge = namesakes.merge


def delete_student(student_id: str) -> None:
    """Their journal, work, comments and games go. Shared work stays with its other authors."""
    with access.writing(teacher=True) as me:
        me.row(tables.people, "student", visitor_id=student_id, role="student")
        _erase(me, student_id)
        _sweep(me)


def delete_class() -> None:
    with access.writing(teacher=True) as me:
        for student in me.rows(tables.people, role="student"):
            _erase(me, student.visitor_id)
        # The teacher's own row names the class that they have open, and outlives it.
        me.db.execute(tables.people.update().filter_by(visitor_id=me.id).values(class_id=""))
        erasing.erase_rows(me.db, "class_id", me.class_id)
        me.db.execute(tables.classes.delete().filter_by(id=me.class_id))


def _erase(me: Member, student_id: str) -> None:
    former = [was for id_, was in facts.of_kind(me, facts.WAS) if id_ == student_id]
    for id_ in (student_id, *former):
        erasing.erase_rows(me.db, "visitor_id", id_)


def _sweep(me: Member) -> None:
    """Delete the hand-ins that have no author left, and comments on what has gone."""
    authored = {row.hand_in_id for row in me.rows(tables.authors)}
    gone = {row.id for row in me.rows(tables.hand_ins)} - authored
    me.delete(tables.hand_ins, id=gone)
    for table in (tables.versions, tables.reviews, tables.plays):
        me.delete(table, hand_in_id=gone)
    file_rows.sweep(me)
    me.delete(tables.comments, about=gone)
    comments = me.rows(tables.comments, "replay", "answers")
    there = {row.id for row in (*comments, *me.rows(tables.plays, "replay"))}
    loose = {c.id for c in comments if c.kind in ("reply", "note") and c.about not in there}
    me.delete(tables.comments, id=loose)
