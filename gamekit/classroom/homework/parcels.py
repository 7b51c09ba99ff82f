"""The hand-in file: one person's hand-ins and critiques, for where there is no class server."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from gamekit.classroom import access, checks, critiques, forms, hand_in_rows
from gamekit.classroom.forms import Answer
from gamekit.classroom.journal import writing
from gamekit.classroom.journal.journal_files import Bundle
from gamekit.classroom.people import MAX_NAME
from gamekit.classroom.works import Work, checked
from gamekit.core import GameError, Replay
from gamekit.core.formats import Format
from gamekit.parts.files import MB
from gamekit.store import shelves, visitor
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

FORMAT = Format("hand-in file", 2)
MAX_BYTES = 200 * MB
"""Twice what one person's hand-ins may hold, which leaves room for their critiques."""
KIND = "gamekit hand-in"
TICKET = re.compile(r"[0-9a-f]{16,32}\.[0-9a-f]{32}")
_POOLS = ("entries", "pictures")
"""A file holds each of these once, under a key, however many versions carry it."""


@dataclass(frozen=True)
class PackedVersion:
    work: Work
    note: str = ""
    partners: tuple[str, ...] = ()
    """Their names."""


@dataclass(frozen=True)
class PackedWork:
    uid: str
    title: str
    form: str
    blind: bool
    versions: tuple[PackedVersion, ...]


@dataclass(frozen=True)
class PackedCritique:
    uid: str
    ticket: str
    form: str
    answers: tuple[Answer, ...]
    replay: Replay | None
    move: int | None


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
    pools: dict[str, dict[str, Any]] = {name: {} for name in _POOLS}
    with access.reading() as me:
        seen = {found.id: found for found in hand_in_rows.visible(me)}
        works = [
            {
                "uid": found.uid,
                "kind": found.kind,
                "title": found.title,
                "form": found.form,
                "blind": found.blind,
                "versions": [
                    _pooled(hand_in_rows.stored(me, found, v.number), pools)
                    | {"note": v.note, "partners": [n for i, n in v.authors.items() if i != me.id]}
                    for v in found.versions
                ],
            }
            for found in seen.values()
            if found.mine and (only is None or found.id in only)
        ]
        said = [
            {"uid": row.uid, "form": row.form, "answers": row.answers, "move": row.move}
            | {"about": seen[row.about].ticket(row.version) if row.version else row.about}
            | {"replay": row.replay}
            for row in me.rows(tables.comments, visitor_id=me.id, hidden=False)
            if (row.kind == "outgoing" or row.about in seen) and (only is None or row.id in only)
        ]
    head = {"kind": KIND, "format": FORMAT.number, "author": author}
    return head | {"hand_ins": works, "critiques": said} | pools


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
        return Parcel(name, origin, tuple(works), tuple(said))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise GameError("This hand-in file is damaged. Download it again.") from None


def _pooled(work: Work, pools: dict[str, dict[str, Any]]) -> dict[str, Any]:
    data = asdict(work)
    for name, pool in pools.items() if "journal" in work.content else ():
        held = data["content"]["journal"][name]
        data["content"]["journal"][name] = keys = [digest(item) for item in held]
        pool.update(zip(keys, held, strict=True))
    return data


def _unpooled(data: Any) -> Any:
    """The hand-ins, with each version as it was stored, since its digest names it."""
    sizes = {name: {k: len(json.dumps(v)) for k, v in data[name].items()} for name in _POOLS}
    room = MAX_BYTES
    for version in (version for work in data["hand_ins"] for version in work["versions"]):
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
    return PackedWork(data["uid"], title, form, bool(data["blind"]), versions)


def _version(head: Any, data: Any) -> PackedVersion:
    work = Work(head["kind"], data["game"], data["rules"], data["usual"], data["content"])
    if "journal" in work.content:
        for entry in Bundle.from_data(work.content["journal"]).entries:
            writing.version_of(entry.title, entry.text)
    # Format 1 has one list of partners for all versions.
    named = [*(head if "partners" in head else data)["partners"], *work.content.get("partners", ())]
    partners = dict.fromkeys(checks.line(name, "a name", MAX_NAME, needed=True) for name in named)
    if len(partners) > 2 * hand_in_rows.MAX_AUTHORS:
        raise GameError(f"A hand-in has up to {hand_in_rows.MAX_AUTHORS} authors.")
    note = checks.paragraph(data["note"], "a note", 5000)
    return PackedVersion(checked(work), note, tuple(partners))


def _critique(data: Any) -> PackedCritique:
    if not TICKET.fullmatch(data["about"]) or not 0 < len(data["answers"]) <= 20:
        raise ValueError("about nothing, or with no answers")
    answers = tuple(
        Answer(*(checks.paragraph(part, "an answer", forms.MAX_ANSWER) for part in answer))
        for answer in data["answers"]
    )
    replay = None if data["replay"] is None else Replay.from_data(data["replay"])
    uid, form = checks.line(data["uid"], "an id", 64, True), checks.line(data["form"], "a form", 80)
    return PackedCritique(uid, data["about"], form, answers, replay, data["move"])
