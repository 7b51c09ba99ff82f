"""The entries that someone names in code, to hand in or to publish."""

from collections.abc import Iterable
from typing import Any

from gamekit.classroom.journal.entries import Entry
from gamekit.classroom.journal.journal import Journal
from gamekit.core.errors import GameError, brief, suggest


def as_list(given: Any) -> list[Any]:
    if not given:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def entries_named(given: Any) -> list[Entry]:
    """A whole journal, or some entries or titles. Of two with one title, it is the later."""
    if isinstance(given, Journal):
        return given.entries
    listed = as_list(given)
    titled = {entry.title: entry for entry in Journal().entries} if listed else {}
    for item in listed:
        if not isinstance(item, Entry) and str(item) not in titled:
            raise GameError(
                f"Your journal has no entry {brief(item)}. {suggest(str(item), titled)}"
            )
    return [item if isinstance(item, Entry) else titled[str(item)] for item in listed]
