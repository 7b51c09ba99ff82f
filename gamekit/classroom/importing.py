"""Takes hand-in files, notebooks and journals into a class. No student's code is run.

A file is known by what it holds, not by its name. Each comes in whole or not at all.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from html import unescape
from pathlib import Path
from typing import Any

from gamekit.classroom import access, critiques, forms, hand_ins, journal_files, offering, parcels
from gamekit.classroom import people as students
from gamekit.classroom.access import Member
from gamekit.classroom.hand_ins import Work
from gamekit.classroom.parcels import PackedWork, Parcel
from gamekit.core import GameError
from gamekit.core.errors import explain
from gamekit.parts.files import MB, decode, read_bytes
from gamekit.store.database import StorageError
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest, storable

MAX_BYTES = 30 * MB
MAX_FILES = 2000
_PACKED = re.compile(r'<div [^<>]*?data-hand-in="([^"]*)"')


@dataclass(frozen=True)
class Report:
    file: str
    result: str
    """One of "new", "unchanged" and "failed"."""
    words: str


def import_folder(folder: str | os.PathLike[str], assignment: str | None = None) -> list[Report]:
    """Every file in a folder and the folders in it, or one file."""
    top = Path(folder).expanduser()
    if not top.exists():
        raise GameError(f'There is no folder "{folder}". Check its name.')
    paths = [top] if top.is_file() else list(_files_in(top))
    if not paths:
        raise GameError(f'"{folder}" has no files in it.')

    def report(path: Path) -> Report:
        name = storable(str(path.relative_to(top.parent if path == top else top)))
        try:
            return import_file(read_bytes(path, MAX_BYTES), name, assignment)
        except StorageError:
            raise
        except GameError as error:
            return Report(name, "failed", str(error))

    reports = [report(path) for path in paths]
    # A critique may have come before the work that it is about.
    for n, first in enumerate(reports):
        if "not here" in first.words and (second := report(paths[n])).result == "new":
            reports[n] = second
    return reports


def import_file(data: bytes, name: str, assignment: str | None = None) -> Report:
    """For the teacher, or for someone alone who opens a classmate's file."""
    with access.reading(teacher=True) as me:
        if assignment:
            me.row(tables.assignments, "assignment", id=assignment)
    try:
        found = read(data, name)
        with access.writing(teacher=True, news=False) as me:
            if not found[0].origin:
                found = [_unseen(me, parcel) for parcel in found]
                if not any(parcel.works or parcel.critiques for parcel in found):
                    return Report(name, "unchanged", "The same work is already in the class.")
            author = _author(me, found, name)
            words = _take(me, author, found, assignment, name)
            return replace(words, words=f"{students.names(me)[author]}: {words.words}")
    except StorageError:
        raise
    except Exception as error:  # However odd one file is, the others must still come in.
        return Report(name, "failed", explain(error).removeprefix(f"{name}: "))


def bring(data: bytes, name: str) -> Report:
    """The visitor's own file, from home or from a server that has gone."""
    found = read(data, name, journal=False)
    with access.writing(news=False) as me:
        report = _take(me, me.id, found, None, name)
    if me.alone and found[0].origin:
        parcels.signature(found[0].name, found[0].origin)
    return report


def read(data: bytes, name: str, journal: bool = True) -> list[Parcel]:
    if len(data) > MAX_BYTES:
        raise GameError(f"This is too big: the limit is {MAX_BYTES // MB} MB.")
    if data.startswith(b"PK\x03\x04"):
        raise GameError("This is a zip file or an office document. Unzip a zip file first.")
    text = decode(data).strip()
    try:
        document = json.loads(text) if text.startswith("{") else {}
        if document.get("kind") == parcels.KIND:
            return [parcels.unpack(document)]
        packed = _PACKED.findall(journal_files.outputs_html(document))
        found = [parcels.unpack(json.loads(unescape(parcel))) for parcel in packed]
        borrowed = document.get("metadata", {}).get("borrowed")
    except (ValueError, RecursionError, TypeError, AttributeError):
        raise GameError("This is cut off or damaged. Ask for it again.") from None
    if found:  # Its writer chose what to hand in, so the rest of the notebook stays theirs.
        return sorted(found, key=lambda parcel: not parcel.origin)
    if borrowed:
        raise GameError("This is a classmate's game, with no critique. Run its last cell and save.")
    works = []
    with suppress(GameError):
        works.append(offering.work_in_file(data, name))
    if journal and ("data-kept=" in text or document.get("kind") == "gamekit journal"):
        entries = journal_files.read(data, name)
        works.append((offering.with_entries(Work("journal"), entries), "Journal"))
    if not works:
        raise GameError("This holds no hand-in, journal entry or game.")
    loose = (
        PackedWork(access.new_id(), title[:120], "", False, (), ((hand_ins.checked(work), ""),))
        for work, title in works
    )
    return [Parcel("", "", tuple(loose))]


def _files_in(top: Path) -> Iterator[Path]:
    count = 0
    for folder, inner, names in os.walk(top):
        inner[:] = sorted(name for name in inner if not name.startswith((".", "__")))
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if (count := count + 1) > MAX_FILES:
                raise GameError(f'"{top}" has over {MAX_FILES:,} files. Choose a smaller folder.')
            if path.is_file() or not path.exists():  # Reading a pipe would never end.
                yield path


def _unseen(me: Member, parcel: Parcel) -> Parcel:
    """A file with no signature is known only by its work, whatever it is now called."""
    held = {row.digest for row in me.rows(tables.versions, "content")}
    said = {json.dumps(row.answers) for row in me.rows(tables.comments, "replay", kind="critique")}
    works = tuple(work for work in parcel.works if work.versions[-1][0].digest not in held)
    fresh = tuple(c for c in parcel.critiques if json.dumps(c.answers) not in said)
    return replace(parcel, works=works, critiques=fresh)


def _author(me: Member, found: Sequence[Parcel], file_name: str) -> str:
    everyone = me.rows(tables.people, role="student")
    name, origin = found[0].name or _name_in(file_name, everyone), found[0].origin
    if me.alone and origin and origin == parcels.signature()["origin"]:
        return me.id
    for person in everyone:
        if origin and origin in (person.origin, digest(person.visitor_id)):
            return str(person.visitor_id)
    uids = {work.uid for parcel in found for work in parcel.works}
    known = {row.id for row in me.rows(tables.hand_ins, uid=uids)}
    authors = {row.visitor_id for row in me.rows(tables.authors, hand_in_id=known)}
    namesakes = students.called(me, name)
    if same := [person for person in namesakes if person.visitor_id in authors]:
        return str(same[0].visitor_id)
    # Files from two origins are from two people, until the teacher says otherwise.
    free = len(namesakes) == 1 and (not origin or namesakes[0].origin in (None, ""))
    author = str(namesakes[0].visitor_id) if free else students.add(me, name)
    if origin or not (free and namesakes[0].origin):
        me.update(tables.people, {"origin": origin}, visitor_id=author)
    return author


def _name_in(file_name: str, everyone: Sequence[Any]) -> str:
    """The student whose name is in the path, or else the path itself."""
    words = re.findall(r"[^\W_]+", re.sub(r"(\.hand-in)?\.\w+$", "", file_name))
    have = {word.casefold() for word in words}
    fits = [
        p.name for p in everyone if have >= {*re.findall(r"[^\W_]+", p.name.casefold())} != set()
    ]
    return str(max(fits, key=len, default=" ".join(words)[: students.MAX_NAME] or "Unnamed"))


def _take(
    me: Member, author: str, found: Sequence[Parcel], assignment: str | None, name: str
) -> Report:
    versions = sum(_take_work(me, author, w, assignment) for p in found for w in p.works)
    said = [_take_critique(me, author, c) for parcel in found for c in parcel.critiques]
    new = versions or any(said)
    words = f"new versions: {versions}; new critiques: {said.count(True)}."
    words = words if new else "nothing new."
    if None in said:
        words += f" Critiques of work that is not here were left out: {said.count(None)}."
    if new:
        access.announce(me.db, me.class_id)
    return Report(name, "new" if new else "unchanged", words)


def _take_work(me: Member, author: str, packed: PackedWork, assignment: str | None) -> int:
    kind = packed.versions[0][0].kind
    own = {row.hand_in_id for row in me.rows(tables.authors, visitor_id=author)}
    known = me.rows(tables.hand_ins, uid=packed.uid)
    if known and (known[0].id not in own or known[0].kind != kind):
        raise GameError(f'"{packed.title}" is already in the class as someone else\'s work.')
    known = known or me.rows(tables.hand_ins, id=own, kind=kind, title=packed.title)
    id_ = known[0].id if known else hand_ins.create(me, author, packed.uid, kind, packed.title)
    if not known:
        form = packed.form if packed.form in forms.available(me).keys() - {forms.DEFAULT} else ""
        me.update(tables.hand_ins, {"form": form, "blind": packed.blind}, id=id_)
        hand_ins.add_authors(me, id_, [*_partners(me, packed.partners)])
    held = {row.digest for row in me.rows(tables.versions, "content", hand_in_id=id_)}
    fresh = [(work, note) for work, note in packed.versions if work.digest not in held]
    for work, note in fresh:
        hand_ins.add_version(me, author, id_, work, note)
    if fresh and assignment:
        me.update(tables.hand_ins, {"assignment_id": assignment}, id=id_)
    return len(fresh)


def _partners(me: Member, names: Sequence[str]) -> Iterator[str]:
    for name in names[: hand_ins.MAX_AUTHORS]:
        if len(namesakes := students.called(me, name)) == 1:
            yield namesakes[0].visitor_id
        elif me.teaches:
            yield students.add(me, name)


def _take_critique(me: Member, author: str, packed: parcels.PackedCritique) -> bool | None:
    """Whether it was new, or None if the version that it is about is not in this class."""
    uid, _, version = packed.ticket.partition(".")
    ids = {row.id for row in me.rows(tables.hand_ins, uid=uid)}
    rows = me.rows(tables.versions, "content", hand_in_id=ids, digest=version)
    if not rows and not (me.alone and author == me.id):
        return None
    kind, about = ("critique", rows[-1].hand_in_id) if rows else ("outgoing", packed.ticket)
    if me.rows(tables.authors, hand_in_id=about, visitor_id=author):
        return False
    had = me.rows(tables.comments, "replay", visitor_id=author, uid=packed.uid, about=about)
    if had and had[0].answers == [list(answer) for answer in packed.answers]:
        return False
    row = {"version": rows[-1].number if rows else None, "form": packed.form}
    row |= critiques.pointer(None, packed.replay, packed.move)
    critiques.put(me, author, packed.uid, kind, about, packed.answers, **row)
    return True
