"""Writes a changed deck as a new spreadsheet, in the shape of the one that it came from."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from gamekit.core import GameError
from gamekit.parts.decks.deck import CHANGED, Deck, number_in
from gamekit.parts.decks.edits import cell_text, changes_between
from gamekit.parts.files import as_path, check_reach, write_whole
from gamekit.parts.folders.places import in_memory
from gamekit.parts.spreadsheets.csv_text import csv_text

_BOM = "\ufeff"
"""Without it, Excel misreads emoji and accents."""


def rewritten(deck: Deck) -> str:
    """CSV with the same headers and rows, and a last column that says what changed."""
    sheet, original = deck.sheet, deck.edit_of[0] if deck.edit_of else deck
    changes, typed = changes_between(original, deck), {row.number: row.cells for row in sheet.rows}
    columns = [column for column in sheet.columns if column != CHANGED]
    needs_count = deck.count_column is None and any(c.column == "count" for c in changes)
    rows: list[list[object]] = [
        [*(sheet.headers[column] for column in columns), *["count"] * needs_count, "what changed"]
    ]
    for name, printed in deck.printed.items():
        card, cells = vars(deck[name]), typed[printed.row]
        values = {column: card[column] for column in printed.cells}
        values[deck.count_column or ""] = card["count"]
        own = [change for change in changes if change.card == name]
        own = [change for change in own if not isinstance(change.before, str)] or own
        was = (f"{change.column} was {cell_text(change.before)}" for change in own)
        rows.append(
            [
                *(
                    _cell(cells[c], values.get(c, cells[c]), c == deck.count_column)
                    for c in columns
                ),
                *[card["count"]] * needs_count,
                "; ".join(was),
            ]
        )
    return _BOM + csv_text(rows)


def name_for_a_copy(deck: Deck, word: str) -> str:
    stem = Path(deck.source).stem if "." in deck.source else "cards"
    return re.sub(rf"-{word}(-\d+)?$", "", stem) + f"-{word}.csv"


def write_beside(deck: Deck, name: str, text: str) -> Path:
    """Under that name or a numbered one. No file is written over, and none is written twice."""
    if in_memory(deck.folder):
        raise GameError("This game's folder is not on this computer.")
    check_reach(name, writing=True)
    first = deck.folder / name
    for number in count(1):
        path = first.with_stem(f"{first.stem}-{number}") if number > 1 else first
        if not os.path.lexists(path):
            return write_whole(path, text)
        if path.is_file() and path.read_bytes() == text.encode():
            break
    return path


def keep_off(deck: Deck, path: str | os.PathLike[str]) -> None:
    """Refuse to write over the spreadsheet that a deck was read from."""
    for source in (deck.source, deck.edit_of[0].source if deck.edit_of else deck.source):
        with suppress(OSError):
            if os.path.samefile(as_path(path), deck.folder / source):
                raise GameError(f'"{path}" holds your cards, and was left alone. Use another name.')


def _cell(typed: str, value: object, is_count: bool) -> object:
    """What was typed stays, where it still gives the value."""
    if isinstance(value, str):
        return value
    was = number_in(typed) if typed else int(is_count)
    return typed if was == value and not typed.startswith("-") else value
