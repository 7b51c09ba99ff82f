"""What may travel with a game, and how much of it."""

import re
from collections.abc import Mapping

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.files import MB, decode
from gamekit.parts.folders.places import plain

MAX_FILES = 500
MAX_BYTES = 25 * MB
MAX_CODE = 200_000
"""Characters, for a game's own code and again for its modules together."""

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".tif", ".tiff")
SOUNDS = (".wav", ".ogg", ".mp3")
MAPS = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".json")
SHEETS = (".csv", ".tsv", ".xlsx")
KINDS = (*PICTURES, *SOUNDS, *MAPS, *SHEETS, ".txt", ".md", ".xml", ".map", ".gpl", ".hex", ".pal")

# Code that nobody could read before it ran.
_UNREADABLE = (".pyc", ".pyo", ".pyw", ".pyd", ".pth", ".so", ".dll", ".exe", ".pkl", ".ipynb")
_PART = re.compile(r'(?!\.)[^\\:*?"<>|\x00-\x1f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+(?<![. ])')
# These could make the code that a teacher reads differ from the code that runs.
_INVISIBLE = re.compile("[\0\r\f\u202a-\u202e\u2066-\u2069]")


def may_travel(name: object) -> bool:
    """Whether it names a file inside the folder, that is not hidden, on any system."""
    if not isinstance(name, str) or len(name) > 200 or name.lower().endswith(_UNREADABLE):
        return False
    if name.lower().endswith(".py") and not name.endswith(".py"):
        return False
    return all(_PART.fullmatch(part) for part in name.split("/"))


def is_module(name: str) -> bool:
    return name.endswith(".py")


def check_sizes(sizes: Mapping[str, int]) -> None:
    if len(sizes) > MAX_FILES:
        raise GameError(
            f"This game has over {MAX_FILES} files, which is the limit. Put pictures in sheets."
        )
    if sum(sizes.values()) > MAX_BYTES:
        largest = max(sizes, key=lambda name: sizes[name])
        raise GameError(
            f"This game's files hold over {MAX_BYTES // MB} MB, which is the limit. "
            f'Make the largest smaller: it is "{largest}".'
        )


def check_files(files: Mapping[str, bytes]) -> None:
    """Refuse a folder that could not be written out safely, or read before it is run."""
    for name in files:
        if not may_travel(name):
            raise GameError(f"A game can't carry {brief(name, 80)}: it is no file in its folder.")
    check_sizes({name: len(data) for name, data in files.items()})
    if len({plain(name) for name in files}) < len(files):
        raise GameError("Two of this game's files differ only in capital letters. Rename one.")
    if modules := [decode(data) for name, data in files.items() if is_module(name)]:
        check_code("".join(modules))


def check_code(code: object) -> None:
    if not isinstance(code, str) or len(code) > MAX_CODE:
        raise GameError(f"Not saved: a game's code is text of up to {MAX_CODE:,} characters.")
    if _INVISIBLE.search(code):
        raise GameError("Not saved: this code holds invisible control marks. Take them out.")
