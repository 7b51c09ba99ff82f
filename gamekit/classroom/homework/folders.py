"""Tells which of the files in a folder of homework belong to which game. Nothing is run."""

import posixpath
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gamekit.classroom.roster.matching import as_sent
from gamekit.core import GameError
from gamekit.library.bundles import GameBundle
from gamekit.library.bundles.packing import bundle_in
from gamekit.parts.folders import carrying
from gamekit.parts.folders.listings import Listed
from gamekit.parts.words import joined

_CODE = (".ipynb", ".py")


class File(NamedTuple):
    name: str
    load: Callable[[], bytes]
    is_link: bool = False
    folder: Listed | None = None
    """For a notebook or a Python file, what lies beside it."""
    is_spare: bool = False
    """It lies among the files of a game."""


def is_code(name: str) -> bool:
    return name.lower().endswith(_CODE)


def may_be_part(name: str) -> bool:
    """Whether a game could take it along. A hand-in file is somebody's work, never a game's."""
    name = name.lower()
    return name.endswith((*carrying.KINDS, ".py")) and ".hand-in" not in name


def sorted_out(files: Sequence[File]) -> tuple[list[File], dict[str, str]]:
    """Each file with its folder, and for each that is part of a game, the name of that game's."""
    parts = [file for file in files if may_be_part(file.name)]
    owners: dict[str, str] = {}
    placed = {file.name: file for file in files}
    for file in sorted(files, key=lambda file: file.name.lower().endswith(".py")):
        beside = _beside(file.name, parts) if is_code(file.name) else {}
        if beside and file.name not in owners:
            folder = Listed({name: None if f.is_link else f.load for name, f in beside.items()})
            placed[file.name] = placed[file.name]._replace(folder=folder)
            with suppress(GameError):  # Importing it says what is wrong.
                used = bundle_in(file.load(), file.name, folder).files
                owners |= {beside[name].name: file.name for name in used}
                for other in beside.values() if used else ():
                    placed[other.name] = placed[other.name]._replace(is_spare=True)
    return list(placed.values()), owners


def _beside(name: str, files: Sequence[File]) -> dict[str, File]:
    """A course site puts a whole class in one folder, with each sender's name before a file's."""
    home, own = posixpath.split(name)
    start, sender = f"{home}/" if home else "", as_sent(own)[0]
    inside = [f for f in files if f.name.startswith(start) and f.name != name]
    sent = [(*as_sent(file.name.removeprefix(start)), file) for file in inside]
    return {inner: file for by, inner, file in sent if by == sender}


def game_in(files: Sequence[File], chosen: str = "") -> GameBundle:
    """The one game in a student's folder, or the one in the file of that name."""
    placed, owners = sorted_out(files)
    code = [file for file in placed if is_code(file.name) or file.name == chosen]
    games: dict[str, GameBundle] = {}
    faults: list[GameError] = []
    for file in code:
        if file.name == chosen or not (chosen or file.name in owners):
            try:
                games[file.name] = bundle_in(file.load(), file.name, file.folder or Listed({}))
            except GameError as error:
                faults.append(error)
    if len(games) > 1:
        names = joined([f'"{posixpath.basename(name)}"' for name in games][:5])
        raise GameError(
            f"This folder has games in {names}. Choose the notebook that you mean, "
            "and its folder as well."
        )
    if not games:
        telling = [fault for fault in faults if "has no game in it" not in str(fault)]
        raise [*telling, *faults, GameError("This folder has no notebook or Python file.")][0]
    return next(iter(games.values()))


def in_batches(sizes: Mapping[str, int], limit: int, home: str = "") -> list[list[str]]:
    """The files of a folder as a browser should send them: a game's together, others alone."""
    names = [name for name in sizes if name.startswith(home)]
    together = [name for name in names if is_code(name) or may_be_part(name)]
    here = [name for name in names if "/" not in name.removeprefix(home)]
    has_game = any(map(is_code, here)) and any(map(may_be_part, together))
    if has_game and sum(sizes[name] for name in together) <= limit:
        return [together, *([name] for name in names if name not in together)]
    inner = dict.fromkeys(n.removeprefix(home).partition("/")[0] for n in names if n not in here)
    deeper = [batch for folder in inner for batch in in_batches(sizes, limit, f"{home}{folder}/")]
    return [*([name] for name in here), *deeper]


def cut_up(data: bytes, sizes: Sequence[Sequence[object]]) -> list[File]:
    """The files that a browser sent as one, given the name and the size of each."""
    files, at, whole = [], 0, memoryview(data)
    for name, size in sizes:
        if not isinstance(size, int) or not 0 <= size <= len(data) - at:
            raise GameError("These files did not arrive whole. Choose them again.")
        files.append(File(str(name), whole[at : at + size].tobytes))
        at += size
    return files
