"""The table's lettered parts: a player's plate, named values, the log and the buttons."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gamekit.core import Move
from gamekit.parts.tabletop.telling import Entry
from gamekit.parts.tokens import draw_token
from gamekit.scene import Circle, Group, Rect, Text, Thing, button
from gamekit.scene.geometry import Box
from gamekit.scene.lettering import LINE_HEIGHT, break_lines, text_width
from gamekit.scene.picking import choose

CHIP, BUTTON = 26, 46
_LOG_SIZE = 13.5


def heading(seat: int, name: str, colour: str, score: str, box: Box) -> Iterator[Thing]:
    left, y, width = box.left, box.top + 13, box.right - box.left
    room = width - 42 - min(width / 3, text_width(score, 22, True))
    yield draw_token(seat + 1, left + 13, y, 26, fill=colour)
    yield Text(left + 32, y, name, size=15, bold=True, align="left", fit=room)
    yield Text(box.right, y, score, size=22, bold=True, fill="accent", align="right", fit=width / 3)


def panel(box: Box, fill: Any = "paper", ring: str | None = None) -> Rect:
    size = (box.right - box.left, box.bottom - box.top)
    return Rect(box.left, box.top, *size, radius=14, fill=fill, stroke=ring, line_width=3)


def chips(values: Mapping[str, str], box: Box, fill: str = "table") -> tuple[Group, float]:
    """Named values in rows, and the height that they take. Too many are shrunk to fit."""
    scale = 1.0
    while True:
        things: list[Thing] = []
        room, x, y = (box.right - box.left) / scale, 0.0, 0.0
        for name, value in values.items():
            label = name[:1].upper() + name[1:]
            lead = min(text_width(label, 13), room / 2)
            width = min(room, lead + text_width(value, 14, True) + 21)
            if x and x + width > room:
                x, y = 0, y + CHIP
            rest = width - lead - 19
            things += [
                Rect(x, y, width, CHIP - 4, radius=11, fill=fill),
                Text(x + 8, y + 11, label, size=13, fill="muted", align="left", fit=lead),
                Text(x + lead + 13, y + 11, value, size=14, bold=True, align="left", fit=rest),
            ]
            x += width + 4
        height = (y + CHIP) * scale * bool(values)
        if height <= box.bottom - box.top + 4 or scale < 0.4:
            return Group(things, box.left, box.top, scale=scale), height
        scale *= 0.9


def log(entries: Sequence[Entry], colours: Sequence[str], box: Box) -> Iterator[Thing]:
    """The newest first, for as many as fit."""
    top, room = box.top, box.right - box.left - 14
    for age, entry in enumerate(reversed(entries)):
        lines = break_lines(entry.words, _LOG_SIZE, False, room)
        most = int((box.bottom - top) / (_LOG_SIZE * LINE_HEIGHT))
        if most < 1 or (age and len(lines) > most):
            return
        words = "\n".join(lines[:most]) + "…" * (len(lines) > most)
        height = len(lines[:most]) * _LOG_SIZE * LINE_HEIGHT
        dot = "muted" if entry.seat is None else colours[entry.seat]
        yield Circle(box.left + 4, top + 8.5, 4, fill=dot)
        style: dict[str, Any] = {"fill": "muted" if age else "ink", "align": "left", "fit": room}
        yield Text(box.left + 14, top + height / 2, words, size=_LOG_SIZE, **style)
        top += height + 7


def buttons(
    moves: Mapping[Move, str], can_put_back: bool, box: Box
) -> tuple[list[Thing], float] | None:
    """Buttons along the foot of a box and their height, or None if they do not fit."""
    labels: list[tuple[Move | None, str]] = list(moves.items())
    labels += [(None, "Put it back")] * can_put_back
    if not labels:
        return [], 0
    wide, most_rows = box.right - box.left + 6, int((box.bottom - box.top) / BUTTON)
    longest = max(text_width(words, 13, True) for _, words in labels) + 18
    snug = max(1, int(wide / max(48, longest * 1.25)))
    across = min(len(labels), max(snug, math.ceil(len(labels) / max(1, most_rows))))
    if wide / across < max(46, longest * 0.8) and across > 1:
        return None
    rows, step, things = math.ceil(len(labels) / across), wide / across, list[Thing]()
    for index, (move, words) in enumerate(labels):
        row, column = divmod(index, across)
        x, y = box.left + (column + 0.5) * step - 3, box.bottom - (rows - row - 0.5) * BUTTON + 3
        size: dict[str, Any] = {"width": step - 6, "height": BUTTON - 6}
        if move is None:
            face = button(0, 0, words, words, fill="panel", ink="ink", **size).things
            things.append(Group(face, x, y, pick=choose(), label=words))
        else:
            things.append(button(x, y, words, move, **size))
    return things, rows * BUTTON
