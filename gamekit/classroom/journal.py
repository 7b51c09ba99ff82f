"""A design journal, which belongs to whoever the current visitor is when it is used."""

import os
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from gamekit.classroom import critiques, journal_files, reruns, writing
from gamekit.classroom.access import NotAllowed
from gamekit.classroom.entries import Entry, Version
from gamekit.classroom.journal_files import Bundle
from gamekit.classroom.timeline import Remark
from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.library import shelf
from gamekit.parts.files import MB, read_bytes, write_whole
from gamekit.store import database, journals, visitor
from gamekit.store.tables import storable

DEFAULT_NAME = "Design journal"
MAX_NAME = 100
MAX_PICTURE_BYTES = 100 * MB
"""For all of one visitor's journals together."""

watchers: weakref.WeakSet[Any] = weakref.WeakSet()
"""Each has `journal_changed(name)`, which is called after any change made in this kernel."""


class Journal:
    def __init__(self, name: str | None = None) -> None:
        if name is not None and (not isinstance(name, str) or len(name) > MAX_NAME):
            raise GameError(
                f"A journal's name is text of up to {MAX_NAME} characters, not {brief(name)}."
            )
        self.name = " ".join(storable(name or "").split()) or DEFAULT_NAME

    @property
    def entries(self) -> list[Entry]:
        """Oldest first."""
        return [entry for entry in self.every_entry() if not entry.removed]

    def add(
        self,
        text: str,
        title: str = "",
        *,
        pins: Any = (),
        images: Any = (),
        kind: str = "",
        game: str | Game | None = None,
    ) -> Entry:
        """Write an entry in Markdown. Adding the same again changes nothing.

        `pins` are matches, boards, Scenes or reports. `images` are file names, bytes or figures.
        """
        played = None if game is None else shelf.find(game)
        version = writing.version_of(title, text, kind, played)
        known: dict[str, str] = {}
        if "![" in version.text:
            namesakes = [e for e in self.every_entry() if e.title == version.title]
            known = {name: key for e in namesakes for v in e.versions for name, key in v.images}
        version, loose = writing.with_attachments(version, pins, images, known, played)
        writing.check_limits(version)
        origin = self._origin()
        version = replace(version, cell=origin.cell)
        entry = self._change(lambda entries: reruns.place(version, entries, origin), loose)[0]
        self._wrote(entry, origin)
        return entry

    def export(self, path: str | os.PathLike[str]) -> Path:
        """Write one file, pictures and all: .html or .md to read, .json as a full backup."""
        suffix = Path(path).suffix.lower()
        return write_whole(path, journal_files.as_text(self.bundle(), suffix))

    def restore(self, path: str | os.PathLike[str]) -> int:
        """Bring in an exported .html or .json file, and say how many entries were new or changed.

        Nothing that is here is lost, and restoring twice changes nothing.
        """
        data = read_bytes(path, journal_files.MAX_BYTES)
        return self.take_in(journal_files.read(data, Path(path).name))

    def every_entry(self) -> list[Entry]:
        """The entries, with those that were removed."""
        with database.reading() as db:
            return self._load(db)

    def pictures(self, digests: Iterable[str]) -> dict[str, bytes]:
        with database.reading() as db:
            return journals.pictures_of(db, digests)

    def remarks(self) -> Sequence[Remark]:
        """What other people said about this visitor's versions, for the time line."""
        try:
            return critiques.remarks()
        except NotAllowed:  # A visitor in no class still has a journal.
            return ()

    def bundle(self) -> Bundle:
        entries = self.every_entry()
        found = self.pictures(key for entry in entries for key in entry.digests)
        return Bundle(self.name, entries, found, visitor.current().name, self.remarks())

    def write(
        self, entry_id: str, version: Version, loose: Mapping[str, bytes], editing: bool = False
    ) -> Entry:
        """Save from the form. The same draft sent twice, as after a lost reply, is saved once."""
        writing.check_limits(version)

        def saved(entries: list[Entry]) -> list[Entry]:
            entry = next((entry for entry in entries if entry.id == entry_id), None)
            if entry is None:
                return [Entry(entry_id, (version,))]
            if entry.latest.mark == version.mark:
                return [replace(entry, removed=False)]
            if editing:
                return [replace(entry, versions=(*entry.versions, version), removed=False)]
            return [reruns.new_entry(version)]

        return self._change(saved, loose)[0]

    def set_removed(self, entry_id: str, removed: bool) -> None:
        """Put an entry in the bin, or take it out again."""
        self._change(lambda all_: [replace(e, removed=removed) for e in all_ if e.id == entry_id])

    def take_in(self, bundle: Bundle) -> int:
        for entry in bundle.entries:
            for version in entry.versions:
                writing.version_of(version.title, version.text)
                writing.check_limits(version)
        return len(self._change(lambda ours: _merged(ours, bundle.entries), bundle.pictures))

    def __repr__(self) -> str:
        return f"<Journal {self.name!r}>"

    def _origin(self) -> reruns.Origin:
        return reruns.Origin()

    def _wrote(self, entry: Entry, origin: reruns.Origin) -> None:
        """A notebook's journal notes here which cell wrote what."""

    def _load(self, db: sa.Connection) -> list[Entry]:
        entries = map(Entry.from_data, journals.documents(db, self.name))
        return sorted(entries, key=lambda entry: (entry.created, entry.id))

    def _change(
        self, plan: Callable[[list[Entry]], list[Entry]], loose: Mapping[str, bytes] | None = None
    ) -> list[Entry]:
        """Store the entries that `plan` makes of the present ones, all or none."""
        with database.writing() as db:
            before = self._load(db)
            planned = plan(before)
            changed = [entry for entry in planned if entry not in before]
            for entry in changed:
                journals.put(db, self.name, entry.id, entry.to_data())
            if loose:
                used = {key for entry in (*before, *planned) for key in entry.digests}
                journals.put_pictures(db, {key: loose[key] for key in used & loose.keys()})
                if journals.picture_bytes(db) > MAX_PICTURE_BYTES:
                    raise GameError(
                        f"Not saved: your journals hold {MAX_PICTURE_BYTES // MB} MB of pictures, "
                        "which is the limit. Leave the pictures out."
                    )
        for watcher in list(watchers) if changed else ():
            watcher.journal_changed(self.name)
        return planned


def _merged(ours: Sequence[Entry], theirs: Sequence[Entry]) -> list[Entry]:
    """The entries that gain something from `theirs`."""
    entries = {entry.id: entry for entry in ours}
    # A cell that was run again on a new machine has made the same entry under another id.
    home_of = {v.mark: entry.id for entry in ours for v in entry.versions if v.cell is not None}
    changed: dict[str, Entry] = {}
    for entry in theirs:
        twins = [home_of[v.mark] for v in entry.versions if v.mark in home_of]
        home = entries.get(entry.id) or (entries[twins[-1]] if twins else None)
        if home is None:
            entries[entry.id] = changed[entry.id] = entry
            continue
        held = {version.mark for version in home.versions}
        fresh = [v for v in entry.versions if v.mark not in held and v.mark not in home_of]
        if fresh:
            first = {v.mark: v for v in entry.versions} if home.id != entry.id else {}
            versions = [first.get(v.mark, v) for v in home.versions] + fresh
            versions.sort(key=lambda version: version.written)
            entries[home.id] = changed[home.id] = replace(home, versions=tuple(versions))
    return list(changed.values())
