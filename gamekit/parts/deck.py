"""A deck of a designer's own cards, from a spreadsheet with a row for each."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from gamekit.core import GameError, Rng
from gamekit.core.errors import brief, suggest
from gamekit.parts.files import as_path
from gamekit.parts.sheets import Row, Sheet, column_key, parse_sheet, read_sheet

MAX_CARDS = 2_000
NAME = ("name", "card", "card_name", "title")
COUNT = ("count", "copies", "quantity", "qty", "number_of_copies", "of_copies", "how_many")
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


class Deck:
    """Cards from a CSV or XLSX file, with a name, a count and any other columns.

    In a game a card is just its name, so it can be a move. `deck[name]` has its columns.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if "\n" in str(path):
            raise GameError("Deck takes a file's name. For rows typed in a cell, use from_text.")
        self._fill(read_sheet(path, NAME + COUNT), as_path(path).absolute().parent)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A deck typed into a cell, or pasted from a spreadsheet."""
        deck = cls.__new__(cls)
        deck._fill(parse_sheet(text.encode(), "The deck", NAME + COUNT), Path.cwd())
        return deck

    def shuffled(self, rng: Rng) -> tuple[str, ...]:
        """Every copy of every card, in a random order."""
        return tuple(rng.sample(self.cards, len(self.cards)))

    def __getitem__(self, name: str) -> Card:
        if name not in self:
            fix = suggest(str(name), list(self._kinds)[:40])
            raise GameError(f"The deck has no card called {brief(name)}. {fix}")
        return self._kinds[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._kinds

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards, {len(self._kinds)} different>"

    def _fill(self, sheet: Sheet, folder: Path) -> None:
        count = sheet.column(COUNT) or next((c for c in sheet.columns if _is_count(c)), None)
        others = [column for column in sheet.columns if column != count]
        if not others or not sheet.rows:
            raise GameError(f'{sheet.name} has no cards. Put a row for each under a "name" header.')
        name = sheet.column(NAME) or others[0]
        values = {column: _values(sheet, column) for column in others if column != name}
        self.folder = folder
        """Where the files in a picture column are looked for."""
        self._kinds: dict[str, Card] = {}
        cards: list[str] = []
        for index, row in enumerate(sheet.rows):
            title = row.cells[name]
            sums_up = row is sheet.rows[-1] and title.lower() in ("total", "totals", "sum", "")
            if sums_up and count and row.cells[count] == str(len(cards)):
                break  # A sum under the counts is no card.
            if not title:
                raise GameError(f'{sheet.name}, row {row.number}: fill in the card\'s "{name}".')
            copies = _copies(sheet, row, count)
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
            cards += [key] * copies
        self.cards = tuple(cards)
        """The name of every copy, in the spreadsheet's order."""


def _is_count(column: str) -> bool:
    """A misspelt count column would otherwise give one of each card, in silence."""
    from rapidfuzz.distance import OSA

    slips = ("counts", "cuont", "coutn", "conut", "cout", "#")
    return column in slips or OSA.distance(column, "quantity") <= 2


def _number(text: str, decimal_comma: bool = False) -> int | float | None:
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
    numbers = [_number(text, decimal_comma) if text else 0 for text in texts]
    if any(texts) and None not in numbers:
        return numbers
    return [text if n is None or not text else n for text, n in zip(texts, numbers, strict=True)]


def _copies(sheet: Sheet, row: Row, column: str | None) -> int:
    text = row.cells[column] if column else ""
    copies = _number(text.lower().strip("x× ")) if text else 1
    if not isinstance(copies, int) or copies < 0 or re.fullmatch(r"[1-9]\.\d{3}", text):
        raise GameError(
            f"{sheet.name}, row {row.number}: the count is {brief(text)}. "
            "Make it a whole number, such as 3, or 0 to leave the card out."
        )
    return copies
