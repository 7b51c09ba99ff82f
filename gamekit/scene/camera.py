"""A camera on a world that is bigger than the scene, and layers that slide past it slowly."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from math import isfinite
from typing import Any, TypeAlias

from gamekit.core.errors import GameError, brief
from gamekit.scene.things import Group, Point, Thing, flatten

Area: TypeAlias = tuple[float, float, float, float]
"""x, y, width and height."""


@dataclass(frozen=True, slots=True)
class Camera(Thing):
    """Shows the part of a world around what it follows. Its things are in the world's units."""

    things: Iterable[Any]
    _: KW_ONLY
    follow: Any = None
    """A body, a place such as (x, y), or a list of them, to keep in the middle."""
    within: Any = None
    """A map, or (width, height), or (x, y, width, height), whose edges it never looks past."""
    zoom: float = 1
    area: Area | None = None
    """The part of the scene that it fills, as for a split screen: x, y, width, height."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "things", tuple(flatten(self.things)))

    def shot(self, width: float, height: float, number: int = 0) -> "Shot":
        """What it shows in a scene of that size. `number` tells a scene's cameras apart."""
        area, zoom = self.area or (0, 0, width, height), self.zoom
        if not _are_numbers([zoom], 1) or not 0.001 <= zoom <= 1000:
            raise GameError(f"A Camera's zoom is from 0.001 to 1,000, not {brief(zoom)}.")
        if not _are_numbers(area, 4) or min(area[2:]) <= 0:
            raise GameError(f"A Camera's area is (x, y, width, height), not {brief(area)}.")
        within = None if self.within is None else _limits(self.within)
        seen = area[2] / zoom, area[3] / zoom
        if self.follow is None or (isinstance(self.follow, (list, tuple)) and not self.follow):
            x, y = within[:2] if within else (0, 0)
            middle = feet = (x + seen[0] / 2, y + seen[1] / 2)
        else:
            middle, feet = _followed(self.follow)
        corner, pivot = [], []
        for way in (0, 1):
            start = wanted = middle[way] - seen[way] / 2
            if within:
                spare = within[way + 2] - seen[way]
                least = within[way] + min(0, spare / 2)
                start = max(least, min(wanted, least + spare))
            corner.append(area[way] - start * zoom)
            pivot.append(feet[way] if start == wanted else 0)
        return Shot(
            self.things,
            corner[0],
            corner[1],
            scale=zoom,
            area=(area[0], area[1], area[2], area[3]),
            within=within,
            pivot=(pivot[0], pivot[1]),
            id=(Shot, number) if self.id is None else self.id,
            move=self.move,
            pick=self.pick,
            label=self.label,
            opacity=self.opacity,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Shot(Group):
    """What a Scene turns its Camera into: a group whose `clip` is the part of the world in view."""

    area: Area
    within: Area | None = None
    pivot: Point = (0, 0)
    """A place in the world that must not tremble on the screen as pixels are rounded."""

    def __post_init__(self) -> None:
        if type(self.things) is not tuple:
            Group.__post_init__(self)
        x, y, width, height = self.area
        view = (*self.to_world(x, y), width / self.scale, height / self.scale)
        object.__setattr__(self, "clip", view)

    def to_world(self, x: float, y: float) -> Point:
        return (x - self.x) / self.scale, (y - self.y) / self.scale


@dataclass(frozen=True, slots=True)
class Parallax(Group):
    """Things in a Camera that slide by at `speed` times the world's: 0 stays still."""

    x: float = field(default=0, kw_only=True)
    y: float = field(default=0, kw_only=True)
    speed: float | Point = 0.5
    _: KW_ONLY
    repeat: float | Point = 0
    """Draw them again every so many units across, or (across, down)."""
    origin: Point | None = None
    """With the view's middle here, nothing has slid. Without it, that is a view from (0, 0)."""

    def __post_init__(self) -> None:
        Group.__post_init__(self)
        for name, down in (("speed", self.speed), ("repeat", 0)):
            given = getattr(self, name)
            pair = given if isinstance(given, (tuple, list)) else (given, down)
            if given is True or not _are_numbers(pair, 2):
                example = "0.5" if name == "speed" else "320, the width of what is repeated"
                raise GameError(
                    f"A Parallax's {name} is a number such as {example}, not {brief(given)}."
                )
            object.__setattr__(self, name, tuple(pair))

    def slid(self, view: tuple[float, float, float, float]) -> Point:
        """Where its (0, 0) is, for a view with those edges."""
        speed: Any = self.speed
        x, y = view[:2]
        if self.origin:
            x, y = (x + view[2]) / 2 - self.origin[0], (y + view[3]) / 2 - self.origin[1]
        return self.x + x * (1 - speed[0]), self.y + y * (1 - speed[1])


def aimed(things: Iterable[Thing], width: float, height: float) -> tuple[Thing, ...]:
    """The same things, with each Camera as its Shot."""
    numbers = iter(range(1 << 30))
    return tuple(t.shot(width, height, next(numbers)) if type(t) is Camera else t for t in things)


def box_of(place: Any) -> Area | None:
    """A body, a map, a circle or (x, y) as x, y, width and height. A point has no size."""
    box: Any
    if isinstance(place, dict):
        box = (place.get("x"), place.get("y"), place.get("width", 0), place.get("height", 0))
    elif hasattr(place, "x") or hasattr(place, "width"):
        x, y = getattr(place, "x", 0), getattr(place, "y", 0)
        box = (x, y, getattr(place, "width", 0), getattr(place, "height", 0))
    elif isinstance(place, (tuple, list)):
        box = (*place, 0, 0) if len(place) == 2 else tuple(place)
    else:
        return None
    return box if _are_numbers(box, 4) else None


def _followed(follow: Any) -> tuple[Point, Point]:
    """The middle of what is followed, and the place that its sprite stands on."""
    if box := box_of(follow):
        x, y, width, height = box
        return (x + width / 2, y + height / 2), (x + width / 2, y + height)
    boxes = [box_of(one) for one in follow] if isinstance(follow, (list, tuple)) else [None]
    if not all(boxes):
        raise GameError(
            f"A Camera follows a body or a place, as in follow=(x, y), not {brief(follow)}."
        )
    xs, ys = zip(*[(b[0] + b[2] / 2, b[1] + b[3] / 2) for b in boxes if b], strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return middle, middle


def _limits(within: Any) -> Area:
    is_size = isinstance(within, (tuple, list)) and len(within) == 2
    box = box_of((0, 0, *within) if is_size else within)
    if not box or min(box[2:]) <= 0:
        raise GameError(
            f"A Camera stays within a map or a size, as in within=(2000, 600), not {brief(within)}."
        )
    return box


def _are_numbers(values: Any, count: int) -> bool:
    try:
        return len(values) == count and all(map(isfinite, values))
    except (TypeError, OverflowError):
        return False
