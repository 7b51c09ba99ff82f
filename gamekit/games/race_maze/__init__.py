"""Race Maze: a first-person maze against the clock."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gamekit.core import Input, Rng
from gamekit.games.race_maze import bots, look, maps, sounds
from gamekit.games.race_maze.rules import Race, Rules
from gamekit.parts.levels import Cell, Verdict
from gamekit.parts.maze import GridMaze
from gamekit.parts.maze.motion import Body, out_of_reach
from gamekit.parts.revised import Revised
from gamekit.scene import Scene, Screen, Sound


@dataclass(frozen=True)
class RaceMaze(Revised, Rules):
    def facing(self, town: GridMaze, here: Cell) -> str:
        # Version 1 faces the first open way, however short.
        return next(iter(town.ways(here)), "right") if self.as_first else super().facing(town, here)

    def look(self, race: Race) -> Scene:
        return look.look(self, race)

    def title_screen(self, race: Race, screen: Screen | None = None) -> Scene:
        return look.title_screen(self, race, bool(screen and screen.touch))

    def ending(self, race: Race, screen: Screen | None = None) -> Scene:
        return maps.ending(self, race, bool(screen and screen.touch))

    def sounds(self, before: Race, after: Race) -> list[Sound]:
        return sounds.sounds(self, before, after)

    def bots(self, seat: int) -> dict[str, Callable[[Race, Rng], Input]]:
        choices = (bots.wanderer, bots.left_hand, bots.explorer, bots.map_reader)
        return {choose.__name__: bots.runner(choose) for choose in choices}

    def level_text(self) -> str:
        return self.new_town(Rng(self.level)).grid().text

    def judge_level(self, budget: int) -> Verdict:
        path = self.start(Rng()).town.shortest_path()
        if not path or self.proof_of_no_win():
            return Verdict(False)
        return Verdict(True, len(path) - 1, "step")

    def proof_of_no_win(self) -> str:
        if self.fresh_maze and not self.layout.strip():
            return ""
        race = self.start(Rng())
        return out_of_reach(race.town, self.run_speed, self.seconds_allowed(race))

    def cover(self) -> Scene:
        game = RaceMaze(layout="##.####\nG..#.##\n##.....\n.....S.\n##.#.##\n##...##")
        race = replace(game.start(Rng()), runner=Body(5.9, 3.4), heading=192, clock=500)
        race = replace(race, trail=((4, 4), (4, 3), (5, 3), (5, 3)))
        return Scene(look.WIDTH, look.HEIGHT, look.view(game, race), background=look.PLUM)


GAME = RaceMaze
