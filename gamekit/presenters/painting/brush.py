"""Turns things into draw commands, by the cheapest way that each allows."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby

from gamekit.core import GameError
from gamekit.presenters.painting import batches
from gamekit.presenters.painting.canvas import Canvas
from gamekit.presenters.painting.draw_commands import entering, strokes
from gamekit.presenters.painting.stamps import Stamps
from gamekit.scene import Gradient, Group, Image, Thing
from gamekit.scene.geometry import Box, outline_box
from gamekit.scene.theme import css
from gamekit.scene.things import Shape

_MOST_MODELS = 256


class Brush:
    """Keeps the gradients and pictures that one surface's commands refer to."""

    def __init__(self, canvas: Canvas) -> None:
        self.dark = False
        self._canvas, self._wire = canvas, canvas.wire
        self._gradients: dict[tuple[Gradient, Box, bool], str] = {}
        self._sprites: dict[bytes, tuple[str, str]] = {}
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
            self._canvas.free(self._gradients.pop(next(iter(self._gradients))))
        while len(self._sprites) > (0 if everything else _MOST_MODELS):
            data = next(iter(self._sprites))
            self._loaded.discard(data)
            for name in self._sprites.pop(data):
                self._canvas.free(name)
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
            if batch := kind and batches.batch(self._wire, kind, alike, self.dark):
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
                if stamp := zoom and self.stamps.stamp(thing, zoom, self.dark):
                    out.append(stamp)
                else:
                    place = thing.x, thing.y, thing.angle, thing.scale, thing.stretch, thing.clip
                    out.append(entering(wire, *place))
                    self.write(thing.things, out, seen, zoom * abs(thing.scale))  # type: ignore[arg-type]
                    out.append(wire.RESTORE)
            elif isinstance(thing, Image):
                box = thing.x, thing.y, thing.width, thing.height
                out.append(wire.command("drawImage", self._sprite(thing), *box))
            else:
                if isinstance(thing, Shape) and isinstance(thing.fill, Gradient):
                    out.append(wire.setting("fill_style", self._gradient(thing.fill, thing)))
                out.append(strokes(wire, thing, self.dark))
            if seen != opacity:
                out.append(wire.setting("global_alpha", round(opacity, 2)))

    def _load(self, before: list[str], things: Sequence[Thing]) -> None:
        """Draw on a stamp's own canvas, ahead of the frame but after the pictures that it needs."""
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

    def _sprite(self, image: Image) -> str:
        models = self._sprites.pop(image.data, None) or self._new_sprite(image)
        source, layer = self._sprites[image.data] = models
        if image.data not in self._loaded:
            self._loaded.add(image.data)
            self._loading += [
                self._wire.command("switchCanvas", layer),
                self._wire.command("clear"),
                self._wire.command("drawImage", source, 0, 0),
            ]
        return layer

    def _new_sprite(self, image: Image) -> tuple[str, str]:
        from PIL import Image as pillow

        # A canvas waits for ever on a picture that the browser can't read.
        try:
            with pillow.open(BytesIO(image.data)) as picture:
                picture.load()
                width, height = picture.size
        except (OSError, pillow.DecompressionBombError):
            raise GameError("An Image in the look is damaged. Save that picture again.") from None
        return self._canvas.picture(image.data, image.format), self._canvas.layer(width, height)
