"""The scenes between two scenes, so that no game writes an animation."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gamekit.scene.theme import mix
from gamekit.scene.things import Group, Thing

_NUMBERS = ("x", "y", "width", "height", "radius", "angle", "scale", "stretch", "opacity")
_COLOURS = ("fill", "stroke")


def ease(share: float) -> float:
    return 1 - (1 - share) ** 3


def between(
    old: Iterable[Thing], new: Iterable[Thing], share: float, dark: bool = False
) -> tuple[Thing, ...]:
    """Things `share` of the way from old to new. Those with no id are as they will be."""
    before = {thing.id: thing for thing in old if thing.id is not None}
    if share >= 1:
        return tuple(new)
    things = []
    for thing in new:
        if thing.id is None:
            things.append(thing)
        elif thing.id in before:
            things.append(_moved(before.pop(thing.id), thing, share, dark))
        else:
            things.append(_entering(thing, share))
    things += [replace(gone, opacity=gone.opacity * (1 - share)) for gone in before.values()]
    return tuple(things)


def _entering(thing: Thing, share: float) -> Thing:
    if isinstance(thing, Group) and thing.came_from:
        x, y = thing.came_from
        return replace(thing, x=x + (thing.x - x) * share, y=y + (thing.y - y) * share)
    if isinstance(thing, Group):
        thing = replace(thing, scale=thing.scale * (0.85 + 0.15 * share))
    return replace(thing, opacity=thing.opacity * share)


def _moved(old: Thing, new: Thing, share: float, dark: bool) -> Thing:
    if type(old) is not type(new) or old == new:
        return new
    changes: dict[str, Any] = {}
    for name in (*_NUMBERS, *_COLOURS):
        start: Any = getattr(old, name, None)
        end: Any = getattr(new, name, None)
        if start == end:
            continue
        if name in _NUMBERS:
            changes[name] = start + (end - start) * share
        elif isinstance(start, str) and isinstance(end, str):
            changes[name] = mix(start, end, share, dark)
    if isinstance(old, Group) and isinstance(new, Group):
        if old.side == new.side:
            changes["things"] = between(old.things, new.things, share, dark)
        else:
            changes["things"] = old.things if share < 0.5 else new.things
            changes["stretch"] = new.stretch * max(0.02, abs(1 - 2 * share))
    return replace(new, **changes)
