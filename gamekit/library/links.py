"""Data that rides at the end of a link, as in `#play=...`. A host never sees that part."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from gamekit.core import GameError
from gamekit.core.formats import Format
from gamekit.parts.files import MB

FORMAT = Format("game link", 1)
MAX_BYTES = 2 * MB
"""Once it is unpacked."""
LONGEST = 30_000
"""Letters. Mail and chat programs cut longer links, and some cut shorter ones."""
_ENDING = re.compile(r"(?:#|%23)(play|feedback)=([\w-]*)", re.ASCII)


def ending(kind: str, data: Any) -> str:
    text = json.dumps(data, separators=(",", ":")).encode()
    packed = urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(packed) > LONGEST or len(text) > MAX_BYTES:
        raise GameError("That is too long for a link. Save it as a file, and send that.")
    return f"#{kind}={packed}"


def read(link: str) -> tuple[str, Any]:
    """A link's kind and its data, which are a stranger's. Both are empty for any other link."""
    if len(link) > 2 * LONGEST:
        raise GameError("This link is too long to be one of a game's.")
    # Mail breaks a long link into lines.
    if not (found := _ENDING.search("".join(link.split()))):
        return "", None
    unpacker = zlib.decompressobj()
    try:
        packed = found[2] + "A" * (-len(found[2]) % 4 == 3) + "=="
        text = unpacker.decompress(urlsafe_b64decode(packed), MAX_BYTES)
        if unpacker.eof:
            return found[1], json.loads(text)
    except (ValueError, zlib.error, RecursionError):
        pass
    raise GameError("This link is cut off or damaged. Ask for it again.")
