"""Work offered to the class. A version never changes, so classmates play exactly what was meant."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

import sqlalchemy as sa

from gamekit.classroom import access, checks, classes, forms, own_games, people
from gamekit.classroom.access import Member, NotAllowed
from gamekit.core import Game, GameError
from gamekit.core.errors import brief, suggest
from gamekit.core.game import usual_rules
from gamekit.library import shelf
from gamekit.parts.files import MB
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

KINDS = ("variant", "level", "table", "journal", "code")
SHELVED = ("variant", "level")
"""The kinds that are a game on the shelf, under other rules."""
MAX_BYTES = 10 * MB
MAX_BYTES_EACH = 100 * MB
MAX_HAND_INS = 100
MAX_VERSIONS = 50
MAX_AUTHORS = 10


@dataclass(frozen=True)
class Work:
    """What one version holds."""

    kind: str
    game: str = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    usual: Mapping[str, Any] = field(default_factory=dict)
    content: Mapping[str, Any] = field(default_factory=dict)
    """Any of "data" (a table's), "code", "journal" (a bundle), "opinions" and "start" (the rules
    that the teacher had set, where they are not the usual ones)."""

    @property
    def digest(self) -> str:
        return digest([self.kind, self.game, dict(self.rules), dict(self.content)])


@dataclass(frozen=True)
class Edition:
    """One version, without its content."""

    number: int
    digest: str
    note: str
    game: str
    rules: Mapping[str, Any]
    usual: Mapping[str, Any]
    approved: bool
    bots: Mapping[str, Any] | None
    created: float
    assignment: str | None
    authors: Mapping[str, str]
    """Names by id. It is empty for a reader who is kept blind."""
    start: Mapping[str, Any]

    @property
    def given(self) -> Mapping[str, Any]:
        """The rules that its authors began from."""
        return {**self.usual, **self.start}


@dataclass(frozen=True)
class HandIn:
    id: str
    uid: str
    kind: str
    title: str
    authors: Mapping[str, str]
    """Those of all its versions."""
    mine: bool
    blind: bool
    hidden: bool
    form: str
    versions: tuple[Edition, ...]

    @property
    def latest(self) -> Edition:
        return self.versions[-1]

    def version(self, number: int | None) -> Edition:
        found = next((v for v in self.versions if v.number == number), None)
        if found is None and number is not None:
            raise GameError(f"{brief(self.title)} has no version {brief(number)}.")
        return found or self.latest


def work_of(game: Game) -> Work:
    """A variant or a level of a game on the shelf, or else a game of one's own, as code."""
    usual = usual_rules(game)
    if shelf.has(game):
        kind = "level" if game.rules.get("layout") != usual.get("layout") else "variant"
        return Work(kind, game.name, game.rules, usual)
    return Work("code", game.name, game.rules, usual, {"code": own_games.source_of(game)})


def hand_in(
    work: Work,
    title: str,
    note: str = "",
    *,
    revises: str | None = None,
    new: bool = False,
    partners: Iterable[str] | None = None,
    assignment: str | None = None,
    form: str = "",
    blind: bool = False,
) -> HandIn:
    """Offer work to the class. The same work again changes nothing.

    It is the next version of the hand-in that it `revises`, or, unless it is `new`, of the
    author's own of that title and game. A title that is taken gets a number. `partners` are the
    other authors' ids. They and the `assignment` are as in the last version, unless given.
    """
    title = checks.line(title, "a title", 120, needed=revises is None)
    note = checks.paragraph(note, "the note", 5000)
    work = checked(work)
    with access.writing() as me:
        mine = visible(me, list(authored(me, me.id)))
        if assignment:
            me.row(tables.assignments, "assignment", id=assignment)
        named = None if partners is None else {me.id: None} | dict.fromkeys(map(str, partners))

        def repeats(found: HandIn) -> bool:
            last = found.latest
            return (
                last.digest == replace(work, kind=found.kind).digest
                and assignment in (None, last.assignment or "")
                and (named is None or named.keys() == last.authors.keys())
            )

        if revises is None:
            open_ = [h for h in mine if continues(h, work) and (repeats(h) or not new)]
            taken = [h for h in mine if _alike(h.kind, work.kind)]
            title, earlier = _place(title, taken, open_)
        elif not (earlier := next((h for h in mine if h.id == revises), None)):
            raise NotAllowed("Only its authors can hand in a new version.")
        elif not continues(earlier, work):
            raise GameError(
                f"Not saved: this is another game or kind of work than {brief(earlier.title)}. "
                "Make it a new hand-in."
            )
        form = form and forms.called(form, me).key
        id_ = earlier.id if earlier else create(me, me.id, access.new_id(), work.kind, title)
        given = {"title": title, "form": form, "blind": bool(blind)}
        me.update(tables.hand_ins, {k: v for k, v in given.items() if v} or {"id": id_}, id=id_)
        if earlier is None:
            add_version(me, me.id, id_, work, note, named or (), assignment)
        elif not repeats(earlier):
            task = earlier.latest.assignment if assignment is None else assignment
            team = named or earlier.latest.authors
            add_version(me, me.id, id_, replace(work, kind=earlier.kind), note, team, task)
        elif note:
            me.update(tables.versions, {"note": note}, hand_in_id=id_, number=earlier.latest.number)
        return one(me, id_)


def continues(found: HandIn, work: Work) -> bool:
    """Whether the work can be the next version of that hand-in. One's own game may be renamed."""
    return _alike(found.kind, work.kind) and (
        work.kind not in SHELVED or work.game == found.latest.game
    )


def listed(kind: str | None = None) -> list[HandIn]:
    """All that the visitor may see, oldest first."""
    with access.reading() as me:
        return [found for found in visible(me) if kind in (None, found.kind)]


def own() -> list[HandIn]:
    with access.reading() as me:
        return visible(me, list(authored(me, me.id)))


def get(hand_in_id: str) -> HandIn:
    with access.reading() as me:
        return one(me, hand_in_id)


def work(hand_in_id: str, version: int | None = None) -> Work:
    """What a version holds: by default, the latest. Nothing is run."""
    with access.reading() as me:
        found = one(me, hand_in_id)
        return stored(me, found, found.version(version).number)


def game(hand_in_id: str, version: int | None = None) -> Game:
    """Exactly the game that was handed in. Code runs only if the teacher approved these bytes."""
    with access.reading() as me:
        found = one(me, hand_in_id)
        number = found.version(version).number
        held = stored(me, found, number)
        row = me.row(tables.versions, "version", "content", hand_in_id=found.id, number=number)
    if held.kind == "code":
        if row.approved != held.digest:
            raise NotAllowed(
                f"Version {number} of {brief(found.title)} is code, and runs here only once "
                f"{'you have' if me.teaches else 'the teacher has'} read and approved it."
            )
        return own_games.run(held.content["code"]).with_rules(**held.rules)
    if not held.game:
        raise GameError(f"{brief(found.title)} has no game to put on a board.")
    return shelf.load(held.game, **held.rules)


def approve(hand_in_id: str, version: int, read: str | None) -> None:
    """Let a version's code run. `read` is the digest of what the teacher saw; None withdraws."""
    with access.writing(teacher=True) as me:
        found = one(me, hand_in_id)
        number = found.version(version).number
        if read is not None and read != stored(me, found, number).digest:
            raise GameError("This code is not what you read. Open it and read it again.")
        me.update(tables.versions, {"approved": read}, hand_in_id=found.id, number=number)


def set_hidden(hand_in_id: str, hidden: bool) -> None:
    """Take a hand-in out of classmates' sight, or put it back."""
    with access.writing(teacher=True) as me:
        me.update(tables.hand_ins, {"hidden": bool(hidden)}, id=one(me, hand_in_id).id)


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
    """Every version of these, by hand-in and number."""
    kinds = {found.id: found.kind for found in listed}
    return {
        (v.hand_in_id, v.number): Work(kinds[v.hand_in_id], v.game, v.rules, v.usual, v.content)
        for v in me.rows(tables.versions, hand_in_id=set(kinds))
    }


def checked(work: Work) -> Work:
    """The work as it will be read back, if it is whole and within the limits."""
    if work.kind not in KINDS:
        raise GameError(f"A hand-in can't be {brief(work.kind)}. {suggest(str(work.kind), KINDS)}")
    try:
        text = json.dumps([dict(work.rules), dict(work.usual), dict(work.content)], allow_nan=False)
    except (TypeError, ValueError) as error:
        raise GameError(f"Not saved: this hand-in's data can't be stored ({error}).") from None
    if len(text) > MAX_BYTES:
        raise GameError(f"Not saved: a hand-in holds {MAX_BYTES // MB} MB. Use fewer pictures.")
    rules, usual, content = json.loads(text)
    if work.kind == "code":
        own_games.check(content.get("code"))
    elif "code" in content:
        raise GameError("Not saved: only a game of your own is handed in as code.")
    elif work.kind in SHELVED:
        loaded = shelf.load(work.game, **rules)
        usual = usual_rules(loaded)
        rules = {name: loaded.rules[name] for name in rules}
    return Work(work.kind, checks.line(work.game, "a game's name", 120), rules, usual, content)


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
    size = len(json.dumps([work.rules, work.content]))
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


def _alike(kind: str, other: str) -> bool:
    return kind == other or (kind in SHELVED and other in SHELVED)


def _place(
    title: str, taken: Sequence[HandIn], open_: Sequence[HandIn]
) -> tuple[str, HandIn | None]:
    """The first of "Title", "Title (2)" and so on that is free, or is a hand-in's that is open."""
    used = {found.title.casefold() for found in taken}
    joinable = {found.title.casefold(): found for found in reversed(open_)}
    titles = chain([title], (f"{title[:114]} ({number})" for number in count(2)))
    title = next(t for t in titles if t.casefold() in joinable or t.casefold() not in used)
    return title, joinable.get(title.casefold())
