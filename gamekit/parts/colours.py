"""Works with a designer's own colours so that text on them can still be read."""

import colorsys
import os
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from gamekit.core import GameError
from gamekit.scene.theme import LIGHT, PLAYERS, css, mix, rgba

Palette: TypeAlias = Iterable[str] | str | os.PathLike[str]


def swatches(palette: Palette | None) -> tuple[str, ...]:
    """Hex colours from a list, a palette file, or text such as "teal coral #ffcc00"."""
    if palette is None:
        return PLAYERS
    if isinstance(palette, os.PathLike) or (isinstance(palette, str) and "." in palette):
        from gamekit.parts.palette import read

        palette = read(palette)
    elif isinstance(palette, str):
        palette = palette.replace(",", " ").split()
    colours = list(palette) if isinstance(palette, Iterable) else []
    if not colours or not all(isinstance(colour, str) for colour in colours):
        raise GameError('A palette needs a colour or more, as in ["teal", "#ff8800"].')
    return tuple(map(css, colours))


def brightness(colour: str) -> float:
    """Relative luminance, from 0 to 1, as contrast ratios use it."""
    channels = [value / 255 for value in rgba(colour)[:3]]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)


def ink_on(colour: str) -> str:
    return LIGHT["ink"] if brightness(colour) > 0.25 else "#ffffff"


@lru_cache(maxsize=4096)
def recoloured(colour: str, palette: tuple[str, ...]) -> str:
    """The palette's stand-in for a colour. It is as bright, so every contrast is kept."""
    vivid = [swatch for swatch in palette if _chroma(swatch) > 0.1] or list(palette)
    if colour in PLAYERS:
        base = vivid[PLAYERS.index(colour) % len(vivid)]
    elif colour == "accent":
        base = vivid[0]
    elif _chroma(colour) < 0.16:
        base = mix("#808080", vivid[0], 0.6)
    else:
        base = min(vivid, key=lambda swatch: 0.5 - abs(abs(_hue(swatch) - _hue(colour)) - 0.5))
    target = brightness(colour)
    toward = "#ffffff" if target > brightness(base) else "#000000"
    low, high = 0.0, 1.0
    for _ in range(10):
        share = (low + high) / 2
        past = (brightness(mix(base, toward, share)) > target) == (toward == "#ffffff")
        low, high = (low, share) if past else (share, high)
    return css(f"{mix(base, toward, high)[:7]}{rgba(colour)[3]:02x}")


def _chroma(colour: str) -> float:
    channels = rgba(colour)[:3]
    return (max(channels) - min(channels)) / 255


def _hue(colour: str) -> float:
    red, green, blue, _ = rgba(colour)
    return colorsys.rgb_to_hsv(red, green, blue)[0]
