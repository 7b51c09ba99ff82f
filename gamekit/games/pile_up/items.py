"""What people keep in their pockets. Each shape is drawn about its own middle, in pixels."""

from typing import NamedTuple

from gamekit.parts.physics import Piece, box, disc


class Item(NamedTuple):
    grams: float
    friction: float
    worth: int
    pieces: tuple[Piece, ...]


def slab(width: float, height: float) -> Piece:
    return box(-width / 2, -height / 2, width / 2, height / 2)


_KEY = (disc(-24, 0, 17, 8), box(-10, -5, 40, 4), box(18, 4, 38, 12))
_GLASSES = (disc(-27, 0, 21, 8), disc(27, 0, 21, 8), box(-9, -9, 9, -3))
_MAGNET = (box(-26, 8, 26, 22), box(-26, -22, -12, 8), box(12, -22, 26, 8))
_SWEET = (disc(0, 0, 15, 8), ((-12, 0), (-32, 13), (-32, -13)), ((12, 0), (32, -13), (32, 13)))
_BRICK = (box(-30, -10, 30, 16), box(-22, -17, -8, -10), box(8, -17, 22, -10))

ITEMS = {
    "phone": Item(170, 0.55, 20, (slab(104, 50),)),
    "wallet": Item(110, 0.95, 19, (slab(84, 56),)),
    "glasses": Item(30, 0.6, 18, _GLASSES),
    "watch": Item(60, 0.75, 17, (disc(0, 0, 20, 8), slab(108, 18))),
    "key": Item(24, 0.62, 16, _KEY),
    "memory stick": Item(14, 0.66, 15, (box(-30, -12, 14, 12), box(14, -8, 32, 8))),
    "pen": Item(16, 0.58, 14, (((-64, -6), (50, -6), (66, 0), (50, 6), (-64, 6)),)),
    "coin": Item(12, 0.5, 13, (disc(0, 0, 18),)),
    "mint tin": Item(45, 0.52, 12, (slab(66, 38),)),
    "lip balm": Item(18, 0.64, 11, (slab(58, 19),)),
    "comb": Item(15, 0.7, 10, (box(-52, -12, 14, 12), box(14, -12, 56, -2))),
    "magnet": Item(70, 0.68, 9, _MAGNET),
    "hex key": Item(35, 0.57, 8, (box(-44, -16, 44, -6), box(-44, -6, -34, 20))),
    "gum": Item(20, 0.8, 7, (slab(78, 18),)),
    "die": Item(10, 0.63, 6, (slab(30, 30),)),
    "toy brick": Item(13, 0.72, 5, _BRICK),
    "eraser": Item(25, 1.2, 4, (((-24, -12), (34, -12), (24, 12), (-34, 12)),)),
    "matchbox": Item(17, 0.9, 3, (slab(56, 34),)),
    "plectrum": Item(8, 0.54, 2, (((-20, 14), (-4, -19), (4, -19), (20, 14)),)),
    "sweet": Item(9, 0.85, 1, _SWEET),
}
