"""A tiny real-time game for tests. SOURCE is its text, for a cell of a notebook."""

from pathlib import Path
from typing import NamedTuple

import gamekit as gk
from gamekit.scene import Rect, Scene, tune

BEEP = tune("A4")


class Walk(NamedTuple):
    x: int = 0
    tick: int = 0
    luck: int = 0
    taps: int = 0
    last: gk.Input = gk.Input()


class Walker(gk.Game):
    """Walk right to the goal. Space beeps."""

    speed: int = gk.rule(1, 1, 9)
    goal: int = gk.rule(100_000, 5, 100_000)
    level: int = gk.rule(1, 1, 2)
    controls = {"left right": "Walk", "space": "Beep", "pointer": "Point", "tilt": "Lean"}

    def start(self, rng):
        return Walk()

    def step(self, walk, inputs, rng):
        hands = inputs[0]
        luck, taps = walk.luck + rng.randint(0, 9), walk.taps + ("space" in hands.pressed)
        return Walk(walk.x + self.speed * hands.x, walk.tick + 1, luck, taps, hands)

    def outcome(self, walk):
        return gk.win() if walk.x >= self.goal else gk.loss() if walk.x < -self.goal else None

    def score(self, walk, player):
        return walk.tick

    def sounds(self, before, after):
        return [BEEP] if after.taps > before.taps else []

    def look(self, walk):
        hands = walk.last
        status = f"held {list(hands.held)} at {hands.pointer} tilt {hands.tilt} speed {self.speed}"
        marker = Rect(walk.x % 380, 140, 20, 20, fill="accent")
        return Scene(400, 300, [marker], status=f"{status} taps {walk.taps}")


SOURCE = Path(__file__).read_text().partition("\nSOURCE")[0]
