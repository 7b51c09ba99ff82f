"""Keeps a group that is met frame after frame as a picture in the browser: a stamp.

Groups are known by identity, because comparing one costs as much as drawing it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamekit.presenters.painting.canvas import Canvas
from gamekit.scene import Group, Path, Polygon, Text, Thing
from gamekit.scene.camera import Parallax, Shot
from gamekit.scene.geometry import Box, bounds, placed, union
from gamekit.scene.sprites import Sprite
from gamekit.scene.tiles import Tiles

_LIGHTEST = 6  # A lighter group is drawn as quickly as its stamp.
_NEVER = -(10**9)
_SEEN_FOR = 3  # frames
_MADE_A_FRAME = 3
_MOST_STAMPS, _MOST_PIXELS = 200, 24_000_000
_LARGEST, _LONGEST_SIDE = 4_000_000, 4096
_IDLE_FOR = 120  # frames. No frame that is still on its way can need a stamp so long unused.


@dataclass(slots=True)
class _Known:
    group: Group  # Held, so that its id is not given to another.
    first_seen: int
    last_seen: int
    box: Box | None = None
    weight: int = 0
    stamps: dict[tuple[int, bool], "_Stamp"] = field(default_factory=dict)


@dataclass(slots=True)
class _Stamp:
    name: str
    zoom: float
    frame: tuple[int, int, int, int]
    """Left, top, width and height, in its own pixels."""
    loaded: bool = False


class Stamps:
    def __init__(self, canvas: Canvas, load: Callable[[list[str], Sequence[Thing]], None]) -> None:
        self._canvas, self._load = canvas, load
        self._passing: dict[int, _Known] = {}
        self._kept: dict[int, _Known] = {}
        self._frame = self._made_now = self._count = self._pixels = 0

    def forget(self) -> None:
        for known in self._kept.values():
            for stamp in known.stamps.values():
                stamp.loaded = False

    def tidy(self, everything: bool = False) -> None:
        """Begin a frame: let go of the groups that did not come back, and make room."""
        self._passing = {n: k for n, k in self._passing.items() if k.last_seen > self._frame - 2}
        self._frame, self._made_now = self._frame + 1, 0
        crowded = self._count > _MOST_STAMPS / 2 or self._pixels > _MOST_PIXELS / 2
        if everything or (crowded and not self._frame % 30):
            for number, known in list(self._kept.items()):
                if everything or known.last_seen < self._frame - _IDLE_FOR:
                    for stamp in self._kept.pop(number).stamps.values():
                        self._count -= 1
                        self._pixels -= stamp.frame[2] * stamp.frame[3]
                        self._canvas.free(stamp.name)

    def bounds(self, thing: Thing) -> Box:
        """As `geometry.bounds`, but a returning group is measured once."""
        if not isinstance(thing, Group) or thing.clip or isinstance(thing, Parallax):
            return bounds(thing)
        things: Any = thing.things
        only_places = len(things) == 1 and type(things[0]) is Group
        box = self.bounds(things[0]) if only_places else self._box(self._meet(thing))
        if thing.angle or thing.stretch != 1 or thing.scale < 0:
            return placed(box, thing)
        x, y, scale = thing.x, thing.y, thing.scale
        return Box(x + box[0] * scale, y + box[1] * scale, x + box[2] * scale, y + box[3] * scale)

    def stamp(self, group: Group, zoom: float, dark: bool) -> str | None:
        """One command that draws a group, or None if it must be drawn thing by thing."""
        x = y = 0.0
        scale = 1.0
        while True:  # Look through the groups that only place another.
            if group.angle or group.clip or group.stretch != 1 or group.scale <= 0:
                return None
            x, y, scale = x + group.x * scale, y + group.y * scale, scale * group.scale
            things: Any = group.things
            if len(things) != 1 or type(things[0]) is not Group or things[0].opacity != 1:
                break
            group = things[0]
        known, wanted = self._meet(group), zoom * scale
        if known.first_seen > self._frame - _SEEN_FOR or not math.isfinite(x + y + wanted):
            return None
        size = (round(math.log2(wanted) * 3), dark)
        stamp = known.stamps.get(size) or self._make(known, size, wanted)
        if stamp is None:
            return None
        if not stamp.loaded:
            self._draw(stamp, things)
        left, top, width, height = stamp.frame
        unit = scale / stamp.zoom
        x, y = x + left * unit, y + top * unit
        if stamp.zoom == wanted:
            x, y = round(x * zoom) / zoom, round(y * zoom) / zoom
        command = self._canvas.wire.command
        return command("drawImage", stamp.name, x, y, width * unit, height * unit, digits=3)

    def _meet(self, group: Group) -> _Known:
        number = id(group)
        known = self._kept.get(number) or self._passing.get(number)
        if known is None:
            known = self._passing[number] = _Known(group, self._frame, self._frame)
        known.last_seen = self._frame
        return known

    def _box(self, known: _Known) -> Box:
        if known.box is None:
            known.box = union(map(self.bounds, known.group.things))
        return known.box

    def _make(self, known: _Known, size: tuple[int, bool], zoom: float) -> _Stamp | None:
        known.weight = known.weight or _weight(known.group)
        if known.weight < _LIGHTEST or self._made_now >= _MADE_A_FRAME:
            return None
        box = self._box(known)
        left, top = math.floor(box.left * zoom) - 1, math.floor(box.top * zoom) - 1
        width, height = (
            math.ceil(box.right * zoom) + 1 - left,
            math.ceil(box.bottom * zoom) + 1 - top,
        )
        room = min(_LARGEST, _MOST_PIXELS - self._pixels) if self._count < _MOST_STAMPS else 0
        if width * height > room or max(width, height) > _LONGEST_SIDE:
            return None
        self._made_now, self._count = self._made_now + 1, self._count + 1
        self._pixels += width * height
        name = self._canvas.layer(width, height)
        known.stamps[size] = _Stamp(name, zoom, (left, top, width, height))
        self._kept[id(known.group)] = known
        self._passing.pop(id(known.group), None)
        return known.stamps[size]

    def _draw(self, stamp: _Stamp, things: Sequence[Thing]) -> None:
        wire, (left, top, *_) = self._canvas.wire, stamp.frame
        place = wire.command("transform", stamp.zoom, 0, 0, stamp.zoom, -left, -top, digits=7)
        begin = [wire.command("switchCanvas", stamp.name), wire.command("clear")]
        self._load([*begin, wire.SAVE, place, wire.ROUND], things)
        stamp.loaded = True


def _weight(thing: Thing) -> int:
    """Roughly how many plain shapes' worth of work a thing is."""
    match thing:
        case Sprite() | Tiles() | Parallax() | Shot():
            return _NEVER  # A stamp would blur their pixels, or keep what depends on the view.
        case Group():
            return sum(map(_weight, thing.things))
        case Path():
            return 1 + len(thing.outline) // 16
        case Polygon():
            return 1 + len(thing.points) // 4  # type: ignore[arg-type]
    return 2 if isinstance(thing, Text) else 1
