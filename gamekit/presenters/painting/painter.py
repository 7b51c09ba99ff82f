"""Paints scenes on two layers, sending only what changed."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import Any

from gamekit.presenters.painting.brush import Brush
from gamekit.presenters.painting.canvas import Canvas
from gamekit.scene import Rect, Scene, Thing
from gamekit.scene.geometry import Box, union

_SETTLED_AFTER = 45  # frames
_MOST_PATCHED = 40  # With more things changed, finding their places costs more than it saves.
_LARGEST_PATCH = 0.6  # of the whole picture


class Painter:
    """The things at the start of a scene that stay still go on the back layer, once.

    On the front layer, only the rectangle around what changed is painted again.
    """

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.brush = canvas, Brush(canvas)
        self.stamping = False
        """Keep returning groups as pictures: quicker, but softer when turned or scaled."""
        self._zoom, self._size = 1.0, (1, 1)
        self.forget()

    def forget(self) -> None:
        """Assume that the browser has nothing, not even which canvas is being drawn on."""
        self._things: tuple[Thing, ...] = ()
        self._still = 0
        self._steady_count, self._steady_frames = 0, 0
        self._target = ""
        self.brush.forget()

    def fit(self, scene: Scene, pixels_wide: float, dark: bool) -> None:
        width = max(1, round(pixels_wide))
        height = max(1, int(width * scene.height / scene.width + 0.01))
        zoom = width / scene.width  # One for both ways, so that stamps land on whole pixels.
        self.brush.view, self.brush.pixels_a_unit = Box(0, 0, scene.width, scene.height), zoom
        if (zoom, dark, (width, height)) != (self._zoom, self.brush.dark, self._size):
            self._zoom, self.brush.dark, self._size = zoom, dark, (width, height)
            self.canvas.resize(width, height)
            self.forget()

    def paint(self, scene: Scene, things: Sequence[Thing], **tags: Any) -> None:
        """Send one frame. `tags` ride along to the browser."""
        self.brush.tidy()
        whole = not self._things
        try:
            commands = self._changes(
                (Rect(0, 0, scene.width, scene.height, fill=scene.background), *things)
            )
        except BaseException:
            self.forget()
            raise
        wire = self.canvas.wire
        self.canvas.send(commands or [wire.SAVE, wire.RESTORE], tags, whole)

    def _changes(self, things: tuple[Thing, ...]) -> list[str]:
        old, self._things = self._things, things
        same = _shared_start(old, things)
        still = self._still_count(same) if old else len(things)
        layers: list[tuple[str, list[str]]] = []
        if still != self._still or not old:
            self._still = still
            layers = [
                (self.canvas.back, self._patch(things[:still], still=True)),
                (self.canvas.front, self._patch(things[still:])),
            ]
        elif same < max(len(old), len(things)):
            area = self._changed_area(old[same:], things[same:])
            layers = [(self.canvas.front, self._patch(things[still:], area))]
        commands = self.brush.take_loading()
        if commands:
            self._target = ""
        for layer, patch in layers:
            if layer != self._target:
                self._target = layer
                commands.append(self.canvas.wire.command("switchCanvas", layer))
            commands += patch
        return commands

    def _still_count(self, same: int) -> int:
        """The back layer gives things up at once, and takes them only when they have settled."""
        if same <= self._still:
            self._steady_frames = 0
            return same
        self._steady_count = min(same, self._steady_count) if self._steady_frames else same
        self._steady_frames += 1
        if self._steady_frames < _SETTLED_AFTER:
            return self._still
        self._steady_frames = 0
        return self._steady_count

    def _changed_area(self, old: Sequence[Thing], new: Sequence[Thing]) -> Box | None:
        if len(old) == len(new):
            pairs = zip(old, new, strict=True)
            differing = (thing for a, b in pairs if a is not b and a != b for thing in (a, b))
            changed = list(islice(differing, 2 * _MOST_PATCHED + 1))
        else:
            tail = _shared_start(old[::-1], new[::-1])
            changed = [*old[: len(old) - tail], *new[: len(new) - tail]]
        if len(changed) > 2 * _MOST_PATCHED:
            return None
        area = union(map(self.brush.stamps.bounds, changed))
        width, height = self._size
        pixels = (area.right - area.left) * (area.bottom - area.top) * self._zoom**2
        return area if pixels < _LARGEST_PATCH * width * height else None

    def _patch(
        self, things: Sequence[Thing], area: Box | None = None, still: bool = False
    ) -> list[str]:
        zoom, wire, command = self._zoom, self.canvas.wire, self.canvas.wire.command
        out = [wire.SAVE]
        if area is None:
            out.append(command("clearRect", 0, 0, *self._size))
        else:
            # Whole pixels, or the edge of the patch would show as a seam.
            left, top = math.floor(area.left * zoom) - 2, math.floor(area.top * zoom) - 2
            right, bottom = math.ceil(area.right * zoom) + 2, math.ceil(area.bottom * zoom) + 2
            frame = (left, top, right - left, bottom - top)
            out += [wire.BEGIN, command("rect", *frame), command("clip")]
            out.append(command("clearRect", *frame))
            reach = area.grown(4 / zoom)
            bounds = self.brush.stamps.bounds
            things = [thing for thing in things if bounds(thing).meets(reach)]
        out += [command("scale", zoom, zoom, digits=7), wire.ROUND]
        self.brush.write(things, out, zoom=zoom if self.stamping and not still else 0)
        return [*out, wire.RESTORE]


def _shared_start(old: Sequence[Thing], new: Sequence[Thing]) -> int:
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if before is not after and before != after:
            return index
    return min(len(old), len(new))
