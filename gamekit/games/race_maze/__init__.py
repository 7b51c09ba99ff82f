"""Race Maze: a first-person maze against the clock."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gamekit import games
from gamekit.core import Input, Rng
from gamekit.games.race_maze import bots, look, maps, sounds
from gamekit.games.race_maze.rules import Race, Rules
from gamekit.parts.levels import Verdict
from gamekit.parts.maze.motion import Body
from gamekit.scene import Scene, Sound


@dataclass(frozen=True)
class RaceMaze(Rules):
    def look(self, race: Race) -> Scene:
        return look.look(self, race)

    def title_screen(self, race: Race) -> Scene:
        return look.title_screen(self, race)

    def ending(self, race: Race) -> Scene:
        return maps.ending(self, race)

    def sounds(self, before: Race, after: Race) -> list[Sound]:
        return sounds.sounds(self, before, after)

    def bots(self, seat: int) -> dict[str, Callable[[Race, Rng], Input]]:
        choices = (bots.wanderer, bots.left_hand, bots.explorer, bots.map_reader)
        return {choose.__name__: bots.runner(choose) for choose in choices}

    def level_text(self) -> str:
        return self.new_town(Rng(self.level)).grid().text

    def judge_level(self, budget: int) -> Verdict:
        path = self.start(Rng()).town.shortest_path()
        return Verdict(True, len(path) - 1, "step") if path else Verdict(False)

    def cover(self) -> Scene:
        game = RaceMaze(layout="##.####\nG..#.##\n##.....\n.....S.\n##.#.##\n##...##")
        race = replace(game.start(Rng()), runner=Body(5.9, 3.4), heading=192, clock=500)
        race = replace(race, trail=((4, 4), (4, 3), (5, 3), (5, 3)))
        return Scene(look.WIDTH, look.HEIGHT, look.view(game, race), background=look.PLUM)

    def rules_page(self) -> str:
        return games.rules_page(__file__)


GAME = RaceMaze
