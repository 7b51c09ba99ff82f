"""Turns things into ipycanvas's draw commands, by the cheapest way that each allows."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from typing import Any

import ipycanvas
import ipywidgets
from ipycanvas.canvas import LinearGradient, RadialGradient

from gamekit.core import GameError
from gamekit.presenters.painting import batches
from gamekit.presenters.painting.draw_commands import (
    RESTORE,
    command,
    entering,
    reference,
    setting,
    strokes,
)
from gamekit.presenters.painting.stamps import Stamps
from gamekit.scene import Gradient, Group, Image, Thing
from gamekit.scene.geometry import Box, outline_box
from gamekit.scene.theme import css
from gamekit.scene.things import Shape
from gamekit.widgets.kit import plain

_MOST_MODELS = 256


class Brush:
    """Keeps the gradients and pictures that one surface's commands refer to."""

    def __init__(self, manager: Any) -> None:
        self.dark = False
        self._manager = manager
        self._gradients: dict[tuple[Gradient, Box, bool], Any] = {}
        self._sprites: dict[bytes, tuple[Any, Any]] = {}
        self._loaded: set[bytes] = set()
        self._loading: list[str] = []
        self.stamps = Stamps(self._canvas, self._load)

    def forget(self) -> None:
        """The browser may have lost the sprites' pixels."""
        self._loaded.clear()
        self._loading.clear()
        self.stamps.forget()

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
        self.stamps.tidy(everything)

    def write(
        self, things: Sequence[Thing], out: list[str], opacity: float = 1, zoom: float = 0
    ) -> None:
        """`zoom` is pixels to a unit here. With it, groups that keep coming back are stamped."""
        if len(things) < batches.FEWEST:
            self._write_each(things, out, opacity, zoom)
            return
        for kind, run in groupby(things, batches.kind_of):
            alike = list(run)
            if batch := kind and batches.batch(kind, alike, self.dark):
                out += batch
            else:
                self._write_each(alike, out, opacity, zoom)

    def _write_each(
        self, things: Sequence[Thing], out: list[str], opacity: float, zoom: float
    ) -> None:
        for thing in things:
            seen = opacity * min(1, thing.opacity)
            if seen <= 0:
                continue
            if seen != opacity:
                out.append(setting("global_alpha", round(seen, 2)))
            if isinstance(thing, Group):
                if stamp := zoom and self.stamps.stamp(thing, zoom, self.dark):
                    out.append(stamp)
                else:
                    out.append(entering(thing))
                    self.write(thing.things, out, seen, zoom * abs(thing.scale))  # type: ignore[arg-type]
                    out.append(RESTORE)
            elif isinstance(thing, Image):
                sprite = self._sprite(thing)
                out.append(
                    command("drawImage", sprite, thing.x, thing.y, thing.width, thing.height)
                )
            else:
                if isinstance(thing, Shape) and isinstance(thing.fill, Gradient):
                    out.append(setting("fill_style", self._gradient(thing.fill, thing)))
                out.append(strokes(thing, self.dark))
            if seen != opacity:
                out.append(setting("global_alpha", round(opacity, 2)))

    def _load(self, before: list[str], things: Sequence[Thing]) -> None:
        """Draw on a stamp's own canvas, ahead of the frame but after the pictures that it needs."""
        self.write(things, before)
        self._loading += [*before, RESTORE]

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
        source = ipywidgets.Image(value=image.data, format=image.format, **plain())
        return source, self._canvas(width, height)

    def _canvas(self, width: int, height: int) -> Any:
        return ipycanvas.Canvas(
            width=width,
            height=height,
            _canvas_manager=self._manager,
            _send_client_ready_event=False,
            **plain(),
        )
