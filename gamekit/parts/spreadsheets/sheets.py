"""Reads a table from a spreadsheet, as people really save one.

CSV may have commas, semicolons or tabs, in any usual encoding. Title rows above the headers,
blank rows and blank columns are passed over, and headers match in any letter case. Whatever is
passed over and is not blank is named in the sheet's notes.
"""

import csv
import io
import os
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any, NamedTuple, TypeAlias

from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.parts.files import MB, decode
from gamekit.parts.folders import read_file
from gamekit.parts.spreadsheets import cell_formats
from gamekit.parts.spreadsheets.csv_text import unguarded

MAX_BYTES = 2 * MB
MAX_ROWS = 5_000
MAX_COLUMNS = 100
_MAX_UNPACKED = 20 * MB
_MAX_PAGES = 10
_TITLE_ROWS = 30
_Grid: TypeAlias = list[list[str]]


@dataclass(frozen=True)
class Row:
    number: int
    """As the spreadsheet numbers it."""
    cells: dict[str, str]
    shown: dict[str, str] = field(default_factory=dict)
    """The cells that the spreadsheet shows in another way, as 33% for 0.333."""


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: tuple[str, ...]
    """The headers, each as `column_key` gives it."""
    rows: tuple[Row, ...]
    headers: dict[str, str] = field(default_factory=dict)
    """Each column's header as it was typed."""
    notes: tuple[str, ...] = ()
    """A sentence for each row or column that was passed over or renamed."""
    page: str = ""
    """Which of a workbook's sheets this is."""
    other_pages: tuple[str, ...] = ()

    def column(self, names: Collection[str]) -> str | None:
        """The first of these names that is a column."""
        return next((name for name in names if name in self.columns), None)

    def named(self, header: object) -> str:
        """The column that someone has asked for, in any letter case."""
        if (key := column_key(str(header))) not in self.columns:
            fix = suggest(str(header), self.headers.values())
            raise GameError(f"{self.name} has no column called {brief(header)}. {fix}")
        return key


class _Page(NamedTuple):
    title: str
    grid: _Grid
    shown: _Grid


def column_key(header: str) -> str:
    """A header as a Python name: "Hit Points" is hit_points."""
    return re.sub(r"[\W_]+", "_", header.casefold()).strip("_") or header.strip()


def read_sheet(
    path: str | os.PathLike[str], expected: Collection[str] = (), page: str | None = None
) -> Sheet:
    """`expected` holds likely column keys, which tell the header row from a title above it."""
    file = read_file(path, MAX_BYTES)
    return parse_sheet(file.data, file.name, expected, page)


def parse_sheet(
    data: bytes, name: str, expected: Collection[str] = (), page: str | None = None
) -> Sheet:
    """The table in a file's bytes, such as an upload's. `name` is for messages.

    `page` chooses a workbook's sheet. Without it, the first that has expected headers is read.
    """
    if len(data) > MAX_BYTES:
        raise GameError(f'"{name}" is too big: the limit is {MAX_BYTES / MB:g} MB.')
    if data.startswith(b"PK\x03\x04"):
        pages, titles = _workbook(data, name, page)
    elif data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")) or "\0" in (text := decode(data)):
        raise _unreadable(name)
    elif page is not None:
        raise GameError(f"{name} has no sheet called {brief(page)}: only an XLSX file has sheets.")
    else:
        grid = _separated(text, name, expected)
        pages, titles = [_Page("", grid, grid)], []
    best = max(pages, key=lambda page: _header(page.grid, expected)[0][:2])
    if any(map(any, best.grid[MAX_ROWS:])):
        raise GameError(f'"{name}" is too long: the limit is {MAX_ROWS:,} rows.')
    if not any(map(any, best.grid)):
        raise GameError(f'"{name}" is empty. Give it a row of headers, and rows below that.')
    passed = {best.title, *(page.title for page in pages if not any(map(any, page.grid)))}
    sheet = _table(best, name, expected)
    return replace(sheet, page=best.title, other_pages=tuple(t for t in titles if t not in passed))


def _unreadable(name: str) -> GameError:
    return GameError(f'"{name}" is not a spreadsheet that can be read. Save it as CSV or XLSX.')


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ").strip(" \t\n\u200b\ufeff")


def _header(grid: _Grid, expected: Collection[str]) -> tuple[tuple[bool, bool, int], int]:
    """How good a header the likeliest row makes, and its index."""
    top = list(islice(((i, row) for i, row in enumerate(grid) if any(row)), _TITLE_ROWS))
    if not top:
        return (False, False, 0), 0
    widths = {index: sum(map(bool, row)) for index, row in top}
    widest = max(widths.values())
    known = {i: sum(column_key(cell) in expected for cell in row) for i, row in top}
    # A title has one cell, and a note such as "Name:, Sample deck" is narrower than the table.
    full = [i for i in widths if widths[i] >= min(2, widest) and widths[i] * 2 > widest]
    named = [i for i in widths if known[i] and (known[i] > 1 or i in full)]
    index = max(named, key=lambda i: known[i]) if named else full[0]
    return (bool(named), True, widths[index]), index


def _separated(text: str, name: str, expected: Collection[str]) -> _Grid:
    separators = "\t;,|"
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        separators, text = hint[1], text[hint.end() :]
    text = re.sub(r"(?m)^```\w*$", "", text)  # The fence round a table copied from a chat.

    def read(separator: str, rows: int, strict: bool = False) -> _Grid:
        lines = io.StringIO(text.rstrip("\n\t,; "))
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        grid: _Grid = []
        try:
            for row in islice(reader, rows):
                grid.append([_clean(unguarded(cell)) for cell in row[: MAX_COLUMNS + 1]])
        except csv.Error as error:
            if "expected after" in str(error):  # Text after a closing quote does no harm.
                return read(separator, rows)
            raise GameError(
                f"{name}, row {len(grid) + 1}: a quotation mark opens and never closes, or a cell "
                "is far too long. Close it, or save the file again from a spreadsheet."
            ) from None
        return grid

    def merit(separator: str) -> tuple[bool, bool, int]:
        grid = read(separator, 200)
        (named, _, width), index = _header(grid, expected)
        even = sum(len(row) == len(grid[index]) for row in grid[index:])
        return named, width > 1, even

    best = max(separators, key=merit)
    grid = read(best, MAX_ROWS + 1, strict=True)
    if len(grid) > MAX_ROWS:
        grid[-1] = ["more"]
    return grid


def _workbook(data: bytes, name: str, wanted: str | None) -> tuple[list[_Page], list[str]]:
    """The sheets to choose among, and the titles of all."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED:
                raise GameError(
                    f'"{name}" is too big: the limit is {_MAX_UNPACKED / MB:g} MB once unpacked.'
                )
        with warnings.catch_warnings(action="ignore"):  # They are about features that go unread.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                titles = [page.title for page in book.worksheets]
                chosen = [page for page in book.worksheets if _is_chosen(page, wanted)]
                pages = [_page(page) for page in chosen[:_MAX_PAGES]]
    except GameError:
        raise
    except Exception:  # A damaged workbook can fail in any of the readers under openpyxl.
        raise _unreadable(name) from None
    if wanted is not None and not pages:
        fix = suggest(str(wanted), titles)
        raise GameError(f"{name} has no sheet called {brief(wanted)}. {fix}")
    return pages or [_Page("", [], [])], titles


def _is_chosen(page: Any, wanted: str | None) -> bool:
    if wanted is None:
        return bool(page.sheet_state == "visible")
    return _clean(page.title).casefold() == _clean(str(wanted)).casefold()


def _page(page: Any) -> _Page:
    page.reset_dimensions()  # Some programs write them wrongly.
    rows = [row[: MAX_COLUMNS + 1] for row in islice(page.iter_rows(), 2 * MAX_ROWS)]
    return _Page(
        page.title,
        [[_clean(cell_formats.plain(cell.value)) for cell in row] for row in rows],
        [[_clean(cell_formats.shown(c.value, c.number_format)) for c in row] for row in rows],
    )


def _table(page: _Page, name: str, expected: Collection[str]) -> Sheet:
    grid = page.grid
    header = _header(grid, expected)[1]
    typed = [column_key(cell) for cell in grid[header]]
    if any(typed[MAX_COLUMNS:]):
        raise GameError(f'"{name}" is too wide: the limit is {MAX_COLUMNS} columns.')
    keys: list[str] = []
    notes = list(_passed_over(grid, header, name))
    for key in typed:
        if key and key in keys:
            twice = f'{name}, row {header + 1}: two columns are called "{key}".'
            if key in expected:
                raise GameError(f"{twice} Rename one.")
            key = next(k for n in count(2) if (k := f"{key}_{n}") not in (*typed, *keys))
            notes.append(f'{twice} The later one is read as "{key}".')
        keys.append(key)
    columns = tuple(filter(None, keys))
    rows = []
    for number, row in enumerate(grid[header + 1 :], header + 2):
        if any(row[len(keys) :]):
            raise GameError(
                f"{name}, row {number}: there are more cells than headers. "
                "Add a header, or put quotation marks around text that has a comma in it."
            )
        cells = dict.fromkeys(columns, "") | {k: c for k, c in zip(keys, row, strict=False) if k}
        if any(cells.values()) and [*map(column_key, cells.values())] != [*filter(None, typed)]:
            shown = zip(keys, page.shown[number - 1], strict=False)
            rows.append(
                Row(number, cells, {k: text for k, text in shown if k and text != cells[k]})
            )
    headers = {key: cell for key, cell in zip(keys, grid[header], strict=True) if key}
    return Sheet(name, columns, tuple(rows), headers, tuple(notes))


def _passed_over(grid: _Grid, header: int, name: str) -> Iterator[str]:
    if above := [next(filter(None, row)) for row in grid[:header] if any(row)]:
        yield (
            f"{name} has its headers in row {header + 1}. "
            f"What is above them, from {brief(above[0])} on, was left out."
        )
    for at, title in enumerate(grid[header]):
        below = (row[at] for row in grid[header + 1 :] if at < len(row) and row[at])
        if not title and (first := next(below, "")):
            yield (
                f"Column {at + 1} of {name}, which starts with {brief(first)}, was left out. "
                "Give it a header to keep it."
            )
