"""Remembers which code read which file, since one notebook may hold several games."""

import linecache
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import CO_OPTIMIZED
from pathlib import Path

from gamekit.core import Game
from gamekit.parts.files import MB
from gamekit.parts.folders.places import callers, folder_in, is_game_code, own_classes

_IN_CLASS = "__files__"
_MOST_REMEMBERED = 100 * MB


@dataclass(frozen=True)
class Reading:
    """A file as it was read. It is equal to itself until it changes, so it can key a cache."""

    path: Path
    """Where it was found. Never open this: a hand-in's folder is on no disk."""
    digest: str
    """The SHA-256 of its bytes."""
    data: bytes = field(compare=False, repr=False)


latest: dict[Path, Reading] = {}
"""Each file as it was last read."""
_lines: dict[Path, set[tuple[Path, str]]] = {}
_played_on: dict[str, bytes] = {}


def note(file: Reading) -> None:
    """A class keeps what its body read, so an older game still knows its older map."""
    latest[file.path] = file
    frames = [frame for frame in callers() if is_game_code(frame.f_code.co_filename)]
    for frame in frames[:1]:
        line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
        _lines.setdefault(file.path, set()).add((folder_in(frame.f_globals), line.strip()))
    for frame in frames:
        if not frame.f_code.co_flags & CO_OPTIMIZED and "__qualname__" in frame.f_locals:
            frame.f_locals.setdefault(_IN_CLASS, {})[file.path] = file


def held_by(game: Game) -> dict[Path, Reading]:
    """What was read in the body of the game's class."""
    held: dict[Path, Reading] = {}
    for cls in reversed(own_classes(game)):
        held |= vars(cls).get(_IN_CLASS, {})
    return held


def read_by(code: str, folder: Path) -> dict[Path, Reading]:
    """What the lines of this code, in this folder, have read."""
    lines = {(folder, line.strip()) for line in code.splitlines() if line.strip()}
    return {path: latest[path] for path, asked in list(_lines.items()) if asked & lines}


def remember(contents: Mapping[str, bytes]) -> None:
    """Hold the files that a replay names, by digest, against a change of them on the disk."""
    if contents.keys() - _played_on.keys():
        if sum(map(len, _played_on.values())) > _MOST_REMEMBERED:
            _played_on.clear()
        _played_on.update(contents)


def recall(digest: str) -> bytes | None:
    return _played_on.get(digest)
