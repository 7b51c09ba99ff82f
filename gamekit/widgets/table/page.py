"""The design test's page: one's own bench, the test against the clock, and entries to grade."""

import time
from contextlib import suppress
from typing import Any

from gamekit.classroom.table import benches, entry, grading, views
from gamekit.classroom.table.benches import Bench
from gamekit.classroom.table.entry import Entry
from gamekit.classroom.table.kit import class_kit
from gamekit.classroom.table.own_deck import OwnDeck
from gamekit.classroom.table.pieces import Table, counted
from gamekit.core import GameError
from gamekit.parts.decks.deck import Deck
from gamekit.parts.html import render
from gamekit.parts.words import count
from gamekit.scene.scene import picture_html
from gamekit.store import shelves
from gamekit.store.rooms import NoSuchRoom
from gamekit.widgets.kit import Note, column, prose, row, set_class
from gamekit.widgets.rooms.parts import Line, Lines, Meeting, guarded
from gamekit.widgets.table.mirror import TableMirror
from gamekit.widgets.table.panels import sheet_html
from gamekit.widgets.table.view import TableView
from gamekit.widgets.upload import Upload

_ALONE, _TOGETHER, _LISTING = 1, 0.35, 3  # Seconds between looks at the database.
_STILL_EVERY = 3


class AtTable(Meeting):
    """A page that shows one table at a time."""

    grades = True

    def __init__(self, deck: Deck | None = None) -> None:
        super().__init__("table")
        self.deck = deck
        self.view: TableView | None = None
        self._still_of: tuple[str, int] | None = None
        self._still_due = 0.0
        self.pulse.countdown = self._countdown

    def enter(self, bench: Bench) -> None:
        self.show(TableView(bench, self.enter, self.deck, self.grades))

    def show(self, part: Any) -> None:
        if self.view:
            with suppress(NoSuchRoom):
                self.view.save()
        self.view = part if isinstance(part, TableView) else None
        self.turn_to(part)

    def follow(self) -> None:
        if not self.view:
            return
        try:
            self.view.follow()
        except NoSuchRoom:
            self.enter(Bench.mine())
            self.note.say("That table has been closed, so this is your own bench.")
        record = self.view.bench.record
        self.pulse.every = _TOGETHER if len(record.sitters) > 1 else _ALONE
        if self._still_of != (record.id, record.version) and time.monotonic() > self._still_due:
            self.changed(self.view.bench)
            self._still_of = record.id, record.version
            self._still_due = time.monotonic() + _STILL_EVERY

    def changed(self, bench: Bench) -> None:
        self.refresh_still()

    def still(self) -> str:
        shown = self.view.bench.entry() if self.view else entry.sample()
        table = views.picture(shown.table, shown.deck)
        return picture_html(table) + sheet_html(shown.title, shown.rules)

    def _countdown(self) -> tuple[str, float] | None:
        left = self.view.bench.seconds_left if self.view else None
        return None if left is None else ("Time left", left)


class TablePage(AtTable):
    def __init__(self, deck: Deck | None = None) -> None:
        super().__init__(deck)
        self._own = OwnDeck.of(deck) if deck is not None else None
        self._list: tuple[Lines, Note] | None = None
        self.modes = {
            kind: guarded(text, action, self.note, "tab")
            for kind, text, action in (
                ("bench", "My bench", lambda: self.enter(Bench.mine())),
                ("test", "The test", self.offer_test),
                ("grading", "Entries to grade", self.offer_entries),
            )
        }
        bar = row(*self.modes.values(), kind="gk-tab-bar")
        self._mirror = TableMirror(self.enter, self.note)
        self.content = [row(bar, self.pulse, kind="gk-top"), self.note, self._mirror, self.body]

    def changed(self, bench: Bench) -> None:
        super().changed(bench)
        self._mirror.keep(bench)

    def arrive(self) -> None:
        self._mirror.before_arrival()
        bench = None
        if self._own is None and (room_id := shelves.recall("table", "at")):
            with suppress(NoSuchRoom):
                bench = Bench(room_id)
        if bench is None or (bench.record.kind == "bench" and bench.record.is_mine):
            bench = Bench.mine()
        if self._own and bench.deck != self._own:
            bench.use_deck(self._own)
        self.enter(bench)

    def enter(self, bench: Bench) -> None:
        super().enter(bench)
        self._mark(bench.record.kind if bench.record.is_mine else "")
        shelves.remember("table", "at", bench.id)

    def follow(self) -> None:
        super().follow()
        if not self.view:
            self.pulse.every = _LISTING if self._list else _ALONE
            self._list_entries()

    def offer_test(self) -> None:
        tests = [r for r in benches.my_tables() if r.kind == "test" and r.is_mine]
        if running := [test for test in tests if test.details["deadline"] > time.time()]:
            self.enter(Bench(running[0].id))
            return
        start = guarded(
            "Start the clock", lambda: self.enter(Bench.start_test()), self.note, "primary"
        )
        earlier = Lines(lambda key, _: self.enter(Bench(key)), self.note, "")
        earlier.show(
            Line(
                test.id,
                test.details["title"] or "Untitled",
                "Frozen, and handed in" if "handed" in test.details else "Frozen, not handed in",
                ("Open",),
            )
            for test in tests
        )
        self.show(
            column(
                column(prose(_brief()), row(start), kind="gk-form-card"), earlier, kind="gk-narrow"
            )
        )
        self._mark("test")

    def offer_entries(self) -> None:
        lines = Lines(self._grade, self.note, "")
        upload = Upload("Grade a file", ".json", entry.MAX_BYTES, self._grade_file, self.note)
        about = "Play from the written rules alone, and note every question that they leave open."
        why = Note()
        self.show(column(prose(about), why, lines, row(upload), kind="gk-narrow"))
        self._mark("grading")
        self._list = lines, why
        self._list_entries()

    def _list_entries(self) -> None:
        if self._list:
            lines, why = self._list
            lines.show(_entries())
            why.say(grading.why_none())

    def _grade(self, key: str, _text: str) -> None:
        self.enter(grading.table_for(key) if key else Bench.to_try(entry.sample()))

    def _grade_file(self, content: bytes, name: str) -> None:
        found = Entry.from_file(content, name)
        if not found.rules.strip():
            raise GameError(f'"{name}" has no rules sheet, so it can\'t be graded.')
        self.enter(Bench.to_try(found))

    def _mark(self, kind: str) -> None:
        self._list = None
        for name, tab in self.modes.items():
            set_class(tab, "gk-current", name == kind)


def _entries() -> list[Line]:
    given, lines = grading.given(), []
    for found in grading.to_grade():
        facts = f"Version {found.latest.number}"
        if grade := given.get((found.id, found.latest.number)):
            facts += f" · You gave it {grade.answers.get('grade')}"
        lines.append(Line(found.id, found.title, facts, ("Play it",)))
    return [*lines, Line("", entry.sample().title, "To practise on", ("Play it",))]


def _brief() -> str:
    kit = class_kit()
    hours, minutes = divmod(kit.minutes, 60)
    spans = [count(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    pieces = [counted(n, kind) for kind, n in Table(kit).amounts().items() if n]
    return render(__file__, "brief.html.j2", spans=spans, pieces=pieces)
