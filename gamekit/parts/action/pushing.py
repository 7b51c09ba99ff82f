"""Bodies that a moving body takes with it: crates that it pushes, and riders that it carries."""

from collections.abc import Callable, Iterator
from typing import Any

from gamekit.parts.action.sliding import (
    DOWN,
    SKIN,
    Block,
    Box,
    block_of,
    extent,
    place,
    put,
    slide,
    swept,
)


class Load:
    """Nothing here is ever moved into a solid: what can't give way stops the mover instead."""

    def __init__(
        self, pushed: list[Any], carried: list[Any], blocks_in: Callable[[Box], list[Block]]
    ) -> None:
        self.bodies = list({id(body): body for body in (*pushed, *carried)}.values())
        self._carried, self._blocks_in = carried, blocks_in

    def go(self, mover: Any, axis: int, goal: float) -> list[Block]:
        """Move toward a goal that no solid is in the way of. Gives the bodies that stopped it."""
        start, riders = place(mover, axis), self._riders(mover)
        reached, stoppers = self._room(mover, axis, goal)
        self._shove(mover, axis, reached)
        if (gone := reached - start) and (axis != DOWN or gone > 0):
            riders.sort(key=lambda rider: place(rider, axis), reverse=gone > 0)
            for rider in riders:
                to = place(rider, axis) + gone
                others = [block_of(body) for body in (mover, *self.bodies) if body is not rider]
                put(rider, axis, slide(rider, axis, to, self._near(rider, axis, to) + others)[0])
        return stoppers

    def _riders(self, mover: Any) -> list[Any]:
        """Those who stand on it, or on each other on it."""
        stack = [mover]
        for below in stack:
            stack += [
                body
                for body in self._carried
                if all(body is not known for known in stack)
                and slide(body, DOWN, body.y + 2 * SKIN, [block_of(below)])[1]
            ]
        return stack[1:]

    def _in_the_way(self, mover: Any, axis: int, goal: float) -> Iterator[tuple[Any, float]]:
        """Each body that the mover would run into, and where it would have to be."""
        onward = goal > place(mover, axis)
        if mover.one_way and (axis != DOWN or onward):
            return
        for body in self.bodies:
            block = (*block_of(body)[:4], False, body)
            if body is not mover and slide(mover, axis, goal, [block])[0] != goal:
                yield body, goal + extent(mover, axis) if onward else goal - extent(body, axis)

    def _room(self, mover: Any, axis: int, goal: float) -> tuple[float, list[Block]]:
        start, stoppers = place(mover, axis), []
        if mover.one_way:  # It goes on through a rider who can't follow.
            return goal, []
        onward, best = goal > start, goal
        for body, wanted in self._in_the_way(mover, axis, goal):
            free = slide(body, axis, wanted, self._near(body, axis, wanted))[0]
            got = self._room(body, axis, free)[0] if free != place(body, axis) else free
            if abs(got - wanted) > SKIN:
                stoppers.append(block_of(body))
                body.crushed = body.crushed or any(body is rider for rider in self._carried)
                if onward:
                    best = max(start, min(best, got - extent(mover, axis)))
                else:
                    best = min(start, max(best, got + extent(body, axis)))
        return best, stoppers

    def _shove(self, mover: Any, axis: int, goal: float) -> None:
        for body, wanted in self._in_the_way(mover, axis, goal):
            free = slide(body, axis, wanted, self._near(body, axis, wanted))[0]
            self._shove(body, axis, self._room(body, axis, free)[0] if mover.one_way else free)
        put(mover, axis, goal)

    def _near(self, body: Any, axis: int, goal: float) -> list[Block]:
        far = goal - place(body, axis)
        return self._blocks_in(swept(body, 0, far) if axis else swept(body, far, 0))
