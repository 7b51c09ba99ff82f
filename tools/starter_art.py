"""Draws the action starters' pictures, and writes the platformer's Tiled map.

python tools/starter_art.py
"""

import math
from pathlib import Path
from random import Random

import starter_pixels as pixels
from PIL import Image, ImageDraw, ImageFilter
from starter_pixels import INKS

LESSONS = Path(__file__).parents[1] / "gamekit" / "library" / "starter_lessons"
LEVEL = """
    ........................................................................
    ........................................................................
    ..............................................o.o.......................
    ..........................o.o................=====......................
    .........................=====..........===...............o.............
    ...............o.......................................o.....o..........
    ............o.....o..===.......*E...o..........,..E.*..................
    .......,.......................#######........########..##..........,.G.
    .S.*..####.......,.E..........#%%%%%%%........%%%%%%%%..%%....*.E..#####
    ######%%%%....########...^^^^.%%%%%%%%........%%%%%%%%..%%...######%%%%%
    %%%%%%%%%%....%%%%%%%%########%%%%%%%%........%%%%%%%%..%%...%%%%%%%%%%%
"""
TILES = {"#": "solid", "%": "solid", "=": "one way", "^": "spikes", "*": "", ",": "", "G": "goal"}
OBJECTS = {"S": "start", "o": "coin", "E": "enemy"}


def frames(text):
    """The drawings that stand side by side in a text, each as its rows."""
    rows = [line.split() for line in text.strip().splitlines()]
    return [list(frame) for frame in zip(*rows, strict=True)]


def drawn(rows, size=16, lift=0, outline=True, inks=INKS):
    """Standing at the bottom middle of a square."""
    picture = Image.new("RGBA", (size, size))
    left, top = (size - len(rows[0])) // 2, size - len(rows) - lift - outline
    for y, row in enumerate(rows, top):
        for x, ink in enumerate(row, left):
            if ink != ".":
                ImageDraw.Draw(picture).point((x, y), inks[ink])
    return outlined(picture) if outline else picture


def outlined(picture):
    cross = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), scale=1)
    width, height = picture.size
    around = picture.getchannel("A").crop((-1, -1, width + 1, height + 1)).filter(cross)
    dark = Image.new("RGBA", picture.size, INKS["k"])
    dark.putalpha(around.crop((1, 1, width + 1, height + 1)))
    return Image.alpha_composite(dark, picture)


def canvas(width=16, height=16, ink=None):
    picture = Image.new("RGBA", (width, height), INKS.get(ink))
    return picture, ImageDraw.Draw(picture)


def speckled(ground, speck, seed, count=5):
    (picture, pen), rng = canvas(ink=ground), Random(seed)
    for y in range(1, 15, 14 // count + 1):
        x = rng.randrange(1, 13)
        pen.line((x, y, x + 1, y), INKS[speck])
    return picture


def save(name, *pictures):
    sheet = Image.new("RGBA", (sum(each.width for each in pictures), pictures[0].height))
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number * picture.width, 0))
    (LESSONS / name).parent.mkdir(exist_ok=True)
    sheet.save(LESSONS / name, optimize=True)


def sky():
    picture, pen = canvas(320, 176, "v")
    for top, ink in ((34, "m"), (62, "r"), (96, "s")):
        pen.rectangle((0, top, 320, 176), INKS[ink])
        for gap in (2, 5, 9):
            pen.line((0, top - gap, 320, top - gap), INKS[ink])
    pen.ellipse((128, 62, 176, 110), INKS["w"])
    for x, y in ((20, 50), (96, 30), (214, 66), (270, 38)):
        for dx, dy, wide in ((0, 6, 40), (7, 1, 16), (17, -3, 15)):
            pen.rounded_rectangle((x + dx, y + dy, x + dx + wide, y + 13), 5, INKS["w"])
    return picture


def hills(ink, middle, waves, trees):
    picture, pen = canvas(320, 176)
    for x in range(320):
        turn = x / 320 * math.tau
        top = round(middle + 11 * math.sin(waves * turn + waves) + 4 * math.sin(5 * turn))
        pen.line((x, top, x, 176), INKS[ink])
        if x in trees:
            pen.rectangle((x - 1, top - 10, x, top + 2), INKS[ink])
            pen.ellipse((x - 7, top - 22 - x % 5, x + 6, top - 6), INKS[ink])
    return picture


def platformer():
    leaves, bodies, legs = map(frames, (pixels.LEAVES, pixels.RADISH, pixels.LEGS))
    poses = ["000", "200", "000", "210", "101", "202", "103", "202", "301"]
    radishes = [leaves[int(a)] + bodies[int(b)] + legs[int(c)] for a, b, c in poses]
    save("platformer/radish.png", *map(drawn, radishes))
    save("platformer/snail.png", *map(drawn, frames(pixels.SNAIL)))
    save("platformer/star.png", *(drawn(star, lift=3) for star in frames(pixels.STAR)))
    trees = hills("V", 140, 3, (24, 41, 120, 188, 204, 222, 290))
    save("platformer/views.png", sky(), hills("v", 112, 2, ()), trees)
    grass, (plank, pen) = speckled("b", "B", 1), canvas()
    pen.rectangle((0, 0, 15, 5), INKS["k"])
    pen.rectangle((0, 1, 14, 4), INKS["o"])
    pen.line((0, 1, 14, 1), INKS["y"])
    pen.point([(2, 3), (12, 3)], INKS["B"])
    pen = ImageDraw.Draw(grass)
    for x, depth in enumerate("3455433445543223"):
        for ink, bottom in (("B", int(depth) + 3), ("G", int(depth) + 2), ("g", int(depth))):
            pen.line((x, 0, x, bottom), INKS[ink])
    pen.line((0, 0, 15, 0), INKS["k"])
    flowers = [drawn(rows, outline=False) for rows in frames(pixels.FLOWERS)]
    thorns, flags = drawn(*frames(pixels.THORNS), lift=-1), map(drawn, frames(pixels.FLAG))
    save("platformer/tiles.png", grass, speckled("b", "B", 2), plank, thorns, *flowers, *flags)


def tiled_level():
    rows = [row.ljust(72, ".") for row in LEVEL.split()]
    numbers = {tile: number for number, tile in enumerate(TILES, 1)}
    data = ",\n".join(",".join(str(numbers.get(tile, 0)) for tile in row) for row in rows)
    places = [(OBJECTS.get(c), x, y) for y, row in enumerate(rows) for x, c in enumerate(row)]
    objects = [
        f'  <object id="{n}" name="{name}" x="{16 * x}" y="{16 * y}" width="16" height="16"/>'
        for n, (name, x, y) in enumerate((place for place in places if place[0]), 1)
    ]
    kinds = [f'  <tile id="{n}" type="{kind}"/>' for n, kind in enumerate(TILES.values()) if kind]
    waving = "".join(f'<frame tileid="{n}" duration="250"/>' for n in (6, 7))
    kinds[-1] = f'  <tile id="6" type="goal"><animation>{waving}</animation></tile>'
    size, tile = f'width="{len(rows[0])}" height="{len(rows)}"', 'tilewidth="16" tileheight="16"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} {tile}'
        f' infinite="0" nextlayerid="3" nextobjectid="{len(objects) + 1}">',
        f' <tileset firstgid="1" name="tiles" {tile} tilecount="8" columns="8">',
        '  <image source="tiles.png" width="128" height="16"/>',
        *kinds,
        " </tileset>",
        f' <layer id="1" name="land" {size}>\n  <data encoding="csv">\n{data}\n</data>\n </layer>',
        ' <objectgroup id="2" name="things">',
        *objects,
        " </objectgroup>\n</map>\n",
    ]
    (LESSONS / "platformer/level2.tmx").write_text("\n".join(lines), "utf-8")


def water(step, ground="u", crest="c"):
    picture, pen = canvas(ink=ground)
    for x, y in ((1 + step, 3), (9 - step, 11)):
        pen.point([(x, y + 1), (x + 1, y), (x + 2, y), (x + 3, y + 1)], INKS[crest])
    return picture


def adventure():
    (face, blink, back), (both, *steps) = frames(pixels.FROG), frames(pixels.FLIPPERS)
    frogs = [drawn(face + both), drawn(blink + both)]
    for body in (face, back):
        frogs += [
            drawn(body + steps[0], lift=1),
            drawn(body + both),
            drawn(body + steps[1], lift=1),
        ]
    save("adventure/frog.png", *frogs)
    save("adventure/slime.png", *(drawn(rows, lift=1) for rows in frames(pixels.SLIME)))
    things = [drawn(*frames(pixels.KEY), lift=lift) for lift in (3, 5)]
    things += [drawn(rows, lift=1) for rows in frames(pixels.CAKE)]
    things += [drawn(rows, lift=4) for rows in (*frames(pixels.HEART), *frames(pixels.STAR))]
    save("adventure/things.png", *things)
    hedge, pen = canvas()
    pen.rounded_rectangle((0, 4, 15, 15), 3, INKS["d"], INKS["k"])
    for x, y in ((0, 4), (7, 4), (3, 0)):
        pen.ellipse((x, y, x + 8, y + 7), INKS["d"], INKS["k"])
        pen.line((x + 3, y + 2, x + 5, y + 2), INKS["G"])
    flowers = drawn(frames(pixels.FLOWERS)[0], lift=5, outline=False)
    tufts, pen = canvas()
    for x, y in ((3, 4), (10, 11)):
        pen.point([(x, y), (x + 1, y + 1), (x + 2, y), (x + 2, y - 1)], INKS["g"])
    door, path = drawn(*frames(pixels.DOOR), outline=False), speckled("s", "r", 3, 3)
    save("adventure/tiles.png", hedge, door, path, flowers, tufts, *map(water, (0, 1, 2)))


def arena():
    (stand, flap, slide), (both, *steps) = frames(pixels.PENGUIN), frames(pixels.FEET)
    poses = [stand + both, stand + steps[0], stand + steps[1], [*slide, "." * 14], flap + both]
    swimming = [[*flap[:7], "cwwccwwwwccwwc"], [*stand[:6], ".cwwccwwccwwc."]]
    for name, ink in (("pink", "p"), ("gold", "y")):
        inks = INKS | {"X": INKS[ink]}
        save(f"arena/{name}.png", *(drawn(rows, inks=inks) for rows in poses + swimming))
    save("arena/fish.png", *(drawn(rows, lift=4) for rows in frames(pixels.FISH)))
    ice, pen = canvas()
    pen.rounded_rectangle((0, 0, 15, 15), 2, INKS["u"])
    pen.rounded_rectangle((0, 0, 15, 14), 2, INKS["c"])
    pen.rounded_rectangle((0, 0, 14, 12), 2, INKS["w"])
    pen.line((3, 6, 6, 3), INKS["c"])
    cracked = ice.copy()
    for crack in ((0, 5, 5, 8, 8, 6, 11, 10, 15, 9), (8, 6, 9, 0), (5, 8, 4, 15)):
        ImageDraw.Draw(cracked).line(crack, INKS["u"])
    save("arena/ice.png", ice, cracked)
    seas = []
    for step in (0, 1, 2, 1):
        sea, _ = canvas(272, 176, "U")
        for row in range(11):
            for column in range(row * 2 % 3, 17, 3):
                sea.paste(water(step, "U", "u"), (16 * column, 16 * row))
        seas.append(sea)
    save("arena/sea.png", *seas)


if __name__ == "__main__":
    platformer()
    tiled_level()
    adventure()
    arena()
