"""Letter Boxes, from the "Dozen Days of Words" series."""

from dataclasses import dataclass
from functools import partial

from gamekit.core import Bot
from gamekit.games.letter_boxes import bots, look, scenery
from gamekit.games.letter_boxes.rules import Rules, Show
from gamekit.scene import Scene, Screen


@dataclass(frozen=True)
class LetterBoxes(Rules):
    roles = ("Chooser", "Bidder")
    modes = {
        "Head to head": ("person", "person"),
        "Against a computer bidder": ("person", "actuary"),
        "Against a computer chooser": ("actuary", "person"),
    }
    scenarios = {"The last offer": {"first_round": 6}, "The last two offers": {"first_round": 5}}

    def bots(self, seat: int) -> dict[str, Bot]:
        minds = (bots.dreamer, bots.banker, bots.actuary)
        return {bot.__name__: partial(bot, self) for bot in minds}

    def look(self, show: Show, screen: Screen) -> Scene:
        return look.look(self, show, screen)

    def title_screen(self, screen: Screen) -> Scene:
        return scenery.title_screen(list(self.modes), screen.narrow)

    def cover(self) -> Scene:
        return scenery.cover()


GAME = LetterBoxes
