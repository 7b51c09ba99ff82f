"""What is in view, so that nothing else is drawn, and the same in words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from gamekit.core.errors import GameError
from gamekit.scene.camera import Parallax, Shot
from gamekit.scene.geometry import Box, bounds, union, unplaced
from gamekit.scene.sprites import Sprite
from gamekit.scene.things import Circle, Group, Rect, Text, Thing

_MOST_REPEATS = 2500


def view_through(view: Box, groups: Iterable[Group]) -> tuple[Box, float]:
    """A view as it is from inside each of the groups in turn, and how much they enlarge."""
    scale = 1.0
    for group in groups:
        view, scale = unplaced(view, group), scale * abs(group.scale)
    return view, scale


def in_view(things: Iterable[Any], view: Box) -> list[Thing]:
    """Without those that are surely out of sight."""
    left, top, right, bottom = view
    seen = []
    for thing in things:
        kind = type(thing)
        if kind is Sprite:
            reach = 1.5 * max(thing.piece.size) * abs(thing.scale) * max(1, abs(thing.stretch))
        elif kind is Circle:
            reach = abs(thing.radius) + thing.line_width
        elif kind is Rect:
            reach = abs(thing.width) + abs(thing.height) + thing.line_width
        else:
            if bounds(thing).meets(view):
                seen.append(thing)
            continue
        if left - reach < thing.x < right + reach and top - reach < thing.y < bottom + reach:
            seen.append(thing)
    return seen


def slid(layer: Parallax, view: Box) -> list[Thing]:
    """A layer as plain groups: one, or as many repeats as fill the view."""
    repeat: Any = layer.repeat
    corner = layer.slid(view)
    starts = [[corner[0]], [corner[1]]]
    if any(repeat):
        box = [edge * layer.scale for edge in union(map(bounds, layer.things))]
        turns = [range(1), range(1)]
        for way in (0, 1):
            if step := abs(repeat[way]):
                first = math.floor((view[way] - corner[way] - box[way + 2]) / step) + 1
                turns[way] = range(
                    first, math.ceil((view[way + 2] - corner[way] - box[way]) / step)
                )
        if len(turns[0]) * len(turns[1]) > _MOST_REPEATS:
            raise GameError(
                f"A Parallax repeats up to {_MOST_REPEATS:,} times in one view. "
                "Make its repeat bigger: it is the width of what is repeated."
            )
        starts = [[corner[way] + n * abs(repeat[way]) for n in turns[way]] for way in (0, 1)]
    looks: Any = {name: getattr(layer, name) for name in ("angle", "scale", "stretch", "clip")}
    return [Group(layer.things, x, y, **looks) for y in starts[1] for x in starts[0]]


def in_words(things: Iterable[Thing], view: Box) -> str:
    """For a scene of sprites whose look gives no text: what is written, and what is in view."""
    written = [str(thing.text) for thing in things if isinstance(thing, Text)]
    counts = Counter(_sprites_in(things, view))
    named = [f"{_plain(name)} ({n})" if n > 1 else _plain(name) for name, n in counts.items()]
    seen = [f"In view: {', '.join(named)}"] if named else []
    return " ".join(f"{line.rstrip('.')}." for line in (*written, *seen) if line)


def _plain(name: str) -> str:
    return PurePath(name).stem.replace("_", " ")


def _sprites_in(things: Iterable[Any], view: Box) -> Iterator[str]:
    left, top, right, bottom = view
    for thing in things:
        if type(thing) is Sprite:
            if left <= thing.x <= right and top <= thing.y <= bottom:
                yield thing.label or thing.piece.picture.name or "picture"
        elif type(thing) is Shot:
            yield from _sprites_in(thing.things, unplaced(view, thing))
