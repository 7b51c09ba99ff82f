"""A picture of a whole level, and where on it a place in the state lies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gamekit.core.errors import FAILURES
from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.states.contents import Path
from gamekit.lab.action.reading import number_at, with_number
from gamekit.lab.action.senses import Point
from gamekit.lab.action.trails import Area
from gamekit.parts.looking import default_names, scene_for
from gamekit.scene import worlds
from gamekit.scene.geometry import Box, bounds, placed, union
from gamekit.scene.scene import Scene, Screen
from gamekit.scene.things import Group, Thing


class Backdrop(NamedTuple):
    things: Sequence[Any] = ()
    box: Box | None = None
    """None if the level can't be drawn flat, as when it is seen through the player's eyes."""
    background: str = "table"
    scale: Point = (1, 1)
    shift: Point = (0, 0)
    scrolls: bool = False
    """Whether it may go on past its box, as it does when a look moves it by hand."""

    def at(self, place: Point) -> Point:
        return place[0] * self.scale[0] + self.shift[0], place[1] * self.scale[1] + self.shift[1]


def backdrop_of(area: Area) -> Backdrop:
    """A state may count in cells, or upward. So the player is nudged, to see what moves."""
    place = area.senses.place(area.state)
    if not (place and hook(area.game, "look")):
        return Backdrop()
    scene = _scene(area, area.state)
    left, top, width, height = worlds.extent(scene)
    has_camera = bool(worlds.shots_of(scene))
    box = Box(left, top, left + width, top + height)
    drawn = Backdrop(_world(scene), box, scene.background, scrolls=not has_camera)
    paths, boxes = (area.senses.across, area.senses.down), list(_boxes(drawn.things))
    found = [_nudged(area, path, way, boxes) for way, path in enumerate(paths)]
    moved = [box for _, box in filter(None, found)]
    if not moved or any(
        path is not None and not own for path, own in zip(paths, found, strict=True)
    ):
        return drawn if has_camera or _is_in_pixels(area, box) else Backdrop()
    across, down = (own[0] if own else 0 for own in found)
    x, y = (moved[0].left + moved[0].right) / 2, (moved[0].top + moved[0].bottom) / 2
    return drawn._replace(scale=(across, down), shift=(x - across * place[0], y - down * place[1]))


def _is_in_pixels(area: Area, box: Box) -> bool:
    """For a player who is not drawn yet. One who counts in cells has a far smaller stride."""
    inside = all(box.left <= x <= box.right and box.top <= y <= box.bottom for x, y in area.ticks)
    return inside and area.senses.cell >= 3


def _nudged(area: Area, path: Path | None, way: int, boxes: list[Box]) -> tuple[float, Box] | None:
    """How far the player's picture goes for each unit of this number, and where it is."""
    if path is None or (number := number_at(area.state, path)) is None:
        return None
    step = max(1, round(area.senses.cell)) if type(number) is int else area.senses.cell
    try:
        after = list(_boxes(_world(_scene(area, with_number(area.state, path, number + step)))))
    except Runaway:
        raise
    except FAILURES:  # The look was never meant for this state.
        return None
    if len(after) != len(boxes):
        return None
    pairs = [(old, new) for old, new in zip(boxes, after, strict=True) if old != new]
    slid = [
        (round(new[way] - old[way], 3), old)
        for old, new in pairs
        if abs(new[1 - way] - old[1 - way]) + abs(new[way + 2] - new[way] - old[way + 2] + old[way])
        < 0.01
    ]
    for gone, times in Counter(gone for gone, _ in slid).most_common(1):
        # If most things go left as the player goes right, it is the scenery that has moved.
        if gone and 2 * times >= len(pairs) and (gone > 0 or (way and 2 * times <= len(boxes))):
            return gone / step, union(old for own, old in slid if own == gone)
    return None


def _scene(area: Area, state: Any) -> Scene:
    game = area.game
    return scene_for(
        game, game.view(state, 0), Screen(names=default_names(game.players), calm=True)
    )


def _world(scene: Scene) -> tuple[Thing, ...]:
    shots = worlds.shots_of(worlds.whole(scene))
    return tuple(shots[0].things if shots else scene.things)


def _boxes(things: Iterable[Thing]) -> Iterator[Box]:
    for thing in things:
        if isinstance(thing, Group):
            yield from (placed(box, thing) for box in _boxes(thing.things))
        else:
            yield bounds(thing)
