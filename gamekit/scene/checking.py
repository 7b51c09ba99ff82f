"""Finds what is wrong with a Scene without drawing it, which is quick enough for every move."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from itertools import chain
from math import isfinite
from operator import attrgetter
from typing import Any, Protocol

from gamekit.core.errors import GameError, brief
from gamekit.scene.geometry import read_outline, undrawable
from gamekit.scene.pictures import picture_of
from gamekit.scene.sound import HOW_TO_MAKE_ONE, Sound
from gamekit.scene.sprites import Sprite
from gamekit.scene.theme import css
from gamekit.scene.things import (
    Circle,
    Gradient,
    Group,
    Image,
    Line,
    Path,
    Polygon,
    Rect,
    Text,
    Thing,
    picture_format,
)
from gamekit.scene.tiles import Tiles


class Drawable(Protocol):
    """What is read of a Scene to check it and to draw it."""

    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...
    @property
    def things(self) -> Iterable[Any]: ...
    @property
    def background(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def keys(self) -> Mapping[str, Any]: ...
    @property
    def sounds(self) -> Sequence[Sound]: ...
    @property
    def music(self) -> Sound | None: ...


def check_drawable(scene: Drawable) -> None:
    """Raise a GameError for the first bad colour, number, outline, picture or sound."""
    _check_colour(scene.background)
    _check_all(scene.things)
    if not isinstance(scene.keys, Mapping):
        raise GameError(f'keys pairs keys with moves: {{"r": "roll"}}, not {brief(scene.keys)}.')
    if not isinstance(scene.sounds, Sequence) or isinstance(scene.sounds, str):
        raise GameError('sounds is a list, as in sounds=[tune("C4 E4")].')
    for sound in (*scene.sounds, scene.music or Sound(())):
        if not isinstance(sound, Sound):
            raise GameError(f"{brief(sound)} is not a sound. {HOW_TO_MAKE_ONE}")


def _check_all(things: Iterable[Thing]) -> None:
    for thing in things:
        kind: Any = type(thing)
        names, numbers_of = _numbers_in(kind)
        if not _are_numbers(numbers_of(thing)):
            name = next(name for name in names if not _are_numbers([getattr(thing, name)]))
            raise _needs(thing, "a number", name)
        if isinstance(thing, Group):
            _check_tuples(thing, ("move", "pick", "id", "clip"))
            _check_places(thing)
            _check_all(thing.things)
        elif isinstance(thing, Image):
            picture_format(thing.data)
            picture_of(thing.data)
        elif isinstance(thing, (Sprite, Tiles)):
            _check_tuples(thing, ("move", "pick", "id"))
            _check_colour(thing.tint or "white")
        else:
            _check_shape(thing)


def _check_shape(thing: Any) -> None:
    if fill := getattr(thing, "fill", None):
        for colour in (fill.start, fill.end) if isinstance(fill, Gradient) else (fill,):
            _check_colour(colour)
    if stroke := getattr(thing, "stroke", None):
        _check_colour(stroke)
    if thing.move or thing.pick or thing.id:
        _check_tuples(thing, ("move", "pick", "id"))
    if isinstance(thing, (Rect, Circle)):
        return
    if isinstance(thing, Text):
        _check_colour(thing.fill)
        for name in ("wrap", "fit"):
            if not _are_numbers([getattr(thing, name) or 0]):
                raise _needs(thing, "a number", name)
    elif isinstance(thing, (Line, Polygon)):
        if not _are_numbers(chain.from_iterable(thing.points)):
            kind = type(thing).__name__
            raise GameError(f"A {kind}'s points are pairs of numbers, not {brief(thing.points)}.")
    elif not isinstance(thing, Path):
        raise undrawable(thing)
    elif isinstance(thing.outline, str):
        read_outline(thing.outline)
    else:
        raise GameError(
            f'A Path\'s outline is text, such as "M0 0 L9 9", not {brief(thing.outline)}.'
        )


def _check_places(group: Group) -> None:
    for name, count in (("clip", 4), ("came_from", 2)):
        if (place := getattr(group, name)) and not (_are_numbers(place) and len(place) == count):
            raise _needs(group, f"{count} numbers", name)


def _check_colour(colour: Any) -> None:
    css(repr(colour) if isinstance(colour, (list, dict, set)) else colour)


def _check_tuples(thing: Thing, names: Iterable[str]) -> None:
    for name in names:
        if isinstance(getattr(thing, name), list):
            raise _needs(thing, "round brackets", name)


def _needs(thing: Thing, what: str, name: str) -> GameError:
    given = brief(getattr(thing, name))
    return GameError(f"A {type(thing).__name__} needs {what} for {name}, not {given}.")


def _are_numbers(values: Iterable[Any]) -> bool:
    try:
        return all(map(isfinite, values))
    except (TypeError, OverflowError):
        return False


@cache
def _numbers_in(kind: Any) -> tuple[list[str], Callable[[Thing], tuple[Any, ...]]]:
    """The fields of a kind of thing that hold numbers, and a quick way to get them all."""
    names = [field.name for field in fields(kind) if field.type is float]
    return names, attrgetter("opacity", *names)
