"""A Surface that can show a scene's film before it glides into the scene."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from gamekit.scene import Scene, Sound, Thing
from gamekit.scene.scene import Film
from gamekit.scene.things import flatten
from gamekit.widgets.surface import Surface


class Projector(Surface):
    """A film is the time before a glide that has been set to begin when the film ends."""

    _film: Film | None = None

    def roll(self, scene: Scene) -> None:
        """Start the film of the scene that is about to be shown."""
        if scene.film and self.ready and not self.calm:
            self._film = film = scene.film
            self._from = tuple(flatten(film.at(film.seconds)))
            self._began, self._lasts = time.monotonic() + film.seconds, scene.pace
            self.play(film.sounds)

    def cut(self) -> None:
        """Skip what is left of a film."""
        if self._left():
            self._began = self._lasts = 0
        self._film = None

    def show(self, scene: Scene, pace: float = 0) -> None:
        if self.scene and (self.scene.width, self.scene.height) != (scene.width, scene.height):
            self.cut()
        super().show(scene, 0 if self._left() else pace)

    def play_after_film(self, sounds: Iterable[Sound]) -> None:
        wait = self._left()
        self.play(
            Sound(tuple(replace(tone, start=tone.start + wait) for tone in sound.tones))
            if wait
            else sound
            for sound in sounds
        )

    def after(self, seconds: float, callback: Callable[[], object] | None) -> None:
        """The wait starts when the film is over, so that a bot does not move during it."""
        super().after(seconds + self._left(), callback)

    def _left(self) -> float:
        return max(0, self._began - time.monotonic()) if self._film else 0

    def _things_now(self, now: float) -> tuple[Thing, ...]:
        if self._film and now < self._began:
            return tuple(flatten(self._film.at(max(0, self._film.seconds - self._began + now))))
        return super()._things_now(now)

    def _paint(self, scene: Scene, things: Sequence[Thing], **tags: Any) -> None:
        if self._left() and not tags.get("rest"):
            tags["filming"] = True
        super()._paint(scene, things, **tags)
