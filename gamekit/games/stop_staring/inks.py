"""Gives each colour of the palette its part."""

from functools import lru_cache
from typing import NamedTuple

from gamekit.parts import palette
from gamekit.parts.colours import brightness


class Inks(NamedTuple):
    dark: str
    light: str
    petal: str
    sun: str
    land: str
    outline: str | None = None

    @property
    def dull(self) -> "Inks":
        """The same world in the phone's two colours, where shapes need outlines to be seen."""
        return Inks(self.dark, self.light, self.light, self.light, self.light, self.dark)


@lru_cache(maxsize=16)
def inks_of(text: str) -> Inks:
    """With fewer than five colours, some play two parts."""
    colours = sorted(palette.parse(text), key=vividness)
    dark, light = sorted(colours[:2], key=brightness)
    *others, petal = colours[2:] or [dark]
    land, sun = sorted([*others, dark, light][:2], key=brightness)
    return Inks(dark, light, petal, sun, land)


def vividness(colour: str) -> float:
    """How far a colour is from grey. Pale colours count for a little less."""
    channels = bytes.fromhex(colour[1:])
    return (max(channels) - min(channels)) * (1 - brightness(colour) / 4)
