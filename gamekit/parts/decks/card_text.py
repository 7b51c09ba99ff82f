"""A card's words, with the line breaks and bold that people type into a cell, fitted to a box."""

import re
from itertools import groupby

from gamekit.scene import Text
from gamekit.scene.lettering import LINE_HEIGHT, break_lines, text_width

LONGEST = 1200
SMALLEST = 2
_BREAK = re.compile(r" *(?:\\n|(?<!\d)%n|<br ?/?>) *", re.IGNORECASE)
_BOLD = re.compile(r"\*\*(\S.*?)\*\*|<b>(.*?)</b>", re.IGNORECASE | re.DOTALL)


def unmarked(text: str) -> str:
    return "".join(letter for letter, _ in _letters(text))


def fitted(
    text: str, y: float, width: float, height: float, size: float, ink: str, bold: bool = False
) -> list[Text]:
    """Text as large as will fit a box, centred on (0, y)."""
    letters = _letters(text[:LONGEST])
    words, mixed = "".join(letter for letter, _ in letters), any(mark for _, mark in letters)
    lines = break_lines(words, size, bold or mixed, width)
    while size > SMALLEST and len(lines) * size * LINE_HEIGHT > height:
        size *= 0.92
        lines = break_lines(words, size, bold or mixed, width)
    if bold or not mixed:
        return [Text(0, y, words, size=size, fill=ink, bold=bold, wrap=width, fit=width)]
    size *= min(1, width / max(1, *(text_width(line, size, True) for line in lines)))
    things, at = [], 0
    for row, line in enumerate(lines):
        at = words.index(line, at) + len(line)
        runs = groupby(letters[at - len(line) : at], key=lambda letter: letter[1])
        parts = [("".join(letter for letter, _ in run), heavy) for heavy, run in runs]
        x = -sum(text_width(part, size, heavy) for part, heavy in parts) / 2
        middle = y + (row - (len(lines) - 1) / 2) * size * LINE_HEIGHT
        for part, heavy in parts:
            things.append(Text(x, middle, part, size=size, fill=ink, bold=heavy, align="left"))
            x += text_width(part, size, heavy)
    return things


def _letters(text: str) -> list[tuple[str, bool]]:
    """Each letter, and whether it is bold."""
    parts = _BOLD.split(_BREAK.sub("\n", text))  # Plain text, then each of the two kinds of bold.
    return [(letter, at % 3 > 0) for at, part in enumerate(parts) for letter in part or ""]
