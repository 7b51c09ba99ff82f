"""Sheets whose every pixel differs, so that a wrong cut or flip can't go unseen."""

import random
from io import BytesIO

from PIL import Image

from gamekit.scene.pictures import Animation, Piece, picture_of
from gamekit.scene.tiles import Tile, TileGrid

H, V, D = 1 << 31, 1 << 30, 1 << 29


def noise(width, height, seed=0):
    pixels = random.Random(seed).randbytes(3 * width * height)
    return Image.frombytes("RGB", (width, height), pixels).convert("RGBA")


def saved(picture, kind="PNG"):
    file = BytesIO()
    picture.convert("RGB" if kind == "JPEG" else "RGBA").save(file, kind)
    return file.getvalue()


def drawn(scene, width=None):
    return Image.open(BytesIO(scene.png(width))).convert("RGBA")


SHEET = noise(64, 40)
BOXES = {1: (0, 0, 16, 16), 2: (16, 0, 16, 16), 3: (32, 0, 24, 40)}
OFFSETS = {3: (-3, 5)}


def motley(columns, rows, order="right-down"):
    """Tiles flipped every way: 3 is tall and offset, 4 shows 1 and 2 in turn, and 5 is teal."""
    picture, choose = picture_of(saved(SHEET), "tiles.png"), random.Random(1).choice
    pieces = {number: Piece(picture, *box) for number, box in BOXES.items()}
    tiles = {number: Tile(piece, OFFSETS.get(number, (0, 0))) for number, piece in pieces.items()}
    tiles |= {4: Tile(Animation([pieces[1], pieces[2]], [100, 300])), 5: Tile("teal")}
    numbers = [0, 1, 1, 2, 2, 3, 4, 5]
    cells = [
        [choose(numbers) | choose(range(8)) << 29 for _ in range(columns)] for _ in range(rows)
    ]
    return TileGrid(cells, (16, 16), tiles, order)
