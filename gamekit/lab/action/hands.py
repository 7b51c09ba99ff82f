"""What a bot may do with a game's declared controls, and how it changes its mind."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from gamekit.core import Game, Input, Rng
from gamekit.core.arcade import controls_of
from gamekit.core.run import Run
from gamekit.parts.looking import scene_for
from gamekit.scene.scene import Screen
from gamekit.scene.worlds import extent

_AXES = (("left", "right"), ("up", "down"))
_TILTS = (-25, -10, 0, 10, 25)
_CHANGE, _POINTING = 0.25, 0.1


class Grip(NamedTuple):
    """What is held for a moment: a key or "" for each finger."""

    keys: tuple[str, ...]
    pointer: tuple[int, int] | None = None
    tilt: tuple[int, int] = (0, 0)
    taps: bool = False
    """Whether keys that were already down are let go and pressed again."""


class Hands:
    def __init__(self, game: Game) -> None:
        self._game = game
        declared = dict.fromkeys(key for control in controls_of(game) for key in control.keys)
        axes = [keys for axis in _AXES if (keys := [key for key in axis if key in declared])]
        others = [key for key in declared if key not in (*_AXES[0], *_AXES[1], "tilt", "pointer")]
        self._fingers = [("", *keys) for keys in (*axes, *([key] for key in others))]
        self._points = "pointer" in declared
        self._tilts = "tilt" in declared and not axes
        self._pointing = _POINTING if axes else _CHANGE * 2
        self.idle = Grip(("",) * (len(self._fingers) + 1))

    def each_alone(self) -> list[Grip]:
        """Every key by itself. Without arrows, the pointer and the tilt to each side too."""
        keys = self.idle.keys
        grips = [
            Grip((*keys[:at], key, *keys[at + 1 :]))
            for at, finger in enumerate(self._fingers)
            for key in finger[1:]
        ]
        corners = ((1, 1), (3, 1), (1, 3), (3, 3))
        if self._points and self._pointing > _POINTING:
            width, height = self._size
            spots = [(int(width * x / 4), int(height * y / 4)) for x, y in corners]
            grips += [Grip((*keys[:-1], "pointer"), spot) for spot in spots]
        if self._tilts:
            grips += [Grip(keys, None, (20 * x - 40, 20 * y - 40)) for x, y in corners]
        return grips

    def changed(self, grip: Grip, rng: Rng, chance: float = _CHANGE) -> Grip:
        """Mostly the same grip, since people hold a key for longer than a moment."""
        draw: Callable[[], float] = rng.random
        keys = [
            finger[int(draw() * len(finger))] if draw() < chance else key
            for finger, key in zip(self._fingers, grip.keys, strict=False)
        ]
        pointer, button, tilt = grip.pointer, grip.keys[-1], grip.tilt
        if self._points and draw() < self._pointing * chance / _CHANGE:
            pointer = int(draw() * self._size[0]), int(draw() * self._size[1])
            button = "pointer" * (draw() < 0.7)
        elif button and self._pointing == _POINTING and draw() < 0.5:
            button = ""  # While it is down, it often overrules the keys.
        if self._tilts and draw() < chance:
            tilt = rng.choice(_TILTS), rng.choice(_TILTS)
        return Grip((*keys, button), pointer, tilt, draw() < 0.3)

    @cached_property
    def _size(self) -> tuple[float, float]:
        scene = scene_for(self._game, Run(self._game).view(0), Screen())
        return extent(scene)[2:]


@lru_cache(maxsize=4096)
def inputs_for(before: Grip, grip: Grip) -> tuple[Input, Input]:
    """The first tick of a grip and its later ones, exactly as a replay would give them."""
    held = tuple(sorted(filter(None, grip.keys)))
    steady = () if grip.taps else before.keys
    pressed = tuple(key for key in held if key not in steady)
    stroke = (grip.pointer,) if grip.pointer and grip.pointer != before.pointer else ()
    return (
        Input(held, pressed, grip.pointer, stroke, grip.tilt),
        Input(held, (), grip.pointer, (), grip.tilt),
    )
