"""Draws effects over a scene. Each is a function of its age alone, so a replay looks the same."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from gamekit.scene.effects import Burst, Effect, Flash, Shake, Words
from gamekit.scene.scene import Scene
from gamekit.scene.theme import rgba
from gamekit.scene.things import Circle, Group, Rect, Text, Thing
from gamekit.scene.worlds import over_world, shaken, shots_of

MOST_AT_ONCE = 400  # sparks. Past it, the oldest effects make way.
_WORDS_COST = 15  # sparks
_BETWEEN_FLASHES = 0.4  # seconds. More than three in a second can bring on a seizure.
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_LETTERED_AT = 20
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class Sparks:
    """The effects that are under way. Times are seconds, by whichever clock the caller keeps."""

    def __init__(self) -> None:
        self._live: list[tuple[float, Effect]] = []
        self._flashed = -math.inf

    def __bool__(self) -> bool:
        return bool(self._live)

    def add(self, effects: Iterable[object], now: float) -> None:
        """Whatever is not to be seen, such as a sound, is passed over."""
        self.age(now)
        for effect in effects:
            if isinstance(effect, Flash):
                if now - self._flashed < _BETWEEN_FLASHES:
                    continue
                self._flashed = now
            if isinstance(effect, (Burst, Words, Shake, Flash)):
                self._live.append((now, effect))
        excess = sum(_cost(effect) for _, effect in self._live) - MOST_AT_ONCE
        while excess > 0:
            excess -= _cost(self._live.pop(0)[1])

    def age(self, now: float) -> None:
        self._live = [(born, effect) for born, effect in self._live if now - born < effect.seconds]

    def shifted(self, seconds: float, placed: bool = True) -> "Sparks":
        """These by a clock that is so far ahead. Unless `placed`, only shakes and flashes."""
        other = Sparks()
        kept = (Burst, Words, Shake, Flash) if placed else (Shake, Flash)
        other._live = [(born + seconds, e) for born, e in self._live if isinstance(e, kept)]
        return other

    def over(self, scene: Scene, now: float, calm: bool = False, still: bool = False) -> Scene:
        """`calm` leaves only the words. A `still` picture is neither shaken nor washed out."""
        if not self._live:
            return scene
        shots = shots_of(scene)
        zoom, sides = (
            (shots[0].scale, shots[0].area[2:]) if shots else (1, (scene.width, scene.height))
        )
        # The usual sizes are shares of what is in view, so that they suit a world of any scale.
        unit = min(sides) / zoom / 100
        drawn: list[Thing] = []
        washes: list[Thing] = []
        jolt = 0.0
        for born, effect in self._live:
            share = (now - born) / effect.seconds
            if not 0 <= share < 1:
                continue
            if isinstance(effect, Words):
                drawn += [_words(effect, share, unit, calm)]
            elif calm:
                continue
            elif isinstance(effect, Burst):
                drawn += _sparks(effect, share, unit)
            elif isinstance(effect, Shake):
                jolt = max(jolt, zoom * _sized(effect.size, 2.2 * unit) * (1 - share) ** 2)
            else:
                whole = (0, 0, scene.width, scene.height)
                washes = [Rect(*whole, fill=effect.colour, opacity=0.55 * (1 - share))]
        if drawn:
            scene = over_world(scene, drawn)
        if jolt and not still:
            scene = shaken(scene, jolt * math.sin(now * 97), jolt * math.cos(now * 71))
        return replace(scene, things=[scene.things, washes]) if washes and not still else scene


def _cost(effect: Effect) -> int:
    if isinstance(effect, Burst):
        return max(1, effect.sparks)
    return _WORDS_COST if isinstance(effect, Words) else 1


def _sized(size: float | None, usual: float) -> float:
    return usual if size is None else size


def _sparks(burst: Burst, share: float, unit: float) -> Iterator[Thing]:
    x, y, reach = burst.x, burst.y, _sized(burst.size, 17 * unit)
    flown, fallen = reach * (1 - (1 - share) ** 3), 0.35 * reach * share**2
    radius = math.sqrt(reach * unit) * 0.42 * (1 - share)
    turn = x * 0.37 + y * 0.73  # So that no two look alike.
    for spark in range(burst.sparks):
        # Speeds that rose evenly would line the sparks up in spirals.
        angle, speed = turn + spark * _GOLDEN_ANGLE, 0.35 + 0.65 * (pow(29, spark + 5, 211) / 211)
        across, down = math.cos(angle) * speed * flown, math.sin(angle) * speed * flown + fallen
        yield Circle(x + across, y + down, radius * (1.35 - 0.7 * speed), fill=burst.colour)


def _words(words: Words, share: float, unit: float, calm: bool) -> Thing:
    size = _sized(words.size, 6.5 * unit)
    rise = size * (1 if calm else 0.4 + 1.6 * (1 - (1 - share) ** 2))
    lettering = _lettering(words.text, words.colour)
    opacity = min(1, 3 * (1 - share)) if size else 0
    scale = (size or 1) / _LETTERED_AT
    return Group([lettering], words.x, words.y - rise, scale=scale, opacity=opacity)


@lru_cache(maxsize=256)
def _lettering(text: str, colour: str) -> Group:
    """An edge of the opposite shade keeps the words clear on any ground."""
    is_dark = sum(rgba(colour)[:3]) < 280
    edge = "paper" if colour == "ink" else "#ffffff" if is_dark else "#221f33"
    words = Text(0, 0, text, size=_LETTERED_AT, bold=True, fill=colour)
    return Group([[replace(words, x=x, y=y, fill=edge) for x, y in _CORNERS], words])
