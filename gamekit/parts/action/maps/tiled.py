"""Turns a map from Tiled into a plan, whose columns, rows and pixels are those of Tiled."""

import hashlib
from array import array
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gamekit.core.errors import GameError, brief, suggest
from gamekit.parts.action.maps import tiled_files
from gamekit.parts.action.maps.finding import Finder
from gamekit.parts.action.maps.plan import (
    NUMBER,
    Kind,
    Layer,
    Names,
    Plan,
    Scenery,
    Spot,
    check_size,
    names_of,
    plain,
)
from gamekit.parts.action.maps.tiled_files import MOST_BYTES, Placed, children, fields, kind_of
from gamekit.parts.action.maps.tilesets import HAS_SHAPE, Reading, box_around, is_square, outline
from gamekit.parts.files import say_notes
from gamekit.parts.folders import GameFile
from gamekit.scene.pictures import whole_piece

SOLID = names_of("solid", "solids", "wall", "walls", HAS_SHAPE, "collisions", "collides")
ONE_WAY = names_of("one way")
_FROM_TEMPLATE = {
    "name": ("name",),
    "class_": ("type", "class"),
    "size": ("width", "height"),
    "rotation": ("rotation",),
    "visible": ("visible",),
}
_Patch = tuple[int, int, list[list[int]]]
"""A column, a row, and the rows of cells that start there."""


def finder_for(file: GameFile, solid: Any, one_way: Any) -> Finder:
    """The files that the map names are looked at each time, in case they have changed."""
    read = _read(file)
    if any(by.beside(name, MOST_BYTES) != was for (by, name), was in read.files.items()):
        _read.cache_clear()
        read = _read(file)
    return _finder(read, _listed(solid), _listed(one_way))


def _listed(names: Any) -> tuple[str, ...] | None:
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if names is not None and not all(isinstance(name, str) for name in listed):
        raise GameError(f'solid and one_way take names, such as "ground", not {brief(names)}.')
    return None if names is None else tuple(sorted(listed))


@lru_cache(maxsize=32)
def _finder(read: "_Map", solid: tuple[str, ...] | None, one_way: tuple[str, ...] | None) -> Finder:
    plan, known = read.plan, read.plan.names()
    for names in filter(None, (solid, one_way)):
        lacking = [name for name in names if plain(name) not in known]
        words = [f'{plan.source} has nothing called "{n}". {suggest(n, known)}' for n in lacking]
        if names is solid and len(lacking) == len(names):
            raise GameError(words[0])
        say_notes(words)  # One list may serve several levels.
    stopping = SOLID if solid is None else names_of(*solid, "solid" * bool(solid))
    plan = replace(plan, solid=stopping, one_way=ONE_WAY | names_of(*(one_way or ())))
    if any(names & (plan.solid | plan.one_way) for names in read.rough_names):
        say_notes(
            [f"{plan.source} has slopes or round shapes. Each is as solid as the box around it."]
        )
    return Finder(plan, warns=solid is None)


@lru_cache(maxsize=32)
def _read(file: GameFile) -> "_Map":
    try:
        read = _Map(file)
    except tiled_files.DAMAGE as error:
        raise tiled_files.damaged(file, error) from None
    say_notes(f"In {file.name}, {note}" for note in read.notes)
    return read


class _Map(Reading):
    def __init__(self, file: GameFile) -> None:
        super().__init__()
        root = tiled_files.root_of(file)
        self.file, said = file, fields(root)
        _check_kind(file.name, root)
        self.grid = int(said["tilewidth"]), int(said["tileheight"])
        self.size = int(said["width"]), int(said["height"])
        if min(self.grid) < 1 or min(self.size) < 0:
            raise ValueError("its sizes are not above 0")
        self.is_infinite = bool(int(said.get("infinite", 0)))
        self.objects: list[Spot] = []
        self.rough_names: set[Names] = set()
        self._templates: dict[str, Any] = {}
        self._declared = 0
        for node in children(root, "tilesets", "tileset"):
            self.add(file, node, int(fields(node)["firstgid"]), self.grid)
        found = list(self._layers(root, Layer("")))
        corner, size = self._bounds([patch for _, patches in found for patch in patches or ()])
        check_size(file.name, *size, sum(patches is not None for _, patches in found))
        layers = tuple(self._filled(layer, patches, corner, size) for layer, patches in found)
        digests = [file.digest, *(other.digest for other in self.files.values())]
        self.plan = Plan(
            hashlib.sha256(" ".join(digests).encode()).hexdigest(),
            SOLID,
            ONE_WAY,
            file.name,
            corner,
            size,
            self.grid,
            layers,
            self.kinds,
            tuple(self.objects),
            tiled_files.properties_of(root),
            tiled_files.css_colour(said.get("backgroundcolor", "")),
            said.get("renderorder", "right-down"),
            (float(said.get("parallaxoriginx", 0)), float(said.get("parallaxoriginy", 0))),
        )

    def _layers(self, node: Any, group: Layer) -> Iterator[tuple[Layer, list[_Patch] | None]]:
        """Those inside groups too, which take on their group's names and looks."""
        for child in tiled_files.layers_in(node):
            is_tiled = kind_of(child) in ("layer", "tilelayer")
            if is_tiled:
                self._count(child)
            read = tiled_files.layer_of(child, self.size)
            tint = [part / 255 for part in read.tint_color or (255,) * 4]
            layer = Layer(
                read.name,
                group.names | names_of(read.name, read.class_ or "", properties=read.properties),
                shift=(group.shift[0] + read.offset.x, group.shift[1] + read.offset.y),
                visible=group.visible and bool(read.visible),
                opacity=group.opacity * read.opacity * tint[3],
                parallax=(
                    group.parallax[0] * read.parallax_factor.x,
                    group.parallax[1] * read.parallax_factor.y,
                ),
                tint=tuple(a * b for a, b in zip(group.tint, tint, strict=False)),
            )
            if is_tiled:
                yield layer, list(_patches(read))
            elif kind_of(child) == "group":
                yield from self._layers(child, layer)
            elif kind_of(child) == "objectgroup":
                shapes = map(self._whole, tiled_files.objects_in(child))
                scenery = [shown for shape in shapes if (shown := self._place(shape, layer))]
                if read.draw_order != "index":
                    scenery.sort(key=lambda shown: shown.pivot[1])
                yield replace(layer, scenery=tuple(scenery)), None
            elif image := getattr(read, "image", None):
                piece = whole_piece(self.picture(self.file, image, read.transparent_color))
                yield replace(layer, picture=piece, repeats=(read.repeat_x, read.repeat_y)), None

    def _count(self, layer: Any) -> None:
        """Refuse a huge map before its tiles are unpacked."""
        for part in tiled_files.chunks_in(layer) or [layer]:
            said = {"width": self.size[0], "height": self.size[1]} | fields(part)
            columns, rows = int(said["width"]), int(said["height"])
            if min(columns, rows) < 0:
                raise ValueError("its sizes are not above 0")
            self._declared += columns * rows
            check_size(self.file.name, columns, rows, self._declared // max(1, columns * rows))

    def _bounds(self, patches: list[_Patch]) -> tuple[tuple[int, int], tuple[int, int]]:
        """An infinite map reaches as far as its tiles do."""
        filled = [
            (left + at, top + down)
            for left, top, rows in (patches if self.is_infinite else ())
            for down, row in enumerate(rows)
            if (used := [at for at, cell in enumerate(row) if cell])
            for at in (used[0], used[-1])
        ]
        if not filled:
            return (0, 0), (max(1, self.size[0]), max(1, self.size[1]))
        left, top, right, bottom = map(int, box_around(filled))  # type: ignore[arg-type]
        return (left, top), (right - left + 1, bottom - top + 1)

    def _filled(
        self,
        layer: Layer,
        patches: list[_Patch] | None,
        corner: tuple[int, int],
        size: tuple[int, int],
    ) -> Layer:
        if patches is None:
            return layer
        cells = array("I", bytes(4 * size[0] * size[1]))
        for left, top, rows in patches:
            for row, line in enumerate(rows, top - corner[1]):
                start = left - corner[0]
                part = line[max(0, -start) : max(0, size[0] - start)]
                if 0 <= row < size[1] and part:
                    at = row * size[0] + max(0, start)
                    cells[at : at + len(part)] = array("I", part)
        used = {cell & NUMBER for cell in set(cells)} - {0}
        self._allow(used)
        self.rough_names |= {layer.names | self.kinds[n].names for n in used & self.rough}
        return replace(layer, cells=cells)

    def _allow(self, numbers: set[int]) -> None:
        if lacking := numbers - self.kinds.keys():
            self.kinds |= dict.fromkeys(sorted(lacking), Kind())
            self.notes[
                f"tile {min(lacking)} is in no tileset, so it is not drawn. "
                "Open the map in Tiled to see where it is."
            ] = None

    def _whole(self, placed: Placed) -> Any:
        """An object with all that it takes from its template."""
        own = placed.parsed
        if not placed.template:
            return own
        if placed.template not in self._templates:
            self._templates[placed.template] = self._template(placed.template)
        shape = copy(self._templates[placed.template])
        if hasattr(own, "gid") or hasattr(own, "points"):
            shape, base = copy(own), shape
        else:
            base = copy(shape)
        for name, keys in _FROM_TEMPLATE.items():
            setattr(shape, name, getattr(base if placed.given.isdisjoint(keys) else own, name))
        shape.coordinates, shape.properties = own.coordinates, base.properties | own.properties
        return shape

    def _template(self, name: str) -> Any:
        file = self.beside(self.file, name)
        root = tiled_files.root_of(file)
        try:
            shape = tiled_files.object_of(children(root, "object")[0]).parsed
            for node in children(root, "tileset") if hasattr(shape, "gid") else ():
                shape.gid += self.first_of(file, node, self.grid) - int(fields(node)["firstgid"])
        except tiled_files.DAMAGE as error:
            raise tiled_files.damaged(file, error) from None
        return shape

    def _place(self, shape: Any, layer: Layer) -> Scenery | None:
        """Add an object. Gives its picture, if it has one."""
        cell, (width, height), key = getattr(shape, "gid", 0), shape.size, len(self.objects)
        self._allow({cell & NUMBER} - {0})
        kind = self.kinds.get(cell & NUMBER, Kind())
        if kind.look and not (width and height):
            width, height = getattr(kind.look.art, "pieces", [kind.look.art])[0].size
        across, down = self.anchors.get(cell & NUMBER, (0, 1) if cell else (0, 0))
        area = (-across * width, -down * height, width, height)
        x, y = shape.coordinates.x + layer.shift[0], shape.coordinates.y + layer.shift[1]
        corners = [(a + layer.shift[0], b + layer.shift[1]) for a, b in outline(shape, area)]
        words = {"text": shape.text} if hasattr(shape, "text") else {}
        properties, class_ = (
            {**words, **kind.properties, **shape.properties},
            shape.class_ or kind.name,
        )
        names = layer.names | names_of(shape.name, class_, properties=properties)
        left, top = x + area[0], y + area[1]
        box = map(_whole_if_it_is, (left, top, width, height))
        place = int((left + width / 2) // self.grid[0]), int((top + height / 2) // self.grid[1])
        points = tuple(corners) if hasattr(shape, "points") else ()
        facts = (layer.name, properties, points, names, cell, key, box_around(corners))
        self.objects.append(Spot(shape.name, *box, *place, *facts))  # type: ignore[call-arg,arg-type]
        if not is_square(shape):
            self.rough_names.add(names)
        if not (kind.look and shape.visible):
            return None
        return Scenery(key, cell, (x, y), area, shape.rotation, bool(shape.name or class_))


def _whole_if_it_is(number: float) -> float:
    return number if number % 1 else int(number)


def _patches(layer: Any) -> Iterator[_Patch]:
    for part in layer.chunks or [layer] * bool(layer.data):
        if [len(row) for row in part.data] != [part.size.width] * int(part.size.height):
            raise ValueError(f'the layer "{layer.name}" has the wrong number of tiles')
        yield *((0, 0) if part is layer else map(int, part.coordinates)), part.data


def _check_kind(name: str, root: Any) -> None:
    if kind_of(root) in ("tileset", "template", "world"):
        raise GameError(
            f"{name} is a {kind_of(root)}, not a map. Give the map's own file, which ends in "
            ".tmx or .tmj."
        )
    if (orientation := fields(root)["orientation"]) != "orthogonal":
        called = {"staggered": "a staggered isometric", "hexagonal": "a hexagonal"}
        raise GameError(
            f"{name} is {called.get(orientation, f'an {orientation}')} map, and gamekit reads only "
            "orthogonal ones, whose tiles lie in plain rows and columns. In Tiled, open Map, "
            "Map Properties, and set Orientation to Orthogonal."
        )
