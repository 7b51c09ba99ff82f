"""`gk.Body`: a box that moves, slides along what is solid, and knows what it touches."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from gamekit.core.errors import GameError, brief
from gamekit.core.states.state import State
from gamekit.parts.action.pushing import Load
from gamekit.parts.action.sliding import (
    ACROSS,
    DOWN,
    SKIN,
    Block,
    Box,
    Terrain,
    box_of,
    contact,
    get_out,
    overlap,
    put,
    round_corner,
    slide,
    swept,
)

_MOST_HOPS = 32
_ENDLESS = float("inf")
_USUAL = {"on_ground": False, "on_ceiling": False, "on_wall": 0, "crushed": False}


def _edge(corner: str, size: str, share: float) -> Any:
    """A place on the box, which can be read, or set to move the box."""

    def get(body: Any) -> Any:
        return getattr(body, corner) + getattr(body, size) * share

    def set_(body: Any, value: float) -> None:
        setattr(body, corner, value - getattr(body, size) * share)

    return property(get, set_)


class Body(State):
    """A box with a speed. `x` and `y` are its top left corner, and `vx` and `vy` are for one tick.

    It holds any values of your own too: `gk.Body(40, 100, 12, 14, lives=3)`.
    """

    x: float
    y: float
    width: float
    height: float
    vx: float
    vy: float
    on_ground: bool
    """Whether it stood on something at the end of its last move."""
    on_ceiling: bool
    """Whether it hit its head in its last move."""
    on_wall: int
    """-1 if its last move ran into something on the left, 1 on the right, or else 0."""
    crushed: bool
    """It was squeezed with no way out. This stays True until you set it back."""
    one_way = False
    """Others can stand on it, but pass through from below and from the sides."""

    left, right = _edge("x", "width", 0), _edge("x", "width", 1)
    top, bottom = _edge("y", "height", 0), _edge("y", "height", 1)

    def __init__(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        vx: float = 0,
        vy: float = 0,
        **own: Any,
    ) -> None:
        vars(self).update(x=x, y=y, width=width, height=height, vx=vx, vy=vy, **_USUAL)
        self._check()
        for name, value in own.items():
            if callable(getattr(Body, name, None)):
                raise GameError(f'Every Body already has a "{name}", so give yours a new name.')
            setattr(self, name, value)

    @property
    def centre(self) -> tuple[float, float]:
        """Its middle, as (x, y). Set this, or a side such as `left`, to put the body there."""
        return self.x + self.width / 2, self.y + self.height / 2

    @centre.setter
    def centre(self, point: tuple[float, float]) -> None:
        self.x, self.y = point[0] - self.width / 2, point[1] - self.height / 2

    center = centre

    def move(
        self,
        *solids: Any,
        bounce: float = 0,
        drop: bool = False,
        nudge: float = 0,
        pushing: Any = (),
        carrying: Any = (),
    ) -> list[Any]:
        """Move by `vx` and `vy`, and slide along any of the maps and bodies that are in the way.

        It gives a list of what it ran into. A hit stops that part of the speed, or with `bounce`
        turns that share of it back. `drop` falls through one-way platforms. `nudge` slips around a
        corner that is caught by so many pixels or fewer. The bodies in `pushing` are shoved along,
        and those in `carrying` also ride on top.
        """
        vx, vy = self.vx, self.vy
        try:
            if not abs(self.x + vx) + abs(self.y + vy) + 1 / self.width / self.height < _ENDLESS:
                self._check()
        except (TypeError, ZeroDivisionError):
            self._check()
        if not (solids or pushing or carrying):
            self.x += vx
            self.y += vy
            self.on_ground, self.on_ceiling, self.on_wall = False, False, 0
            return []
        maps, boxes = _sorted_out(solids, self)
        load = None
        if pushing or carrying:
            pushed, carried = _bodies(pushing, self), _bodies(carrying, self)
            loose = {id(body) for body in (*pushed, *carried)}
            boxes = [box for box in boxes if id(box) not in loose]
            load = Load(pushed, carried, partial(_blocks_in, maps, boxes))
        blocks, box = _blocks_in(maps, boxes, swept(self, vx, vy, nudge)), box_of(self)
        for block in blocks:
            if overlap(box, block) and not block[4]:
                self.crushed |= not get_out(self, partial(_blocks_in, maps, boxes))
                blocks = _blocks_in(maps, boxes, swept(self, vx, vy, nudge))
                break
        if drop:
            blocks = [block for block in blocks if not block[4]]
        beside, upright = self._travel(blocks, load, nudge)
        self.on_wall = (1 if vx > 0 else -1) if beside else 0
        self.on_ceiling = vy < 0 and bool(upright)
        if load:
            blocks += _blocks_in([], load.bodies, swept(self, 0, 0))
        self.on_ground = vy >= 0 and bool(slide(self, DOWN, self.y + 2 * SKIN, blocks)[1])
        if beside:
            self.vx = -vx * bounce if bounce else 0
        if upright:
            self.vy = -vy * bounce if bounce else 0
        return list({id(block[5]): block[5] for block in beside + upright}.values())

    def touching(self, others: Any, name: str | None = None) -> list[Any]:
        """Those of the bodies that it overlaps or is right up against.

        With a map, it gives the spots of that `name`, or else the solid ones.
        """
        return self._met(others, name, edges=True)

    def touches(self, others: Any, name: str | None = None) -> bool:
        """Whether `touching` would give anything."""
        return bool(self._met(others, name, edges=True))

    def overlaps(self, others: Any, name: str | None = None) -> bool:
        """As `touches`, but lying side by side does not count."""
        return bool(self._met(others, name, edges=False))

    def _met(self, others: Any, name: str | None, edges: bool) -> list[Any]:
        maps, boxes = _sorted_out((others,), self)
        if name is not None:
            boxes = [other for other in boxes if getattr(other, "name", None) == name]
        box, meet = box_of(self), contact if edges else overlap
        met = [b[5] for b in _blocks_in([], boxes, swept(self, 0, 0)) if meet(box, b)]
        for terrain in maps:
            met += terrain._touched_by(box, name, edges)
        return met

    def _travel(self, blocks: list[Block], load: Load | None, nudge: float) -> list[list[Block]]:
        """Across, then down. A quick body goes in hops, so that it can't swing round a block."""
        start, speed, hops = (self.x, self.y), (self.vx, self.vy), 1
        if speed[0] and speed[1] and (blocks or load):
            lengths = max(abs(speed[0]) / self.width, abs(speed[1]) / self.height)
            hops = min(int(lengths) + 1, _MOST_HOPS)
        stopped: list[list[Block]] = [[], []]
        shifts: list[float] = [0, 0]
        for hop in range(1, hops + 1):
            for axis in (ACROSS, DOWN):
                if stopped[axis] or not speed[axis]:
                    continue
                gone = speed[axis] if hop == hops else speed[axis] * hop / hops
                goal = start[axis] + shifts[axis] + gone
                if goal == (self.y if axis else self.x):
                    continue
                reached, stoppers = slide(self, axis, goal, blocks)
                if stoppers and nudge and not any(shifts):
                    x, y = self.x, self.y
                    crates = _blocks_in([], load.bodies, swept(self, 0, 0, nudge)) if load else []
                    if round_corner(self, axis, goal, stoppers, blocks + crates, nudge):
                        shifts = [self.x - x, self.y - y]
                        reached, stoppers = slide(self, axis, goal, blocks)
                if load:
                    stoppers = load.go(self, axis, reached) or stoppers
                else:
                    put(self, axis, reached)
                stopped[axis] = stoppers
        return stopped

    def _check(self) -> None:
        for name in ("x", "y", "width", "height", "vx", "vy"):
            value = getattr(self, name)
            if not hasattr(value, "__float__") or not abs(value) < _ENDLESS:
                raise GameError(f"A Body's {name} must be a number, not {brief(value)}.")
        if self.width <= 0 or self.height <= 0:
            raise GameError(
                f"A Body can't be {self.width:g} by {self.height:g}. Give it a width and a height "
                "above 0, as in gk.Body(x, y, 12, 14)."
            )

    def __repr__(self) -> str:
        shown = [f"{name}={v!r}" for name, v in vars(self).items() if name not in _USUAL or v]
        return f"{type(self).__name__}({', '.join(shown)})"


def _sorted_out(given: Iterable[Any], mover: Body) -> tuple[list[Terrain], list[Any]]:
    """The maps and the boxes among things and lists of things. A body is never in its own way."""
    maps, boxes = [], []
    for thing in given:
        if type(thing) is Body:
            if thing is not mover:
                boxes.append(thing)
        elif isinstance(thing, Terrain):
            maps.append(thing)
        elif isinstance(thing, (list, tuple, dict)):
            found = _sorted_out(thing.values() if isinstance(thing, dict) else thing, mover)
            maps += found[0]
            boxes += found[1]
        elif all(hasattr(thing, name) for name in ("x", "y", "width", "height")):
            boxes += [thing] * (thing is not mover)
        elif isinstance(thing, str):
            raise GameError(
                f"A name such as {brief(thing)} needs its map, as in "
                f"me.touches(self.world, {brief(thing)})."
            )
        elif isinstance(thing, Iterable) and not isinstance(thing, (set, frozenset)):
            found = _sorted_out(thing, mover)
            maps += found[0]
            boxes += found[1]
        elif thing is not None and thing is not False:
            fix = " To move it, set vx and vy, then call move." * hasattr(thing, "__float__")
            raise GameError(
                f"A Body can meet a map, another Body or a list of them, not {brief(thing)}.{fix}"
            )
    return maps, boxes


def _bodies(given: Any, mover: Body) -> list[Any]:
    maps, boxes = _sorted_out((given,), mover)
    if maps or not all(isinstance(box, Body) for box in boxes):
        raise GameError("Only a Body can be pushed or carried. Give one, or a list of them.")
    return boxes


def _blocks_in(maps: list[Terrain], boxes: list[Any], area: Box) -> list[Block]:
    left, top, right, bottom = area
    blocks: list[Block] = [
        (b.x, b.y, b.x + b.width, b.y + b.height, getattr(b, "one_way", False), b)
        for b in boxes
        if b.x <= right and b.x + b.width >= left and b.y <= bottom and b.y + b.height >= top
    ]
    for terrain in maps:
        blocks += terrain._blocks_in(area)
    return blocks
