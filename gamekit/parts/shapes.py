"""Angles, stars and glows, for any look. Angles are in degrees, clockwise from the top."""

import math

from gamekit.scene import Circle, Gradient
from gamekit.scene.things import Point


def polar(radius: float, angle: float) -> Point:
    return radius * math.sin(math.radians(angle)), -radius * math.cos(math.radians(angle))


def turn(start: float, end: float) -> float:
    """The shorter way from one angle to another, from -180 to 180."""
    return (end - start + 180) % 360 - 180


def star_corners(outer: float, inner: float, points: int = 5) -> list[Point]:
    """Round a star about (0, 0), from the point at its top."""
    return [polar(inner if n % 2 else outer, 180 * n / points) for n in range(2 * points)]


def glow(x: float, y: float, radius: float, colour: str) -> Circle:
    """Light that fades to nothing at its rim. `colour` is hex, and may end in an opacity."""
    return Circle(x, y, radius, fill=Gradient(colour, f"{colour[:7]}00", radial=True))
