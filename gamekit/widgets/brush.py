"""Turns things into ipycanvas's draw commands.

ipycanvas's own methods cost a trait check and a list for each call. Here each shape's commands
are written once, as JSON text, and kept, so a frame is mostly a join of strings.
"""

import json
import math
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from typing import Any

import ipycanvas
import ipywidgets
from ipycanvas.canvas import COMMANDS, LinearGradient, RadialGradient

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.scene import Circle, Gradient, Group, Image, Line, Path, Polygon, Rect, Text, Thing
from gamekit.scene.geometry import Box, outline_box, segments
from gamekit.scene.lettering import FAMILY, WEIGHTS, set_text
from gamekit.scene.theme import css
from gamekit.scene.things import Shape, fill_of

_STEPS = {
    "M": "moveTo",
    "L": "lineTo",
    "C": "bezierCurveTo",
    "Q": "quadraticCurveTo",
    "Z": "closePath",
}
_MOST_MODELS = 256


def command(name: str, *arguments: Any, digits: int = 2) -> str:
    tidy = [_short(a, digits) if isinstance(a, float) else a for a in arguments]
    return json.dumps([COMMANDS[name], tidy], separators=(",", ":"), default=float)


def _short(number: float, digits: int) -> float:
    if not math.isfinite(number):
        raise GameError(f"The look placed something at {number}. Check for a division by zero.")
    number = round(number, digits)
    return int(number) if number.is_integer() else number


@lru_cache(maxsize=2048)
def setting(name: str, value: Any) -> str:
    return command("set", ipycanvas.Canvas.ATTRS[name], value)


def reference(widget: Any) -> str:
    return f"IPY_MODEL_{widget.model_id}"


SAVE, RESTORE, BEGIN = command("save"), command("restore"), command("beginPath")


class Brush:
    """Keeps the gradients and pictures that one surface's commands refer to."""

    def __init__(self, manager: Any) -> None:
        self.dark = False
        self._manager = manager
        self._gradients: dict[tuple[Gradient, Box, bool], Any] = {}
        self._sprites: dict[bytes, tuple[Any, Any]] = {}
        self._loaded: set[bytes] = set()
        self._loading: list[str] = []

    def forget(self) -> None:
        """The browser may have lost the sprites' pixels."""
        self._loaded.clear()

    def take_loading(self) -> list[str]:
        """Commands that must come before the rest: they fill new sprites' own canvases."""
        loading, self._loading = self._loading, []
        return loading

    def tidy(self, everything: bool = False) -> None:
        """Between frames, close the oldest models, so that a look which keeps making them can."""
        while len(self._gradients) > (0 if everything else _MOST_MODELS):
            self._gradients.pop(next(iter(self._gradients))).close()
        while len(self._sprites) > (0 if everything else _MOST_MODELS):
            data = next(iter(self._sprites))
            self._loaded.discard(data)
            for model in self._sprites.pop(data):
                model.close()

    def write(self, things: Iterable[Thing], out: list[str], opacity: float = 1) -> None:
        for thing in things:
            seen = opacity * min(1, thing.opacity)
            if seen <= 0:
                continue
            if seen != opacity:
                out.append(setting("global_alpha", round(seen, 2)))
            if isinstance(thing, Group):
                out.append(_entering(thing))
                self.write(thing.things, out, seen)
                out.append(RESTORE)
            elif isinstance(thing, Image):
                sprite = self._sprite(thing)
                out.append(
                    command("drawImage", sprite, thing.x, thing.y, thing.width, thing.height)
                )
            else:
                if isinstance(thing, Shape) and isinstance(thing.fill, Gradient):
                    out.append(setting("fill_style", self._gradient(thing.fill, thing)))
                out.append(_strokes(thing, self.dark))
            if seen != opacity:
                out.append(setting("global_alpha", round(opacity, 2)))

    def _gradient(self, fill: Gradient, shape: Shape) -> str:
        box = outline_box(shape)
        key = (fill, box, self.dark)
        model = self._gradients.pop(key, None)
        if model is None:
            stops = [(0, css(fill.start, self.dark)), (1, css(fill.end, self.dark))]
            x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
            if fill.radial:
                model = RadialGradient(x, y, 0, x, y, max(box.right - x, box.bottom - y), stops)
            else:
                model = LinearGradient(x, box.top, x, box.bottom, stops)
        self._gradients[key] = model
        return reference(model)

    def _sprite(self, image: Image) -> str:
        models = self._sprites.pop(image.data, None) or self._new_sprite(image)
        source, canvas = self._sprites[image.data] = models
        if image.data not in self._loaded:
            self._loaded.add(image.data)
            self._loading += [
                command("switchCanvas", reference(canvas)),
                command("clear"),
                command("drawImage", reference(source), 0, 0),
            ]
        return reference(canvas)

    def _new_sprite(self, image: Image) -> tuple[Any, Any]:
        from PIL import Image as pillow

        # ipycanvas waits for ever on a picture that the browser can't read.
        try:
            with pillow.open(BytesIO(image.data)) as picture:
                picture.load()
                width, height = picture.size
        except (OSError, pillow.DecompressionBombError):
            raise GameError("An Image in the look is damaged. Save that picture again.") from None
        return (
            ipywidgets.Image(value=image.data, format=image.format),
            ipycanvas.Canvas(width=width, height=height, _canvas_manager=self._manager),
        )


def _entering(group: Group) -> str:
    return _transform(group.x, group.y, group.angle, group.scale, group.stretch, group.clip)


@lru_cache(maxsize=4096)
def _transform(x: float, y: float, angle: float, scale: float, stretch: float, clip: Any) -> str:
    steps = [SAVE]
    if x or y:
        steps.append(command("translate", x, y))
    if angle:
        steps.append(command("rotate", math.radians(angle), digits=4))
    if (scale, stretch) != (1, 1):
        steps.append(command("scale", scale * stretch, scale, digits=4))
    if clip:
        steps += [BEGIN, command("rect", *clip), command("clip")]
    return ",".join(steps)


@lru_cache(maxsize=4096)
def _strokes(thing: Thing, dark: bool) -> str:
    if isinstance(thing, Text):
        return ",".join(_lettering(thing, dark))
    if not isinstance(thing, (Shape, Line)):
        raise GameError(f"A scene can't draw {brief(thing)}.")
    fill = fill_of(thing) if isinstance(thing, Shape) else None
    steps = [setting("fill_style", css(fill, dark))] if isinstance(fill, str) else []
    if isinstance(thing, Rect) and not thing.radius and not thing.stroke:
        steps.append(command("fillRect", thing.x, thing.y, thing.width, thing.height))
        return ",".join(steps)
    if isinstance(thing, Circle) and not thing.stroke:
        return ",".join([*steps, command("fillCircle", thing.x, thing.y, abs(thing.radius))])
    steps += [BEGIN, *_outline(thing)]
    if fill:
        steps.append(command("fill"))
    if thing.stroke and thing.line_width > 0:
        steps.append(setting("stroke_style", css(thing.stroke, dark)))
        steps.append(setting("line_width", thing.line_width))
        if isinstance(thing, Line) and thing.dash:
            steps += [SAVE, command("setLineDash", [thing.dash]), command("stroke"), RESTORE]
        else:
            steps.append(command("stroke"))
    return ",".join(steps)


def _lettering(text: Text, dark: bool) -> list[str]:
    size, lines = set_text(text)
    return [
        setting("fill_style", css(text.fill, dark)),
        setting("font", f"{WEIGHTS[text.bold]} {size:.4g}px {FAMILY}"),
        setting("text_align", text.align),
        *(command("fillText", line, text.x, y) for line, y in lines),
    ]


def _outline(thing: Thing) -> list[str]:
    if isinstance(thing, Circle):
        return [command("arc", thing.x, thing.y, abs(thing.radius), 0, 6.29)]
    if isinstance(thing, Path):
        return [command(_STEPS[step], *values) for step, values in segments(thing.outline)]
    if isinstance(thing, (Line, Polygon)):
        closing = [command("closePath")] if isinstance(thing, Polygon) else []
        return [*(command("lineTo", *point) for point in thing.points), *closing]
    assert isinstance(thing, Rect)
    left, top, right, bottom = outline_box(thing)
    radius = max(0, min(thing.radius, (right - left) / 2, (bottom - top) / 2))
    corners = [(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
    return [
        command("moveTo", left + radius, top),
        *(command("arcTo", *corners[i], *corners[i + 1], radius) for i in range(4)),
        command("closePath"),
    ]
