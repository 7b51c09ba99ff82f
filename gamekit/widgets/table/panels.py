"""The tabs beside a table. Each has `follow`, which the page calls as things change."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.classroom import access
from gamekit.classroom.markup import to_html
from gamekit.classroom.table import benches, entry, kit
from gamekit.classroom.table.benches import Bench
from gamekit.classroom.table.entry import Entry
from gamekit.classroom.table.own_deck import OwnDeck
from gamekit.core import GameError
from gamekit.parts.decks.deck import Deck
from gamekit.widgets.download import Download
from gamekit.widgets.kit import Note, column, prose, reveal, row
from gamekit.widgets.rooms.parts import Line, Lines, guarded, stacked
from gamekit.widgets.table.deck_loader import DeckLoader
from gamekit.widgets.typed_form import Box, TypedForm
from gamekit.widgets.upload import Upload

_PROMPT = "Who plays? How is it set up? What happens in a turn? Who wins?"


class Panel(widgets.VBox):
    def __init__(self, bench: Bench) -> None:
        super().__init__(_dom_classes=("gk-column",))
        self.bench, self.note = bench, Note()

    def follow(self) -> None:
        """Catch up with the table."""

    def save(self) -> None:
        """Store what has been typed and is not stored yet, or raise."""


def sheet_html(title: str, rules: str) -> str:
    body = to_html(rules) or Markup("<p>No rules have been written yet.</p>")
    return Markup("<h3><bdi>{}</bdi></h3>{}").format(title or "Untitled", body)


class RulesToRead(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._version, self.children = -1, [prose()]

    def follow(self) -> None:
        details = self.bench.record.details
        if self._version != details["sheet"]:
            sheet = sheet_html(details["title"], self.bench.rules())
            self.children[0].value, self._version = sheet, details["sheet"]


class RulesToWrite(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._version = -1
        self.form = TypedForm(
            ("rules", bench.id),
            [Box("title", "Title"), Box("rules", "Rules sheet", 15, placeholder=_PROMPT)],
            lambda typed: bench.write_rules(typed["title"], typed["rules"]),
            "It is saved as you type. Markdown works.",
        )
        self.children = [self.form, self.note]

    def save(self) -> None:
        self.form.frozen = self.bench.frozen
        self.form.save()

    def follow(self) -> None:
        details = self.bench.record.details
        self.form.frozen = self.bench.frozen
        if self._version != details["sheet"]:
            self.form.show({"title": details["title"], "rules": self.bench.rules()})
            self._version = details["sheet"]


class Setups(Panel):
    def __init__(self, bench: Bench, sheet: Panel) -> None:
        super().__init__(bench)
        self._sheet, self.name = sheet, widgets.Text(description="Name of this set-up")
        self.lines = Lines(self._pressed, self.note, "None is saved yet.")
        more = [guarded("Clear the table", bench.clear, self.note)]
        if bench.record.kind == "bench":
            more += [Upload("Open a file", ".json", entry.MAX_BYTES, self._open, self.note)]
        save = guarded("Save the set-up", self._save, self.note, "primary")
        self.children = [stacked(self.name), row(save), self.note, self.lines, row(*more)]

    def follow(self) -> None:
        names = self.bench.record.details["setups"]
        self.lines.show(Line(name, name, "", ("Lay out", "Delete")) for name in names)

    def _save(self) -> None:
        self.bench.save_setup(self.name.value)
        self.name.value = ""
        self.follow()

    def _pressed(self, name: str, text: str) -> None:
        (self.bench.restore if text == "Lay out" else self.bench.delete_setup)(name)

    def _open(self, content: bytes, name: str) -> None:
        self._sheet.save()
        self.bench.open_entry(Entry.from_file(content, name))


class People(Panel):
    def __init__(self, bench: Bench, on_enter: Callable[[Bench], object]) -> None:
        super().__init__(bench)
        self._on_enter, self._here = on_enter, prose()
        self.lines = Lines(self._join, self.note, "No classmate has opened a table just now.")
        if bench.record.is_mine:
            self.door = guarded("", lambda: bench.share(not self._shared), self.note)
        else:
            self.door = guarded("Leave this table", self._leave, self.note)
        others = [row(self.door), self.note, prose(Markup("<h3>Open tables</h3>")), self.lines]
        alone = Markup(
            "To try a game alone, add a hand for each player. For several devices, start the "
            "server with <code>gamekit serve --share</code>."
        )
        self.children = [self._here, *(others if access.in_class() else [prose(alone)])]

    @property
    def _shared(self) -> bool:
        return self.bench.record.stage == "shared"

    def follow(self) -> None:
        record = self.bench.record
        names = (Markup("<bdi>{}</bdi>").format(one.name) for one in record.sitters.values())
        here = Markup("<h3>At this table</h3><p>{}</p>").format(Markup(", ").join(names))
        self._here.value = here if access.in_class() else ""
        if record.is_mine:
            self.door.description = "Make it private" if self._shared else "Let classmates sit here"
        self.lines.show(
            Line(
                found.id, f"{found.sitters[0].name}'s table", found.details["title"], ("Sit down",)
            )
            for found in sorted(benches.shared_tables(), key=lambda found: found.id)
            if found.id != record.id
        )

    def _join(self, room_id: str, _text: str) -> None:
        self._on_enter(Bench.join(room_id))

    def _leave(self) -> None:
        self.bench.leave()
        self._on_enter(Bench.mine())


class KitPanel(Panel):
    """A deck of one's own and, for the teacher, the kit and the time."""

    def __init__(self, bench: Bench, given: Deck | None) -> None:
        super().__init__(bench)
        self._given = given
        self._paper = widgets.Dropdown(options=[("A4", "a4"), ("Letter", "letter")])
        self._paper.description = "Paper"
        self._printing = column(self._paper, row(Download("Print the deck", self._pdf)))
        about = "<h3>Your own deck</h3><p>A CSV or XLSX file, with a row for each card: its "
        about += "<b>name</b>, a <b>count</b> and any other columns.</p>"
        self.loader = DeckLoader(self._use)
        self.children = [prose(Markup(about)), self.loader, self._printing, self.note]
        self.add_class("gk-own-deck")
        self.amounts: dict[str, Any] = {}
        if kit.may_change_kit():
            self._kit_note = Note()
            self.children += tuple(self._kit_form())

    def follow(self) -> None:
        reveal(self._printing, self.bench.deck)

    def _use(self, deck: Deck) -> None:
        self.bench.use_deck(OwnDeck.of(deck))
        self._given = None

    def set_kit(self) -> None:
        kit.set_class_kit(kit.Kit(**{name: box.value for name, box in self.amounts.items()}))
        Bench.mine()
        self._kit_note.say(
            "Saved. New tests have this kit, and a bench has it once what is out fits it.", "good"
        )

    def _pdf(self) -> tuple[str, bytes]:
        from gamekit.parts.decks.printing import to_pdf
        from gamekit.parts.decks.proofs import proof_notes

        if self.bench.deck is None:
            raise GameError("Load a deck first.")
        deck = self._given or self.bench.deck.for_printing()
        self.note.say(" ".join(proof_notes(deck)))
        return "deck.pdf", to_pdf(deck, self._paper.value)

    def _kit_form(self) -> list[Any]:
        now = kit.class_kit()
        self.amounts = {
            part.name: widgets.IntText(getattr(now, part.name), description=part.metadata["label"])
            for part in fields(now)
        }
        return [
            prose(Markup("<h3>The kit and the time</h3>")),
            column(*map(stacked, self.amounts.values()), kind="gk-kit"),
            row(
                guarded("Set the kit", self.set_kit, self._kit_note, "primary"),
                guarded("The usual kit", self._usual_kit, self._kit_note),
            ),
            self._kit_note,
        ]

    def _usual_kit(self) -> None:
        for name, box in self.amounts.items():
            box.value = getattr(kit.Kit(), name)
        self.set_kit()
