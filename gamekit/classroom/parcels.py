"""The hand-in file: one person's hand-ins and critiques, for where there is no class server."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from gamekit.classroom import access, checks, critiques, exports, forms, hand_ins, writing
from gamekit.classroom.forms import Answer
from gamekit.classroom.hand_ins import Work
from gamekit.classroom.journal_files import Bundle
from gamekit.classroom.people import MAX_NAME
from gamekit.core import GameError, Replay
from gamekit.store import shelves, visitor
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

FORMAT = 1
KIND = "gamekit hand-in"
TICKET = re.compile(r"[0-9a-f]{16,32}\.[0-9a-f]{32}")


@dataclass(frozen=True)
class PackedWork:
    uid: str
    title: str
    form: str
    blind: bool
    partners: tuple[str, ...]
    """Their names."""
    versions: tuple[tuple[Work, str], ...]
    """Each with its note."""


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
        seen = {found.id: found for found in hand_ins.visible(me)}
        works = [
            {
                "uid": found.uid,
                "kind": found.kind,
                "title": found.title,
                "form": found.form,
                "blind": found.blind,
                "partners": [name for id_, name in found.authors.items() if id_ != me.id],
                "versions": [
                    asdict(hand_ins.stored(me, found, v.number)) | {"note": v.note}
                    for v in found.versions
                ],
            }
            for found in seen.values()
            if found.mine and (only is None or found.id in only)
        ]
        said = [
            {"uid": row.uid, "form": row.form, "answers": row.answers, "move": row.move}
            | {"about": exports.ticket(seen[row.about], row.version) if row.version else row.about}
            | {"replay": row.replay}
            for row in me.rows(tables.comments, visitor_id=me.id, hidden=False)
            if (row.kind == "outgoing" or row.about in seen) and (only is None or row.id in only)
        ]
    return {"kind": KIND, "format": FORMAT, "author": author, "hand_ins": works, "critiques": said}


def as_file() -> tuple[str, str]:
    """The name and text of the visitor's hand-in file."""
    data = pack()
    if not (data["hand_ins"] or data["critiques"]):
        raise GameError("There is nothing for the file yet. Hand something in first.")
    if not data["author"]["name"]:
        raise GameError('The file needs your name. Type it under "My work", or give name="...".')
    return f"{checks.file_stem(data['author']['name'])}.hand-in.json", json.dumps(data, indent=1)


def unpack(data: Any) -> Parcel:
    """All that a file says is checked, and nothing in it is run."""
    try:
        if data["format"] > FORMAT:
            raise GameError("This file is from a newer gamekit. Upgrade gamekit to open it.")
        name = checks.line(data["author"]["name"], "a name", MAX_NAME)
        origin = checks.line(data["author"]["origin"], "an origin", 64)
        works, said = map(_work, data["hand_ins"]), map(_critique, data["critiques"])
        return Parcel(name, origin, tuple(works), tuple(said))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise GameError("This hand-in file is damaged. Download it again.") from None


def _work(data: Any) -> PackedWork:
    versions = []
    for v in data["versions"]:
        work = Work(data["kind"], v["game"], v["rules"], v["usual"], v["content"])
        if "journal" in work.content:
            for entry in Bundle.from_data(work.content["journal"]).entries:
                writing.version_of(entry.title, entry.text)
        versions.append((hand_ins.checked(work), checks.paragraph(v["note"], "a note", 5000)))
    if not versions or not TICKET.fullmatch(f"{data['uid']}.{digest('')}"):
        raise ValueError("no versions, or no id")
    named = [*data["partners"], *versions[-1][0].content.get("partners", ())]
    partners = tuple(checks.line(name, "a name", MAX_NAME, needed=True) for name in named)
    title, form = checks.line(data["title"], "a title", 120, needed=True), str(data["form"])
    return PackedWork(data["uid"], title, form, bool(data["blind"]), partners, tuple(versions))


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
