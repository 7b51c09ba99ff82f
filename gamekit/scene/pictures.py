"""A picture file's bytes, known to be whole, and the pieces that are cut from it."""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple

from gamekit.core.errors import GameError
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.scene.things import Point, picture_format

LONGEST_SIDE, MOST_PIXELS = 16_384, 50_000_000
ACROSS, DOWN, DIAGONAL = 4, 2, 1
"""Flips, in the order of Tiled's three top bits. The diagonal one is made first."""

_tick: ContextVar[int] = ContextVar("tick", default=0)


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    data: bytes = field(repr=False)
    format: str
    width: int
    height: int
    name: str = ""
    clear: str | None = None
    """A colour that is drawn as nothing, as in tilesets from before pictures could be clear."""


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A rectangle of a picture, in its pixels."""

    picture: Picture
    left: int
    top: int
    width: int
    height: int
    _: KW_ONLY
    turned: bool = False
    """A packer laid it on its side, clockwise. `width` and `height` are as it lies there."""
    trimmed: tuple[int, int, int, int] | None = None
    """Its left and top in the frame that it was trimmed from, and that frame's size."""
    crisp: bool = True
    """When it is enlarged, its pixels stay square."""

    @property
    def size(self) -> tuple[int, int]:
        """As the artist drew it."""
        if self.trimmed:
            return self.trimmed[2:]
        return (self.height, self.width) if self.turned else (self.width, self.height)


class Animation:
    """Pieces in order, each shown for its number of milliseconds."""

    def __init__(self, pieces: Sequence[Piece], milliseconds: Sequence[float]) -> None:
        self.pieces = tuple(pieces)
        self._ends = list(accumulate(max(1, length) for length in milliseconds))

    def at(self, tick: float, most: int = 0) -> Piece:
        """It stops once it has come to `most` pieces, counting repeats. With 0 it never stops."""
        # A hair later, so that rounding never holds a piece for a tick too long.
        rounds, within = divmod(tick * 1000 / TICKS_PER_SECOND + 1e-6, self._ends[-1])
        count = int(rounds) * len(self.pieces) + bisect_right(self._ends, within)
        return self.pieces[(min(count, most - 1) if most else count) % len(self.pieces)]


class Cut(NamedTuple):
    """How a piece is drawn about a place. With no piece, it is a rectangle of its tint."""

    piece: Piece | None
    flips: int
    left: float
    top: float
    width: float
    height: float
    tint: str | None = None
    middle: Point = (0, 0)
    """What it turns around."""


def cut_of(piece: Piece, flips: int, left: float, top: float, size: Point) -> Cut:
    """The piece's whole frame, flipped, fills the rectangle of that corner and size."""
    x, y = piece.trimmed[:2] if piece.trimmed else (0, 0)
    width, height = (piece.height, piece.width) if piece.turned else (piece.width, piece.height)
    across, down = piece.size
    stored = DIAGONAL | DOWN if piece.turned else 0
    if flips & DIAGONAL:
        x, y, width, height, across, down = y, x, height, width, down, across
        stored = DIAGONAL | ACROSS if piece.turned else 0
    if flips & ACROSS:
        x = across - x - width
    if flips & DOWN:
        y = down - y - height
    wide, tall = size[0] / across, size[1] / down
    box = left + x * wide, top + y * tall, width * wide, height * tall
    return Cut(piece, flips ^ stored, *box, middle=(left + size[0] / 2, top + size[1] / 2))


def now() -> int:
    """The tick of the run whose look is being drawn. Animations keep time by it."""
    return _tick.get()


@contextmanager
def at_tick(tick: int) -> Iterator[None]:
    token = _tick.set(tick)
    try:
        yield
    finally:
        _tick.reset(token)


@lru_cache(maxsize=256)
def picture_of(data: bytes, name: str = "") -> Picture:
    """`name` is the file's, for messages."""
    import imagesize

    called = f'"{name}"' if name else "An Image in the look"
    try:
        kind = picture_format(data)
    except GameError:
        raise GameError(
            f"{called} is not a picture that a game can show. "
            "Export it from your drawing program as PNG, JPEG, GIF or WebP."
        ) from None
    width, height = imagesize.get(BytesIO(data))
    if min(width, height) < 1 or not _is_whole(data, kind):
        raise GameError(f"{called} is damaged. Save that picture again, or copy it here again.")
    if max(width, height) > LONGEST_SIDE or width * height > MOST_PIXELS:
        raise GameError(
            f"{called} is {width:,} by {height:,} pixels. The limit is {LONGEST_SIDE:,} a side and "
            f"{MOST_PIXELS // 1_000_000} megapixels in all, so save it smaller."
        )
    return Picture(data, kind, width, height, name)


def whole_piece(picture: Picture, crisp: bool = True) -> Piece:
    return Piece(picture, 0, 0, picture.width, picture.height, crisp=crisp)


def _is_whole(data: bytes, kind: str) -> bool:
    """As far as can be told without decoding it, which a game in a browser has no means to do."""
    if kind == "jpeg":
        return data.rfind(b"\xff\xd9") > data.find(b"\xff\xda") > 0
    if kind == "gif":
        return data.rstrip(b"\0\r\n").endswith(b";")
    if kind == "webp":
        return len(data) >= 8 + int.from_bytes(data[4:8], "little")
    at, has_pixels = 8, False
    while at + 12 <= len(data):
        length, part = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if zlib.crc32(data[at + 4 : end]).to_bytes(4, "big") != data[end : end + 4]:
            return False
        if part == b"IEND":
            return has_pixels
        at, has_pixels = end + 4, has_pixels or part == b"IDAT"
    return False
