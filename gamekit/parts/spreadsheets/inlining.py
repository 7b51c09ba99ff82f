"""Writes the CSV files that a game's code names into the code, so that it runs anywhere."""

import ast
from contextlib import suppress

from gamekit.core import GameError
from gamekit.parts.files import read_text
from gamekit.parts.spreadsheets.sheets import MAX_BYTES

_FROM_TEXT = {"Deck": ".from_text", "Board": ""}
"""What to put after each name to call it with a sheet's text."""


def with_its_sheets(code: str) -> str:
    """A call such as gk.Deck("cards.csv") takes the file's rows. Any other stays as it is."""
    data = code.encode()  # ast counts columns in bytes.
    starts = [0]
    for line in data.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))

    def end_of(node: ast.expr) -> int:
        return starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)

    edits = []
    for call in ast.walk(ast.parse(code)):
        match call:
            case ast.Call(func=maker, args=[ast.Constant(value=str(path)) as file, *_]):
                way = _FROM_TEXT.get(ast.unparse(maker).rpartition(".")[2])
                if way is not None and path.lower().endswith((".csv", ".tsv")):
                    with suppress(GameError):  # The game will say which file it lacks.
                        rows = _quoted(read_text(path, MAX_BYTES).rstrip("\n") + "\n")
                        edits.append(
                            (starts[file.lineno - 1] + file.col_offset, end_of(file), rows)
                        )
                        edits.append((end_of(maker), end_of(maker), way))
    for start, end, text in sorted(edits, reverse=True):
        data = data[:start] + text.encode() + data[end:]
    return data.decode()


def _quoted(text: str) -> str:
    """A string with a row on each line, for the teacher who reads it."""
    escaped = (c if c == "\n" else repr(c)[1:-1] for c in text)
    return '"""' + "".join(escaped).replace('""', '\\"\\"') + '"""'
