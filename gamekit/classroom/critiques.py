"""Critiques and their replies. Each is read by its writer, the work's authors and the teacher."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamekit.classroom import access, checks, classes, forms, hand_in_rows, people
from gamekit.classroom.access import Member, NotAllowed
from gamekit.classroom.forms import Answer
from gamekit.classroom.journal.timeline import Remark
from gamekit.classroom.markup import literal
from gamekit.classroom.works import Edition, HandIn
from gamekit.core import GameError, Replay
from gamekit.parts.files import MB
from gamekit.store.tables import classroom as tables

MAX_EACH = 2000
MAX_REPLAY = 1 * MB
_FEW = 100
"""Past this many works, one query for the whole class is quicker than naming them."""
_BLANK: dict[str, Any] = {"form": "", "replay": None}


@dataclass(frozen=True)
class Reply:
    id: str
    author: str
    text: str
    hidden: bool
    mine: bool


@dataclass(frozen=True)
class Critique:
    id: str
    hand_in: str
    version: int
    author: str
    """Their name, or "A classmate" in blind mode."""
    author_id: str | None
    mine: bool
    form: str
    answers: tuple[Answer, ...]
    move: int | None
    """It points at its replay after this many moves."""
    addressed: int | None
    """The version in which the authors say that they dealt with it."""
    hidden: bool
    created: float
    replies: tuple[Reply, ...]


def write(
    hand_in_id: str,
    answers: Mapping[str, Any],
    version: int | None = None,
    *,
    form: str = "",
    replay: Replay | None = None,
    move: int | None = None,
    uid: str | None = None,
) -> str:
    """Critique a version, and give the critique's id. The same `uid` again rewrites it."""
    with access.writing() as me:
        found = hand_in_rows.one(me, hand_in_id)
        if found.mine:
            raise GameError("This is your own hand-in. Critique a classmate's.")
        if not (me.teaches or classes.lesson_of(me).critique):
            raise NotAllowed("Not saved: the critique is closed just now.")
        edition = found.version(version)
        chosen = forms.called(found.form if found.blind else form or found.form, me)
        asked = hand_in_rows.stored(me, found, edition.number).content.get("opinions", False)
        filled = chosen.filled(answers, opinions=bool(asked))
        row = {"version": edition.number, "form": chosen.name, **pointer(edition, replay, move)}
        return put(me, me.id, uid, "critique", found.id, filled, **row)


def about(hand_in_id: str | None = None) -> list[Critique]:
    """Those that the visitor may read, of one hand-in or of all, oldest first."""
    with access.reading() as me:
        return readable(me, hand_in_rows.visible(me, hand_in_id))


def reply(critique_id: str, text: str, uid: str | None = None) -> None:
    text = checks.paragraph(text, "a reply", 2000)
    if not text:
        raise GameError("This reply is empty. Write something.")
    with access.writing() as me:
        found, critique = _find(me, critique_id)
        if found.blind:
            raise NotAllowed("This entry is graded blind, so its maker and graders can't talk.")
        put(me, me.id, uid, "reply", critique.id, [Answer("reply", "", text)])


def mark_addressed(critique_id: str, version: int | None) -> None:
    """An author says which later version dealt with a critique. None takes that back."""
    with access.writing() as me:
        found, critique = _find(me, critique_id)
        if not found.mine:
            raise NotAllowed("Only the work's authors can say that a critique is addressed.")
        if version is not None and found.version(version).number <= critique.version:
            raise GameError("Hand in a later version first, then say that it addresses this.")
        me.update(tables.comments, {"addressed": version}, id=critique.id)


def set_hidden(comment_id: str, hidden: bool) -> None:
    """Hide a critique, reply or note from every student, or show it again."""
    with access.writing(teacher=True) as me:
        me.row(tables.comments, "comment", "replay", id=comment_id)
        me.update(tables.comments, {"hidden": bool(hidden)}, id=comment_id)


def moment(critique_id: str) -> tuple[Critique, Replay]:
    """A critique that points at a move, with its replay."""
    with access.reading() as me:
        critique = _find(me, critique_id)[1]
        if critique.move is None:
            raise GameError("This critique points at no move.")
        return critique, Replay.from_data(
            me.row(tables.comments, "critique", id=critique.id).replay
        )


def remarks() -> list[Remark]:
    """What was said of the visitor's own versions, for their journal's time line."""
    with access.reading() as me:
        if not (ids := hand_in_rows.authored(me, me.id)):
            return []
        own = {h.id: h for h in hand_in_rows.visible(me, list(ids))}
        said = [c for c in readable(me, [*own.values()]) if not c.hidden]
    editions = [own[c.hand_in].version(c.version) for c in said]
    return [
        Remark(v.game or own[c.hand_in].title, v.rules, c.author, _markdown(c), v.usual)
        for v, c in zip(editions, said, strict=True)
        if me.id in v.authors
    ]


def readable(me: Member, works: Sequence[HandIn]) -> list[Critique]:
    """The critiques of these works that the member may read, oldest first."""
    table = tables.comments
    if me.teaches and len(works) > _FEW:
        rows = me.rows(table, "replay", kind={"critique", "reply"})
    else:
        about = {found.id for found in works if me.teaches or found.mine}
        rows = me.rows(table, "replay", kind="critique", about=about)
        own = me.rows(table, "replay", kind="critique", visitor_id=me.id)
        rows += [row for row in own if row.about not in about]
        rows += me.rows(table, "replay", kind="reply", about={row.id for row in rows})
    return Talk(me, rows).heard_by(me.id, me.teaches, works)


class Talk:
    """Critiques and replies, fetched once and then shown as each reader may see them."""

    def __init__(self, me: Member, rows: Sequence[Any]) -> None:
        self._names, self._blind = people.names(me), classes.lesson_of(me).blind
        self._about: dict[str, list[Any]] = {}
        for row in rows:
            self._about.setdefault(row.about, []).append(row)

    def heard_by(self, reader: str, teaches: bool, works: Iterable[HandIn]) -> list[Critique]:
        found = [
            self._critique(row, work, reader, teaches)
            for work in works
            for row in self._about.get(work.id, ())
            if teaches or (not row.hidden and reader in (row.visitor_id, *work.authors))
        ]
        return sorted(found, key=lambda critique: (critique.created, critique.id))

    def _critique(self, row: Any, work: HandIn, reader: str, teaches: bool) -> Critique:
        teacher = next(iter(self._names))

        def named(id_: str, unnamed: str) -> str:
            shown = teaches or id_ in (reader, teacher) or not (self._blind or work.blind)
            return self._names.get(id_, unnamed) if shown else unnamed

        critic, mine = row.visitor_id, row.visitor_id == reader
        replies = tuple(
            Reply(
                r.id,
                named(r.visitor_id, "The critic" if r.visitor_id == critic else "The maker"),
                r.answers[0][2],
                r.hidden,
                r.visitor_id == reader,
            )
            for r in self._about.get(row.id, ())
            if teaches or not r.hidden
        )
        who = named(critic, "A classmate"), critic if teaches or mine else None, mine
        answers = tuple(Answer(*answer) for answer in row.answers)
        facts = {n: getattr(row, n) for n in ("form", "move", "addressed", "hidden", "created")}
        return Critique(
            row.id, work.id, row.version, *who, answers=answers, replies=replies, **facts
        )


def pointer(edition: Edition | None, replay: Replay | None, move: int | None) -> dict[str, Any]:
    """The columns that point a comment at a move: by default, the replay's last."""
    if replay is None:
        if move is not None:
            raise GameError("A move needs its game: give the board or match as well.")
        return {"replay": None, "move": None}
    # Code that came in a file was never run, so its game's name and rules are not known.
    # A rule that is newer than the version has no value in it.
    if edition and edition.game:
        played = {name: replay.rules.get(name) for name in edition.rules}
        if (replay.game, played) != (edition.game, edition.rules):
            raise GameError("That game was played under other rules than this version's.")
    if len(json.dumps(data := replay.to_data())) > MAX_REPLAY:
        raise GameError(f"Not saved: a comment's replay holds {MAX_REPLAY // MB} MB.")
    at = len(replay.moves) if move is None else move
    return {"replay": data, "move": checks.whole(at, "The move", 0, 10_000_000)}


def put(
    me: Member,
    author: str,
    uid: str | None,
    kind: str,
    subject: str,
    answers: Sequence[Answer],
    **columns: Any,
) -> str:
    uid = checks.line(uid or access.new_id(), "a comment's id", 64)
    own = me.rows(tables.comments, "replay", "answers", visitor_id=author)
    values = {"answers": [list(answer) for answer in answers], **columns}
    # An entry that is graded blind gets one grade from each grader, whichever page it came from.
    once = kind == "critique" and me.rows(tables.hand_ins, id=subject, blind=True)
    for row in reversed(own):
        same = row.version == columns.get("version") if once else row.uid == uid
        if same and (row.kind, row.about) == (kind, subject):
            me.update(tables.comments, values, id=row.id)
            return str(row.id)
    if len(own) >= MAX_EACH:
        raise GameError(f"Not saved: the limit is {MAX_EACH:,} comments each in one class.")
    place = {"visitor_id": author, "uid": uid, "kind": kind, "about": subject, "hidden": False}
    me.insert(tables.comments, id=(id_ := access.new_id()), **place, **_BLANK | values)
    return id_


def _find(me: Member, critique_id: str) -> tuple[HandIn, Critique]:
    row = me.row(tables.comments, "critique", "replay", id=critique_id, kind="critique")
    found = hand_in_rows.one(me, row.about)
    for critique in readable(me, [found]):
        if critique.id == critique_id:
            return found, critique
    raise NotAllowed("That critique is not open to you.")


def _markdown(critique: Critique) -> str:
    parts = [f"**{literal(answer.ask)}** {literal(answer.text)}" for answer in critique.answers]
    if critique.addressed:
        parts.append(f"*Addressed in version {critique.addressed} of the hand-in.*")
    return "\n\n".join(parts)
