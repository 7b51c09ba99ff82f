"""One maze model for every game: grids and rings, generators, a solver, readers and drawings."""

from gamekit.parts.maze.drawing import wall_things
from gamekit.parts.maze.generators import GENERATORS, generate, generate_round
from gamekit.parts.maze.grid import STEPS, GridMaze
from gamekit.parts.maze.model import Maze, Statistics
from gamekit.parts.maze.reading import TILES, parse, read
from gamekit.parts.maze.rings import RoundMaze

__all__ = [
    "GENERATORS",
    "STEPS",
    "TILES",
    "GridMaze",
    "Maze",
    "RoundMaze",
    "Statistics",
    "generate",
    "generate_round",
    "parse",
    "read",
    "wall_things",
]
