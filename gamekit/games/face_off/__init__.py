"""Lesser Man's Face Off, by Jeffool."""

from dataclasses import dataclass
from functools import partial

from gamekit.core import Bot
from gamekit.games.face_off import bots, look
from gamekit.games.face_off.hands import best_hand
from gamekit.games.face_off.rules import Rules, Table
from gamekit.scene import Scene, Screen

__all__ = ["GAME", "FaceOff", "best_hand"]


@dataclass(frozen=True)
class FaceOff(Rules):
    modes = {"Against the computer": ("person", "steady")}
    scenarios = {
        "One hand": {"max_hands": 1},
        "Five hands": {"max_hands": 5},
        "A duel for ten tokens": {"players": 2, "tokens": 10},
        "A class of thirty": {"players": 30},
    }

    def bots(self, seat: int) -> dict[str, Bot]:
        return {
            bot.__name__: partial(bot, self) for bot in (bots.beginner, bots.steady, bots.shark)
        }

    def look(self, table: Table, screen: Screen) -> Scene:
        return look.look(self, table, screen)

    def cover(self) -> Scene:
        return look.cover()


GAME = FaceOff
