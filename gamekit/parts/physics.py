"""Rigid bodies on pymunk, in a Scene's terms: y runs down, and angles are degrees clockwise.

pymunk is loaded only when a world is made. A world repeats exactly only on one platform and
pymunk version.
"""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gamekit.core import GameError
from gamekit.scene.things import Point

if TYPE_CHECKING:
    import pymunk

Piece: TypeAlias = tuple[Point, ...]
"""A convex outline. A concave shape is several pieces."""


class Pose(NamedTuple):
    x: float
    y: float
    angle: float = 0


def box(left: float, top: float, right: float, bottom: float) -> Piece:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def disc(x: float, y: float, radius: float, sides: int = 12) -> Piece:
    """A regular polygon with a flat side at the bottom."""
    turns = [math.tau * (side + 0.5) / sides for side in range(sides)]
    return tuple(
        (round(x + radius * math.sin(turn), 2), round(y + radius * math.cos(turn), 2))
        for turn in turns
    )


def placed(pieces: Iterable[Piece], pose: Pose) -> list[Piece]:
    cos, sin = math.cos(math.radians(pose.angle)), math.sin(math.radians(pose.angle))
    return [
        tuple([(pose.x + x * cos - y * sin, pose.y + x * sin + y * cos) for x, y in piece])
        for piece in pieces
    ]


def room_below(falling: Sequence[Piece], still: Sequence[Piece]) -> float:
    """How far some pieces can be lowered before they touch others. Infinite if they never do."""
    room = math.inf
    spans = [(min(piece)[0], max(piece)[0], piece) for piece in still]
    for upper in falling:
        left, right = min(upper)[0], max(upper)[0]
        for start, end, lower in spans:
            if start < right and left < end:
                # Two outlines first meet where a corner of one reaches a side of the other.
                down, up = _gaps(upper, lower), [-gap for gap in _gaps(lower, upper)]
                room = min([room, *down, *up])
    return room


def _gaps(corners: Piece, outline: Piece) -> list[float]:
    """How far below each corner lies each side that is straight above or under it."""
    return [
        y1 + (y2 - y1) * (x - x1) / (x2 - x1) - y
        for (x1, y1), (x2, y2) in zip(outline, outline[1:] + outline[:1], strict=True)
        if x1 != x2
        for x, y in corners
        if x1 <= x <= x2 or x2 <= x <= x1
    ]


def new_world(gravity: float, iterations: int = 10) -> "pymunk.Space":
    try:
        import pymunk
    except ImportError:
        raise GameError(
            "This game needs pymunk, for its physics, and this Python does not have it. "
            "Run pip install pymunk. On Windows on ARM, use the 64-bit Python made for Intel."
        ) from None

    world = pymunk.Space()
    world.gravity, world.iterations = (0, gravity), iterations
    return world


def add_fixed(world: "pymunk.Space", piece: Piece, friction: float) -> "pymunk.Shape":
    import pymunk

    shape = pymunk.Poly(world.static_body, piece)
    shape.friction = friction
    world.add(shape)
    return shape


def add_loose(
    world: "pymunk.Space",
    pieces: Sequence[Piece],
    pose: Pose,
    mass: float,
    friction: float,
    kind: int = 0,
) -> "pymunk.Body":
    """A body that falls, with its mass spread evenly. `kind` is pymunk's collision type."""
    import pymunk

    body = pymunk.Body()
    body.position, body.angle = (pose.x, pose.y), math.radians(pose.angle)
    shapes = [pymunk.Poly(body, piece) for piece in pieces]
    density = mass / sum(shape.area for shape in shapes)
    for shape in shapes:
        shape.density, shape.friction, shape.collision_type = density, friction, kind
    world.add(body, *shapes)
    return body


def add_driven(
    world: "pymunk.Space", piece: Piece, pose: Pose, friction: float, rounding: float = 0
) -> "pymunk.Shape":
    """A shape whose body moves as it is told, whatever hits it. `rounding` is added all round."""
    import pymunk

    body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    body.position, body.angle = (pose.x, pose.y), math.radians(pose.angle)
    shape = pymunk.Poly(body, piece, radius=rounding)
    shape.friction = friction
    world.add(body, shape)
    return shape


def add_ball(world: "pymunk.Space", x: float, y: float, radius: float) -> "pymunk.Body":
    """A ball that takes up no spin, so that all of a rough surface's push moves it along."""
    import pymunk

    body = pymunk.Body(1, math.inf)
    body.position = x, y
    shape = pymunk.Circle(body, radius)
    shape.friction = 1
    world.add(body, shape)
    return body


def pose_of(body: "pymunk.Body") -> Pose:
    x, y = body.position
    return Pose(x, y, math.degrees(body.angle))
