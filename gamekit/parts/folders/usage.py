"""Remembers which code read which file, since one notebook may hold several games."""

import linecache
from inspect import CO_OPTIMIZED
from pathlib import Path
from typing import TYPE_CHECKING

from gamekit.core import Game
from gamekit.parts.folders.places import callers, is_game_code, own_classes

if TYPE_CHECKING:
    from gamekit.parts.folders.reading import GameFile

_IN_CLASS = "__files__"

latest: dict[Path, "GameFile"] = {}
"""Each file as it was last read."""
_lines: dict[Path, set[str]] = {}


def note(file: "GameFile") -> None:
    """A class keeps what its body read, so an older game still knows its older map."""
    latest[file.path] = file
    frames = [frame for frame in callers() if is_game_code(frame.f_code.co_filename)]
    for frame in frames[:1]:
        line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
        _lines.setdefault(file.path, set()).add(line.strip())
    for frame in frames:
        if not frame.f_code.co_flags & CO_OPTIMIZED and "__qualname__" in frame.f_locals:
            frame.f_locals.setdefault(_IN_CLASS, {})[file.path] = file


def held_by(game: Game) -> dict[Path, "GameFile"]:
    """What was read in the body of the game's class."""
    held: dict[Path, GameFile] = {}
    for cls in reversed(own_classes(game)):
        held |= vars(cls).get(_IN_CLASS, {})
    return held


def read_by(code: str) -> dict[Path, "GameFile"]:
    """What the lines of this code have read."""
    lines = {line.strip() for line in code.splitlines()} - {""}
    return {path: latest[path] for path, asked in list(_lines.items()) if asked & lines}
