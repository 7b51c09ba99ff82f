"""Stop Staring at Your Phone, a serious game in five colours."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gamekit.core import Input, Rng
from gamekit.games.stop_staring import bots, look, sounds
from gamekit.games.stop_staring.rules import Ride, Rules
from gamekit.scene import Scene, Screen, Sound


@dataclass(frozen=True)
class StopStaring(Rules):
    title = "Stop Staring at Your Phone"
    scenarios = {"One stop": {"stare_seconds": 20, "first_gap": 3.0, "view_seconds": 15}}
    max_moves = 18_000  # The longest ride that the rules allow is shorter.

    def look(self, ride: Ride, screen: Screen) -> Scene:
        return look.look(self, ride, screen)

    def title_screen(self, ride: Ride, screen: Screen) -> Scene:
        return look.title_screen(self, screen.narrow, screen.touch)

    def ending(self, ride: Ride, screen: Screen) -> Scene:
        return look.ending(self, ride, screen.narrow, screen.touch)

    def sounds(self, before: Ride, after: Ride) -> list[Sound]:
        return sounds.sounds(before, after)

    def bots(self, seat: int) -> dict[str, Callable[[Ride, Rng], Input]]:
        return {
            "idler": bots.idler,
            "steady": partial(bots.keeper_up, 60),
            "frantic": partial(bots.keeper_up, 20),
        }

    def cover(self) -> Scene:
        return look.cover(self)


GAME = StopStaring
