"""Decides whose work a file is. What is in doubt is left for the teacher to say.

In a class with a roster, no file makes a student unless the teacher asks. Without one, a file that
gives its author's name does, and so does any file until somebody has joined.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from gamekit.classroom import checks, people
from gamekit.classroom.access import Member
from gamekit.classroom.homework import parcels
from gamekit.classroom.homework.parcels import Parcel
from gamekit.classroom.roster import facts, matching, placing
from gamekit.classroom.roster.matching import Known
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

_NO_ROSTER = "A new student, named after the file, since this class has no roster."


@dataclass(frozen=True)
class Credit:
    choice: str
    """A student's id, placing.NEW, or "" when the teacher must say."""
    why: str
    likely: tuple[Known, ...] = ()


def of_file(me: Member, found: Sequence[Parcel], path: str, add: bool = False) -> Credit:
    """With `add`, a file from nobody in the class makes a student, roster or not."""
    signed, everyone = found[0], people.known(me)
    if me.alone and signed.origin and signed.origin == parcels.signature()["origin"]:
        return Credit(me.id, "your own file")
    outside = matching.in_path(path, everyone)
    inside, how = _signer(me, found, everyone)
    if both := tuple(known for known in inside if known in outside.students):
        inside = both
    elif outside.students and not signed.name:
        inside = ()  # Only its id points to them, and a copied notebook carries that along.
    elif inside and outside.stated and outside.students and not _is_partner(found, outside):
        sent, wrote = _listed(outside.students), _listed(inside)
        why = f"It was sent by {sent}, but the work in it is by {wrote}."
        return Credit("", why, outside.students + inside)
    elif signed.name and not inside and not outside.stated and not people.has_roster(me):
        outside = matching.Found()  # Its name inside counts for more than a name in its path.
    fits, how = (inside, how) if inside else (outside.students, outside.how)
    if len(fits) == 1:
        return Credit(fits[0].id, f"Matched by {how}.")
    if fits:
        return Credit("", f"It could be from {_listed(fits)}.", fits)
    if add or _is_open(me, bool(signed.name)):
        return Credit(placing.NEW, "A new student." if add else _NO_ROSTER)
    called = signed.name or matching.sender(path).name
    likely = matching.near(f"{signed.name} {path}", everyone)
    hint = f" Is it {_listed(likely)}?" if likely else ""
    return Credit("", f'Nobody in the class fits "{called}".{hint}', likely)


def of_partner(me: Member, name: str, add: bool = False) -> Credit:
    everyone, names = people.known(me), people.names(me)
    # A file from a class server tells namesakes apart as its pages do: "Ada (2)".
    shown = tuple(known for known in everyone if names[known.id] == name != known.name)
    if len(fits := shown or matching.called(name, everyone)) == 1:
        return Credit(fits[0].id, "")
    if not fits and me.teaches and (add or _is_open(me, True)):
        return Credit(placing.NEW, "")
    return Credit("", "", fits or matching.near(name, everyone))


def new_student(me: Member, signed: Parcel, path: str, before: str | None) -> str:
    """Asked again for the same file, or for the same sender's next, it gives the same student.

    `before` is whom this file was last filed under.
    """
    sender, kind = matching.sender(path), facts.ID + placing.FROM_FILE
    name = checks.line(signed.name or sender.name[: people.MAX_NAME], "a name", people.MAX_NAME)
    name, id_ = name or "Unnamed", sender.id if sender.stated or not signed.name else ""
    for earlier in filter(None, (before, facts.holder(me, kind, id_))):
        if (earlier, name) in facts.of_kind(me, facts.MADE):
            return earlier
    facts.note(me, made := people.add(me, name, origin=""), facts.MADE, name)
    if id_:
        facts.note(me, made, kind, id_)
    return made


def remember(me: Member, student_id: str, origin: str) -> None:
    """Note that this student's files bear that origin, and that their place holds work."""
    if student_id == me.id:
        return
    own = me.row(tables.people, "student", visitor_id=student_id).origin
    free = origin if origin and _with_origin(me, origin) is None else ""
    if free:
        facts.give(me, student_id, facts.ORIGIN, free)
    if not own:
        me.update(tables.people, {"origin": free}, visitor_id=student_id)


def _signer(
    me: Member, found: Sequence[Parcel], everyone: Sequence[Known]
) -> tuple[tuple[Known, ...], str]:
    """Those whom the inside of a file points to, and how."""
    name, origin = found[0].name, found[0].origin
    if origin and (known_id := _with_origin(me, origin)):
        owner = tuple(known for known in everyone if known.id == known_id)
        # Two students may take turns at one computer.
        other = () if matching.called(name, owner) else matching.called(name, everyone)
        return owner + other, "their earlier work"
    uids = {work.uid for parcel in found for work in parcel.works}
    held = {row.id for row in me.rows(tables.hand_ins, uid=uids)}
    authors = {row.visitor_id for row in me.rows(tables.authors, hand_in_id=held)}
    alike = matching.called(name, everyone) if name else everyone
    if (earlier := tuple(known for known in alike if known.id in authors)) or not name:
        return earlier, "their earlier work"
    if origin and not people.has_roster(me):
        # With no list to say otherwise, files from two computers are from two people.
        apart = {p.visitor_id for p in me.rows(tables.people) if p.origin and p.seen is None}
        alike = [known for known in alike if known.id not in apart]
    return tuple(alike), "the name inside"


def _with_origin(me: Member, origin: str) -> str | None:
    rows = me.rows(tables.people, role="student")
    marks = {digest(was): student_id for student_id, was in facts.of_kind(me, facts.WAS)}
    marks |= {mark: p.visitor_id for p in rows for mark in (p.origin, digest(p.visitor_id))}
    return facts.holder(me, facts.ORIGIN, origin) or marks.get(origin)


def _is_partner(found: Sequence[Parcel], sent: matching.Found) -> bool:
    named = (n for p in found for work in p.works for v in work.versions for n in v.partners)
    return any(matching.called(name, sent.students) for name in named)


def _is_open(me: Member, gives_name: bool) -> bool:
    joined = any(row.seen is not None for row in me.rows(tables.people, role="student"))
    return me.alone or (not people.has_roster(me) and (gives_name or not joined))


def _listed(students: Sequence[Known]) -> str:
    return " or ".join(k.name + (f" ({k.ids[0][1]})" if k.ids else "") for k in students)
