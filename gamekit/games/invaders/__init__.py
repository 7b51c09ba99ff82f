"""Invaders, after Tomohiro Nishikado's Space Invaders."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gamekit.core import Input, Rng
from gamekit.games.invaders import bots, look, sounds
from gamekit.games.invaders.rules import Battle, Rules
from gamekit.lab.real_time import play_out
from gamekit.scene import Scene, Screen, Sound


@dataclass(frozen=True)
class Invaders(Rules):
    def look(self, battle: Battle, screen: Screen) -> Scene:
        return look.look(self, battle, screen.calm)

    def title_screen(self, battle: Battle, screen: Screen | None = None) -> Scene:
        return look.title_screen(self, bool(screen and screen.touch))

    def ending(self, battle: Battle, screen: Screen | None = None) -> Scene:
        return look.ending(battle, bool(screen and screen.touch))

    def sounds(self, before: Battle, after: Battle) -> list[Sound]:
        return sounds.sounds(before, after)

    def bots(self, seat: int) -> dict[str, Callable[[Battle, Rng], Input]]:
        return {"gunner": partial(bots.gunner, self), "dodger": partial(bots.dodger, self)}

    def cover(self) -> Scene:
        game = Invaders(saucer_seconds=5, bombs_a_second=2)
        return game.look(play_out(game, 1, ["dodger"], Rng(), max_ticks=390).state, Screen())


GAME = Invaders
