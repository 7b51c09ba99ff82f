"""Decides what a cell's text is: one already kept, an edit of an entry, or a new entry.

The text decides. A cell's id is only a hint, since copies carry it along, old notebooks get new
ones each time they open, and Voila sends none. In doubt the answer is a new entry, which loses
nothing.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from gamekit.classroom.journal.entries import Entry, Version

# How alike two texts must be, out of 100, for one to be an edit of the other.
_ALIKE = 60
_NEARLY_THE_SAME = 88
_COMPARED = 4000


@dataclass(frozen=True)
class Origin:
    """Where some code is running."""

    cell: str = ""
    """The id of the notebook's cell, if the front end sent one."""
    may_edit: bool = False
    """Changed words may be an edit. If not, only changed pins and pictures may be."""
    run: object = None
    """Differs each time a cell is run. It is None outside a cell, where nothing is an edit."""
    seen: Mapping[str, "Origin"] = field(default_factory=dict, compare=False)
    """What last wrote each entry in this kernel, by the entry's id."""


def new_entry(version: Version) -> Entry:
    return Entry(secrets.token_hex(12), (version,))


def place(version: Version, entries: Sequence[Entry], origin: Origin) -> list[Entry]:
    """The entries as they should now be stored. The first is the one that holds `version`."""
    for entry in entries:
        if entry.latest.mark == version.mark:
            return [replace(entry, removed=False)]
    for entry in entries:
        if any(older.mark == version.mark for older in entry.versions):
            return _older_text_is_back(version, replace(entry, removed=False), origin)
    scored = [(_likeness(version, entry, origin), entry) for entry in entries if origin.run]
    likeness, edited = max(scored, key=lambda pair: pair[0], default=(0, None))
    if edited and likeness:
        return [replace(edited, versions=(*edited.versions, version))]
    return [new_entry(version)]


def _older_text_is_back(version: Version, entry: Entry, origin: Origin) -> list[Entry]:
    if entry.latest.cell is None:
        return [entry]  # It was edited in the form since, and running the cell must not undo that.
    split = 1 + max(n for n, older in enumerate(entry.versions) if older.mark == version.mark)
    same_cell = origin.cell and origin.cell == entry.latest.cell and not _in_this_run(entry, origin)
    if same_cell and not entry.reverted:
        others = [older for older in entry.versions if older.mark != version.mark]
        first = min(older.written for older in entry.versions)
        others[0] = replace(others[0], written=first)  # The entry keeps its place in the journal.
        return [replace(entry, versions=(*others, version), reverted=True)]
    # Both texts are still being run, so what looked like an edit was a second cell.
    second = replace(new_entry(version), versions=entry.versions[split:])
    return [replace(entry, versions=entry.versions[:split]), second]


def _likeness(version: Version, entry: Entry, origin: Origin) -> float:
    """How surely `version` is an edit of the entry. It is 0 if it is not."""
    from rapidfuzz import fuzz

    last = next((v for v in reversed(entry.versions) if v.cell is not None), None)
    if last is None or entry.removed or _in_this_run(entry, origin):
        return 0
    if not origin.may_edit and (last.title, last.text) != (version.title, version.text):
        return 0
    same_cell = bool(origin.cell) and origin.cell == last.cell
    other_cell = bool(origin.cell and last.cell) and not same_cell
    if last.title != version.title and not same_cell:
        return 0
    if other_cell and (ran := origin.seen.get(entry.id)) and ran.cell != origin.cell:
        return 0
    before, after = last.text[:_COMPARED], version.text[:_COMPARED]
    alike = fuzz.ratio(before, after)
    if other_cell or last.title != version.title:
        return alike if alike >= _NEARLY_THE_SAME else 0
    grown = (before in after or after in before) and (same_cell or bool(before and after))
    return alike + 100 * same_cell + 1 if alike >= _ALIKE or grown else 0


def _in_this_run(entry: Entry, origin: Origin) -> bool:
    ran = origin.seen.get(entry.id)
    return ran is not None and ran.run == origin.run
