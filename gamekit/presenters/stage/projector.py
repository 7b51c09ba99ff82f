"""Puts a director's run on a surface: its look for the people there, with the effects over it."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamekit.parts.staging import scene_of_run
from gamekit.presenters.painting.surface import Surface
from gamekit.presenters.stage.director import Director
from gamekit.scene import Scene, Sound
from gamekit.scene.sparks import Sparks


def audience(director: Director) -> dict[str, Any]:
    """The fields of a Screen that say who is looking."""
    return {"seat": director.viewer, "names": director.names}


class Projector:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.seen: Scene | None = None
        """The last picture without its effects, since a shake must not move the pointer."""

    def scene(self, director: Director, narrow: bool) -> Scene:
        phase, device = director.phase, {"calm": self._surface.calm, "touch": self._surface.touch}
        details = audience(director) | device
        scene = scene_of_run(director.shown, narrow, phase == "title", **details)
        if scene.music and phase != "playing" and not director.has_own_screen:
            return replace(scene, music=None)
        return scene

    def show(self, director: Director) -> None:
        surface = self._surface
        if director.phase != "over":
            surface.sparks = Sparks()
        elif director.sparks:
            # No more ticks will come, so what ended the game plays out by the surface's clock.
            ahead = time.monotonic() - director.shown.seconds
            surface.sparks = director.sparks.shifted(ahead, placed=not director.has_own_screen)
            director.sparks = Sparks()
        surface.show(self._with_sparks(director, self.scene(director, surface.narrow)))

    def answer(self, director: Director, scene: Scene, heard: Sequence[Sound], **tags: Any) -> None:
        self._surface.answer(self._with_sparks(director, scene), heard, **tags)

    def _with_sparks(self, director: Director, scene: Scene) -> Scene:
        self.seen = scene
        if director.has_own_screen:
            return scene
        still = director.phase == "paused"
        return director.sparks.over(scene, director.shown.seconds, self._surface.calm, still)
