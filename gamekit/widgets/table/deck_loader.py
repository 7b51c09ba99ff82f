"""Loads a deck from a spreadsheet, says what was guessed, and lets each guess be corrected."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from gamekit.classroom.table.own_deck import UploadedDeck
from gamekit.parts.decks.deck import Choices, Deck
from gamekit.parts.spreadsheets import sheets
from gamekit.parts.words import count
from gamekit.widgets.kit import Note, button, column, plain, prose, refill, row
from gamekit.widgets.upload import Upload


class DeckLoader(widgets.VBox):
    def __init__(self, on_deck: Callable[[Deck], object]) -> None:
        self._on_deck, self.note, self._form = on_deck, Note(), column()
        self._file, self._page = (b"", ""), ""
        self._columns: tuple[str, ...] = ()
        self.choosers: dict[str, Any] = {}
        self.shown: dict[str, Any] = {}
        upload = Upload(
            "Load a deck", ".csv,.tsv,.txt,.xlsx", sheets.MAX_BYTES, self.load, self.note
        )
        super().__init__(
            [row(upload), self.note, self._form], _dom_classes=("gk-column",), **plain()
        )

    def load(self, content: bytes, name: str, choices: Choices | None = None) -> None:
        deck = UploadedDeck(content, name, choices)
        self._on_deck(deck)
        self._file, self._page = (content, name), deck.sheet.page
        loaded = f"The table has {count(len(deck), 'card')} from {name}."
        self.note.say(" ".join([loaded, *deck.notes]), "" if deck.notes else "good")
        refill(self._form, *self._choices(deck))

    def load_again(self) -> None:
        chosen = {name: chooser.value for name, chooser in self.choosers.items()}
        if chosen.get("sheet", self._page) != self._page:
            choices = Choices(chosen["sheet"])  # Another sheet has columns of its own.
        else:
            hidden = {key for key, box in self.shown.items() if not box.value}
            choices = Choices(**chosen, show=[key for key in self._columns if key not in hidden])
        with self.note.catching():
            self.load(*self._file, choices)

    def _choices(self, deck: UploadedDeck) -> list[Any]:
        sheet = deck.sheet
        columns = [(header, key) for key, header in sheet.headers.items()]
        offered = {
            "sheet": ("Sheet", [sheet.page, *sheet.other_pages], sheet.page),
            "name": ("Names", columns, deck.name_column),
            "count": ("Copies", [("One of each", 1), *columns], deck.count_column or 1),
        }
        self._columns = sheet.columns
        self.choosers = {
            name: widgets.Dropdown(description=label, options=options, value=value)
            for name, (label, options, value) in offered.items()
            if name != "sheet" or sheet.other_pages
        }
        self.shown = {
            key: widgets.Checkbox(key in deck.on_show, description=header, indent=False)
            for header, key in columns
            if key not in (deck.name_column, deck.count_column)
        }
        return [
            *self.choosers.values(),
            *([prose("Show these columns on the cards:")] if self.shown else []),
            *self.shown.values(),
            row(button("Load it this way", self.load_again)),
        ]
