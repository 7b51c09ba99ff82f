"""Draws the sample art in docs/samples/: python tools/sample_art.py"""

import math
from pathlib import Path

from PIL import Image, ImageDraw

SAMPLES = Path(__file__).parents[1] / "docs" / "samples"
INKS = {"#": "#2a2140", "o": "#f28c38", "w": "#fff4e0", "d": "#c4602a", "g": "#2fb5a3"}
FOX = """
    ......#....#....
    .....#o#..#o#...
    .....#od##od#...
    ....#oooooooo#..
    ....#ooo#ooo##..
    .##.#ooo#ooo#o#.
    #ww##wwoooowww##
    #woo#.#wwwwww##.
    #ooo#.#gggggg#..
    .#ood#oggwwo#...
    ..#dd#ooowwo#...
    ...###ooooo#....
"""
LEGS = [  # Standing, and then four steps
    "......#o###o#... ......#d#.#d#... ......###.###...",
    ".....#oo###oo#.. ....#d##...##d#. ....###......##.",
    "......#o##o#.... .....#d#.#d#.... ......#..###....",
    ".......#ooo#.... .......#ddd#.... .......#####....",
    "......#o##oo#... ......#d#.##d#.. ......###...#...",
]


def fox():
    sheet = Image.new("RGBA", (16 * len(LEGS), 16))
    for number, legs in enumerate(LEGS):
        top = 0 if number in (1, 4) else 1
        for y, row in enumerate([*FOX.split(), *legs.split()], top):
            for x, ink in enumerate(row):
                if ink in INKS:
                    ImageDraw.Draw(sheet).point((16 * number + x, y), INKS[ink])
    return sheet


def coin():
    sheet = Image.new("RGBA", (40, 10))
    pen = ImageDraw.Draw(sheet)
    for number, inset in enumerate((0, 2, 3, 2)):
        left = 10 * number
        pen.ellipse((left + inset, 0, left + 9 - inset, 9), "#ffd23f", "#a86a12")
        pen.line((left + 4, 3, left + 4, 6), "#fff4e0")
    return sheet


def hills():
    picture = Image.new("RGBA", (320, 90))
    pen = ImageDraw.Draw(picture)
    for colour, middle, waves, turn in (("#9fcfd8", 26, 2, 0), ("#76b8a8", 54, 3, 2)):
        for x in range(320):
            angle = x / 320 * math.tau
            top = middle + 14 * math.sin(waves * angle + turn) + 7 * math.sin(5 * angle)
            pen.line((x, round(top), x, 90), colour)
    return picture


if __name__ == "__main__":
    for draw in (fox, coin, hills):
        draw().save(SAMPLES / f"{draw.__name__}.png", optimize=True)
