"""Strokes on the pad and the whiteboard."""

import math
from itertools import pairwise
from typing import Any

from gamekit.classroom.checks import one_of, shaped, words
from gamekit.classroom.table.pieces import MAX_POINTS, PENS, SIZES, Table, within
from gamekit.core import GameError

COLOURS = {"blue": "#2456c9", "red": "#d12a44", "green": "#0f8560", "marker": "#221f33"}
LETTERING = 22
_LONGEST, _ERASER = 2_000, 14


def points_on(kind: str, points: Any) -> list[int]:
    numbers = shaped(points, list, "A stroke")
    if len(numbers) % 2 or not 0 < len(numbers) <= 2 * _LONGEST:
        raise GameError(f"A stroke has from 1 to {_LONGEST:,} points.")
    return [within(value, 0, SIZES[kind][at % 2]) for at, value in enumerate(numbers)]


def stroke_on(kind: str, data: Any) -> dict[str, Any]:
    given = shaped(data, dict, "A stroke")
    pen = one_of(given.get("pen"), PENS[kind], f"a pen for the {kind}")
    text = " ".join(words(given.get("text", ""), "a line of lettering", 60).split())
    return {"pen": pen, "points": points_on(kind, given.get("points"))} | (
        {"text": text} if text else {}
    )


def check_amount(table: Table) -> None:
    strokes = [stroke for sheet in table.ink.values() for stroke in sheet]
    if sum(len(s["points"]) // 2 + len(s.get("text", "")) + 3 for s in strokes) > MAX_POINTS:
        raise GameError(
            f"The pens have run dry: a table holds {MAX_POINTS:,} points of ink. "
            "Erase some of the whiteboard, or undo."
        )


def is_rubbed(stroke: dict[str, Any], eraser: list[int]) -> bool:
    line = _places(stroke["points"])
    if text := stroke.get("text"):
        line = [line[0], line[0] + len(text) * LETTERING / 2]
    cells = {_cell(place) for place in _filled(_places(eraser))}
    return any(
        _cell(place + complex(across, down) * _ERASER / 2) in cells
        for place in _filled(line)
        for across in (-1, 1)
        for down in (-1, 1)
    )


def _places(points: list[int]) -> list[complex]:
    return [complex(x, y) for x, y in zip(points[::2], points[1::2], strict=True)]


def _filled(line: list[complex]) -> list[complex]:
    """The line with no gap in it that an eraser could pass through."""
    filled = line[:1]
    for start, end in pairwise(line):
        steps = math.ceil(abs(end - start) * 2 / _ERASER)
        filled += [start + (end - start) * (step + 1) / steps for step in range(steps)]
    return filled


def _cell(place: complex) -> tuple[float, float]:
    return place.real // _ERASER, place.imag // _ERASER
