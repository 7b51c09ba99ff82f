"""Reads and writes a class's hand-ins for a member, inside the caller's transaction."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

import sqlalchemy as sa

from gamekit.classroom import access, checks, classes, file_rows, people
from gamekit.classroom.access import Member, NotAllowed
from gamekit.classroom.works import Edition, HandIn, Work
from gamekit.core import GameError
from gamekit.parts.files import MB
from gamekit.store.tables import classroom as tables

MAX_BYTES_EACH = 100 * MB
MAX_HAND_INS = 100
MAX_VERSIONS = 50
MAX_AUTHORS = 10


def visible(me: Member, only: str | list[str] | None = None) -> list[HandIn]:
    """All that the member may see, or those of them with these ids."""
    lesson, names = classes.lesson_of(me), people.names(me)
    match = {} if only is None else {"hand_in_id": only}
    heads = me.rows(tables.hand_ins, **({} if only is None else {"id": only}))
    authors: dict[tuple[str, int], dict[str, str]] = {}
    for row in me.rows(tables.authors, **match):
        by = authors.setdefault((row.hand_in_id, row.version), {})
        by[row.visitor_id] = names.get(row.visitor_id, "")
    editions: dict[str, list[Edition]] = {}
    for v in sorted(me.rows(tables.versions, "content", "mark", **match), key=lambda v: v.number):
        facts = v.note, v.game, v.rules, v.usual, v.approved == v.digest, v.bots, v.created
        by = authors.get((v.hand_in_id, v.number), {})
        edition = Edition(v.number, v.digest, *facts, v.assignment_id, by, v.start or {})
        editions.setdefault(v.hand_in_id, []).append(edition)
    found = []
    for h in heads:
        held = editions.get(h.id, [])
        by = {id_: name for edition in held for id_, name in edition.authors.items()}
        trusted = me.teaches or me.id in by
        if held and (trusted or (lesson.critique and not h.hidden)):
            about = me.id in by, h.blind, h.hidden, h.form or lesson.form
            if not trusted and (h.blind or lesson.blind):
                by, held = {}, [replace(edition, authors={}) for edition in held]
            found.append(HandIn(h.id, h.uid, h.kind, h.title, by, *about, tuple(held)))
    return found


def authored(me: Member, author: str) -> set[str]:
    """The ids of the hand-ins of which someone wrote a version."""
    return {row.hand_in_id for row in me.rows(tables.authors, visitor_id=author)}


def one(me: Member, hand_in_id: str) -> HandIn:
    if found := visible(me, str(hand_in_id)):
        return found[0]
    raise NotAllowed("That hand-in is not open to you. The critique may be closed just now.")


def stored(me: Member, found: HandIn, number: int) -> Work:
    row = me.row(tables.versions, "version", hand_in_id=found.id, number=number)
    return Work(found.kind, row.game, row.rules, row.usual, row.content)


def all_stored(me: Member, listed: Sequence[HandIn]) -> dict[tuple[str, int], Work]:
    """Every version of these, with its files, by hand-in and number."""
    held: dict[str, bytes] = {}
    kinds = {found.id: found.kind for found in listed}
    return {
        (v.hand_in_id, v.number): file_rows.filled(
            me, Work(kinds[v.hand_in_id], v.game, v.rules, v.usual, v.content), held
        )
        for v in me.rows(tables.versions, hand_in_id=set(kinds))
    }


def create(me: Member, author: str, uid: str, kind: str, title: str) -> str:
    """An empty hand-in. Give it a version in the same transaction."""
    if len(authored(me, author)) >= MAX_HAND_INS:
        raise GameError(f"Not saved: the limit is {MAX_HAND_INS} hand-ins each. Revise one.")
    row = {"uid": uid, "kind": kind, "title": title, "form": "", "blind": False, "hidden": False}
    me.insert(tables.hand_ins, id=(id_ := access.new_id()), **row)
    return id_


def add_version(
    me: Member,
    author: str,
    hand_in_id: str,
    work: Work,
    note: str,
    partners: Iterable[str] = (),
    assignment: str | None = None,
) -> int:
    """Give its number."""
    before = me.rows(tables.versions, "content", hand_in_id=hand_in_id)
    if (number := len(before) + 1) > MAX_VERSIONS:
        raise GameError(f"Not saved: a hand-in has {MAX_VERSIONS} versions. Give it a new title.")
    size = len(json.dumps([work.rules, work.content])) + file_rows.put(me, work)
    own = sa.select(tables.authors.c.hand_in_id).filter_by(visitor_id=author)
    used = sa.select(sa.func.sum(tables.versions.c.size))
    if (
        size + (me.db.scalar(used.where(tables.versions.c.hand_in_id.in_(own))) or 0)
        > MAX_BYTES_EACH
    ):
        raise GameError(f"Not saved: one person's hand-ins hold {MAX_BYTES_EACH // MB} MB in all.")
    if len(team := dict.fromkeys([author, *partners])) > MAX_AUTHORS:
        raise GameError(f"Not saved: a hand-in has up to {MAX_AUTHORS} authors.")
    row = {"game": work.game, "rules": work.rules, "usual": work.usual, "content": work.content}
    place = {"hand_in_id": hand_in_id, "number": number, "digest": work.digest}
    facts = {"note": note, "size": size, "assignment_id": assignment or None}
    start = checks.shaped(work.content.get("start", {}), dict, "The list of starting rules")
    me.insert(tables.versions, **place, **row, **facts, start=start, bots=None)
    for id_ in team:
        if id_ != author:
            me.row(tables.people, "student", visitor_id=id_, role="student")
        me.insert(tables.authors, hand_in_id=hand_in_id, version=number, visitor_id=id_)
    return number
