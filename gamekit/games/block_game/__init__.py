"""Block Game, from a student's journal for the game-design class AD372."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gamekit.core import Input, Replay, Rng
from gamekit.games.block_game import bots, look
from gamekit.games.block_game.levels import Level, fewest_digs
from gamekit.games.block_game.rules import Mine, Rules
from gamekit.parts.words import count
from gamekit.scene import Scene, Screen, Sound

__all__ = ["GAME", "BlockGame", "Level"]


@dataclass(frozen=True)
class BlockGame(Rules):
    def look(self, mine: Mine, screen: Screen) -> Scene:
        return look.look(self, mine, screen.calm)

    def title_screen(self, mine: Mine, screen: Screen | None = None) -> Scene:
        return look.title_screen(self, mine, bool(screen and screen.touch))

    def ending(self, mine: Mine, screen: Screen | None = None) -> Scene:
        return look.ending(self, mine, bool(screen and screen.touch))

    def sounds(self, before: Mine, after: Mine) -> list[Sound]:
        return look.sounds(self, after)

    def bots(self, seat: int) -> dict[str, Callable[[Mine, Rng], Input]]:
        slips = {"hasty": self.turn_ticks, "learner": 40, "expert": 0}
        return {name: bots.Digger(self, slip) for name, slip in slips.items()}

    def winning_replay(self) -> Replay:
        """A win of this level under the usual rules."""
        return bots.shipped_replay(self.level)

    def proof_of_no_win(self) -> str:
        digs, shovels = fewest_digs(self.layout().map), self.layout().shovels + self.spare_shovels
        if digs is None:
            return "stone cuts the exit off"
        if digs * self.dig_cost <= shovels:
            return ""
        return (
            f"it takes at least {count(digs, 'dig')} at {count(self.dig_cost, 'shovel')} a dig, "
            f"and you have {shovels}"
        )

    def cover(self) -> Scene:
        game = BlockGame(level=2)
        digs = bots.plan(game)
        scene = game.look(bots.run_of(game, digs, digs[0].tick + 26).state, Screen())
        return replace(scene, height=scene.width * 2 / 3)


GAME = BlockGame
