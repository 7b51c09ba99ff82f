"""A deck of a designer's own cards, from a spreadsheet with a row for each."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from gamekit.core import GameError, Rng
from gamekit.core.errors import brief, near_miss, suggest
from gamekit.parts.decks.design import Design
from gamekit.parts.files import say_notes
from gamekit.parts.folders import read_file
from gamekit.parts.folders.places import folders_here
from gamekit.parts.spreadsheets.sheets import MAX_BYTES, Row, Sheet, column_key, parse_sheet
from gamekit.parts.words import joined
from gamekit.scene import Scene

MAX_CARDS = 2_000
NAME = ("name", "card", "card_name", "title")
PICTURE = ("picture", "image", "art", "emoji", "icon")
COUNT = ("count", "copies", "quantity", "qty", "number_of_copies", "of_copies", "how_many")
CHANGED = "what_changed"
"""The column in which a levelled spreadsheet says what was changed. It is no part of a card."""
_NUMBER = re.compile(r"[-+]?(?:\d{1,15}|\d{0,15}[.,]\d{1,15})(?:[eE][-+]\d\d?)?")
_DECIMAL_COMMA = re.compile(r"[-+]?[\d.]*,(?:\d{1,2}|\d{4,})")
_THOUSANDS_POINTS = re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+")
_FORMULA_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!)")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:[, \u202f']\d{3})+")


class Card:
    """One row. Each column is an attribute: `card.name`, `card.hit_points`."""

    def __init__(self, name: str, count: int, columns: Mapping[str, Any]) -> None:
        vars(self).update(columns, name=name, count=count)

    def __getitem__(self, column: str) -> Any:
        return getattr(self, column_key(column))

    def __getattr__(self, column: str) -> Any:
        raise AttributeError(f'A card has no column "{column}". {suggest(column, vars(self))}')

    def __setattr__(self, column: str, value: object) -> None:
        raise GameError("A card never changes: edit its row, or keep what changes in the state.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Card({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"


class Printed(NamedTuple):
    """A card's row, as the spreadsheet shows it."""

    row: int
    name: str
    cells: dict[str, str]
    """Every other column, in order. A blank is ""."""


@dataclass(frozen=True)
class Choices:
    """How to read a spreadsheet. What is None is found from the headers."""

    sheet: str | None = None
    name: str | None = None
    count: str | int | None = None
    show: Iterable[str] | None = None

    def read(self, data: bytes, file_name: str) -> Sheet:
        chosen = [column_key(c) for c in (self.name, self.count) if isinstance(c, str)]
        return parse_sheet(data, file_name, (*NAME, *COUNT, *chosen), self.sheet)


class Deck:
    """Cards from a CSV or XLSX file, with a name, a count and any other columns.

    In a game a card is just its name, so it can be a move. `deck[name]` has its columns.
    """

    design = Design()
    edit_of: "tuple[Deck, str] | None" = None
    """For a deck that a game's rules have changed: the original, and the change as text."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        sheet: str | None = None,
        name: str | None = None,
        count: str | int | None = None,
        show: Iterable[str] | None = None,
        size: str | tuple[float, float] = "poker",
        back: str | os.PathLike[str] | Scene | None = None,
        icons: Mapping[str, str | os.PathLike[str]] | None = None,
        face: Callable[[Card], Scene] | None = None,
    ) -> None:
        if "\n" in str(path):
            raise GameError("Deck takes a file's name. For rows typed in a cell, use from_text.")
        choices, file = Choices(sheet, name, count, show), read_file(path, MAX_BYTES)
        self._fill(choices.read(file.data, file.name), file.path.parent, choices)
        self.design = Design.of(size, back, icons, face)
        say_notes(self.notes)

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        name: str | None = None,
        count: str | int | None = None,
        show: Iterable[str] | None = None,
        size: str | tuple[float, float] = "poker",
        back: str | os.PathLike[str] | Scene | None = None,
        icons: Mapping[str, str | os.PathLike[str]] | None = None,
        face: Callable[[Card], Scene] | None = None,
    ) -> Self:
        """A deck typed into a cell, or pasted from a spreadsheet."""
        deck, choices = cls.__new__(cls), Choices(None, name, count, show)
        deck._fill(choices.read(text.encode(), "The deck"), folders_here()[0], choices)
        deck.design = Design.of(size, back, icons, face)
        say_notes(deck.notes)
        return deck

    def shuffled(self, rng: Rng) -> tuple[str, ...]:
        """Every copy of every card, in a random order."""
        return tuple(rng.sample(self.cards, len(self.cards)))

    def __getitem__(self, name: str) -> Card:
        try:
            return self._kinds[name]
        except (KeyError, TypeError):
            fix = suggest(str(name), list(self._kinds)[:40])
            raise GameError(f"The deck has no card called {brief(name)}. {fix}") from None

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._kinds

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Deck) and vars(self) == vars(other))

    def __hash__(self) -> int:
        return hash(self.cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards, {len(self._kinds)} different>"

    def _option(self, option: str, value: str | int) -> str:
        """How a choice is made by whoever reads the notes."""
        return f"write {option}={brief(value)}"

    def _fill(self, sheet: Sheet, folder: Path, choices: Choices) -> None:
        each, count = _counting(sheet, choices.count)
        others = [column for column in sheet.columns if column not in (count, CHANGED)]
        if not others or not sheet.rows:
            raise GameError(f'{sheet.name} has no cards. Put a row for each under a "name" header.')
        if choices.name is None:
            name = next((column for column in NAME if column in others), others[0])
        else:
            name = sheet.named(choices.name)
        kept = [column for column in others if column not in (name, "name", "count")]
        values = {column: _values(sheet, column) for column in kept}
        self.sheet, self.choices = sheet, replace(choices, show=None)
        self.source, self.folder = sheet.name, folder
        """`folder` is where the files in a picture column are looked for."""
        self.on_show = kept if choices.show is None else _on_show(sheet, choices.show, kept)
        self.name_column, self.count_column = name, count
        self.printed: dict[str, Printed] = {}
        self.notes = list(self._guesses(sheet, choices, name, count, values))
        """A sentence for each thing that was left out or guessed."""
        self._kinds: dict[str, Card] = {}
        cards: list[str] = []
        for index, row in enumerate(sheet.rows):
            title = row.cells[name]
            sums_up = row is sheet.rows[-1] and title.lower() in ("total", "totals", "sum", "")
            if sums_up and count and row.cells[count] == str(len(cards)):
                self.notes += [f"{sheet.name}, row {row.number} adds up the counts: it is no card."]
                break
            if not title:
                raise GameError(f'{sheet.name}, row {row.number}: fill in the card\'s "{name}".')
            copies = _copies(sheet, row, count) if count else each
            if len(cards) + copies > MAX_CARDS:
                raise GameError(
                    f"{sheet.name}, row {row.number}: a count of {copies:,} takes the deck past "
                    f"its limit of {MAX_CARDS:,} cards."
                )
            # Two rows may share a name, as a weak and a strong Goblin do.
            key, twins = title, 1
            while key in self._kinds:
                twins += 1
                key = f"{title} ({twins})"
            self._kinds[key] = Card(title, copies, {c: values[c][index] for c in values})
            shown = row.cells | row.shown
            self.printed[key] = Printed(row.number, shown[name], {c: shown[c] for c in kept})
            cards += [key] * copies
        self.cards = tuple(cards)
        """The name of every copy, in the spreadsheet's order."""

    def _guesses(
        self, sheet: Sheet, given: Choices, name: str, count: str | None, kept: dict[str, list[Any]]
    ) -> Iterator[str]:
        yield from sheet.notes
        if given.sheet is None and sheet.other_pages:
            yield (
                f'These cards are from the sheet "{sheet.page}" of {sheet.name}, which leaves out '
                f"{joined(map(brief, sheet.other_pages))}. "
                f"To choose a sheet, {self._option('sheet', sheet.other_pages[0])}."
            )
        if given.name is None and name not in NAME and kept:
            wordy = next((c for c in kept if isinstance(kept[c][0], str)), next(iter(kept)))
            yield (
                f'{sheet.name} has no "name" column, so the cards are named by '
                f'"{sheet.headers[name]}". To name them by another column, '
                f"{self._option('name', sheet.headers[wordy])}."
            )
        whole = [c for c in kept if all(isinstance(n, int) and n >= 0 for n in kept[c])]
        if given.count is None and count is None and whole:
            likely = sheet.headers[near_miss("count", whole) or whole[0]]
            yield (
                f'{sheet.name} has no "count" column, so there is one of each card. '
                f'If the copies are under "{likely}", or another header, '
                f"{self._option('count', likely)}. "
                f"If one of each is right, {self._option('count', 1)}."
            )
        if (art := next((c for c in PICTURE if c in kept), None)) and art not in self.on_show:
            yield f'The cards have no pictures, as "{sheet.headers[art]}" is not one to show.'
        yield from _slipped_row(sheet, name, kept)
        for column in sheet.columns:
            if column not in (name, count, CHANGED, *kept):
                yield (
                    f'The column "{sheet.headers[column]}" of {sheet.name} was left out, because '
                    f"another gives each card's {column}. Rename it to keep it."
                )


def _slipped_row(sheet: Sheet, name: str, kept: dict[str, list[Any]]) -> Iterator[str]:
    """The one row that stops short, and has words where all the others have a number."""
    short = [at for at, row in enumerate(sheet.rows) if not row.cells[sheet.columns[-1]]]
    if len(short) != 1 or len(sheet.rows) < 3:
        return
    row = sheet.rows[short[0]]
    for column, values in kept.items():
        if [at for at, value in enumerate(values) if isinstance(value, str)] == short:
            yield (
                f"{sheet.name}, row {row.number}: {brief(row.cells[name])} has "
                f'{brief(row.cells[column])} under "{sheet.headers[column]}", where the other '
                "cards have a number. Is a comma missing?"
            )


def _counting(sheet: Sheet, given: str | int | None) -> tuple[int, str | None]:
    """The copies of each card, or else the column that holds them."""
    if given is None or isinstance(given, str):
        return 1, sheet.column(COUNT) if given is None else sheet.named(given)
    if type(given) is not int or given < 1:
        raise GameError(
            f'count is a column, such as "Amount", or the copies of each card, such as 2. '
            f"It can't be {brief(given)}."
        )
    return given, None


def _on_show(sheet: Sheet, show: Iterable[str], kept: list[str]) -> list[str]:
    if not isinstance(show, Iterable):
        raise GameError(f'show is a list of columns, such as ["cost", "text"], not {brief(show)}.')
    named = map(sheet.named, [show] if isinstance(show, str) else show)
    return [column for column in dict.fromkeys(named) if column in kept]


def number_in(text: str, decimal_comma: bool = False) -> int | float | None:
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if decimal_comma:
        text = re.sub(r"\.(?=\d{3}\b)", "", text).replace(",", ".")
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"[^-\d]", "", text)
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _values(sheet: Sheet, column: str) -> list[Any]:
    """A column of numbers gives numbers, with 0 for a blank. In any other, a blank is ""."""
    texts = [row.cells[column] for row in sheet.rows]
    for row, text in zip(sheet.rows, texts, strict=True):
        if _FORMULA_ERROR.fullmatch(text):
            raise GameError(
                f"{sheet.name}, row {row.number}: {column} is {text}. Mend its formula."
            )
    # One number such as 1,5 tells that 1.200 is twelve hundred. It may be in another column,
    # unless this one has a point that can only be a decimal one.
    everywhere = (text for row in sheet.rows for text in row.cells.values())
    pointed = [text for text in texts if "." in text]
    only_thousands = pointed and all(map(_THOUSANDS_POINTS.fullmatch, pointed))
    decimal_comma = any(map(_DECIMAL_COMMA.fullmatch, everywhere if only_thousands else texts))
    numbers = [number_in(text, decimal_comma) if text else 0 for text in texts]
    if any(texts) and None not in numbers:
        return numbers
    return [text if n is None or not text else n for text, n in zip(texts, numbers, strict=True)]


def _copies(sheet: Sheet, row: Row, column: str) -> int:
    text = row.cells[column]
    copies = number_in(text.lower().strip("x× ")) if text else 1
    if not isinstance(copies, int) or copies < 0 or re.fullmatch(r"[1-9]\.\d{3}", text):
        raise GameError(
            f"{sheet.name}, row {row.number}: the count is {brief(text)}. "
            "Make it a whole number, such as 3, or 0 to leave the card out."
        )
    return copies
