"""Boards made of squares: a grid, and a track."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any
from zlib import crc32

from gamekit.core import GameError, Move
from gamekit.core.errors import brief, suggest
from gamekit.parts.colours import Palette, swatches
from gamekit.parts.looks.layout import (
    INNER,
    MARGIN,
    WIDTH,
    Pictures,
    heading,
    listed,
    picture_of,
    spoken,
)
from gamekit.parts.pictures import draw_picture, is_emoji, is_file
from gamekit.parts.tokens import draw_token
from gamekit.scene import Circle, Group, Line, Rect, Scene, Text, Thing

MOST_SQUARES = 2_500
_EMPTY = (None, "", " ", ".")
_CLICKS = ("cell", "column", "row", "pick")
_NAMED = {
    "red": "#d6364b",
    "yellow": "#f5b82e",
    "blue": "#2f6fe0",
    "green": "#0f8560",
    "orange": "#ef8224",
    "purple": "#a03fc4",
    "black": "#33303f",
    "white": "#f3efe6",
}


def grid(
    cells: Iterable[Any],
    columns: int | None = None,
    *,
    click: str | Callable[[int, int], Move | None] | None = "cell",
    highlight: Collection[Any] = (),
    slide: bool = False,
    title: str = "",
    pictures: Pictures | None = None,
    palette: Palette | None = None,
) -> Scene:
    """A board, from a list of rows or from one flat list and its number of `columns`.

    None, "", " " and "." are empty. A cell is known by its index in a flat list, and otherwise
    by (row, column). `click` says what move a click makes: the "cell", its "column", its "row",
    a "pick" toward a move of several cells, whatever `click(row, column)` gives, or None.
    With `slide`, a piece that has no twin glides to its new cell.
    """
    rows = _rows(listed(cells, "grid"), columns)
    if isinstance(click, str) and click not in _CLICKS:
        raise GameError(f"click can't be {brief(click)}. {suggest(click, _CLICKS)}")
    across, colours = max(map(len, rows)), swatches(palette)
    step = min(120, (INNER - 12) / across, 520 / len(rows))
    things, top = heading(title)
    left, top = (WIDTH - across * step) / 2, top + 6
    wide, tall, side = across * step, len(rows) * step, step * 0.92
    things.append(Rect(left - 6, top - 6, wide + 12, tall + 12, radius=6 + step / 7, fill="line"))
    twins = Counter(repr(value) for row in rows for value in row)
    pieces, said = [], []
    for r, row in enumerate(rows):
        words = ["empty" if _empty(v, pictures) else spoken(v, pictures) for v in row]
        said.append(f"Row {r + 1}: {', '.join(words)}.")
        for c, value in enumerate(row):
            cell: Move = r * columns + c if columns else (r, c)
            x, y, lit = left + (c + 0.5) * step, top + (r + 0.5) * step, cell in highlight
            things.append(
                Rect(
                    *(x - side / 2, y - side / 2, side, side),
                    radius=side / 2 if click == "column" else step / 8,
                    fill="paper",
                    stroke="accent" if lit else None,
                    line_width=max(2, step / 18),
                    move=click(r, c) if callable(click) else cell if click == "cell" else None,
                    pick=cell if click == "pick" else None,
                    label=f"Row {r + 1}, column {c + 1}: {words[c]}{', marked' * lit}",
                )
            )
            if not _empty(value, pictures):
                place = None if slide and twins[repr(value)] == 1 else cell
                pieces.append(
                    Group(
                        [draw_piece(value, pictures, colours, palette is None)],
                        x,
                        y,
                        scale=step * 0.8 / 100,
                        id=("piece", repr(value), place),
                        came_from=(x, top) if click == "column" else None,
                        label=str(value),
                    )
                )
    clear = "#00000000"
    for c in range(across if click == "column" else 0):
        strip = (left + c * step, top, step, tall)
        pieces.append(Group([Rect(*strip, fill=clear)], move=c, label=f"Column {c + 1}"))
    for r in range(len(rows) if click == "row" else 0):
        strip = (left, top + r * step, wide, step)
        pieces.append(Group([Rect(*strip, fill=clear)], move=r, label=f"Row {r + 1}"))
    return Scene(WIDTH, top + tall + 6 + MARGIN, [things, pieces], text=" ".join(said))


def track(
    last: int,
    places: Iterable[int],
    *,
    marks: Pictures | None = None,
    click: bool = False,
    title: str = "",
    pictures: Pictures | None = None,
    palette: Palette | None = None,
) -> Scene:
    """A winding path of squares from 0 to `last`, with a piece on each of `places`.

    `marks` puts a word or picture on squares, by number. `pictures` is by piece, counting from 0.
    With `click`, a click on a square plays its number.
    """
    if not isinstance(last, int) or not 0 < last < MOST_SQUARES:
        raise GameError(
            f"A track's last square is from 1 to {MOST_SQUARES - 1}, not {brief(last)}."
        )
    across = min(last + 1, 6 if last < 30 else 8 if last < 64 else 10 if last < 200 else 20)
    step, colours = min(90, INNER / across), swatches(palette)
    things, top = heading(title)
    side, drop = step * 0.86, step * 1.06

    def centre(square: int) -> tuple[float, float]:
        row, column = divmod(square, across)
        column = across - 1 - column if row % 2 else column
        return WIDTH / 2 + (column - (across - 1) / 2) * step, top + (row + 0.5) * drop

    things.append(Line(map(centre, range(last + 1)), stroke="line", line_width=step * 0.36))
    for square in range(last + 1):
        mark = picture_of(square, marks) or {0: "Start", last: "End"}.get(square)
        end = square in (0, last)
        face: list[Any] = [
            Rect(
                *(-side / 2, -side / 2, side, side),
                radius=side / 4,
                fill="paper",
                stroke="accent" if end else "line",
            ),
            draw_picture(mark, side * 0.78, side * 0.62, "accent")
            if mark
            else Text(0, 0, square, size=side * 0.34, fill="muted", bold=True),
        ]
        move = square if click else None
        things.append(Group(face, *centre(square), move=move, label=f"Square {square}"))
    said = []
    squares = [min(max(place, 0), last) for place in listed(places, "track")]
    for piece, square in enumerate(squares):
        sharing, (x, y) = squares.count(square), centre(square)
        along = (squares[:piece].count(square) - (sharing - 1) / 2) / sharing
        size = side * (0.84 if sharing == 1 else 0.62)
        mark = picture_of(piece, pictures) or str(piece + 1)
        x, y, fill = x + along * side * 0.8, y + along * side * 0.4, colours[piece % len(colours)]
        name = f"Piece {piece + 1}"
        things.append(draw_token(mark, x, y, size, fill=fill, id=("runner", piece), label=name))
        said.append(f"{name} is on square {square} of {last}.")
    said += [f"Square {n}: {mark}." for n, mark in (marks or {}).items() if isinstance(mark, str)]
    return Scene(WIDTH, centre(last)[1] + drop / 2 + MARGIN, things, text=" ".join(said))


def _rows(cells: Sequence[Any], columns: int | None) -> list[Sequence[Any]]:
    if columns is not None:
        if not isinstance(columns, int) or columns < 1:
            raise GameError(f"columns is a whole number, 1 or more, not {brief(columns)}.")
        rows = [cells[first : first + columns] for first in range(0, len(cells), columns)]
    elif all(isinstance(row, Iterable) for row in cells) and not all(
        isinstance(row, str) and (len(row) < 2 or len(row) != len(cells[0])) for row in cells
    ):
        rows = [list(row) for row in cells]
    elif cells:
        raise GameError("grid needs to know how wide a flat list is: add columns=3, or the like.")
    else:
        rows = []
    if not 0 < sum(map(len, rows)) <= MOST_SQUARES:
        raise GameError(f"A grid has from 1 to {MOST_SQUARES:,} cells.")
    return rows


def _empty(value: object, pictures: Pictures | None) -> bool:
    picture = picture_of(value, pictures)
    return value in _EMPTY if picture is None else picture == ""


def draw_piece(value: Any, pictures: Pictures | None, colours: Sequence[str], plain: bool) -> Thing:
    """A piece 100 across. No two kinds differ by colour alone."""
    picture = picture_of(value, pictures)
    picture = value if picture is None and (is_emoji(value) or is_file(value)) else picture
    if picture is not None and (is_emoji(picture) or is_file(picture) or type(picture) is not str):
        return draw_picture(picture, 100, 100)
    word = spoken(value).lower()
    index = {"x": 0, "o": 1, "red": 0, "yellow": 1}.get(word, crc32(word.encode()))
    colour = colours[(value if isinstance(value, int) else index) % len(colours)]
    if picture is None and word == "x":
        arms = ([(-30, -30), (30, 30)], [(30, -30), (-30, 30)])
        return Group([Line(arm, stroke=colour, line_width=17) for arm in arms])
    if picture is None and word == "o":
        return Circle(0, 0, 32, stroke=colour, line_width=16)
    mark = picture or (word[0].upper() if word in _NAMED else spoken(value))
    return draw_token(mark, 0, 0, 104, fill=_NAMED.get(word, colour) if plain else colour)
