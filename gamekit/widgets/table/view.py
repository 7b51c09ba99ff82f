"""One table, with the tabs that suit it and the person at it."""

from collections.abc import Callable

import ipywidgets as widgets

from gamekit.classroom.table.benches import Bench
from gamekit.parts.decks.deck import Deck
from gamekit.widgets.kit import Tabs, column, row
from gamekit.widgets.rooms.parts import guarded
from gamekit.widgets.table.felt import Felt
from gamekit.widgets.table.grading import EntryPanel, GradePanel
from gamekit.widgets.table.panels import KitPanel, Panel, People, RulesToRead, RulesToWrite, Setups


class TableView(widgets.VBox):
    def __init__(
        self,
        bench: Bench,
        on_enter: Callable[[Bench], object],
        deck: Deck | None = None,
        grades: bool = True,
    ) -> None:
        self.bench, record = bench, bench.record
        self.felt = Felt(bench)
        designing = record.is_mine and record.kind != "grading"
        self.sheet = sheet = RulesToWrite(bench) if designing else RulesToRead(bench)
        pages: dict[str, Callable[[], Panel]] = {"Rules": lambda: sheet}
        if designing:
            pages["Set-ups"] = lambda: Setups(bench, sheet)
            if record.kind == "bench":
                pages["Kit"] = lambda: KitPanel(bench, deck)
            pages["Entry"] = lambda: EntryPanel(bench, sheet)
        elif record.kind == "grading" and grades:
            pages["Grade"] = lambda: GradePanel(bench)
        pages["People"] = lambda: People(bench, on_enter)
        self.tabs = Tabs({title: _followed(make) for title, make in pages.items()})
        main = [self.felt]
        if record.is_mine and not designing:
            again = guarded("Set it up again", self._set_up_again, sheet.note)
            main += [row(again, sheet.note)]
        super().__init__([column(*main), self.tabs], _dom_classes=("gk-table-page",))
        bench.on_change = self._show

    def save(self) -> None:
        for panel in self.tabs.built.values():
            panel.save()

    def follow(self) -> None:
        if not self.bench.refresh():
            self._show()
        self.save()

    def _show(self) -> None:
        self.felt.push()
        for title, panel in self.tabs.built.items():
            if title == self.tabs.current or panel is self.sheet:
                panel.follow()

    def _set_up_again(self) -> None:
        self.bench.restore(next(iter(self.bench.record.details["setups"])))


def _followed(make: Callable[[], Panel]) -> Callable[[], Panel]:
    def made() -> Panel:
        panel = make()
        panel.follow()
        return panel

    return made
