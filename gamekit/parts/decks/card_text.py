"""A card's words, with the line breaks, bold and icons that people type into a cell."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from gamekit.scene import Group, Text, Thing
from gamekit.scene.lettering import LINE_HEIGHT, break_lines, text_width

LONGEST = 1200
SMALLEST = 2
ICON = re.compile(r"\{(\w[\w -]*)\}")
_BREAK = re.compile(r" *(?:\\n|(?<!\d)%n|<br ?/?>) *", re.IGNORECASE)
_BOLD = re.compile(r"\*\*(\S.*?)\*\*|<b>(.*?)</b>", re.IGNORECASE | re.DOTALL)
_ROOM = "\u3013"
"""A square letter, which keeps an icon's place while lines are broken."""
_SHIFTS = {"left": 0, "center": 0.5, "right": 1}

Icons = Callable[[str], Thing | None]
"""Gives the icon of that name, 100 across, or None where the braces are only braces."""


class _Letter(NamedTuple):
    letter: str
    bold: bool
    icon: Thing | None = None


def unmarked(text: str) -> str:
    return ICON.sub(r"\1", _spelt(_letters(text, lambda name: None)))


def fitted(text: Text, height: float, icons: Icons) -> list[Thing]:
    """Wrapped text, as large as will fit that height."""
    text = replace(text, text=str(text.text)[:LONGEST])
    letters, size = _letters(str(text.text), icons), text.size
    while size > SMALLEST and len(_lines(letters, text, size)) * size * LINE_HEIGHT > height:
        size *= 0.92
    return typeset(replace(text, size=size), icons)


def typeset(text: Text, icons: Icons) -> list[Thing]:
    """The text as one thing, or as several where it has bold words or icons."""
    letters = _letters(str(text.text), icons)
    if not any(letter.icon or letter.bold > text.bold for letter in letters):
        return [replace(text, text=_spelt(letters))]
    words, size, at = _spelt(letters), text.size, 0
    lines = _lines(letters, text, size)
    if text.fit:
        size *= min(1, text.fit / max(1, *(text_width(line, size, True) for line in lines)))
    things: list[Thing] = []
    for row, line in enumerate(lines):
        at = words.index(line, at) + len(line)
        y = text.y + (row - (len(lines) - 1) / 2) * size * LINE_HEIGHT
        things += _line(letters[at - len(line) : at], replace(text, y=y, size=size))
    return things


def _line(letters: list[_Letter], like: Text) -> Iterator[Thing]:
    runs = [
        (_spelt(list(run)), bold, icon)
        for (bold, icon), run in groupby(letters, key=lambda at: (at.bold or like.bold, at.icon))
    ]
    widths = [text_width(words, like.size, bold) for words, bold, _ in runs]
    x = like.x - sum(widths) * _SHIFTS[like.align]
    for (words, bold, icon), width in zip(runs, widths, strict=True):
        if icon:
            for at in range(len(words)):
                yield Group([icon], x + (at + 0.5) * like.size, like.y, scale=like.size / 100)
        else:
            yield replace(like, x=x, text=words, bold=bold, align="left", wrap=None, fit=None)
        x += width


def _lines(letters: list[_Letter], like: Text, size: float) -> list[str]:
    bold = like.bold or any(letter.bold for letter in letters)
    return break_lines(_spelt(letters), size, bold, like.wrap)


def _spelt(letters: list[_Letter]) -> str:
    return "".join(letter.letter for letter in letters)


def _letters(text: str, icons: Icons) -> list[_Letter]:
    letters = []
    # Plain text, then each of the two kinds of bold, and so on.
    for at, part in enumerate(_BOLD.split(_BREAK.sub("\n", text))):
        for index, piece in enumerate(ICON.split(part or "")):
            if index % 2 and (icon := icons(piece)):
                letters.append(_Letter(_ROOM, False, icon))
            else:
                typed = f"{{{piece}}}" if index % 2 else piece
                letters += [_Letter(letter, at % 3 > 0) for letter in typed]
    return letters
