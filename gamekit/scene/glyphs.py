"""Finds the letters that no font on this machine can draw. A picture shows each as a box."""

import io
import unicodedata

from gamekit.scene.scene import Scene
from gamekit.scene.things import Text

_NO_LETTER = "\U0010ffff"
_SIDE, _ACROSS = 24, 40
_drawable: dict[str, bool] = {}


def missing(text: str) -> list[str]:
    """Each letter of the text that would come out as a box, once."""
    letters = [c for c in dict.fromkeys(text) if not c.isascii() and _takes_ink(c)]
    if new := [letter for letter in letters if letter not in _drawable]:
        box, *drawn = _pixels([_NO_LETTER, *new])
        _drawable.update((letter, ink != box) for letter, ink in zip(new, drawn, strict=True))
    return [letter for letter in letters if not _drawable[letter]]


def _takes_ink(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Zs", "Zl", "Zp")


def _pixels(letters: list[str]) -> list[bytes]:
    """Only the renderer knows which fonts it can find, so it is asked to draw each letter."""
    from PIL import Image

    corners = [(at % _ACROSS * _SIDE, at // _ACROSS * _SIDE) for at in range(len(letters))]
    things = [
        Text(x + 4, y + _SIDE / 2, letter, size=10, align="left")
        for letter, (x, y) in zip(letters, corners, strict=True)
    ]
    page = Scene(_ACROSS * _SIDE, corners[-1][1] + _SIDE, things, background="white")
    picture = Image.open(io.BytesIO(page.png())).convert("L")
    return [picture.crop((x, y, x + _SIDE, y + _SIDE)).tobytes() for x, y in corners]
