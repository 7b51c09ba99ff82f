"""Pixel art, typed as text. Each sprite is made once, so the browser keeps it as a picture."""

import re
from functools import lru_cache

from gamekit.scene import Group, Path

NIGHT, WHITE, DUSK = "#0d0b21", "#f6f3ff", "#a59fd6"
MINT, GOLD, PINK, BLUE, RED = "#5df2b0", "#ffd35c", "#ff6fb5", "#62c9ff", "#ff6b5e"


def sprite(art: str, colour: str) -> Group:
    """A picture centred on (0, 0). Rows are separated by spaces, and each # is a pixel."""
    rows = art.split()
    runs = [
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(rows)
        for run in re.finditer("#+", row)
    ]
    return Group([Path("".join(runs), fill=colour)], -len(rows[0]) / 2, -len(rows) / 2)


def walker(body: str, legs: tuple[str, str], colour: str) -> tuple[Group, ...]:
    return tuple(sprite(f"{body} {pose}", colour) for pose in legs)


JELLY = """
    ...######...
    .##########.
    ###.####.###
    ###.####.###
    ############
    .##########.
"""
MOTH = """
    .#........#.
    ..#.####.#..
    #.########.#
    ###..##..###
    ############
    #..######..#
"""
CYCLOPS = """
    .....##.....
    ...######...
    ..###..###..
    ..##.##.##..
    ..###..###..
    ...######...
"""
# By rank, each in two poses.
INVADERS = {
    1: walker(JELLY, (".#..#..#..#. #..#....#..#", ".#..#..#..#. ..#..##..#.."), BLUE),
    2: walker(MOTH, ("...#....#... ..##....##..", "....#..#.... ....#..#...."), PINK),
    3: walker(CYCLOPS, ("..#..##..#.. .#........#.", "...#.##.#... ...#....#..."), GOLD),
}
CANNON = sprite(
    """
    ......#......
    ......#......
    .....###.....
    .#..##.##..#.
    .#.#######.#.
    #############
    #############
    ##..#...#..##
    """,
    MINT,
)
SAUCER = sprite(
    """
    ......####......
    .....#....#.....
    ..############..
    ##.##.####.##.##
    .##############.
    ....##....##....
    """,
    RED,
)
BOMBS = (sprite("#.. .#. ..# .#. #.. .#.", WHITE), sprite("..# .#. #.. .#. ..# .#.", WHITE))

_LETTERS = {
    "A": ".#. #.# ### #.# #.#", "B": "##. #.# ##. #.# ##.", "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.", "E": "### #.. ##. #.. ###", "F": "### #.. ##. #.. #..",
    "G": ".## #.. #.# #.# .##", "H": "#.# #.# ### #.# #.#", "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.", "K": "#.# #.# ##. #.# #.#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#",
    "O": ".#. #.# #.# #.# .#.", "P": "##. #.# ##. #.. #..", "Q": ".#. #.# #.# ##. .##",
    "R": "##. #.# ##. #.# #.#", "S": ".## #.. .#. ..# ##.", "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###", "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#", "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.", "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "##. ..# .#. #.. ###",
    "3": "##. ..# .#. ..# ##.", "4": "#.# #.# ### ..# ..#", "5": "### #.. ##. ..# ##.",
    "6": ".## #.. ### #.# ###", "7": "### ..# .#. .#. .#.", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ##.", "/": "..# ..# .#. #.. #..", " ": ".. .. .. .. ..",
}  # fmt: skip


@lru_cache(maxsize=256)
def lettering(words: str, colour: str = WHITE) -> Group:
    """Words as a sprite, five pixels high."""
    letters = [_LETTERS.get(letter, _LETTERS[" "]).split() for letter in words.upper()]
    return sprite(" ".join(map(".".join, zip(*letters, strict=True))), colour)
