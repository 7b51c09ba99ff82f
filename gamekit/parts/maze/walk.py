"""Any maze as a game: walk from its start to a goal."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from gamekit.core import Game, GameError, Outcome, Rng, rule, win
from gamekit.parts.levels import Cell
from gamekit.parts.maze import drawing
from gamekit.parts.maze.generators import generate
from gamekit.parts.maze.grid import STEPS
from gamekit.parts.maze.reading import parse
from gamekit.parts.maze.rings import RoundMaze
from gamekit.parts.shapes import turn
from gamekit.parts.words import count
from gamekit.scene import Circle, Group, Line, Scene, Screen, Text

_LONGEST_ARC = 90  # degrees in one move, so that an arrow key still points along the way


@dataclass(frozen=True, slots=True)
class Walker:
    cell: Cell
    trail: tuple[Cell, ...] = field(compare=False)


@dataclass(frozen=True)
class Walk(Game):
    """Walk to the gold goal. Press an arrow key, swipe, or click a dot.

    You go on until the way turns or branches.
    """

    layout: str = rule(generate(9, 7).to_text(), about="The maze, as text")

    def maze(self) -> Any:
        return parse(self.layout)

    def check_rules(self) -> None:
        if self.maze().start is None or not self.maze().goals:
            raise GameError("A maze to walk needs a start and a goal. Mark them S and G.")

    def start(self, rng: Rng) -> Walker:
        return Walker(self.maze().start, (self.maze().start,))

    def moves(self, walker: Walker) -> list[Cell]:
        """The cells that can be stepped to. A walker who is walled in can only stay."""
        return list(self.maze().neighbours(walker.cell)) or [walker.cell]

    def apply(self, walker: Walker, cell: Cell, rng: Rng) -> Walker:
        run = self._run(walker.cell, cell)
        return Walker(run[-1], walker.trail + tuple(run))

    def outcome(self, walker: Walker) -> Outcome | None:
        return win() if walker.cell in self.maze().goals else None

    def label(self, cell: Any) -> str:
        if isinstance(self.maze(), RoundMaze):
            return f"toward ring {cell[0]}, place {cell[1]}" if cell[0] else "into the centre"
        return f"toward row {cell[1] + 1}, column {cell[0] + 1}"

    def scenery(self, place: drawing.Placing) -> list[Any]:
        """What is drawn on the ground, under the walls."""
        return []

    def look(self, walker: Walker, screen: Screen) -> Scene:
        maze, (width, height) = self.maze(), (400, 400) if screen.narrow else (780, 520)
        place = drawing.fit(maze, 14, 14, width - 28, height - 28)
        size, here = max(4, place.unit * 0.32), maze.centre(walker.cell)
        trail = [place.of(point) for point in maze.route(walker.trail)]
        exits = [] if screen.outcome else maze.neighbours(walker.cell)
        keys: dict[str, Any] = {}
        for key, (across, down) in STEPS.items() if exits else ():
            wanted = math.atan2(down, across)
            ahead = {cell: math.cos(_heading(maze, walker.cell, cell) - wanted) for cell in exits}
            best = max(ahead, key=ahead.__getitem__)
            keys |= {key: best} if ahead[best] > 0.3 else {}
        dot = [Circle(0, 0, size * 1.4, fill="#00000000"), Circle(0, 0, size * 0.55, fill="accent")]
        goal = [
            Circle(0, 0, size * 1.15, fill="gold"),
            Text(0, 0, "G", size=size * 1.3, fill="#221f33", bold=True),
        ]
        things = [
            self.scenery(place),
            drawing.wall_things(maze, *place),
            len(trail) > 1 and Line(trail, stroke="#e0335a", line_width=size * 0.4),
            [Group(goal, *place.of(maze.centre(cell))) for cell in maze.goals],
            [
                Group(dot, *place.of(maze.centre(self._run(walker.cell, cell)[-1])), move=cell)
                for cell in exits
            ],
            self._figure(walker, place, size),
        ]
        steps = count(len(walker.trail) - 1, "step")
        how = "Swipe, or tap a dot" if screen.touch else "Press an arrow key, swipe, or click a dot"
        status = f"{steps}. {how}."
        if screen.outcome:
            fewest = len(maze.shortest_path()) - 1
            status = f"You are there, in {steps}. The shortest way is {fewest}."
        far = math.dist(here, maze.centre(maze.goals[0]))
        text = f"You are {far:.0f} cells from the goal, as the crow flies."
        return Scene(width, height, things, text=text, status=status, keys=keys, lists_moves=False)

    def _run(self, behind: Cell, cell: Cell) -> list[Cell]:
        maze, run = self.maze(), [cell]
        while cell not in maze.goals and len(ways := maze.neighbours(cell)) == 2:
            onward = ways[ways[0] == behind]
            if isinstance(maze, RoundMaze):
                along = behind[0] == cell[0]
                too_far = along and len(run) * 360 >= _LONGEST_ARC * maze.rings[cell[0]]
                straight = along == (cell[0] == onward[0]) and not too_far
            else:
                straight = onward == (2 * cell[0] - behind[0], 2 * cell[1] - behind[1])
            if not straight:
                break
            behind, cell = cell, onward
            run.append(cell)
        return run

    def _figure(self, walker: Walker, place: drawing.Placing, size: float) -> Group:
        maze, body = self.maze(), Circle(0, 0, size, fill="accent", stroke="paper")
        if not isinstance(maze, RoundMaze):
            return Group([body], *place.of(maze.centre(walker.cell)), id="you")
        # It swings on an arm from the centre, so that it glides along a ring and not across it.
        angles = [maze.angle(cell) for cell in walker.trail if cell[0]] or [0]
        angle = angles[0] + sum(turn(a, b) for a, b in pairwise(angles))
        reach = math.hypot(*maze.centre(walker.cell)) * place.unit
        return Group([Group([body], 0, -reach, id="you")], place.x, place.y, angle=angle, id="arm")


def _heading(maze: Any, cell: Cell, other: Cell) -> float:
    (x, y), (to_x, to_y) = maze.centre(cell), maze.centre(other)
    return math.atan2(to_y - y, to_x - x)
