"""The hand-in file: one person's hand-ins and critiques, for where there is no class server."""

import json
import re
import time
from base64 import b64decode, b64encode
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gamekit.classroom import access, checks, critiques, forms, hand_in_rows
from gamekit.classroom.access import Member
from gamekit.classroom.forms import Answer
from gamekit.classroom.journal import writing
from gamekit.classroom.journal.journal_files import Bundle
from gamekit.classroom.marking import assignments
from gamekit.classroom.marking.term import Term
from gamekit.classroom.people import MAX_NAME, Person
from gamekit.classroom.works import Contents, HandIn, Work, checked
from gamekit.core import GameError, Replay
from gamekit.core.formats import Format
from gamekit.parts.files import MB
from gamekit.store import shelves, visitor
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

FORMAT = Format("hand-in file", 4)
MAX_BYTES = 200 * MB
"""Twice what one person's hand-ins may hold, which leaves room for their critiques."""
KIND = "gamekit hand-in"
TICKET = re.compile(r"[0-9a-f]{16,32}\.[0-9a-f]{32}")
_MOST_CHECKED = 5000 * MB
"""Of games' files, counted again for each version, which is how they are checked."""
_POOLS = ("entries", "pictures")
"""A file holds each of these once, under a key, however many versions carry it."""


@dataclass(frozen=True)
class Filed:
    """How a version stood in the class that exported it."""

    assignment: str
    """Its title, or ""."""
    created: float
    own: bool
    """The file's author is one of this version's."""


@dataclass(frozen=True)
class PackedVersion:
    work: Work
    note: str = ""
    partners: tuple[str, ...] = ()
    """Their names."""
    filed: Filed | None = None


@dataclass(frozen=True)
class PackedWork:
    uid: str
    title: str
    form: str
    blind: bool
    versions: tuple[PackedVersion, ...]
    hidden: bool = False


@dataclass(frozen=True)
class PackedCritique:
    uid: str
    ticket: str
    form: str
    answers: tuple[Answer, ...]
    replay: Replay | None
    move: int | None
    version: object = None
    """Its number, for where two versions hold the same work."""


@dataclass(frozen=True)
class Parcel:
    name: str
    origin: str
    """The same in all of one person's files. It is "" for work found in a plain notebook."""
    works: tuple[PackedWork, ...] = ()
    critiques: tuple[PackedCritique, ...] = ()
    loose: bool = False
    """It was found in a plain notebook or journal, so nothing in it says whose it is."""
    left_out: str = ""
    """Why a game in that notebook could not be taken."""
    assignments: tuple[Mapping[str, Any], ...] = ()


def signature(name: str | None = None, origin: str | None = None) -> dict[str, str]:
    """The name and origin on the visitor's files. Someone who works alone may set them."""
    who = visitor.current()
    if who.role != "local":
        return {"name": who.name, "origin": digest(who.id)}
    kept = shelves.recall("classroom", "signature") or {"name": "", "origin": ""}
    if name or origin:
        name = checks.line(name or kept["name"], "a name", MAX_NAME)
        kept = {"name": name, "origin": origin or kept["origin"] or access.new_id()}
        shelves.remember("classroom", "signature", kept)
    return dict(kept)


def critique_from_afar(
    ticket: str, form: str, answers: Mapping[str, Any], replay: Replay | None, move: int | None
) -> str:
    """Keep a critique of a version that is not here, until a file carries it back."""
    with access.writing() as me:
        chosen = forms.called(form or forms.DEFAULT, me)
        row = {"form": chosen.name, **critiques.pointer(None, replay, move)}
        uid = digest([ticket, chosen.key, move])
        return critiques.put(me, me.id, uid, "outgoing", ticket, chosen.filled(answers), **row)


def pack(only: Collection[str] | None = None) -> dict[str, Any]:
    """The visitor's hand-ins and critiques, or only those with these ids."""
    author = signature()
    with access.reading() as me:
        seen = {found.id: found for found in hand_in_rows.visible(me)}
        own = [h for h in seen.values() if h.mine and (only is None or h.id in only)]
        said = [row for row in _written(me, me.id, seen) if only is None or row.id in only]
        return _packed(me.id, author, own, hand_in_rows.all_stored(me, own), said, seen)


def pack_for(term: Term, student: Person, works: Contents) -> dict[str, Any]:
    """A student's file in the class's zip. It also says how the class had filed their work."""
    with access.reading(teacher=True) as me:
        said = _written(me, student.id, term.works)
    author, own = {"name": student.name, "origin": digest(student.id)}, term.made_by(student.id)
    data = _packed(student.id, author, own, works, said, term.works)
    for found, packed in zip(own, data["hand_ins"], strict=True):
        packed["hidden"] = found.hidden
        for edition, version in zip(found.versions, packed["versions"], strict=True):
            task = term.tasks[edition.assignment].title if edition.assignment else ""
            version["filed"] = vars(Filed(task, edition.created, student.id in edition.authors))
    return data | {"assignments": [task.as_typed() for task in term.tasks.values() if task.id]}


def as_file() -> tuple[str, str]:
    """The name and text of the visitor's hand-in file."""
    data = pack()
    if not (data["hand_ins"] or data["critiques"]):
        raise GameError("There is nothing for the file yet. Hand something in first.")
    if not data["author"]["name"]:
        raise GameError('The file needs your name. Type it under "My work", or give name="...".')
    if len(text := json.dumps(data)) > MAX_BYTES:
        raise GameError(
            f"This file would be over {MAX_BYTES // MB} MB, which nobody could import. "
            "Send the notebook in which you ran gk.hand_in: it carries that hand-in alone."
        )
    return f"{checks.file_stem(data['author']['name'])}.hand-in.json", text


def unpack(data: Any) -> Parcel:
    """All that a file says is checked, and nothing in it is run."""
    try:
        FORMAT.check(data["format"])
        name = checks.line(data["author"]["name"], "a name", MAX_NAME)
        origin = checks.line(data["author"]["origin"], "an origin", 64)
        packed = data["hand_ins"] if data["format"] < 2 else _unpooled(data)
        works, said = map(_work, packed), map(_critique, data["critiques"])
        tasks = tuple(assignments.document_of(**task) for task in data.get("assignments", ()))
        return Parcel(name, origin, tuple(works), tuple(said), assignments=tasks)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise GameError("This hand-in file is damaged. Download it again.") from None


def _written(me: Member, author_id: str, seen: Mapping[str, HandIn]) -> list[Any]:
    rows = me.rows(tables.comments, visitor_id=author_id, hidden=False)
    return [row for row in rows if row.kind == "outgoing" or row.about in seen]


def _packed(
    author_id: str,
    author: Mapping[str, str],
    own: Sequence[HandIn],
    works: Contents,
    said: Sequence[Any],
    seen: Mapping[str, HandIn],
) -> dict[str, Any]:
    pools: dict[str, dict[str, Any]] = {name: {} for name in (*_POOLS, "files")}
    hand_ins = [
        {name: getattr(found, name) for name in ("uid", "kind", "title", "form", "blind")}
        | {
            "versions": [
                _pooled(works[found.id, v.number], pools)
                | {"note": v.note, "partners": [n for i, n in v.authors.items() if i != author_id]}
                for v in found.versions
            ]
        }
        for found in own
    ]
    written = [
        {name: getattr(row, name) for name in ("uid", "form", "answers", "move", "replay")}
        | {"about": seen[row.about].ticket(row.version) if row.version else row.about}
        | {"version": row.version}
        for row in said
    ]
    head = {"kind": KIND, "format": FORMAT.number, "author": author}
    return head | {"hand_ins": hand_ins, "critiques": written} | pools


def _pooled(work: Work, pools: dict[str, dict[str, Any]]) -> dict[str, Any]:
    packed = {name: value for name, value in vars(work).items() if name != "files"}
    for name, key in work.digests.items():
        if key not in pools["files"]:
            pools["files"][key] = b64encode(work.files[name]).decode()
    if "journal" not in work.content:
        return packed
    journal = dict(work.content["journal"])
    for name in _POOLS:
        keys = [digest(item) for item in journal[name]]
        pools[name].update(zip(keys, journal[name], strict=True))
        journal[name] = keys
    return packed | {"content": {**work.content, "journal": journal}}


def _unpooled(data: Any) -> Any:
    """The hand-ins, with each version as it was stored, since its digest names it."""
    sizes = {name: {k: len(json.dumps(v)) for k, v in data[name].items()} for name in _POOLS}
    files = {key: b64decode(text) for key, text in data.get("files", {}).items()}
    room, room_for_files = MAX_BYTES, _MOST_CHECKED
    for version in (version for work in data["hand_ins"] for version in work["versions"]):
        version["files"] = {n: files[key] for n, key in version["content"].get("files", {}).items()}
        if (room_for_files := room_for_files - sum(map(len, version["files"].values()))) < 0:
            raise GameError("This holds too many versions of big games. Send fewer at a time.")
        for name in _POOLS if "journal" in version["content"] else ():
            keys = version["content"]["journal"][name]
            if (room := room - sum(sizes[name][key] for key in keys)) < 0:
                raise GameError(f"This holds too much work: the limit is {MAX_BYTES // MB} MB.")
            version["content"]["journal"][name] = [data[name][key] for key in keys]
    return data["hand_ins"]


def _work(data: Any) -> PackedWork:
    versions = tuple(_version(data, version) for version in data["versions"])
    if not versions or not TICKET.fullmatch(f"{data['uid']}.{digest('')}"):
        raise ValueError("no versions, or no id")
    title, form = checks.line(data["title"], "a title", 120, needed=True), str(data["form"])
    blind, hidden = bool(data["blind"]), bool(data.get("hidden"))
    return PackedWork(data["uid"], title, form, blind, versions, hidden)


def _version(head: Any, data: Any) -> PackedVersion:
    work = Work(head["kind"], data["game"], data["rules"], data["usual"], data["content"])
    work = replace(work, files=data.get("files", {}))
    if "journal" in work.content:
        for entry in Bundle.from_data(work.content["journal"]).entries:
            writing.version_of(entry.title, entry.text)
    # Format 1 has one list of partners for all versions.
    named = [*(head if "partners" in head else data)["partners"], *work.content.get("partners", ())]
    partners = dict.fromkeys(checks.line(name, "a name", MAX_NAME, needed=True) for name in named)
    if len(partners) > 2 * hand_in_rows.MAX_AUTHORS:
        raise GameError(f"A hand-in has up to {hand_in_rows.MAX_AUTHORS} authors.")
    note = checks.paragraph(data["note"], "a note", 5000)
    return PackedVersion(checked(work), note, tuple(partners), _filed(data.get("filed")))


def _filed(data: Any) -> Filed | None:
    if data is None:
        return None
    if not data["created"] > 0:
        raise ValueError("no date")
    title = checks.line(data["assignment"], "a title", 120)
    return Filed(title, min(data["created"], time.time()), bool(data["own"]))


def _critique(data: Any) -> PackedCritique:
    if not TICKET.fullmatch(data["about"]) or not 0 < len(data["answers"]) <= 20:
        raise ValueError("about nothing, or with no answers")
    answers = tuple(
        Answer(*(checks.paragraph(part, "an answer", forms.MAX_ANSWER) for part in answer))
        for answer in data["answers"]
    )
    replay = None if data["replay"] is None else Replay.from_data(data["replay"])
    uid, form = checks.line(data["uid"], "an id", 64, True), checks.line(data["form"], "a form", 80)
    return PackedCritique(
        uid, data["about"], form, answers, replay, data["move"], data.get("version")
    )
