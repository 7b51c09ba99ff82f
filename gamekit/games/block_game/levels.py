r"""The ten levels, and how a map is read.

B  the ball     E  the exit     ^  spikes     .  air
#  stone, which is slippery and cannot be dug     / \  stone ramps
%  earth, which grips and can be dug
*  a small block that starts clockwise     x  one that starts counter-clockwise
"""

from collections import deque
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from gamekit.core import GameError

COLUMNS, ROWS = 17, 14
MARKS = "BE^.#/\\%*x"

Cell: TypeAlias = tuple[int, int]
"""A column and a row, counted from 0 at the top left."""


class Level(NamedTuple):
    name: str
    hint: str
    shovels: int
    map: str
    """Up to 13 rows of 17 marks, under a row of sky. What it leaves out is stone."""
    route: tuple[Cell, ...] = ()
    """The blocks that a bot digs, in order. With none, it digs the earth from the top down."""


@lru_cache(maxsize=32)
def read(map_: str) -> dict[Cell, str]:
    """The mark in every cell, in reading order."""
    rows = ["." * COLUMNS, *map_.split()]
    if len(rows) > ROWS or max(map(len, rows)) > COLUMNS:
        raise GameError(f"A map has at most {ROWS - 1} rows of {COLUMNS} marks.")
    rows = [row.ljust(COLUMNS, "#") for row in rows + [""] * (ROWS - len(rows))]
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    for (x, y), mark in marks.items():
        if mark not in MARKS:
            known = " ".join(MARKS)
            raise GameError(f'Map row {y}, column {x + 1}: "{mark}" is not one of {known}')
    if map_.count("B") != 1 or "E" not in map_:
        raise GameError("A map needs one ball, B, and an exit, E.")
    return marks


def fewest_digs(map_: str) -> int | None:
    """The earth that lies on any way from the ball to the exit, even for a ball that could fly."""
    marks, seen = read(map_), set()
    waiting = deque((cell, 0) for cell, mark in marks.items() if mark == "B")
    while waiting:
        (x, y), digs = waiting.popleft()
        if marks[x, y] == "E":
            return digs
        if (x, y) in seen:
            continue
        seen.add((x, y))
        for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if marks.get(cell) == "%":
                waiting.append((cell, digs + 1))
            elif marks.get(cell, "#") not in "#^":
                waiting.appendleft((cell, digs))
    return None


LEVELS = (
    Level(
        "Break ground",
        "Dig the earth from under the ball.",
        3,
        r"""
        ....B............
        ####%############
        ####.############
        ####.......######
        ####\......######
        #####\.....######
        ##########%######
        #####......######
        ####....../######
        ###E...../#######
        """,
    ),
    Level(
        "Heads or tails",
        "Clockwise throws the ball right. Wait for it.",
        1,
        r"""
        ........B........
        ########%########
        ########.########
        ####.........####
        ###.....*.....###
        ##...../#\.....##
        #...../###\.....#
        #..../#####\...E#
        #^^^#############
        """,
    ),
    Level(
        "Clear the road",
        "A ball that has stopped stays stopped. Dig ahead of it.",
        2,
        r"""
        ..........B......
        ##########%######
        ##########.######
        ##########.######
        ##########.######
        #######.......###
        ######....*....##
        #####..../#\....#
        ####..../###\...#
        #E..%../#####^^^#
        """,
        ((4, 10), (10, 2)),
    ),
    Level(
        "Zigzag",
        "Right, then left. Earth gives you time to think.",
        2,
        r"""
        .......B.........
        #######%#########
        #####....########
        #####..*.########
        #####^^#.########
        ########%########
        #####.......#####
        ####....*....####
        ###..../#\....###
        ##..../###\....##
        #E.../#####\....#
        ############^^^^#
        """,
    ),
    Level(
        "The leap",
        "Pale blocks spin the other way.",
        2,
        r"""
        ...B.............
        ###%#############
        #.....###########
        #..x...##########
        #^^#\.....#######
        #####\.........##
        ######\.........#
        #########.......#
        #########.......#
        #########^^####%#
        ##########......#
        ######E......../#
        """,
    ),
    Level(
        "In the way",
        "A spinning block can be dug too.",
        3,
        r"""
        .........B.......
        #########%#######
        ########....#####
        ########.x..#####
        ########.#^^#####
        ########%########
        #####.......#####
        #####...*...#####
        #####.......#####
        #####^^^.^^^#####
        ########.########
        ########E########
        """,
        ((9, 2), (8, 8), (8, 6)),
    ),
    Level(
        "Fool's gold",
        "Count your shovels before you choose a side.",
        2,
        r"""
        ........B........
        ########%########
        ####.........####
        ####....*....####
        ####.../#\...####
        ####%#######%####
        ##.....#####%####
        ##..x...####%####
        ##^^#\...###%####
        ######\....#%####
        #######\....E####
        """,
        ((8, 2), (4, 6)),
    ),
    Level(
        "The long way round",
        "It is the spin when the ball arrives that counts.",
        2,
        r"""
        .B...............
        #%###############
        #...........#####
        #\..........#####
        ###########.#####
        #########.....###
        ########...*...##
        #######.../#\...#
        ####...../###^^^#
        ####%############
        ##....###########
        ##..x.###########
        ##^^#E###########
        """,
    ),
    Level(
        "One, two",
        "One dig, two blocks, and both must throw it right.",
        1,
        r"""
        .......B.........
        #######%#########
        #####.....#######
        ####...*...######
        ###.........#####
        ###...x.x....####
        ###...........###
        ###^^^^^#\.....##
        ##########\.....#
        ###########\...E#
        """,
    ),
    Level(
        "The deep",
        "All that you know, and no shovel to spare.",
        4,
        r"""
        .....B...........
        #####%###########
        ###........######
        ###..x.....######
        ###^^#\....######
        ##########%######
        #####........####
        #####.....*..####
        #####..../#^^####
        #####%###########
        ###......########
        ###..*....#######
        ###^^#\....%...E#
        """,
        ((5, 2), (10, 6), (11, 13), (5, 10)),
    ),
)
