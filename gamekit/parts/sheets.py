"""Reads a table from a spreadsheet, as people really save one.

CSV may have commas, semicolons or tabs, in any usual encoding. Title rows above the headers,
blank rows and blank columns are passed over, and headers match in any letter case.
"""

import csv
import io
import os
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from gamekit.core import GameError
from gamekit.parts.files import MB, decode, read_bytes

MAX_BYTES = 2 * MB
MAX_ROWS = 5_000
MAX_COLUMNS = 100
_MAX_UNPACKED = 20 * MB
_TITLE_ROWS = 30
_Grid: TypeAlias = list[list[str]]


@dataclass(frozen=True)
class Row:
    number: int
    """As the spreadsheet numbers it."""
    cells: dict[str, str]


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: tuple[str, ...]
    """The headers, each as `column_key` gives it."""
    rows: tuple[Row, ...]

    def column(self, names: Collection[str]) -> str | None:
        """The first of these names that is a column."""
        return next((name for name in names if name in self.columns), None)


def column_key(header: str) -> str:
    """A header as a Python name: "Hit Points" is hit_points."""
    return re.sub(r"[\W_]+", "_", header.casefold()).strip("_") or header.strip()


def read_sheet(path: str | os.PathLike[str], expected: Collection[str] = ()) -> Sheet:
    """`expected` holds likely column keys, which tell the header row from a title above it."""
    return parse_sheet(read_bytes(path, MAX_BYTES), Path(path).name, expected)


def parse_sheet(data: bytes, name: str, expected: Collection[str] = ()) -> Sheet:
    """The table in a file's bytes, such as an upload's. `name` is for messages."""
    if len(data) > MAX_BYTES:
        raise GameError(f'"{name}" is too big: the limit is {MAX_BYTES / MB:g} MB.')
    if data.startswith(b"PK\x03\x04"):
        grids = _workbook(data, name)
    elif data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")) or "\0" in (text := decode(data)):
        raise _unreadable(name)
    else:
        grids = [_separated(text, name, expected)]
    grid = max(grids, key=lambda grid: _header(grid, expected)[0][:2])
    if any(map(any, grid[MAX_ROWS:])):
        raise GameError(f'"{name}" is too long: the limit is {MAX_ROWS:,} rows.')
    if not any(map(any, grid)):
        raise GameError(f'"{name}" is empty. Give it a row of headers, and rows below that.')
    return _table(grid, _header(grid, expected)[1], name)


def _unreadable(name: str) -> GameError:
    return GameError(f'"{name}" is not a spreadsheet that can be read. Save it as CSV or XLSX.')


def _clean(value: object) -> str:
    if isinstance(value, float):
        value = f"{value:.15g}"
    text = "" if value is None else str(value)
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
                grid.append([_clean(cell) for cell in row[: MAX_COLUMNS + 1]])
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


def _workbook(data: bytes, name: str) -> list[_Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED:
                raise GameError(
                    f'"{name}" is too big: the limit is {_MAX_UNPACKED / MB:g} MB once unpacked.'
                )
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which go unread.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            grids = []
            with closing(book):
                for page in [p for p in book.worksheets if p.sheet_state == "visible"][:10]:
                    page.reset_dimensions()  # Some programs write them wrongly.
                    rows = islice(page.iter_rows(values_only=True), 2 * MAX_ROWS)
                    grids.append([[_clean(v) for v in row[: MAX_COLUMNS + 1]] for row in rows])
    except GameError:
        raise
    except Exception:  # A damaged workbook can fail in any of the readers under openpyxl.
        raise _unreadable(name) from None
    return grids or [[]]


def _table(grid: _Grid, header: int, name: str) -> Sheet:
    keys = [column_key(cell) for cell in grid[header]]
    columns = tuple(filter(None, keys))
    if any(keys[MAX_COLUMNS:]):
        raise GameError(f'"{name}" is too wide: the limit is {MAX_COLUMNS} columns.')
    if twice := next((key for key in columns if columns.count(key) > 1), None):
        raise GameError(f'{name}, row {header + 1}: two columns are called "{twice}". Rename one.')
    rows = []
    for number, row in enumerate(grid[header + 1 :], header + 2):
        if any(row[len(keys) :]):
            raise GameError(
                f"{name}, row {number}: there are more cells than headers. "
                "Add a header, or put quotation marks around text that has a comma in it."
            )
        cells = dict.fromkeys(columns, "") | {k: c for k, c in zip(keys, row, strict=False) if k}
        if any(cells.values()) and [*map(column_key, cells.values())] != [*columns]:
            rows.append(Row(number, cells))
    return Sheet(name, columns, tuple(rows))
