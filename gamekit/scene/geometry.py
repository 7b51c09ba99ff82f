"""Where things are: outlines, bounding boxes, and what can be clicked."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from gamekit.core.errors import GameError, brief
from gamekit.scene.camera import Camera, Parallax, Shot
from gamekit.scene.lettering import set_text, text_width
from gamekit.scene.sprites import Sprite
from gamekit.scene.things import Circle, Group, Image, Line, Path, Point, Polygon, Rect, Text, Thing
from gamekit.scene.tiles import Tiles

_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "Q": 4, "Z": 0}
_NUMBER = re.compile(r"[-+]?(?:\d*\.\d+|\d+\.?)(?:[eE][-+]?\d+)?")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def inside(self, other: "Box") -> "Box":
        """The part of it that is in the other."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, min(self.right, other.right), min(self.bottom, other.bottom))


ANYWHERE = Box(-1e12, -1e12, 1e12, 1e12)


def around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*(list(points) or [(0, 0)]), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*(list(boxes) or [Box(0, 0, 0, 0)]), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def segments(outline: str) -> Iterator[tuple[str, tuple[float, ...]]]:
    """A path as absolute M, L, C, Q and Z commands."""
    commands, numbers = read_outline(outline)
    rest = iter(numbers)
    return ((command, tuple(islice(rest, _ARGUMENTS[command]))) for command in commands)


@lru_cache(maxsize=512)
def read_outline(outline: str) -> tuple[str, Sequence[float]]:
    """A path's commands, and all of their numbers. Packed so, it is a tenth the size of tuples."""
    commands: list[str] = []
    placed = array("d")
    x = y = start_x = start_y = 0.0
    for letter, rest in re.findall(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)", outline):
        command, numbers = letter.upper(), [float(n) for n in _NUMBER.findall(rest)]
        count = _ARGUMENTS.get(command)
        if count is None or (count and (not numbers or len(numbers) % count)):
            raise GameError(
                f"A Path can't read {brief(letter + rest)}: use M, L, H, V, C, Q and Z, "
                "each with all of its numbers."
            )
        if not count:
            commands.append("Z")
            x, y = start_x, start_y
        for at in range(0, len(numbers) if count else 0, count or 1):
            origin = (x, y) if letter.islower() else (0, 0)
            values = numbers[at : at + count]
            if command in "HV":
                along = values[0] + origin[command == "V"]
                commands.append("L")
                placed.extend((along, y) if command == "H" else (x, along))
            else:
                commands.append("L" if command == "M" and at else command)
                placed.extend([value + origin[i % 2] for i, value in enumerate(values)])
            x, y = placed[-2], placed[-1]
            if commands[-1] == "M":
                start_x, start_y = x, y
    return "".join(commands), placed


def bounds(thing: Thing) -> Box:
    """A box that holds all of a thing's paint."""
    if isinstance(thing, Parallax):
        return ANYWHERE
    if isinstance(thing, Group):
        inner = _clip_box(thing.clip) if thing.clip else union(map(bounds, thing.things))
        return placed(inner, thing)
    return outline_box(thing) if type(thing) in (Sprite, Tiles, Camera) else _leaf_bounds(thing)


@lru_cache(maxsize=4096)
def _leaf_bounds(thing: Thing) -> Box:
    edge = thing.line_width / 2 if getattr(thing, "stroke", None) else 0  # type: ignore[attr-defined]
    return outline_box(thing).grown(edge)


def outline_box(thing: Thing) -> Box:
    match thing:
        case Rect() | Image():
            return around([(thing.x, thing.y), (thing.x + thing.width, thing.y + thing.height)])
        case Circle():
            return Box(thing.x, thing.y, thing.x, thing.y).grown(abs(thing.radius))
        case Polygon() | Line():
            return around(thing.points)
        case Path():
            _, numbers = read_outline(thing.outline)
            return around(zip(numbers[::2], numbers[1::2], strict=True))
        case Text():
            size, lines = set_text(thing)
            width = max(text_width(line, size, thing.bold) for line, _ in lines)
            left = thing.x - width * {"left": 0, "center": 0.5, "right": 1}[thing.align]
            pad = size * 0.15
            return Box(left - pad, lines[0][1] - size, left + width + pad, lines[-1][1] + 2 * pad)
        case Sprite():
            cut = thing.cut
            x, y = cut.middle
            box = Box(cut.left - x, cut.top - y, cut.left + cut.width - x, cut.top + cut.height - y)
            x, y = thing.x + x, thing.y + y
            if thing.angle:
                return placed(box, Group((), x, y, angle=thing.angle))
            return Box(x + box.left, y + box.top, x + box.right, y + box.bottom)
        case Tiles():
            return Box(*thing.edges)
    raise undrawable(thing)


def undrawable(thing: object) -> GameError:
    if isinstance(thing, Camera):
        return GameError(
            "A Camera goes straight in the Scene's list, and not in a Group or another Camera. "
            "To show it in a part of the scene, give it area=(x, y, width, height)."
        )
    return GameError(f"A scene can't draw {brief(thing)}. Use a Rect, a Text or the like.")


def placed(box: Box, group: Group) -> Box:
    """A box inside a group, as seen from outside it."""
    cos, sin = math.cos(math.radians(group.angle)), math.sin(math.radians(group.angle))
    xs = (box.left * group.scale * group.stretch, box.right * group.scale * group.stretch)
    ys = (box.top * group.scale, box.bottom * group.scale)
    return around(
        (group.x + x * cos - y * sin, group.y + x * sin + y * cos) for x in xs for y in ys
    )


def unplaced(view: Box, group: Group) -> Box:
    """A box outside a group, as seen from inside it, and no more of it than the group shows."""
    cos, sin = math.cos(math.radians(group.angle)), math.sin(math.radians(group.angle))
    wide, tall = group.scale * group.stretch, group.scale
    if not wide:
        return Box(0, 0, 0, 0)
    xs, ys = (
        (view.left - group.x, view.right - group.x),
        (view.top - group.y, view.bottom - group.y),
    )
    box = around(((x * cos + y * sin) / wide, (y * cos - x * sin) / tall) for x in xs for y in ys)
    return box.inside(_clip_box(group.clip)) if group.clip else box


def clickables(things: Iterable[Thing], view: Box | None = None) -> Iterator[tuple[Thing, Box]]:
    """Each thing that makes a move or a pick, with its place in the scene. `view` is a camera's."""
    for thing in things:
        if view and isinstance(thing, Parallax):
            x, y = thing.slid(view)
            thing = replace(thing, x=x, y=y)
        if thing.move is not None or thing.pick is not None:
            yield thing, bounds(thing)
        if isinstance(thing, Shot) and thing.clip:
            seen = _clip_box(thing.clip)
            for inner, box in clickables(thing.things, seen):
                if box.meets(seen):
                    yield inner, placed(box.inside(seen), thing)
        elif isinstance(thing, Group):
            for inner, box in clickables(thing.things, view and unplaced(view, thing)):
                yield inner, placed(box, thing)


def _clip_box(clip: tuple[float, float, float, float]) -> Box:
    x, y, width, height = clip
    return Box(x, y, x + width, y + height)
