"""Turns things into draw commands, by the cheapest way that each allows."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from gamekit.presenters.painting import batches
from gamekit.presenters.painting.canvas import Canvas
from gamekit.presenters.painting.draw_commands import entering, entering_shot, strokes
from gamekit.presenters.painting.pieces import Pieces
from gamekit.presenters.painting.stamps import Stamps
from gamekit.scene import Gradient, Group, Image, Thing
from gamekit.scene.camera import Parallax, Shot
from gamekit.scene.geometry import Box, outline_box
from gamekit.scene.sprites import Sprite
from gamekit.scene.theme import css
from gamekit.scene.things import Shape
from gamekit.scene.tiles import Tiles
from gamekit.scene.viewing import in_view, slid, view_through

_MOST_MODELS = 256


class Brush:
    """Keeps the gradients and pictures that one surface's commands refer to."""

    def __init__(self, canvas: Canvas) -> None:
        self.dark = False
        self.view, self.pixels_a_unit = Box(0, 0, 1, 1), 1.0
        self._canvas, self._wire = canvas, canvas.wire
        self._gradients: dict[tuple[Gradient, Box, bool], str] = {}
        self._pieces = Pieces(canvas)
        self._inside: list[Group] = []
        self._loading: list[str] = []
        self.stamps = Stamps(self._canvas, self._load)

    def forget(self) -> None:
        """The browser may have lost what was drawn out of sight."""
        self._pieces.forget()
        self._inside.clear()
        self._loading.clear()
        self.stamps.forget()

    def take_loading(self) -> list[str]:
        """Commands that must come before the rest: they fill new stamps' own canvases."""
        loading, self._loading = self._loading, []
        return loading

    def tidy(self, everything: bool = False) -> None:
        """Between frames, close the oldest models, so that a look which keeps making them can."""
        while len(self._gradients) > (0 if everything else _MOST_MODELS):
            self._canvas.free(self._gradients.pop(next(iter(self._gradients))))
        self._pieces.tidy(everything)
        self.stamps.tidy(everything)

    def write(
        self, things: Sequence[Thing], out: list[str], opacity: float = 1, zoom: float = 0
    ) -> None:
        """`zoom` is pixels to a unit here. With it, groups that keep coming back are stamped."""
        for kind, run in groupby(things, _kind_of):
            alike: list[Any] = list(run)
            if kind is Sprite:
                out.append(self._pieces.sprites(alike, self.dark))
            elif batch := kind and batches.batch(self._wire, kind, alike, self.dark):
                out += batch
            else:
                self._write_each(alike, out, opacity, zoom)

    def _write_each(
        self, things: Sequence[Thing], out: list[str], opacity: float, zoom: float
    ) -> None:
        wire = self._wire
        for thing in things:
            seen = opacity * min(1, thing.opacity)
            if seen <= 0:
                continue
            if seen != opacity:
                out.append(wire.setting("global_alpha", round(seen, 2)))
            if isinstance(thing, Group):
                self._write_group(thing, out, seen, zoom)
            elif isinstance(thing, Tiles):
                view, scale = view_through(self.view, self._inside)
                out += self._pieces.tiles(thing, view, self.pixels_a_unit * scale, self.dark)
                self.write(thing.things_in(view), out, seen, zoom)
            else:
                if isinstance(thing, Shape) and isinstance(thing.fill, Gradient):
                    out.append(wire.setting("fill_style", self._gradient(thing.fill, thing)))
                out.append(strokes(wire, thing, self.dark))
            if seen != opacity:
                out.append(wire.setting("global_alpha", round(opacity, 2)))

    def _write_group(self, group: Group, out: list[str], opacity: float, zoom: float) -> None:
        things: Any = group.things
        if isinstance(group, Parallax):
            self.write(slid(group, view_through(self.view, self._inside)[0]), out, opacity, zoom)
            return
        if stamp := zoom and self.stamps.stamp(group, zoom, self.dark):
            out.append(stamp)
            return
        self._inside.append(group)
        if isinstance(group, Shot):
            out.append(entering_shot(self._wire, group, self.pixels_a_unit))
            things = in_view(things, view_through(self.view, self._inside)[0])
        else:
            place = group.x, group.y, group.angle, group.scale, group.stretch, group.clip
            out.append(entering(self._wire, *place))
        self.write(things, out, opacity, zoom * abs(group.scale))
        out.append(self._wire.RESTORE)
        self._inside.pop()

    def _load(self, before: list[str], things: Sequence[Thing]) -> None:
        """Draw on a stamp's own canvas, ahead of the frame."""
        self.write(things, before)
        self._loading += [*before, self._wire.RESTORE]

    def _gradient(self, fill: Gradient, shape: Shape) -> str:
        box = outline_box(shape)
        key = (fill, box, self.dark)
        name = self._gradients.pop(key, None)
        if name is None:
            x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
            radius = max(box.right - x, box.bottom - y)
            place = (x, y, 0, x, y, radius) if fill.radial else (x, box.top, x, box.bottom)
            name = self._canvas.gradient(
                place, css(fill.start, self.dark), css(fill.end, self.dark)
            )
        self._gradients[key] = name
        return name


def _kind_of(thing: Thing) -> type | None:
    return Sprite if type(thing) in (Sprite, Image) else batches.kind_of(thing)
