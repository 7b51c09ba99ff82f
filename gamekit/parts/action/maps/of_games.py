"""Which map a game is played on: the one for its `level` rule, or the one in its `layout`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gamekit.core import Game, GameError

_USUAL_NAME = "world"


class Drawn:
    """A map as a game's class holds it. Only one made of text has these."""

    _grid: Any = None
    _legend: Any = None


class ByLevel:
    def __init__(self, maps: Sequence[Any]) -> None:
        self.maps = maps

    def __get__(self, game: Any, owner: Any = None) -> Any:
        if game is None:
            return self.maps[0]
        level = getattr(game, "level", None)
        if type(level) is not int:
            raise GameError(
                f"by_level needs a rule to choose by: add level = gk.rule(1, 1, {len(self.maps)})."
            )
        if not 1 <= level <= len(self.maps):
            raise GameError(f"There is no level {level}: choose one from 1 to {len(self.maps)}.")
        return in_force(self, self.maps[level - 1], game)


def in_force(held: object, world: Any, game: Any) -> Any:
    layout = getattr(game, "layout", "")
    if not (layout and isinstance(game, Game) and "layout" in game.declared):
        return world
    if isinstance(layout, str) and _main(type(game))[1] is held and not layout.isspace():
        return _painted(world, world._legend, layout)
    return world


def map_of(game: Game) -> Any:
    """The TileMap that a game is played on, or None."""
    found = getattr(game, _main(type(game))[0], None)
    return found if isinstance(found, Drawn) else None


def maps_of(game: Game) -> Sequence[Any]:
    """The maps of all of its levels, as its class holds them."""
    held = _main(type(game))[1]
    return held.maps if isinstance(held, ByLevel) else [held] * (held is not None)


def has_text_map(game: Game) -> bool:
    return bool(maps := maps_of(game)) and all(world._legend for world in maps)


@lru_cache(maxsize=32)
def _painted(world: Any, _legend: object, layout: str) -> Any:
    return world._painted(layout)


@lru_cache(maxsize=64)
def _main(kind: Any) -> tuple[str, Any]:
    """The one called `world`, or else the first."""
    members = {name: v for cls in reversed(kind.__mro__) for name, v in vars(cls).items()}
    held = {name: v for name, v in members.items() if isinstance(v, (Drawn, ByLevel))}
    name = _USUAL_NAME if _USUAL_NAME in held else next(iter(held), _USUAL_NAME)
    return name, held.get(name)
