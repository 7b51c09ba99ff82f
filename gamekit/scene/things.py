"""The things that a Scene is made of."""

import os
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from importlib import import_module
from typing import Any, Literal, TypeAlias, cast

from gamekit.core.errors import GameError, brief
from gamekit.core.moves import Move

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Gradient:
    """A fill that runs from top to bottom, or with `radial` from the middle outward."""

    start: str
    end: str
    radial: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Thing:
    """Anything in a Scene. One with a `move` can be clicked, and one with an `id` glides."""

    id: Hashable = None
    """A thing that keeps its id from one scene to the next glides there."""
    move: Move | None = None
    """The move that a click on it makes."""
    pick: Move | None = None
    """One part of a move that is a tuple. Clicks add up to the move; see `Screen.picked`."""
    label: str = ""
    """What a screen reader calls a clickable thing, if not the move's own label."""
    opacity: float = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape(Thing):
    fill: str | Gradient | None = None
    stroke: str | None = None
    line_width: float = 2


@dataclass(frozen=True, slots=True)
class Rect(Shape):
    """`x` and `y` are its top left corner."""

    x: float
    y: float
    width: float
    height: float
    _: KW_ONLY
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Circle(Shape):
    """A circle whose middle is at `x` and `y`."""

    x: float
    y: float
    radius: float


@dataclass(frozen=True, slots=True)
class Polygon(Shape):
    """A shape with a corner at each of the points."""

    points: Iterable[Point]

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", _as_points(self.points))


@dataclass(frozen=True, slots=True)
class Line(Thing):
    """A stroke through two points or more."""

    points: Iterable[Point]
    _: KW_ONLY
    stroke: str = "ink"
    line_width: float = 2
    dash: float = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", _as_points(self.points))


@dataclass(frozen=True, slots=True)
class Path(Shape):
    """An outline in SVG's path language, with the commands M, L, H, V, C, Q and Z."""

    outline: str


@dataclass(frozen=True, slots=True)
class Text(Thing):
    """`y` is the middle of the text, and `align` says where `x` is."""

    x: float
    y: float
    text: object
    _: KW_ONLY
    size: float = 18
    fill: str = "ink"
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    wrap: float | None = None
    """Break into lines no wider than this."""
    fit: float | None = None
    """Shrink until it is no wider than this."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", str(self.text))
        if self.align not in ("left", "center", "right"):
            raise GameError(f'align is "left", "center" or "right", not {brief(self.align)}.')


@dataclass(frozen=True, slots=True)
class Image(Thing):
    """A PNG, JPEG, GIF or WebP picture, stretched over a rectangle: a file's name, or its bytes."""

    x: float
    y: float
    width: float
    height: float
    data: bytes

    def __post_init__(self) -> None:
        if isinstance(given := cast(object, self.data), (str, os.PathLike)):
            # A scene knows nothing of folders, so the part that does is asked for by name.
            files = import_module("gamekit.parts.action.picture_files")
            object.__setattr__(self, "data", files.read_picture(given).data)

    @property
    def format(self) -> str:
        return picture_format(self.data)


@dataclass(frozen=True, slots=True)
class Group(Thing):
    """Things drawn around their own (0, 0), then scaled, turned and placed together."""

    things: Iterable[Any]
    x: float = 0
    y: float = 0
    _: KW_ONLY
    angle: float = 0
    """Degrees, clockwise."""
    scale: float = 1
    stretch: float = 1
    """A further scale from side to side; -1 mirrors."""
    clip: tuple[float, float, float, float] | None = None
    """Show only this rectangle: x, y, width, height."""
    came_from: Point | None = None
    """Where a group with a new id glides in from. Without it, it fades in."""
    side: Hashable = None
    """When this changes, the group turns over like a card."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "things", tuple(flatten(self.things)))


def flatten(things: Any) -> Iterator[Thing]:
    """Lists within lists become one; None and False are left out, for `won and Text(...)`."""
    if isinstance(things, Thing):
        yield things
    elif isinstance(things, Iterable) and not isinstance(things, (str, bytes)):
        for thing in things:
            if isinstance(thing, Thing):
                yield thing
            elif thing:
                yield from flatten(thing)
    elif things:
        raise GameError(f"A scene holds things such as Rect and Text, not {brief(things)}.")


def picture_format(data: bytes) -> str:
    marks = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}
    for mark, name in marks.items():
        if isinstance(data, bytes) and data.startswith(mark):
            return name
    raise GameError("An Image takes the name or the bytes of a PNG, JPEG, GIF or WebP file.")


def _as_points(points: Iterable[Point]) -> tuple[Point, ...]:
    try:
        return tuple([(x, y) for x, y in points])
    except (TypeError, ValueError):
        if isinstance(points, Iterator):  # The fault may be in the code that makes them.
            raise
        raise GameError(
            f"Points are pairs in a list, such as [(0, 0), (40, 90)], not {brief(points)}."
        ) from None


def fill_of(shape: Shape) -> str | Gradient | None:
    """A shape with neither fill nor stroke is filled with ink, so that it is seen."""
    return shape.fill or (None if shape.stroke else "ink")
