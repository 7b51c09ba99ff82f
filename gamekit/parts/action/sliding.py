"""Slides boxes along one axis at a time, until something stops them.

Only + - * / and comparisons are used, which give the same answer on every platform.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Block: TypeAlias = tuple[float, float, float, float, bool, Any]
"""A box that is in the way, whether it is one-way, and the body or spot that it stands for."""

ACROSS, DOWN = 0, 1
SKIN = 1e-6
"""Boxes that overlap by no more than this only touch. It soaks up the rounding of fractions."""


class Terrain:
    """What a body asks of a map."""

    def _blocks_in(self, box: Box) -> list[Block]:
        """All that is solid or one-way there. It may give some that are only near."""
        raise NotImplementedError

    def _touched_by(self, box: Box, name: str | None, edges: bool) -> list[Any]:
        raise NotImplementedError


def overlap(box: Box, other: Box | Block) -> bool:
    return (
        other[0] < box[2] - SKIN
        and other[2] > box[0] + SKIN
        and other[1] < box[3] - SKIN
        and other[3] > box[1] + SKIN
    )


def contact(box: Box, other: Box | Block) -> bool:
    """Whether two boxes overlap or share some of a side. Corner to corner does not count."""
    left, top, right, bottom = box
    if other[0] > right + SKIN or other[2] < left - SKIN:
        return False
    if other[1] > bottom + SKIN or other[3] < top - SKIN:
        return False
    return (other[0] < right - SKIN and other[2] > left + SKIN) or (
        other[1] < bottom - SKIN and other[3] > top + SKIN
    )


def box_of(body: Any) -> Box:
    return body.x, body.y, body.x + body.width, body.y + body.height


def block_of(body: Any) -> Block:
    return body.x, body.y, body.x + body.width, body.y + body.height, body.one_way, body


def place(body: Any, axis: int) -> float:
    return body.y if axis else body.x  # type: ignore[no-any-return]


def extent(body: Any, axis: int) -> float:
    return body.height if axis else body.width  # type: ignore[no-any-return]


def put(body: Any, axis: int, at: float) -> None:
    if axis:
        body.y = at
    else:
        body.x = at


def swept(body: Any, dx: float, dy: float, margin: float = 0) -> Box:
    """All that a body could meet on its way."""
    x, y, margin = body.x, body.y, margin + 2 * SKIN
    left, right = (x + dx, x) if dx < 0 else (x, x + dx)
    top, bottom = (y + dy, y) if dy < 0 else (y, y + dy)
    return left - margin, top - margin, right + body.width + margin, bottom + body.height + margin


def slide(body: Any, axis: int, goal: float, blocks: Sequence[Block]) -> tuple[float, list[Block]]:
    """How far toward the goal a body can get, and what stops it there. The body is not moved."""
    if axis:
        at, size, low, high = body.y, body.height, body.x + SKIN, body.x + body.width - SKIN
    else:
        at, size, low, high = body.x, body.width, body.y + SKIN, body.y + body.height - SKIN
    onward, side = goal > at, 1 - axis
    front = at + size - SKIN if onward else at + SKIN
    stoppers: list[Block] = []
    block: Any
    for block in blocks:
        if block[side] >= high or block[side + 2] <= low or (block[4] and not (axis and onward)):
            continue
        if onward:
            stop = block[axis] - size
            if block[axis] < front or stop > goal:
                continue
        else:
            stop = block[axis + 2]
            if stop > front or stop < goal:
                continue
        if stop == goal:
            stoppers.append(block)
        else:
            goal, stoppers = stop, [block]
    # Within the skin, a stop may lie behind the body. Going back could enter something else.
    return (goal if (goal > at) == onward else at), stoppers


def round_corner(
    body: Any, axis: int, goal: float, stoppers: list[Block], blocks: Sequence[Block], most: float
) -> bool:
    """Shift a body sideways, if it only just catches a corner. Gives whether it did."""
    side = 1 - axis
    start, stopped = place(body, side), slide(body, axis, goal, stoppers)[0]
    corners: list[Any] = stoppers
    before = min(block[side] for block in corners) - extent(body, side)
    after = max(block[side + 2] for block in corners)
    for clear in sorted((before, after), key=lambda at: abs(at - start)):
        if abs(clear - start) <= most and slide(body, side, clear, blocks)[0] == clear:
            put(body, side, clear)
            if slide(body, axis, goal, blocks)[0] != stopped:
                return True
            put(body, side, start)
    return False


def get_out(body: Any, blocks_in: Callable[[Box], list[Block]]) -> bool:
    """Take the shortest way out of what a body is inside. Gives whether there is one.

    The way is no longer than the body, and leads through nothing else.
    """
    box, reach = box_of(body), swept(body, 0, 0, max(body.width, body.height))
    near = [block for block in blocks_in(reach) if not block[4]]
    inside = [block for block in near if overlap(box, block)]
    others = [block for block in near if not overlap(box, block)]
    x, y, width, height = body.x, body.y, body.width, body.height
    columns = dict.fromkeys([x, *(at for b in inside for at in (b[0] - width, b[2]))])
    rows = dict.fromkeys([y, *(at for b in inside for at in (b[1] - height, b[3]))])
    ways = [(a, b) for a in columns if abs(a - x) <= width for b in rows if abs(b - y) <= height]
    for left, top in sorted(ways, key=lambda way: (abs(way[0] - x) + abs(way[1] - y), way[1])):
        there = (left, top, left + width, top + height)
        passed = (min(x, left), min(y, top), max(x, left) + width, max(y, top) + height)
        if not any(overlap(there, b) for b in inside) and not any(
            overlap(passed, b) for b in others
        ):
            body.x, body.y = left, top
            return True
    return False
