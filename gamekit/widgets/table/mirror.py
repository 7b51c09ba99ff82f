"""Keeps a copy of one's own tables in the browser, and offers back those that the server lost."""

import secrets
from collections.abc import Callable
from contextlib import suppress

import ipywidgets as widgets

from gamekit.classroom import access
from gamekit.classroom.table import benches
from gamekit.classroom.table.benches import Bench
from gamekit.classroom.table.entry import Entry
from gamekit.core import GameError
from gamekit.link.link import Request
from gamekit.widgets.host import Linked
from gamekit.widgets.kit import Note, reveal
from gamekit.widgets.modules import module
from gamekit.widgets.rooms.parts import Line, Lines

_LOST = "lost-"


def _my_tables() -> set[str]:
    return {record.id for record in benches.my_tables()}


class _Storage(Linked):
    _esm = module(__file__, "mirror.js")


class TableMirror(widgets.VBox):
    """Only for someone working alone: a class's tables hold cards that others may not see."""

    def __init__(self, on_enter: Callable[[Bench], object], note: Note) -> None:
        self._on_enter = on_enter
        self._lost: dict[str, Entry] = {}
        self._here_at_first: set[str] | None = None
        self._has_reported = False
        self._storage, self._offers = _Storage(), Lines(self._answered, note, "")
        self._storage.link.answer = self._found
        super().__init__([self._storage, self._offers])
        self._offer()

    def before_arrival(self) -> None:
        """The page is about to make a bench, under the very id that a lost one had."""
        if not self._has_reported:
            self._here_at_first = _my_tables()

    def keep(self, bench: Bench) -> None:
        record = bench.record
        if record.is_mine and record.kind in ("bench", "test") and not access.in_class():
            self._storage.link.tell("keep", id=bench.id, text=bench.entry().to_json())

    def _found(self, request: Request) -> dict[str, str]:
        """Offer the copies of tables that the server lacks, and give each an id of its own."""
        if access.in_class():
            return {}
        here = _my_tables() if self._here_at_first is None else self._here_at_first
        self._here_at_first, self._has_reported, renamed = None, True, {}
        for key, text in request["copies"].items():
            with suppress(GameError):  # A copy that this release can't read stays where it is.
                entry = None if key in here else Entry.from_file(str(text).encode())
                if entry and (entry.rules or entry.uses()):
                    if not key.startswith(_LOST):
                        renamed[key] = _LOST + secrets.token_hex(8)
                    self._lost[renamed.get(key, key)] = entry
        self._offer()
        return renamed

    def _answered(self, key: str, answer: str) -> None:
        if answer == "Bring it back":
            bench = Bench.mine()
            bench.open_entry(self._lost[key])
            self.keep(bench)
            self._on_enter(bench)
        del self._lost[key]
        self._storage.link.tell("keep", id=key, text="")
        self._offer()

    def _offer(self) -> None:
        why = "This browser has a table that the server has lost."
        self._offers.show(
            Line(key, entry.title or "Untitled", why, ("Bring it back", "Forget it"))
            for key, entry in self._lost.items()
        )
        reveal(self, self._lost)
