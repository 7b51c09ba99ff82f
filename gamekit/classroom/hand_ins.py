"""Work offered to the class. A version never changes, so classmates play exactly what was meant."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

from gamekit.classroom import access, checks, file_rows, forms
from gamekit.classroom.access import NotAllowed
from gamekit.classroom.hand_in_rows import add_version, authored, create, one, stored, visible
from gamekit.classroom.works import HandIn, Work, alike, checked, continues
from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.core.game import usual_rules
from gamekit.library import shelf
from gamekit.library.bundles import GameBundle, bundle_of, open_bundle
from gamekit.store.tables import classroom as tables


def work_of(game: Game) -> Work:
    """A variant or a level of a game on the shelf, or else a game of one's own, as code."""
    usual = usual_rules(game)
    if shelf.has(game):
        kind = "level" if game.rules.get("layout") != usual.get("layout") else "variant"
        return Work(kind, game.name, game.rules, usual)
    return Work.of(bundle_of(game), usual)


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
            taken = [h for h in mine if alike(h.kind, work.kind)]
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
        return file_rows.filled(me, stored(me, found, found.version(version).number))


def bundle(hand_in_id: str, version: int | None = None) -> GameBundle:
    """A version's game, for somewhere else to run. It may not have been approved."""
    if not ((held := work(hand_in_id, version)).game or held.kind == "code"):
        raise GameError("This hand-in has no game in it.")
    return held.bundle()


def game(hand_in_id: str, version: int | None = None) -> Game:
    """Exactly the game that was handed in. Code runs only if the teacher approved these bytes."""
    with access.reading() as me:
        found = one(me, hand_in_id)
        number = found.version(version).number
        held = file_rows.filled(me, stored(me, found, number))
        row = me.row(tables.versions, "version", "content", hand_in_id=found.id, number=number)
    if held.kind == "code":
        if row.approved != held.digest:
            raise NotAllowed(
                f"Version {number} of {brief(found.title)} is code, and runs here only once "
                f"{'you have' if me.teaches else 'the teacher has'} read and approved it."
            )
        return open_bundle(held.bundle())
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


def _place(
    title: str, taken: Sequence[HandIn], open_: Sequence[HandIn]
) -> tuple[str, HandIn | None]:
    """The first of "Title", "Title (2)" and so on that is free, or is a hand-in's that is open."""
    used = {found.title.casefold() for found in taken}
    joinable = {found.title.casefold(): found for found in reversed(open_)}
    titles = chain([title], (f"{title[:114]} ({number})" for number in count(2)))
    title = next(t for t in titles if t.casefold() in joinable or t.casefold() not in used)
    return title, joinable.get(title.casefold())
