"""Sends sprites, Images and tile layers as "drawPieces" commands, which pieces.js carries out.

A picture is sent once. A patch of tiles is put together once, in the browser, and kept there in a
numbered slot, so a frame names only the few patches that are in view.
"""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from gamekit.presenters.painting.canvas import Canvas
from gamekit.scene.pictures import Cut, Picture
from gamekit.scene.sprites import Sprite, cut_of_image
from gamekit.scene.theme import css
from gamekit.scene.things import Image
from gamekit.scene.tiles import PATCH, Edges, Patch, Tiles, shrink_for

_MOST_PICTURES, _MOST_PATCHES = 256, 160
_CRISP, _BUTTED = 8, 16
"""Added to a cut's flips: its pixels stay square; its edges meet its neighbours' exactly."""


class Pieces:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._pictures: dict[bytes, str] = {}
        self._slots: dict[Patch, tuple[int, int]] = {}
        """Each kept patch's slot and the frame that last showed it, the longest unused first."""
        self._frame = 0

    def forget(self) -> None:
        self._slots.clear()

    def tidy(self, everything: bool = False) -> None:
        self._frame += 1
        while len(self._pictures) > (0 if everything else _MOST_PICTURES):
            self._canvas.free(self._pictures.pop(next(iter(self._pictures))))

    def sprites(self, things: Iterable[Sprite | Image], dark: bool) -> str:
        kinds: dict[tuple[int, float], int] = {}
        cuts: list[Cut] = []  # Held, so that their ids are not given to others.
        written, places = [], list[float]()
        for thing in things:
            cut, angle = (
                (thing.cut, thing.angle) if isinstance(thing, Sprite) else (cut_of_image(thing), 0)
            )
            index = kinds.setdefault((id(cut), thing.opacity), len(cuts))
            if index == len(cuts):
                cuts.append(cut)
                written.append(self._written(cut, thing.opacity, dark))
            places += (index, thing.x, thing.y, angle)
        return self._command(written, places)

    def tiles(self, tiles: Tiles, view: Edges, pixels_a_unit: float, dark: bool) -> list[str]:
        shrink, commands = shrink_for(pixels_a_unit), []
        span, tint = PATCH * shrink, tiles.tint and css(tiles.tint, dark)
        manner = _BUTTED | _CRISP * tiles.grid.is_crisp
        written: list[list[Any]] = []
        places: list[float] = []
        for patch in tiles.patches(view, shrink):
            layout = patch.layout
            if kept := self._slots.pop(patch, None):
                slot = kept[0]
            else:
                slot = self._free_slot()
                cuts = [tiles.grid.cut(number, tiles.tick) for number in layout.numbers]
                cells = [number for place in layout.places for number in (*place, 0)]
                into = {"slot": slot, "side": PATCH, "shrink": shrink}
                commands.append(
                    self._command([self._written(c, 1, dark) for c in cuts], cells, into)
                )
            self._slots[patch] = slot, self._frame
            places += (len(written), tiles.x + layout.box[0], tiles.y + layout.box[1], 0)
            written.append([slot, 0, 0, PATCH, PATCH, manner, 0, 0, span, span, tint, 1, 0, 0])
        return [*commands, self._command(written, places)] if written else []

    def _free_slot(self) -> int:
        if len(self._slots) >= _MOST_PATCHES:
            oldest = next(iter(self._slots))
            if self._slots[oldest][1] < self._frame:
                return self._slots.pop(oldest)[0]
        return len(self._slots)

    def _command(self, cuts: list[list[Any]], places: Sequence[float], *into: Any) -> str:
        return self._canvas.wire.batch("drawPieces", (cuts, array("f", places), *into))

    def _written(self, cut: Cut, opacity: float, dark: bool) -> list[Any]:
        source: tuple[Any, ...] = (None, 0, 0, 1, 1, _BUTTED)
        if piece := cut.piece:
            box = piece.left, piece.top, piece.width, piece.height
            source = (self._named(piece.picture), *box, cut.flips | _CRISP * piece.crisp)
        place = map(float, (cut.left, cut.top, cut.width, cut.height))
        tint, seen = cut.tint and css(cut.tint, dark), float(max(0, min(1, opacity)))
        clear = piece and piece.picture.clear and css(piece.picture.clear)
        return [*source, *place, tint, seen, *map(float, cut.middle), clear]

    def _named(self, picture: Picture) -> str:
        name = self._pictures.pop(picture.data, None)
        name = self._pictures[picture.data] = name or self._canvas.picture(
            picture.data, picture.format
        )
        return name
