"""Writes a picture of a few flat colours as a PNG, with no compiled library."""

import struct
import zlib
from collections.abc import Sequence

from gamekit.scene.theme import rgba


def flat_png(width: int, pixels: bytes, colours: Sequence[str]) -> bytes:
    """Each byte of `pixels`, row by row from the top, is a place in `colours`."""
    rows = [b"\0" + pixels[at : at + width] for at in range(0, len(pixels), width)]
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, len(rows), 8, 3, 0, 0, 0),
        b"PLTE" + b"".join(bytes(rgba(colour)[:3]) for colour in colours),
        b"IDAT" + zlib.compress(b"".join(rows)),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
