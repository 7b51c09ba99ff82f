"""The theme's typeface, and how text is measured and broken into lines."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path

from gamekit.scene.things import Text

FONT_FILES = {
    False: Path(__file__).parent / "fonts" / "nunito-regular.ttf",
    True: Path(__file__).parent / "fonts" / "nunito-bold.ttf",
}
WIDTHS_FILE = Path(__file__).parent / "fonts" / "widths.json"
"""Each letter's width at size 100. tools/letter_widths.py writes it."""
LACKING_WIDTH = 50
FAMILY = "Nunito, system-ui, sans-serif"
WEIGHTS = {False: 600, True: 800}
LINE_HEIGHT = 1.25
_BASELINE = 0.35  # Half the height of a capital, so that `y` is the middle of one.
_SQUARE = "\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60"
_SQUARE_LETTER = re.compile(f"[{_SQUARE}]")
# Chinese and Japanese have no spaces. A line may end after any letter, but for these marks.
_NEVER_FIRST, _NEVER_LAST = (
    "、。，．：；！？）」』】〉》ー々〓ゃゅょっャュョッ.,:;!?)",
    "（「『【〈《(",
)
_BREAK = re.compile(
    f"(?= )|(?:(?<=[{_SQUARE}])|(?=[{_SQUARE}]))(?<![ {_NEVER_LAST}])(?![{_NEVER_FIRST}])"
)


@cache
def _widths(bold: bool) -> dict[str, int]:
    table = json.loads(WIDTHS_FILE.read_text("utf-8"))[FONT_FILES[bold].name]
    return {letter: int(width) for width, letters in table.items() for letter in letters}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    # Letters that the typeface lacks come from the system's, and may be a full square wide.
    text, squares = _SQUARE_LETTER.subn("", text)
    foreign = sum(ord(letter) > 0x2300 for letter in text)
    widths = _widths(bold)
    known = sum(widths.get(letter, LACKING_WIDTH) for letter in text)
    return (known / 100 + 0.8 * foreign + squares) * size


def break_lines(text: str, size: float, bold: bool, width: float | None) -> list[str]:
    if width is None:
        return text.split("\n")
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _BREAK.split(paragraph):  # Each keeps the space in front of it.
            if line and text_width(line + word, size, bold) > width:
                lines.append(line)
                line = ""
            line += word if line else word.removeprefix(" ")
        lines.append(line)
    return lines


def set_text(text: Text) -> tuple[float, list[tuple[str, float]]]:
    """The size to draw at, and each line with the y of its baseline."""
    size = text.size
    lines = break_lines(str(text.text), size, text.bold, text.wrap)
    if text.fit:
        widest = max(text_width(line, size, text.bold) for line in lines)
        size *= min(1, text.fit / (widest or 1))
    first = text.y + size * (_BASELINE - LINE_HEIGHT * (len(lines) - 1) / 2)
    return size, [(line, first + row * size * LINE_HEIGHT) for row, line in enumerate(lines)]
