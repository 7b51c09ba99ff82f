"""A design journal, which belongs to whoever the current visitor is when it is used."""

import json
import os
import warnings
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from gamekit.classroom import critiques
from gamekit.classroom.access import NotAllowed
from gamekit.classroom.journal import journal_files, reruns, writing
from gamekit.classroom.journal.entries import Entry, KeptPin, Version
from gamekit.classroom.journal.journal_bundle import (
    MAX_STORED,
    Bundle,
    Damage,
    left_out,
    sorted_out,
)
from gamekit.classroom.journal.timeline import Remark
from gamekit.core import Game, GameError, Replay
from gamekit.core.errors import brief
from gamekit.library import shelf
from gamekit.parts.files import (
    MB,
    as_path,
    check_reach,
    read_bytes,
    write_whole,
)
from gamekit.parts.folders import usage
from gamekit.parts.words import count
from gamekit.store import database, journals, visitor
from gamekit.store.tables import storable

DEFAULT_NAME = "Design journal"
MAX_NAME = 100
_KEY = 32
"""How much of a SHA-256 the store takes for a key."""
MAX_ENTRIES = 5000
MAX_DATA_BYTES = 100 * MB
"""Text and pins' data, in one journal."""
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
        entries, damaged = self.contents()
        _warn(damage_words(damaged))
        return [entry for entry in entries if not entry.removed]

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

    def receive(self, text: str, game: Game | None) -> tuple[Entry, str]:
        """The entry for some feedback, and whatever there is to say of how it went."""
        from gamekit.classroom.journal.feedback import received

        got, before = received(text, game), self.entries
        [entry] = self._change(got.placed, got.pictures)
        return entry, "That is in your journal already." if entry in before else got.trouble

    def export(self, path: str | os.PathLike[str]) -> Path:
        """Write one file, pictures and all: .html or .md to read, .json as a full backup."""
        bundle = self.bundle()
        _warn(damage_words(bundle.damaged))
        return write_whole(path, journal_files.pieces(bundle, as_path(path).suffix.lower()))

    def restore(self, path: str | os.PathLike[str], skip_damaged: bool = False) -> int:
        """Bring in an exported file, and say how many entries were new or changed.

        Nothing that is here is lost, and restoring twice changes nothing.
        """
        check_reach(path)
        file, name = as_path(path), as_path(path).name
        if os.access(file, os.R_OK) and file.stat().st_size > journal_files.SMALL:
            with file.open("rb") as opened:
                bundle = journal_files.salvage_file(opened, name)
        else:
            bundle = journal_files.salvage(read_bytes(path, journal_files.SMALL), name)
        if bundle.damaged and not skip_damaged:
            raise GameError(
                f"{name}: {bundle.damaged[0].why} Nothing was restored. To bring in the entries "
                f"that are whole ({len(bundle.entries):,}), add skip_damaged=True."
            )
        changed = self.take_in(bundle)
        _warn(self.missed(bundle))
        return changed

    def missed(self, bundle: Bundle) -> str:
        """Words for what a restored file should have held and did not, or ""."""
        lacking = bundle.lacking()
        lost = len(lacking - self.pictures(lacking).keys())
        pictures = f"The file lacks {count(lost, 'picture')} of its entries." * bool(lost)
        return f"{bundle.left_out} {pictures}".strip()

    def every_entry(self) -> list[Entry]:
        """The entries, with those that were removed."""
        return self.contents()[0]

    def contents(self) -> tuple[list[Entry], list[Damage]]:
        """Every entry, and what is left of any that can't be read."""
        with database.reading() as db:
            return _in_order(journals.documents(db, self.name))

    def pictures(self, digests: Iterable[str]) -> dict[str, bytes]:
        with database.reading() as db:
            return journals.pictures_of(db, digests)

    def replay_in(self, pin: KeptPin) -> Replay:
        """A pin's replay, with the files that it was played on."""
        replay = Replay.from_data(pin.data)
        held = self.pictures(key[:_KEY] for key in replay.files.values())
        keys = [key for key in replay.files.values() if key[:_KEY] in held]
        return replace(replay, contents={key: held[key[:_KEY]] for key in keys})

    def remarks(self) -> Sequence[Remark]:
        """What other people said about this visitor's versions, for the time line."""
        try:
            return critiques.remarks()
        except (NotAllowed, database.StorageError):  # A journal opens even if no class does.
            return ()

    def bundle(self) -> Bundle:
        entries, damaged = self.contents()
        found = self.pictures(key for entry in entries for key in entry.digests)
        return Bundle(self.name, entries, found, visitor.current().name, self.remarks(), damaged)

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
        merge = partial(_merged, theirs=bundle.entries)
        return len(self._change(merge, bundle.pictures, restoring=True))

    def __repr__(self) -> str:
        return f"<Journal {self.name!r}>"

    def _origin(self) -> reruns.Origin:
        return reruns.Origin()

    def _wrote(self, entry: Entry, origin: reruns.Origin) -> None:
        """A notebook's journal notes here which cell wrote what."""

    def _change(
        self,
        plan: Callable[[list[Entry]], list[Entry]],
        loose: Mapping[str, bytes] | None = None,
        restoring: bool = False,
    ) -> list[Entry]:
        """Store the entries that `plan` makes of the present ones, all or none."""
        with database.writing() as db:
            documents = journals.documents(db, self.name)
            before = {entry.id: entry for entry in _in_order(documents)[0]}
            planned = plan(list(before.values()))
            changed = {entry.id: entry for entry in planned if before.get(entry.id) != entry}
            _check_room(before, changed, sum(map(len, documents)), restoring)
            for entry in changed.values():
                journals.put(db, self.name, entry.id, entry.to_data())
            loose = {**(loose or {}), **(files := _played_on(changed.values()))}
            if loose:
                used = {key for entry in (*before.values(), *planned) for key in entry.digests}
                held = journals.picture_bytes(db)
                journals.put_pictures(
                    db, {key: loose[key] for key in (used | files.keys()) & loose.keys()}
                )
                if journals.picture_bytes(db) > max(held, MAX_PICTURE_BYTES):
                    raise GameError(
                        f"Not saved: your journals hold {MAX_PICTURE_BYTES // MB} MB of pictures, "
                        "which is the limit. Leave the pictures out."
                    )
        for watcher in list(watchers) if changed else ():
            watcher.journal_changed(self.name)
        return planned


def _played_on(entries: Iterable[Entry]) -> dict[str, bytes]:
    """The files that their replays name. They are kept as pictures are: once, by digest."""
    pinned = [pin.data for entry in entries for pin in entry.latest.pins if pin.kind == "replay"]
    named = [data.get("files") for data in pinned if isinstance(data, dict)]
    keys = [str(key) for files in named if isinstance(files, dict) for key in files.values()]
    return {key[:_KEY]: data for key in keys if (data := usage.recall(key)) is not None}


def damage_words(damaged: Sequence[Damage]) -> str:
    return left_out(damaged) and (
        f"{left_out(damaged)} The rest of the journal is whole. "
        "Restoring a file that you downloaded earlier mends it."
    )


def _warn(words: str) -> None:
    if words:
        warnings.warn(words, stacklevel=3)


def _in_order(documents: Iterable[str]) -> tuple[list[Entry], list[Damage]]:
    entries, damaged = sorted_out(documents)
    return sorted(entries, key=lambda entry: (entry.created, entry.id)), damaged


def _check_room(
    before: Mapping[str, Entry], changed: Mapping[str, Entry], size: int, restoring: bool
) -> None:
    """A journal stops growing well before its file would be refused, so each export restores."""
    after, another = {**before, **changed}, 'Start another, such as gk.Journal("Part 2").'
    if len(after) > len(before):
        if len(after) > MAX_STORED:
            raise GameError(
                f"Not saved: a journal holds {MAX_STORED:,} entries, with removed ones. {another}"
            )
        if not restoring and sum(not entry.removed for entry in after.values()) > MAX_ENTRIES:
            raise GameError(
                f"Not saved: a journal holds {MAX_ENTRIES:,} entries. Remove one first. {another}"
            )
    older = {key: before[key].versions for key in changed.keys() & before.keys()}
    added = (v for key, e in changed.items() for v in e.versions if v not in older.get(key, ()))
    growth = sum(len(json.dumps(version.to_data())) for version in added)
    most = MAX_DATA_BYTES * (2 if restoring else 1)
    if growth and size + growth > most:
        raise GameError(f"Not saved: a journal holds {most // MB} MB of text and pins. {another}")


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
