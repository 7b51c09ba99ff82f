"""What a hand-in and its versions hold, apart from where they are kept."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from gamekit.classroom import checks
from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.core.game import usual_rules
from gamekit.library import shelf
from gamekit.library.bundles import GameBundle
from gamekit.parts.files import MB
from gamekit.parts.folders import carrying
from gamekit.store.tables import digest

KINDS = ("variant", "level", "table", "journal", "code")
SHELVED = ("variant", "level")
"""The kinds that are a game on the shelf, under other rules."""
MAX_BYTES = 10 * MB


@dataclass(frozen=True)
class Work:
    """What one version holds."""

    kind: str
    game: str = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    usual: Mapping[str, Any] = field(default_factory=dict)
    content: Mapping[str, Any] = field(default_factory=dict)
    """Any of "data" (a table's), "code", "journal" (a bundle), "opinions" and "start" (the rules
    that the teacher had set, where they are not the usual ones). Code may have "files" (the
    SHA-256 of each, by name) and "left_out" (a sentence for each that did not come)."""
    files: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    """The files themselves, by name, where they have been fetched."""

    @classmethod
    def of(cls, bundle: GameBundle, usual: Mapping[str, Any] | None = None) -> Self:
        rare = {"files": bundle.digests, "left_out": list(bundle.left_out)}
        content = {"code": bundle.source} | {key: value for key, value in rare.items() if value}
        return cls("code", bundle.name, bundle.rules, usual or {}, content, bundle.files)

    def bundle(self) -> GameBundle:
        code, left_out = self.content.get("code", ""), tuple(self.content.get("left_out", ()))
        last_class = [*re.findall(r"(?m)^class (\w+)", code)[-1:], ""][0]
        return GameBundle(self.game, code, last_class, self.rules, self.files, left_out)

    @property
    def digests(self) -> Mapping[str, str]:
        return self.content.get("files", {})  # type: ignore[no-any-return]

    @property
    def digest(self) -> str:
        return digest([self.kind, self.game, dict(self.rules), dict(self.content)])


Contents = Mapping[tuple[str, int], Work]
"""What some versions hold, by hand-in and number."""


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

    def ticket(self, number: int) -> str:
        """Names one version wherever it has travelled."""
        return f"{self.uid}.{self.version(number).digest}"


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
        carrying.check_code(content.get("code"))
        _check_files(content, work.files)
    elif content.keys() & {"code", "files", "left_out"}:
        raise GameError("Not saved: only a game of your own is handed in as code.")
    elif work.kind in SHELVED:
        loaded = shelf.load(work.game, **rules)
        usual = usual_rules(loaded)
        rules = {name: loaded.rules[name] for name in rules}
    name = checks.line(work.game, "a game's name", 120)
    return Work(work.kind, name, rules, usual, content, work.files)


def _check_files(content: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """The teacher approves a digest, which must stand for every byte that would run."""
    carrying.check_files(files)
    if content.get("files", {}) != {n: hashlib.sha256(d).hexdigest() for n, d in files.items()}:
        raise GameError("Not saved: this game's files are missing or damaged. Hand it in again.")
    for note in checks.shaped(content.get("left_out", []), list, "What was left out"):
        checks.paragraph(note, "a note", 1000)


def continues(found: HandIn, work: Work) -> bool:
    """Whether the work can be the next version of that hand-in. One's own game may be renamed."""
    return alike(found.kind, work.kind) and (
        work.kind not in SHELVED or work.game == found.latest.game
    )


def alike(kind: str, other: str) -> bool:
    return kind == other or (kind in SHELVED and other in SHELVED)
