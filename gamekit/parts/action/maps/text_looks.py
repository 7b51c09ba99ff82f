"""How a text map's characters look: as its legend says, or else in the usual art."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from gamekit.parts.action.maps import usual_art
from gamekit.parts.action.maps.plan import Plan, plain
from gamekit.parts.action.maps.usual_art import ABOVE, BELOW, LEFT, RIGHT
from gamekit.scene import Circle, Group, Text
from gamekit.scene.pictures import Animation, Piece
from gamekit.scene.sprites import Sprite
from gamekit.scene.theme import LIGHT, PLAYERS, rgba
from gamekit.scene.tiles import Tile, TileGrid

_JOINS_AT = 21
"""A block is drawn by a number that holds its character, and above that the sides that it joins."""
_SIDES = {ABOVE: (0, -1), BELOW: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
_ALSO = {"player": "start", "hero": "start", "exit": "goal", "enemies": "enemy", "lava": "water"}


def grid_of(plan: Plan) -> TileGrid:
    (columns, rows), cells, size = plan.size, plan.layers[0].cells, plan.tile[0]
    tiles = {number: look_of(plan, number) for number in plan.kinds}
    blocks = _blocks(plan)
    for number, colour in blocks.items():
        for joins, piece in enumerate(usual_art.blocks(colour)):
            tiles[number | joins << _JOINS_AT] = Tile(piece, size=(size, size))
    lines = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    drawn = []
    for row, line in enumerate(lines):
        # Past its edge, a map is taken to go on as it ends.
        above, below = lines[max(0, row - 1)], lines[min(rows - 1, row + 1)]
        around = zip(line, above, below, [line[0], *line], [*line[1:], line[-1]], strict=False)
        joined = [
            n
            | ((a == n) * ABOVE | (b == n) * BELOW | (c == n) * LEFT | (d == n) * RIGHT)
            << _JOINS_AT
            if n in blocks
            else n
            for n, a, b, c, d in around
        ]
        drawn.append(array("I", joined))
    return TileGrid(drawn, plan.tile, tiles)


def joined_up(plan: Plan, changed: dict[tuple[int, int], int]) -> dict[tuple[int, int], int]:
    """What is drawn in the changed cells, and in the blocks beside them."""
    (columns, rows), blocks = plan.size, _blocks(plan)

    def cell(column: int, row: int) -> int:
        place = max(0, min(columns - 1, column)), max(0, min(rows - 1, row))
        return changed.get(place, plan.cell(0, *place))

    near = [(x + dx, y + dy) for x, y in changed for dx, dy in _SIDES.values()]
    places = [*changed, *((x, y) for x, y in near if plan.cell(0, x, y) in blocks)]
    return {(x, y): _drawn(cell, x, y, blocks) for x, y in sorted(set(places))}


def look_of(plan: Plan, number: int) -> Tile:
    kind, char, size = plan.kinds[number], chr(number), plan.tile[0]
    if not isinstance(kind.look, str | None):
        return tile_of(kind.look, size)
    if kind.look and not _is_fixed(kind.look):
        return Tile(kind.look)
    if colour := _block_colour(plan, number):
        return Tile(usual_art.blocks(colour)[0], size=(size, size))
    name = "platform" if char in plan.one_way else kind.name
    return by_name(name, size, kind.look) or Tile(kind.look or _lettered(char, size))


def by_name(name: str, size: int, colour: str | None = None) -> Tile | None:
    name = plain(name)
    colour = colour or ("#f2683c" if name == "lava" else None)
    names = (_ALSO.get(name, name), name.removesuffix("s"), f"{name}s")
    pieces = filter(None, (usual_art.shape(one, colour) for one in names))
    return next((Tile(piece, size=(size, size)) for piece in pieces), None)


def tile_of(look: Any, size: int) -> Tile:
    """A picture is as wide as a cell, and as tall as that makes it."""
    if isinstance(look, Group) and [type(thing) for thing in look.things] == [Sprite]:
        sprite: Any = next(iter(look.things))
        look = sprite.piece if sprite == Sprite(0, 0, sprite.piece) else look
    if not isinstance(look, (Piece, Animation)):
        return Tile(look)
    width, height = (look.pieces[0] if isinstance(look, Animation) else look).size
    return Tile(look, size=(size, height * size / width))


def _drawn(cell: Callable[[int, int], int], x: int, y: int, blocks: dict[int, str]) -> int:
    number = cell(x, y)
    joins = sum(side for side, (dx, dy) in _SIDES.items() if cell(x + dx, y + dy) == number)
    return number | joins << _JOINS_AT if number in blocks else number


def _blocks(plan: Plan) -> dict[int, str]:
    return {number: colour for number in plan.kinds if (colour := _block_colour(plan, number))}


def _block_colour(plan: Plan, number: int) -> str | None:
    kind, char = plan.kinds[number], chr(number)
    is_block = char == "#" or (char in plan.solid and not by_name(kind.name, 1))
    if not is_block or not isinstance(kind.look, str | None):
        return None
    if kind.look:
        return kind.look if _is_fixed(kind.look) else None
    return usual_art.WALL if char == "#" else PLAYERS[number % len(PLAYERS)]


def _is_fixed(colour: str) -> bool:
    """Art can't be made of a colour that follows light and dark, or is seen through."""
    return (colour not in LIGHT or colour == "gold") and rgba(colour)[3] == 255


@lru_cache(maxsize=256)
def _lettered(char: str, size: int) -> Group:
    disc = Circle(size / 2, size / 2, size * 0.42, fill=PLAYERS[ord(char) % len(PLAYERS)])
    return Group([disc, Text(size / 2, size / 2, char, size=size * 0.55, fill="white", bold=True)])
