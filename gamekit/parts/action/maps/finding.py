"""Answers what is where on a map. A question costs as much as the area that it asks about."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gamekit.core.errors import GameError, brief, near_miss, suggest
from gamekit.parts.action.maps.plan import (
    FLIP_ACROSS,
    FLIP_DIAGONAL,
    FLIP_DOWN,
    NUMBER,
    Address,
    Changes,
    Names,
    Plan,
    Spot,
    plain,
)
from gamekit.parts.action.sliding import SKIN, Block, Box, contact, overlap
from gamekit.parts.files import say_notes


class Found(NamedTuple):
    spot: Spot
    blocks: tuple[Block, ...]
    stops: bool
    """It is solid or one-way."""


class Finder:
    """One for each plan. It keeps what it has worked out, which never goes out of date."""

    def __init__(self, plan: Plan, is_text: bool = False, warns: bool = False) -> None:
        self.plan, self.is_text, self._warns = plan, is_text, warns
        self._tiles: dict[tuple[Address, int], Found] = {}
        self._searches: dict[str | None, tuple[list[tuple[int, frozenset[int]]], list[Found]]] = {}
        self._everywhere: dict[str, list[Spot]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finder) and self.plan == other.plan

    def __hash__(self) -> int:
        return hash(self.plan.digest)

    def __repr__(self) -> str:
        return repr(self.plan)

    def __reduce__(self) -> tuple[object, ...]:
        return Finder, (self.plan, self.is_text, self._warns)

    def near(self, box: Box, name: str | None, changes: Changes) -> list[Found]:
        """What has that name, or with None what stops a body, in the cells that a box meets."""
        layers, objects = self._searches.get(name) or self._search(name)
        plan, changed, found = self.plan, changes.cells, []
        (wide, high), (first, upper), (columns, rows) = plan.tile, plan.corner, plan.size
        for at, numbers in layers:
            layer = plan.layers[at]
            cells, (dx, dy) = layer.cells, layer.shift
            left, right = int((box[0] - dx) // wide), int((box[2] - dx) // wide) + 1
            top, bottom = int((box[1] - dy) // high), int((box[3] - dy) // high) + 1
            across = range(max(left, first), min(right, first + columns))
            for row in range(max(top, upper), min(bottom, upper + rows)):
                start = (row - upper) * columns - first
                for column in across:
                    cell = cells[start + column]
                    if changed:
                        cell = changed.get((at, column, row), cell)
                    if cell and cell & NUMBER in numbers:
                        key = (at, column, row), cell
                        found.append(self._tiles.get(key) or self.tile(*key))
        for thing in objects:
            left_, top_, right_, bottom_, _, spot = thing.blocks[0]
            near = left_ <= box[2] and right_ >= box[0] and top_ <= box[3] and bottom_ >= box[1]
            if near and spot._key not in changes.gone:
                found.append(thing)
        return found

    def touched(self, box: Box, name: str | None, edges: bool, changes: Changes) -> list[Spot]:
        """Nothing can overlap a solid, so lying against one counts. Spikes must be entered."""
        around = (box[0] - SKIN, box[1] - SKIN, box[2] + SKIN, box[3] + SKIN)
        return [
            spot
            for spot, blocks, stops in self.near(around, name, changes)
            if any((contact if stops and edges else overlap)(box, block) for block in blocks)
        ]

    def everywhere(self, name: str, changes: Changes) -> list[Spot]:
        """Objects in the map's own order, then each layer's tiles in reading order."""
        layers, objects = self._searches.get(name) or self._search(name)
        if name not in self._everywhere:
            self._everywhere[name] = list(self._all_tiles(layers))
        tiles = self._everywhere[name]
        if changes.cells:
            wanted = dict(layers)
            tiles = [spot for spot in tiles if spot._key not in changes.cells]
            tiles += [
                self.tile(address, cell).spot
                for address, cell in changes.cells.items()
                if cell & NUMBER in wanted.get(address[0], ())
            ]
            tiles.sort(key=lambda spot: (spot._key[0], spot.row, spot.column))  # type: ignore[index]
        return [found.spot for found in objects if found.spot._key not in changes.gone] + tiles

    def tile(self, address: Address, cell: int) -> Found:
        at, column, row = address
        layer, kind, (wide, high) = (
            self.plan.layers[at],
            self.plan.kinds[cell & NUMBER],
            self.plan.tile,
        )
        x, y = column * wide + layer.shift[0], row * high + layer.shift[1]
        names = layer.names | kind.names
        facts = (column, row, layer.name, kind.properties, (), names, cell, address)
        spot = Spot(kind.name or layer.name, x, y, wide, high, *facts)
        boxes = [_flipped(box, cell, wide, high) for box in kind.boxes] or [(0, 0, wide, high)]
        one_way = not names.isdisjoint(self.plan.one_way)
        blocks = tuple((x + a, y + b, x + c, y + d, one_way, spot) for a, b, c, d in boxes)
        stops = self._stops(names, kind.properties.get("solid"))
        return self._tiles.setdefault((address, cell), Found(spot, blocks, stops))

    def hint(self, name: str) -> str:
        return suggest(name, self._words)

    def _all_tiles(self, layers: list[tuple[int, frozenset[int]]]) -> Iterator[Spot]:
        (first, upper), columns = self.plan.corner, self.plan.size[0]
        for at, numbers in layers:
            for index, cell in enumerate(self.plan.layers[at].cells):
                if cell and cell & NUMBER in numbers:
                    yield self.tile(
                        (at, first + index % columns, upper + index // columns), cell
                    ).spot

    def _stops(self, names: Names, ticked: object) -> bool:
        if not names.isdisjoint(self.plan.one_way):
            return True
        return ticked is not False and not names.isdisjoint(self.plan.solid)

    def _search(self, name: str | None) -> tuple[list[tuple[int, frozenset[int]]], list[Found]]:
        plan = self.plan
        if name is not None:
            self._check_name(name)

        def fits(names: Names, ticked: object) -> bool:
            return self._stops(names, ticked) if name is None else plain(name) in names

        layers = []
        for at, layer in enumerate(plan.layers):
            numbers = frozenset(
                number
                for number, kind in (plan.kinds.items() if layer.cells else ())
                if fits(layer.names | kind.names, kind.properties.get("solid"))
            )
            layers += [(at, numbers)] * bool(numbers)
        objects = [
            self._object(spot)
            for spot in plan.objects
            if fits(spot._names, spot.properties.get("solid"))
        ]
        if name is None and self._warns and not (layers or objects):
            example = next((layer.name for layer in plan.layers if layer.cells), "walls")
            raise GameError(
                f"Nothing in {plan.source} is solid yet. Say which layer is, as in "
                f'gk.TileMap("{plan.source}", solid="{example}"), or give tiles a ticked property '
                'called "solid" in Tiled. For a map with nothing solid, write solid=[].'
            )
        self._searches[name] = layers, objects
        return layers, objects

    def _object(self, spot: Spot) -> Found:
        one_way = not spot._names.isdisjoint(self.plan.one_way)
        box = spot._box or (spot.x, spot.y, spot.x + spot.width, spot.y + spot.height)
        return Found(
            spot, ((*box, one_way, spot),), self._stops(spot._names, spot.properties.get("solid"))
        )

    def _check_name(self, name: str) -> None:
        """One level may have no spikes, so a name that a Tiled map lacks is no error."""
        if not isinstance(name, str):
            raise GameError(
                f'A name on a map is text in quotes, such as "coin", not {brief(name)}.'
            )
        if len(name) == 1 or plain(name) in self._names:
            return
        lack = f'{self.plan.source} has nothing called "{name}".'
        if self.is_text:
            raise GameError(
                f'{lack} {self.hint(name)} To name a tile, add names={{"x": "{name}"}}.'
            )
        if meant := near_miss(name, self._words):
            say_notes([f'{lack} Did you mean "{meant}"?'])

    @cached_property
    def _names(self) -> list[str]:
        return self.plan.names()

    @property
    def _words(self) -> list[str]:
        return [name for name in self._names if len(name) > 1]


def _flipped(box: Box, cell: int, wide: int, high: int) -> Box:
    left, top, right, bottom = box
    if cell & FLIP_DIAGONAL and wide == high:
        left, top, right, bottom = top, left, bottom, right
    if cell & FLIP_ACROSS:
        left, right = wide - right, wide - left
    if cell & FLIP_DOWN:
        top, bottom = high - bottom, high - top
    return left, top, right, bottom
