"""Small facts about a student, each of a kind. A student may have several of one kind."""

from gamekit.classroom.access import Member
from gamekit.store.tables.people import facts

ID = "id "
"""The start of a kind that ends with the roster's column, such as "id username"."""
LISTED = "listed"
"""A roster has named them."""
MADE = "made"
"""The name under which a file made them a student."""
ORIGIN = "origin"
"""The mark on their hand-in files. Each computer that they use has its own."""
FILE = "file"
"""The digest of a file that was imported as theirs."""
PARTNER = "partner"
"""A classmate's id, and what that classmate's files call them."""
WAS = "was"
"""The id of a record that was merged into theirs."""
NOT = "not"
"""The id of a namesake who, the teacher says, is someone else."""
HINTED = "hinted"
"""They have read that someone else has their name."""
TEAM_SET = "team set"
"""The team that a roster or the teacher gave them, which a deal leaves alone."""
TEAM_BEFORE = "team before"
"""Their team before the last deal."""


def note(me: Member, student_id: str, kind: str, value: str = "") -> None:
    if not me.rows(facts, visitor_id=student_id, kind=kind, value=value):
        me.insert(facts, visitor_id=student_id, kind=kind, value=value)


def set_only(me: Member, student_id: str, kind: str, value: str) -> None:
    me.delete(facts, visitor_id=student_id, kind=kind)
    me.insert(facts, visitor_id=student_id, kind=kind, value=value)


def give(me: Member, student_id: str, kind: str, value: str) -> None:
    """Note a fact that can be true of one student alone."""
    me.delete(facts, kind=kind, value=value)
    me.insert(facts, visitor_id=student_id, kind=kind, value=value)


def holder(me: Member, kind: str, value: str) -> str | None:
    return next((row.visitor_id for row in me.rows(facts, kind=kind, value=value)), None)


def of_kind(me: Member, kind: str) -> list[tuple[str, str]]:
    """Each student's id and value."""
    return sorted((row.visitor_id, row.value) for row in me.rows(facts, kind=kind))


def ids(me: Member) -> dict[str, list[tuple[str, str]]]:
    """Each student's ids, logins and addresses, with the column that each came from."""
    query = facts.select().filter_by(class_id=me.class_id).where(facts.c.kind.startswith(ID))
    found: dict[str, list[tuple[str, str]]] = {}
    for row in me.db.execute(query.order_by(facts.c.kind, facts.c.value)):
        found.setdefault(row.visitor_id, []).append((row.kind.removeprefix(ID), row.value))
    return found
