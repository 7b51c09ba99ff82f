"""Rail Maze: the train rolls on after every move, so lay its way before it gets there."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from gamekit.core import Game, Outcome, Rng, loss, rule, win
from gamekit.games.rail_maze.levels import LEVELS
from gamekit.parts.levels import Cell, Grid, Tile, level_of, read_grid

# A heading counts quarter turns clockwise from east, and so does a side of a cell.
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
STRAIGHTS = "-|"
BENDS = "F7JL"  # F joins east to south, and each of the others is a quarter turn on.
POINTS = ">V<^"  # Each points to its stem, which leads to one of the two sides next to it.
MOVABLE = STRAIGHTS + BENDS + POINTS


class Pose(NamedTuple):
    """A cell, with the headings on the way in and on the way out."""

    cell: Cell
    came: int = 0
    going: int = 0


@dataclass(frozen=True, slots=True)
class Railway:
    engine: Pose
    carriage: Pose | None
    waiting: tuple[Cell, ...]  # The halts that still have a passenger.
    clicks: tuple[Cell, ...] = ()  # Each piece, as often as it has been turned or switched.
    made: int = 0
    derailed: bool = False


@dataclass(frozen=True)
class Rules(Game):
    """Turn the track and switch the points, so that the train reaches its station."""

    head_start: int = rule(3, 0, 20, about="Moves that you make before the train sets off")
    coal: int = rule(30, 1, 99, about="Cells that the train can travel")
    level: int = rule(1, 1, len(LEVELS), about="Which level to play, while layout is empty")
    layout: str = rule("", about="A level of your own. Edit paints one")

    levels = LEVELS
    tiles = (
        Tile(".", "meadow", "#a9cf7f"),
        Tile("-", "track across", "#8a6a48"),
        Tile("|", "track down", "#8a6a48"),
        *(
            Tile(char, f"bend, {sides}", "#8a6a48")
            for char, sides in zip(
                BENDS, ("south-east", "south-west", "north-west", "north-east"), strict=True
            )
        ),
        Tile("X", "crossing", "#8a6a48"),
        Tile("P", "passenger", "#2f6fb5"),
        *(
            Tile(char, f"points, stem {side}", "#e3a51e")
            for char, side in zip(POINTS, ("east", "south", "west", "north"), strict=True)
        ),
        Tile("#", "trees", "#3f7d4a", solid=True),
        Tile("S", "engine", "#c23b2e", least=1, most=1),
        Tile("G", "station", "#f4e3b8", least=1),
    )

    def land(self) -> Grid:
        return read_grid(level_of(self).layout, self.tiles)

    def check_rules(self) -> None:
        self.land()

    def start(self, rng: Rng) -> Railway:
        # Ruling: the engine sets off eastward.
        return Railway(Pose(self.land().find("S")[0]), None, self.land().find("P"))

    def moves(self, railway: Railway) -> list[Any]:
        pieces = (cell for cell, piece in self.land().cells() if piece in MOVABLE)
        return ["wait", *(cell for cell in pieces if cell != railway.engine.cell)]

    def apply(self, railway: Railway, move: Any, rng: Rng) -> Railway:
        clicks = railway.clicks if move == "wait" else tuple(sorted((*railway.clicks, move)))
        railway = replace(railway, clicks=clicks, made=railway.made + 1)
        return self.rolled(railway) if railway.made > self.head_start else railway

    def rolled(self, railway: Railway) -> Railway:
        """The train, one cell on."""
        heading, cell = railway.engine.going, self.ahead(railway.engine)
        going = self.way_out(self.land().at(cell), railway.clicks.count(cell), heading)
        if going is None:
            return replace(railway, derailed=True)
        waiting = tuple(halt for halt in railway.waiting if halt != cell)
        engine = Pose(cell, heading, going)
        return replace(railway, engine=engine, carriage=railway.engine, waiting=waiting)

    def ahead(self, pose: Pose) -> Cell:
        across, down = STEPS[pose.going % 4]
        return pose.cell[0] + across, pose.cell[1] + down

    def joins(self, piece: str, clicks: int) -> tuple[int, int]:
        """The two sides that a movable piece joins."""
        if piece in POINTS:
            stem = POINTS.index(piece)
            return stem, (stem + (-1 if clicks % 2 else 1)) % 4
        family, span = (STRAIGHTS, 2) if piece in STRAIGHTS else (BENDS, 1)
        side = family.index(piece) + clicks
        return side % 4, (side + span) % 4

    def way_out(self, piece: str, clicks: int, heading: int) -> int | None:
        """The heading on leaving a piece, or None if the rails do not meet."""
        if piece not in MOVABLE:
            return heading if piece in "XPGS" else None
        sides = self.joins(piece, clicks)
        ways = (way for way in (heading - 1, heading, heading + 1) if way % 4 in sides)
        return next(ways) if (heading + 2) % 4 in sides else None

    def coal_left(self, railway: Railway) -> int:
        return self.coal - max(0, railway.made - self.head_start)

    def outcome(self, railway: Railway) -> Outcome | None:
        # Ruling: the train runs through the station until every passenger is aboard.
        if self.land().at(railway.engine.cell) == "G" and not railway.waiting:
            return win()
        return loss() if railway.derailed or not self.coal_left(railway) else None

    def label(self, move: Any) -> str:
        if move == "wait":
            return "Roll on"
        verb = "Switch" if self.land().at(move) in POINTS else "Turn"
        return f"{verb} column {move[0] + 1}, row {move[1] + 1}"
