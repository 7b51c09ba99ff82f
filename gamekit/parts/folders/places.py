"""Where a game's folder is: on the disk beside its code, or carried in memory with a hand-in."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

from gamekit.core import Game
from gamekit.core.errors import is_toolkit, is_users

_CARRIED = "<folder "
_SHIPPED = os.path.join(Path(__file__).parents[2], "games", "")

carried: dict[str, Mapping[str, bytes]] = {}
"""The files of each folder that is in memory. Its path is a name that no disk has."""
told_notebook: list[Path] = []
"""In a playtest's worker, the folder of the notebook that it works for."""


def carry(key: str, files: Mapping[str, bytes]) -> Path:
    """Hold a folder in memory, and give the path that it answers to."""
    carried[name := f"{_CARRIED}{key}>"] = files
    return Path(os.path.abspath(os.sep), name)


def in_memory(path: Path) -> tuple[Mapping[str, bytes], str] | None:
    """The carried folder that a path is in, and the path's name there."""
    if len(parts := path.parts) > 1 and parts[1] in carried:
        return carried[parts[1]], "/".join(parts[2:])
    return None


def plain(name: str) -> str:
    """A name as Windows and macOS compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def notebook_folder() -> Path:
    """Where the running notebook is, even after a change of the working directory."""
    shell: Any = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell is None:
        return told_notebook[-1] if told_notebook else Path.cwd()
    if file := shell.user_ns.get("__vsc_ipynb_file__"):
        return Path(file).parent
    return Path(shell.starting_dir)


def own_classes(game: Game) -> list[type]:
    """The game's class and its parents, without those that the toolkit made."""
    return [
        cls
        for cls in type(game).__mro__[:-1]
        if not cls.__module__.startswith("gamekit.") or cls.__module__.startswith("gamekit.games.")
    ]


def folder_of(game: Game) -> Path:
    """The folder of the file or notebook that defines a game."""
    for cls in own_classes(game)[:1]:
        # A method knows its file even where its module is not to be had, as in a worker.
        for member in vars(cls).values():
            if isinstance(member, FunctionType) and member.__module__ == cls.__module__:
                return folder_in(member.__globals__)
        return folder_in(getattr(sys.modules.get(cls.__module__), "__dict__", {}))
    return notebook_folder()


def callers() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back


@lru_cache(maxsize=4096)
def is_game_code(file_name: str) -> bool:
    return is_users(file_name) or file_name.startswith(_SHIPPED)


def folders_here() -> list[Path]:
    """Where a name may be meant from, likeliest first. A carried game sees only its own folder.

    They are the folders of the code that is asking, and of a game that the toolkit is drawing.
    """
    found: dict[Path, None] = {}
    for frame in callers():
        code = frame.f_code
        if is_game_code(code.co_filename):
            folder = folder_in(frame.f_globals)
        elif game := _game_in(frame):
            folder = folder_of(game)
        elif "__qualname__" in code.co_names and not is_toolkit(code.co_filename):
            folder = folder_in(frame.f_globals)  # The body of a class in an installed package.
        else:
            continue
        if in_memory(folder):
            return [*found] or list(dict.fromkeys([folder, Path(*folder.parts[:2])]))
        found[folder] = None
    return [*(found | {Path.cwd(): None})]


def _game_in(frame: FrameType) -> Game | None:
    code = frame.f_code
    for name in code.co_varnames[: code.co_argcount]:
        if name in ("game", "self") and isinstance(game := frame.f_locals.get(name), Game):
            return game
    return None


def folder_in(names: Mapping[str, Any]) -> Path:
    """The folder of the code that has these global names."""
    file = names.get("__file__")
    return _parent(file) if isinstance(file, str) and os.path.isabs(file) else notebook_folder()


@lru_cache(maxsize=1024)
def _parent(file: str) -> Path:
    return Path(file).parent
