"""Finds two records that may be one student, and makes them one."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from gamekit.classroom import access
from gamekit.classroom.access import Member
from gamekit.classroom.roster import facts, matching, saved_play
from gamekit.core import GameError
from gamekit.store import erasing, merging
from gamekit.store.tables import classroom as tables


def pairs(me: Member) -> list[tuple[str, str]]:
    """The ids of each two with one name whom nobody has told apart, the earlier first."""
    return [(earlier.visitor_id, later.visitor_id) for earlier, later in _pairs(me)]


def tell_apart(one_id: str, other_id: str) -> None:
    with access.writing(teacher=True) as me:
        for id_, other in ((one_id, other_id), (other_id, one_id)):
            me.row(tables.people, "student", visitor_id=id_, role="student")
            facts.note(me, id_, facts.NOT, other)


def has_earlier(unread: bool = False) -> bool:
    """Whether the visitor may have joined twice. With `unread`, only until they have been told."""
    with access.reading() as me:
        if unread and (me.id, "") in facts.of_kind(me, facts.HINTED):
            return False
        return any(later.visitor_id == me.id for _, later in _pairs(me))


def hint_is_read() -> None:
    with access.writing(news=False) as me:
        facts.note(me, me.id, facts.HINTED)


def merge(spare_id: str, student_id: str) -> None:
    """Give a student all that is under another record. The browsers of both stay signed in."""
    with access.writing(teacher=True) as me:
        spare, kept = (
            me.row(tables.people, "student", visitor_id=id_, role="student")
            for id_ in (spare_id, student_id)
        )
        if spare_id == student_id:
            raise GameError("Choose two different students to merge.")
        for kind in (facts.TEAM_SET, facts.TEAM_BEFORE):
            if value := dict(facts.of_kind(me, kind)).get(student_id):
                facts.set_only(me, spare_id, kind, value)
            elif value := dict(facts.of_kind(me, kind)).get(spare_id):
                facts.set_only(me, student_id, kind, value)
        later = (spare.seen or 0) > (kept.seen or 0)
        saved_play.join(me.db, *((spare_id, student_id) if later else (student_id, spare_id)))
        merging.move_rows(me.db, spare_id, student_id, [tables.people], later)
        facts.note(me, student_id, facts.WAS, spare_id)
        if spare.origin:
            facts.give(me, student_id, facts.ORIGIN, spare.origin)
        if spare.reference and kept.reference:
            facts.note(me, student_id, f"{facts.ID}merged", spare.reference)
        values = {
            name: getattr(kept, name) or getattr(spare, name) for name in ("team", "reference")
        }
        values["origin"] = spare.origin if kept.origin is None else kept.origin
        values["seen"] = spare.seen if later else kept.seen
        me.update(tables.people, values, visitor_id=student_id)
        erasing.erase_rows(me.db, "visitor_id", spare_id)


def gather() -> None:
    """Take in what a page that was open during a merge has saved under the visitor's old id."""
    with access.reading() as me:
        former = [was for student_id, was in facts.of_kind(me, facts.WAS) if student_id == me.id]
    for old in former:
        with access.writing(news=False) as me:
            saved_play.join(me.db, old, me.id)
            merging.move_rows(me.db, old, me.id, [tables.people], old_is_later=True)


def _pairs(me: Member) -> Iterator[tuple[Any, Any]]:
    apart = set(facts.of_kind(me, facts.NOT))
    listed = {student_id for student_id, _ in facts.of_kind(me, facts.LISTED)}
    alike: dict[str, list[Any]] = {}
    for later in me.rows(tables.people, role="student"):
        groups = [alike.setdefault(key, []) for key in sorted(matching.name_keys(later.name))]
        for earlier in dict.fromkeys(chain(*groups)):
            on_roster = all(p.reference or p.visitor_id in listed for p in (earlier, later))
            if not on_roster and (earlier.visitor_id, later.visitor_id) not in apart:
                yield earlier, later
        for group in groups:
            group.append(later)
