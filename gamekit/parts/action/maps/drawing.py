"""A map's layers, objects and bodies as things in a Scene."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from gamekit.core.errors import GameError, brief, suggest
from gamekit.parts.action.body import Body
from gamekit.parts.action.maps import text_looks
from gamekit.parts.action.maps.finding import Finder
from gamekit.parts.action.maps.plan import (
    FLIP_ACROSS,
    FLIP_DOWN,
    NUMBER,
    Changes,
    Layer,
    Plan,
    Scenery,
    Spot,
    plain,
)
from gamekit.scene import Camera, Group, Parallax, Rect, Scene, Thing
from gamekit.scene.pictures import Animation, Piece, now
from gamekit.scene.sprites import Sprite
from gamekit.scene.tiles import Tile, TileGrid, Tiles

_OVERVIEW = (960, 540)


class _Same:
    """Keys a cache by identity. Two plans that play the same may look different."""

    def __init__(self, finder: Finder) -> None:
        self.finder = finder

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.finder is other.finder

    def __hash__(self) -> int:
        return id(self.finder)


def whole(finder: Finder, changes: Changes, as_in_tiled: bool = False) -> list[Thing]:
    """Named objects are the game's to draw, unless it is `as_in_tiled`, where nothing slides."""
    plan = finder.plan
    things = _backdrop(_Same(finder)).copy()
    for at, layer in enumerate(plan.layers):
        if layer.visible:
            things += _layer(finder, at, changes, as_in_tiled)
    if as_in_tiled and finder.is_text:
        things += some(finder, changes, [s for s in plan.objects if s._key not in changes.gone])
    return things


def some(finder: Finder, changes: Changes, what: Iterable[Any]) -> list[Thing]:
    things: list[Thing] = []
    for one in what:
        if isinstance(one, (Body, Spot)):
            things.append(_body(finder, one))
        elif isinstance(one, str):
            names = [layer.name for layer in finder.plan.layers]
            if not (found := [at for at, name in enumerate(names) if plain(name) == plain(one)]):
                lack = f"{finder.plan.source} has no layer called {brief(one)}."
                raise GameError(f"{lack} {suggest(one, names)}")
            things += [thing for at in found for thing in _layer(finder, at, changes, False)]
        elif isinstance(one, (list, tuple)):
            things += some(finder, changes, one)
        elif one is not None and one is not False:
            raise GameError(f"A map draws bodies, spots and layers by name, not {brief(one)}.")
    return things


def overview(finder: Finder, changes: Changes) -> Scene:
    """All of a map, at a size that suits a notebook."""
    area = _area(finder.plan)
    zoom = max(0.001, min(_OVERVIEW[0] / area[2], _OVERVIEW[1] / area[3], 3))
    zoom = zoom // 1 or zoom
    camera = Camera(whole(finder, changes, as_in_tiled=True), within=area, zoom=zoom)
    words = "A map of {} by {} tiles.".format(*finder.plan.size)
    return Scene(max(1, area[2] * zoom), max(1, area[3] * zoom), [camera], text=words)


def _area(plan: Plan) -> tuple[int, int, int, int]:
    wide, high = plan.tile
    return plan.corner[0] * wide, plan.corner[1] * high, plan.size[0] * wide, plan.size[1] * high


@lru_cache(maxsize=32)
def _backdrop(same: _Same) -> list[Thing]:
    plan = same.finder.plan
    if isinstance(plan.background, str):
        return [Rect(*_area(plan), fill=plan.background)] if plan.background else []
    floor = {1: text_looks.tile_of(plan.background, plan.tile[0])}
    return [Tiles(TileGrid([[1] * plan.size[0]] * plan.size[1], plan.tile, floor))]


def _layer(finder: Finder, at: int, changes: Changes, as_in_tiled: bool) -> list[Thing]:
    plan, layer = finder.plan, finder.plan.layers[at]
    tint = "#" + bytes(round(part * 255) for part in layer.tint).hex()
    looks: Any = {"opacity": layer.opacity, "tint": None if tint == "#ffffff" else tint}
    things: list[Thing]
    repeat = (0, 0)
    if layer.cells:
        grid, changed = _grid(_Same(finder), at, changes)
        x, y = _area(plan)[:2]
        things = [Tiles(grid, x + layer.shift[0], y + layer.shift[1], changes=changed, **looks)]
    elif layer.picture:
        things = [Sprite(*layer.shift, layer.picture, **looks)]
        repeat = layer.picture.width * layer.repeats[0], layer.picture.height * layer.repeats[1]
    else:
        things = list(_scenery(plan, layer, changes, as_in_tiled, looks))
    speed = (1, 1) if as_in_tiled else layer.parallax
    if speed == (1, 1) and not any(repeat):
        return things
    return [Parallax(things, speed, repeat=repeat, origin=plan.parallax_origin)]


@lru_cache(maxsize=256)
def _grid(same: _Same, at: int, changes: Changes) -> tuple[TileGrid, Any]:
    """A grid is made once, and the changes lie over it, so that its patches stay in the page."""
    plan = same.finder.plan
    (left, top), cells = plan.corner, changes.cells.items()
    changed = {(c - left, r - top): cell for (layer, c, r), cell in cells if layer == at}
    if same.finder.is_text:
        return _text_grid(same), tuple(text_looks.joined_up(plan, changed).items())
    added = frozenset(cell & NUMBER for cell in changed.values()) - _used(same, at)
    return _tiled_grid(same, at, added), tuple(changed.items())


@lru_cache(maxsize=64)
def _used(same: _Same, at: int) -> frozenset[int]:
    return frozenset({0, *(cell & NUMBER for cell in set(same.finder.plan.layers[at].cells))})


@lru_cache(maxsize=64)
def _tiled_grid(same: _Same, at: int, added: frozenset[int]) -> TileGrid:
    plan = same.finder.plan
    cells, columns = plan.layers[at].cells, plan.size[0]
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    kinds = {number: plan.kinds[number] for number in sorted(_used(same, at) | added) if number}
    return TileGrid(rows, plan.tile, {n: k.look for n, k in kinds.items() if k.look}, plan.order)


@lru_cache(maxsize=32)
def _text_grid(same: _Same) -> TileGrid:
    return text_looks.grid_of(same.finder.plan)


def _scenery(
    plan: Plan, layer: Layer, changes: Changes, named_too: bool, looks: Any
) -> Iterator[Thing]:
    for shown in layer.scenery:
        if shown.key not in changes.gone and (named_too or not shown.is_named):
            yield _placed(plan.kinds[shown.cell & NUMBER].look, shown, looks)


def _placed(look: Tile, shown: Scenery, looks: Any) -> Thing:
    piece: Any = look.art.at(now()) if isinstance(look.art, Animation) else look.art
    (x, y, width, height), (wide, high) = shown.area, piece.size
    x, y = x + look.offset[0] * width / wide, y + look.offset[1] * height / high
    left, top = (0, 0) if shown.angle else shown.pivot
    sprite = Sprite(
        left + x,
        top + y,
        piece,
        flip=bool(shown.cell & FLIP_ACROSS),
        flip_y=bool(shown.cell & FLIP_DOWN),
        scale=height / high,
        stretch=width * high / (height * wide),
        **looks,
    )
    return Group([sprite], *shown.pivot, angle=shown.angle) if shown.angle else sprite


def _body(finder: Finder, body: Any) -> Thing:
    """Its picture stands on the bottom of its box. With no picture, it is the box."""
    plan, is_spot = finder.plan, isinstance(body, Spot)
    cell = body._cell if is_spot else getattr(body, "tile", 0)
    kind = plan.kinds.get(cell & NUMBER) if isinstance(cell, int) else None
    width, height = body.width or plan.tile[0], body.height or plan.tile[1]
    x, y = body.x + (body.width - width) / 2, body.y + body.height - height
    if kind and kind.look and not finder.is_text:
        turned = [
            s for layer in plan.layers if is_spot for s in layer.scenery if s.key == body._key
        ]
        shown = Scenery(0, cell, (x, y), (0, 0, width, height))
        return _placed(kind.look, turned[0] if turned else shown, {})
    name = getattr(body, "name", "")
    look = text_looks.look_of(plan, cell & NUMBER) if kind and finder.is_text else None
    if look := look or text_looks.by_name(str(name), min(plan.tile)):
        art = look.art.at(now()) if isinstance(look.art, Animation) else look.art
        natural = look.size or (art.size if isinstance(art, Piece) else plan.tile)
        scale = max(1, min(width / natural[0], height / natural[1]))
        left, top = x + (width - natural[0] * scale) / 2, y + height - natural[1] * scale
        if isinstance(art, Piece):
            return Sprite(left, top, art, scale=scale * natural[1] / art.size[1])
        if isinstance(art, Thing):
            return Group([art], left, top, scale=scale)
    colour = look.art if look and isinstance(look.art, str) else "accent"
    return Rect(x, y, width, height, radius=min(width, height) / 5, fill=colour)
