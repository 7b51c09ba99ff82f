"""Writes CSV in which text stays text, whichever spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

# Where the separator is a semicolon or a tab, quotes protect nothing: what follows one of those,
# or any line break, starts a cell too.
_FORMULA = re.compile(r"(^|[;\t\n\r])(?=[\s\"]*[=+\-@＝＋－＠])")
_GUARD = re.compile(r"(^|[;\t\n\r])'(?=[\s\"]*[=+\-@＝＋－＠])")


def csv_text(rows: Iterable[Iterable[object]], line_end: str = "\r\n") -> str:
    """Text that starts like a formula gets a ' before it. Numbers stay numbers; None is blank."""
    return "".join(_line(row) + line_end for row in rows)


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_text` wrote it."""
    return _GUARD.sub(r"\1", cell) if "'" in cell else cell


def _line(row: Iterable[object]) -> str:
    # The writer quotes only the line breaks that are in its own line ending, so it is given both.
    csv.writer(text := io.StringIO(), lineterminator="\r\n").writerow(map(_guarded, row))
    return text.getvalue().removesuffix("\r\n")


def _guarded(cell: object) -> object:
    if cell is None or isinstance(cell, (int, float)):
        return cell
    return _FORMULA.sub(r"\1'", str(cell))
