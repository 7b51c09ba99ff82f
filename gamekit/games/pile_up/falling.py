"""What happens when an item is let go. The middle of the surface is (0, 0), and y runs down."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from gamekit.games.pile_up.items import ITEMS
from gamekit.parts import physics
from gamekit.parts.physics import Piece, Pose

HALF_WIDTH, THICKNESS = 170, 16
GRAVITY, SECOND, STEPS_A_TICK = 900, 60, 3
FINE = 100  # Poses are kept in whole hundredths, so that they can be saved exactly.
_OVER_THE_EDGE = 130  # Lower than any of the surface, at any slope.
_SLOW, _SLOW_TURN, _RESTING_TICKS, _TUMBLE_TICKS = 2.0, 0.04, 12, 70
_SURFACE, _FOUNDATION, _OTHER = 0, 1, 2


class Placed(NamedTuple):
    item: str
    x: int
    y: int
    angle: int

    @classmethod
    def at(cls, item: str, pose: Pose) -> "Placed":
        return cls(item, *(round(number * FINE) for number in pose))

    @property
    def pose(self) -> Pose:
        return Pose(self.x / FINE, self.y / FINE, self.angle / FINE)


class Fall(NamedTuple):
    pile: tuple[Placed, ...]
    fell: bool
    frames: tuple[tuple[Pose, ...], ...]
    """Each item's pose at every tick, if it was filmed."""


def surface(slope: float) -> Piece:
    return physics.placed([physics.box(-HALF_WIDTH, 0, HALF_WIDTH, THICKNESS)], Pose(0, 0, slope))[
        0
    ]


@lru_cache(maxsize=64)
def outlines(pile: tuple[Placed, ...]) -> Sequence[Piece]:
    return [piece for p in pile for piece in physics.placed(ITEMS[p.item].pieces, p.pose)]


def resting_height(pile: tuple[Placed, ...], slope: float, item: str, x: int, angle: int) -> float:
    """The y at which an item, lowered from above, is just clear of everything."""
    pieces = physics.placed(ITEMS[item].pieces, Pose(x, 0, angle))
    return min(_OVER_THE_EDGE, physics.room_below(pieces, [surface(slope), *outlines(pile)]) - 0.5)


@lru_cache(maxsize=32)
def let_fall(
    pile: tuple[Placed, ...], slope: float, grip: float, seconds: float, filmed: bool = False
) -> Fall:
    """Run a fresh world until the pile rests or falls. A film goes on to show the tumble."""
    world = physics.new_world(GRAVITY, iterations=25)
    physics.add_fixed(world, surface(slope), grip)
    bodies = []
    for place, placed in enumerate(pile):
        grams, friction, _, pieces = ITEMS[placed.item]
        kind = _OTHER if place else _FOUNDATION
        bodies.append(physics.add_loose(world, pieces, placed.pose, grams, friction * grip, kind))
    touches: list[Any] = []
    world.on_collision(_SURFACE, _OTHER, begin=lambda *_: touches.append(True))
    frames = [tuple(placed.pose for placed in pile)]
    fell, resting, tick, end = False, 0, 0, round(seconds * SECOND)
    while tick < end and resting < _RESTING_TICKS:
        for _ in range(STEPS_A_TICK):
            world.step(1 / (SECOND * STEPS_A_TICK))
        tick += 1
        if filmed:
            frames.append(tuple(map(physics.pose_of, bodies)))
        if tick % 3 == 0:
            resting = resting + 3 if all(map(_is_still, reversed(bodies))) else 0
        looks_down = tick % 6 == 0 or tick == end
        if not fell and (touches or (looks_down and any(map(_is_gone, bodies)))):
            fell, end = True, tick + _TUMBLE_TICKS * filmed
    after = (Placed.at(p.item, physics.pose_of(b)) for p, b in zip(pile, bodies, strict=True))
    return Fall(tuple(after), fell, tuple(frames))


def _is_still(body: Any) -> bool:
    return bool(abs(body.angular_velocity) < _SLOW_TURN and abs(body.velocity) < _SLOW)


def _is_gone(body: Any) -> bool:
    return bool(body.position.y > _OVER_THE_EDGE)
