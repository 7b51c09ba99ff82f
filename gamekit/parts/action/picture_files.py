"""A picture from a game's folder, exactly as it was saved."""

import os

from gamekit.core import GameError
from gamekit.parts.files import MB
from gamekit.parts.folders import GameFile, read_file
from gamekit.scene.pictures import Picture, picture_of

MAX_BYTES = 10 * MB


def read_picture(path: str | os.PathLike[str], beside: GameFile | None = None) -> Picture:
    """`beside` is the file that names it, such as a tileset."""
    try:
        file = beside.beside(str(path), MAX_BYTES) if beside else read_file(path, MAX_BYTES)
    except GameError as error:
        if "is too big" not in str(error):
            raise
        raise GameError(f"{error} Save it with fewer pixels, or as JPEG or WebP.") from None
    return picture_of(file.data, file.name)


def is_pixel_art(picture: Picture) -> bool:
    """A guess, by its format: nobody keeps pixel art as a JPEG."""
    return picture.format in ("png", "gif")
