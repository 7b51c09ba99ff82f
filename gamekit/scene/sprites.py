"""A piece of a picture as a thing in a Scene."""

from dataclasses import KW_ONLY, dataclass
from functools import lru_cache

from gamekit.scene.pictures import ACROSS, DOWN, Cut, Piece, cut_of, picture_of, whole_piece
from gamekit.scene.things import Image, Point, Thing


@dataclass(frozen=True, slots=True)
class Sprite(Thing):
    """What `Sprites.at` gives. One pixel of the picture is one unit, before `scale`."""

    x: float
    y: float
    piece: Piece
    _: KW_ONLY
    anchor: Point = (0, 0)
    """The place in its frame that is at (x, y), from (0, 0) at top left to (1, 1)."""
    flip: bool = False
    flip_y: bool = False
    angle: float = 0
    """Degrees, clockwise, around its middle."""
    scale: float = 1
    stretch: float = 1
    tint: str | None = None
    """A colour that its own are multiplied by: white parts take it, and black stays black."""

    @property
    def cut(self) -> Cut:
        return _cut(
            self.piece, self.anchor, self.flip, self.flip_y, self.scale, self.stretch, self.tint
        )


@lru_cache(maxsize=4096)
def _cut(
    piece: Piece,
    anchor: Point,
    flip: bool,
    flip_y: bool,
    scale: float,
    stretch: float,
    tint: str | None,
) -> Cut:
    across, down = piece.size
    width, height = across * abs(scale * stretch), down * abs(scale)
    flips = ACROSS * (bool(flip) != (scale * stretch < 0)) | DOWN * (bool(flip_y) != (scale < 0))
    cut = cut_of(piece, flips, -anchor[0] * width, -anchor[1] * height, (width, height))
    return cut._replace(tint=tint)


def cut_of_image(image: Image) -> Cut:
    left, top = min(0, image.width), min(0, image.height)
    return Cut(_smooth(image.data), 0, left, top, abs(image.width), abs(image.height))


@lru_cache(maxsize=256)
def _smooth(data: bytes) -> Piece:
    return whole_piece(picture_of(data), crisp=False)
