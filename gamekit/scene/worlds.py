"""A finished Scene's world: where its camera points, and how to add to it, shake it or see it all.

In a scene with no camera, the world's units are the scene's.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gamekit.scene.camera import Area, Camera, Parallax, Shot
from gamekit.scene.geometry import ANYWHERE, bounds, union
from gamekit.scene.scene import MAX_SIDE, Scene
from gamekit.scene.things import Group, Point, Thing


def shots_of(scene: Scene) -> list[Shot]:
    return [thing for thing in scene.things if type(thing) is Shot]


def to_world(scene: Scene, x: float, y: float) -> Point:
    """A place in the scene as a place in the world, by the topmost camera that covers it."""
    shots = shots_of(scene)
    for shot in reversed(shots):
        left, top, width, height = shot.area
        if left <= x <= left + width and top <= y <= top + height:
            return shot.to_world(x, y)
    return shots[0].to_world(x, y) if shots else (x, y)


def over_world(scene: Scene, things: Iterable[Any]) -> Scene:
    """The scene with more things on top of its world, seen through each of its cameras."""
    more = list(things)
    if not shots_of(scene):
        return replace(scene, things=[scene.things, more])
    return replace(
        scene,
        things=[
            replace(t, things=[t.things, more]) if type(t) is Shot else t for t in scene.things
        ],
    )


def shaken(scene: Scene, across: float, down: float) -> Scene:
    """The world moved by so many of the scene's units. What is outside its cameras stays still."""
    if not shots_of(scene):
        return replace(scene, things=[Group(scene.things, across, down)])
    return replace(
        scene,
        things=[
            replace(t, x=t.x + across, y=t.y + down) if type(t) is Shot else t for t in scene.things
        ],
    )


def extent(scene: Scene) -> Area:
    """All of the world: what its first camera stays within, or else all that is in it."""
    if not (shots := shots_of(scene)):
        return 0, 0, scene.width, scene.height
    if shots[0].within:
        return shots[0].within
    boxes = map(bounds, _level(shots[0]))
    left, top, right, bottom = union(box for box in boxes if box.right < ANYWHERE.right / 1e6)
    return left, top, max(1, right - left), max(1, bottom - top)


def whole(scene: Scene, area: Area | None = None) -> Scene:
    """All of a scene's world, or an area of it, with no score over it and no distant layers."""
    if not (shots := shots_of(scene)):
        return scene
    area = area or extent(scene)
    zoom = max(0.001, min(1, MAX_SIDE / max(area[2:])))
    width, height = (min(MAX_SIDE, side * zoom) for side in area[2:])
    camera = Camera(_level(shots[0]), within=area, zoom=zoom)
    return Scene(width, height, [camera], background=scene.background)


def _level(shot: Shot) -> list[Thing]:
    return [t for t in shot.things if type(t) is not Parallax or t.speed == (1, 1)]
