"""Entries with their pictures, away from any database."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.classroom.journal import pictures
from gamekit.classroom.journal.entries import FORMAT, Damaged, Entry
from gamekit.classroom.journal.timeline import Remark
from gamekit.core import GameError
from gamekit.parts.words import count
from gamekit.store.tables import digest

KIND = "gamekit journal"
MAX_STORED = 10_000
"""Entries in one journal or file, with the removed ones."""


class Damage(NamedTuple):
    """An entry that can't be read, and what is left of it."""

    why: str
    text: str


@dataclass(frozen=True)
class Bundle:
    name: str
    entries: Sequence[Entry]
    pictures: Mapping[str, bytes]
    author: str = ""
    remarks: Sequence[Remark] = ()
    damaged: Sequence[Damage] = ()

    @property
    def shown(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.removed]

    @property
    def left_out(self) -> str:
        return left_out(self.damaged)

    def to_data(self) -> dict[str, Any]:
        return {
            "kind": KIND,
            "format": FORMAT.number,
            "name": self.name,
            "entries": [entry.to_data() for entry in self.entries],
            "pictures": [pictures.to_uri(data) for _, data in sorted(self.pictures.items())],
        }

    @classmethod
    def from_data(cls, data: Any) -> "Bundle":
        return cls.salvaged(data).whole()

    @classmethod
    def salvaged(cls, data: Any) -> "Bundle":
        """As `from_data`, but entries that can't be read are listed in `damaged`."""
        if not isinstance(data, dict) or data.get("kind") != KIND:
            raise GameError("This is not a journal. Choose a file that one made.")
        shape = {"format": int, "entries": list, "pictures": list}
        if isinstance(data.get("format"), int):
            FORMAT.check(data["format"])
        if not all(isinstance(data.get(name), kind) for name, kind in shape.items()):
            raise GameError("This journal is damaged. Download it again.")
        return cls.gathered(str(data.get("name", "")), data["entries"], data["pictures"])

    @classmethod
    def gathered(cls, name: str, documents: Iterable[Any], uris: Iterable[object]) -> "Bundle":
        """From entries' data or its JSON text, and pictures that may repeat or belong to none."""
        entries, damaged = sorted_out(documents, MAX_STORED)
        used, found = {key for entry in entries for key in entry.digests}, {}
        for uri in uris:
            try:
                raw = pictures.from_uri(uri)
            except GameError:
                continue  # Like any other changed picture, it is then among those `lacking`.
            if (key := digest(raw)) in used and key not in found:
                found[key] = pictures.checked(raw, "A picture")
        return cls(name, entries, found, damaged=damaged)

    def whole(self) -> "Bundle":
        if self.damaged:
            raise GameError(self.damaged[0].why)
        return self

    def lacking(self) -> set[str]:
        """The digests of the pictures that its entries name and it does not hold."""
        return {key for entry in self.entries for key in entry.digests} - self.pictures.keys()


def sorted_out(documents: Iterable[Any], most: int = 0) -> tuple[list[Entry], list[Damage]]:
    """The entries that can be read, and those that can't. Each is data, or its JSON text."""
    entries, damaged = [], []
    for number, document in enumerate(documents):
        if most and number == most:
            raise GameError(f"This journal is too long: the limit is {most:,} entries.")
        is_text = isinstance(document, str)
        try:
            data = json.loads(document, parse_constant=lambda _: None) if is_text else document
            entries.append(Entry.from_data(data))
        except (Damaged, ValueError, RecursionError) as error:
            why = str(error) if isinstance(error, Damaged) else "A journal entry is unreadable."
            damaged.append(Damage(why, document if is_text else ""))
    return entries, damaged


def left_out(damaged: Sequence[Damage]) -> str:
    if not damaged:
        return ""
    verb = "is" if len(damaged) == 1 else "are"
    return f"{count(len(damaged), 'entry', 'entries')} {verb} damaged and left out."
