"""Each shape's draw commands, written once and kept, so that a frame is mostly a join."""

import json
import math
from array import array
from functools import lru_cache
from typing import Any

from gamekit.core import GameError
from gamekit.presenters.painting.canvas import Wire
from gamekit.scene import Circle, Line, Path, Polygon, Rect, Text, Thing
from gamekit.scene.camera import Shot
from gamekit.scene.geometry import outline_box, segments, undrawable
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


def written(argument: Any, digits: int) -> str:
    """An argument as short JSON."""
    if type(argument) is int:
        return str(argument)
    if not isinstance(argument, float):
        return json.dumps(argument, separators=(",", ":"), default=float)
    if not math.isfinite(argument):
        raise GameError(f"The look placed something at {argument}. Check for a division by zero.")
    return f"{argument:.{digits}f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)
def entering(
    wire: Wire, x: float, y: float, angle: float, scale: float, stretch: float, clip: Any
) -> str:
    command = wire.command
    steps = [wire.SAVE]
    if x or y:
        steps.append(command("translate", x, y))
    if angle:
        steps.append(command("rotate", math.radians(angle), digits=4))
    if (scale, stretch) != (1, 1):
        steps.append(command("scale", scale * stretch, scale, digits=4))
    if clip:
        steps += [wire.BEGIN, command("rect", *clip), command("clip")]
    return ",".join(steps)


def entering_shot(wire: Wire, shot: Shot, pixels_a_unit: float) -> str:
    """The world moves by whole pixels, rounded as the followed sprite's own place will be."""
    corner = []
    for start, pivot in zip((shot.x, shot.y), shot.pivot, strict=True):
        far = array("f", [pivot])[0] * shot.scale * pixels_a_unit
        on_screen = math.floor(start * pixels_a_unit + far + 0.501)
        corner.append((on_screen - math.floor(far + 0.5)) / pixels_a_unit)
    place = wire.command("transform", shot.scale, 0, 0, shot.scale, *corner, digits=7)
    frame = wire.command("rect", *shot.area)
    return ",".join([wire.SAVE, wire.BEGIN, frame, wire.command("clip"), place])


@lru_cache(maxsize=4096)
def strokes(wire: Wire, thing: Thing, dark: bool) -> str:
    command, setting = wire.command, wire.setting
    if isinstance(thing, Text):
        return ",".join(_lettering(wire, thing, dark))
    if not isinstance(thing, (Shape, Line)):
        raise undrawable(thing)
    fill = fill_of(thing) if isinstance(thing, Shape) else None
    steps = [setting("fill_style", css(fill, dark))] if isinstance(fill, str) else []
    if isinstance(thing, Rect) and not thing.radius and not thing.stroke:
        steps.append(command("fillRect", thing.x, thing.y, thing.width, thing.height))
        return ",".join(steps)
    if isinstance(thing, Circle) and not thing.stroke:
        return ",".join([*steps, command("fillCircle", thing.x, thing.y, abs(thing.radius))])
    steps += [wire.BEGIN, *_outline(wire, thing)]
    if fill:
        steps.append(command("fill"))
    if thing.stroke and thing.line_width > 0:
        steps.append(setting("stroke_style", css(thing.stroke, dark)))
        steps.append(setting("line_width", thing.line_width))
        if isinstance(thing, Line) and thing.dash:
            steps += [
                wire.SAVE,
                command("setLineDash", [thing.dash]),
                command("stroke"),
                wire.RESTORE,
            ]
        else:
            steps.append(command("stroke"))
    return ",".join(steps)


def _lettering(wire: Wire, text: Text, dark: bool) -> list[str]:
    size, lines = set_text(text)
    return [
        wire.setting("fill_style", css(text.fill, dark)),
        wire.setting("font", f"{WEIGHTS[text.bold]} {size:.4g}px {FAMILY}"),
        wire.setting("text_align", text.align),
        *(wire.command("fillText", line, text.x, y) for line, y in lines),
    ]


def _outline(wire: Wire, thing: Thing) -> list[str]:
    command = wire.command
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
