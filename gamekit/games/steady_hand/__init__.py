"""Steady Hand: a narrowing corridor for the pointer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gamekit.core import Input, Rng
from gamekit.games.steady_hand import bots, look, sounds
from gamekit.games.steady_hand.rules import Flight, Rules
from gamekit.lab.real_time import play_out
from gamekit.scene import Scene, Screen, Sound


@dataclass(frozen=True)
class SteadyHand(Rules):
    def look(self, flight: Flight, screen: Screen) -> Scene:
        return look.look(self, flight, screen.calm, screen.touch)

    def title_screen(self, flight: Flight, screen: Screen | None = None) -> Scene:
        return look.title_screen(self, flight, bool(screen and screen.touch))

    def ending(self, flight: Flight, screen: Screen | None = None) -> Scene:
        return look.ending(self, flight, bool(screen and screen.touch))

    def sounds(self, before: Flight, after: Flight) -> list[Sound]:
        return sounds.sounds(self, before, after)

    def bots(self, seat: int) -> dict[str, Callable[[Flight, Rng], Input]]:
        return {"hasty": partial(bots.hasty, self), "careful": partial(bots.careful, self)}

    def proof_of_no_win(self) -> str:
        # A pointer has no top speed, and the path is always wider than the firefly.
        return "" if self.corridor().arrives else "walls cut the lantern off"

    def cover(self) -> Scene:
        game = SteadyHand(level=4)
        return look.cover(game, play_out(game, 0, ["careful"], Rng(), max_ticks=170).state)


GAME = SteadyHand
