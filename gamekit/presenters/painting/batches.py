"""Sends a run of plain circles, rectangles or polygons as a few arrays of small whole numbers."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gamekit.presenters.painting.canvas import Wire
from gamekit.scene import Circle, Polygon, Rect
from gamekit.scene.theme import rgba

FEWEST = 8
_STEPS = 16  # to a unit, which leaves 16 bits room for 2,047 units either way


def kind_of(thing: Any) -> type | None:
    """The kind of batch that a thing can be in, if any."""
    kind = type(thing)
    if kind is Circle or (kind is Rect and not thing.radius) or (kind is Polygon and thing.points):
        return kind if type(thing.fill) is str and thing.fill and not thing.stroke else None
    return None


def batch(wire: Wire, kind: type, things: Sequence[Any], dark: bool) -> list[str]:
    """The commands that draw them all, or none if they are better drawn one by one."""
    if len(things) < FEWEST:
        return []
    try:
        name, shapes = _shapes(kind, things)
    except (OverflowError, ValueError, TypeError):
        return []
    paints = [_paint(thing.fill, thing.opacity, dark) for thing in things]
    colours = array("B", b"".join([colour for colour, _ in paints]))
    alphas = [alpha for _, alpha in paints]
    alpha = alphas[0] if min(alphas) == max(alphas) else array("f", alphas)
    shrink = wire.command("scale", 1 / _STEPS, 1 / _STEPS, digits=4)
    return [wire.SAVE, shrink, wire.batch(name, (*shapes, colours, alpha)), wire.RESTORE]


def _shapes(kind: type, things: Sequence[Any]) -> tuple[str, list[Any]]:
    if kind is Polygon:
        corners = _steps([n for thing in things for point in thing.points for n in point])
        counts = array("i", [len(thing.points) for thing in things])
        return "fillStyledPolygons", [len(things), corners, counts]
    places = [_steps([thing.x for thing in things]), _steps([thing.y for thing in things])]
    if kind is Circle:
        return "fillStyledCircles", [*places, _steps([abs(thing.radius) for thing in things])]
    sides = [_steps([thing.width for thing in things]), _steps([thing.height for thing in things])]
    return "fillStyledRects", [*places, *sides]


def _steps(numbers: list[float]) -> "array[int]":
    whole = [round(number * _STEPS) for number in numbers]
    try:
        return array("h", whole)
    except OverflowError:
        return array("i", whole)


@lru_cache(maxsize=4096)
def _paint(colour: str, opacity: float, dark: bool) -> tuple[bytes, float]:
    *channels, alpha = rgba(colour, dark)
    return bytes(channels), round(float(max(0, min(1, opacity))) * alpha / 255, 3)
