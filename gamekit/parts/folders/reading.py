"""Finds a game's file by the name that its code gives, and reads it once."""

import hashlib
import os
import posixpath
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from gamekit.core import GameError
from gamekit.core.errors import near_miss
from gamekit.parts.files import MB, READABLE, as_path, check_reach, decode, read_bytes, say_notes
from gamekit.parts.folders import usage
from gamekit.parts.folders.places import folders_here, in_memory, plain

_MOST_LISTED = 2000
_MOST_KEPT = 200 * MB


class GameFile(usage.Reading):
    """What `read_file` gives: a reading that can be had as text, and can name other files."""

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    def beside(self, name: str, limit: int) -> "GameFile":
        """A file that this one names, as a map names its tileset."""
        return _read(find_beside(self.path.parent, name, self.name), limit)


def read_file(path: str | os.PathLike[str], limit: int) -> GameFile:
    """The file that a game's code names. One over `limit` bytes is refused."""
    return _read(find_file(path), limit)


def find_file(path: str | os.PathLike[str]) -> Path:
    """The whole path of a file that a game names, which `read_file` takes from anywhere."""
    given = as_path(path)
    if in_memory(given):
        return _find(Path(*given.parts[:2]), Path(*given.parts[2:]).as_posix(), [])
    folder, *others = folders_here()
    return _find(folder, str(given), others)


def find_beside(folder: Path, name: str, named_by: str = "") -> Path:
    """A file that another names. The program that wrote the name minded no letter case."""
    as_path(name)
    return _find(folder, name, [], any_case=True, named_by=named_by)


def _find(
    folder: Path, name: str, others: Sequence[Path], any_case: bool = False, named_by: str = ""
) -> Path:
    spellings = dict.fromkeys([name, slashed := name.replace("\\", "/")])
    if held := in_memory(folder):
        files, root = held[0], Path(*folder.parts[:2])
        for place in (folder, *others):
            wanted = posixpath.normpath(posixpath.join(*place.parts[2:], slashed))
            wanted = wanted.removeprefix(f"{root.as_posix()}/")
            if found := name_among(wanted, files):
                return root / found
        raise _missing(name, named_by, list(files), "came with this game")
    tried = [Path(os.path.abspath(place / s)) for place in (folder, *others) for s in spellings]
    file = next((file for file in tried if os.path.exists(file)), None)
    if file is None and any_case:
        file = in_any_case(Path(os.path.abspath(folder / slashed)))
    check_reach(file or tried[0], name=name)
    if file is None:
        near = (folder / slashed).parent if os.path.isabs(slashed) or ".." in slashed else folder
        listed = [] if READABLE in os.environ else _listed(near, _stamp(near), int(time.time()))
        raise _missing(name, named_by, listed)
    if others and file == tried[0]:
        _mention_twin(name, file, tried[-1])
    return file


def name_among(wanted: str, names: Mapping[str, object]) -> str | None:
    """The name as it is written in a folder that may have come from Windows."""
    if wanted in names:
        return wanted
    return next((name for name in names if plain(name) == plain(wanted)), None)


def in_any_case(file: Path) -> Path | None:
    """The file on the disk that Windows would open by this name."""
    if os.path.exists(file):
        return file
    if file.parent == file or not (folder := in_any_case(file.parent)):
        return None
    try:
        return min((f for f in folder.iterdir() if plain(f.name) == plain(file.name)), default=None)
    except OSError:
        return None


@lru_cache(maxsize=256)
def _mention_twin(name: str, file: Path, twin: Path) -> None:
    if os.path.isfile(twin) and not os.path.samefile(file, twin):
        say_notes([f'"{name}" is read from {file.parent}, not from the working directory.'])


@lru_cache(maxsize=8)
def _listed(folder: Path, _changed: object, _second: int) -> list[str]:
    """Kept for a moment, since a deck whose art is not drawn yet asks for it in every frame."""
    return list(islice(_names_in(folder), _MOST_LISTED))


def _names_in(folder: Path) -> Iterator[str]:
    """Nearest first, since the caller stops early in a big folder."""
    places = [folder]
    for place in islice(places, 200):
        try:
            entries = sorted(islice(os.scandir(place), _MOST_LISTED), key=lambda e: e.name)
        except OSError:
            continue
        for entry in entries:
            if entry.name.startswith((".", "__")):
                continue
            if entry.is_dir(follow_symlinks=False):
                places.append(Path(entry))
            else:
                yield Path(entry).relative_to(folder).as_posix()


def _missing(name: str, named_by: str, names: list[str], how: str = "") -> GameError:
    said = f'No file "{name}" {how}' if how else f'There is no file "{name}"'
    said += f", which {named_by} names." if named_by else "."
    wanted = Path(name.replace("\\", "/"))
    if alike := [n for n in names if plain(n) == plain(wanted.as_posix())]:
        return GameError(f'{said} Did you mean "{alike[0]}"? Capital letters count.')
    elsewhere = [n for n in names if plain(Path(n).name) == plain(wanted.name)]
    of_its_kind = {Path(n).stem: n for n in names[::-1] if plain(n).endswith(plain(wanted.suffix))}
    retyped = [n for n in names if plain(Path(n).name).startswith(f"{plain(wanted.stem)}.")]
    retyped = [n for n in retyped if not n.endswith((".py", ".ipynb"))]
    misspelt = of_its_kind.get(near_miss(wanted.stem, of_its_kind) or "")
    if meant := next(iter(elsewhere), misspelt or next(iter(retyped), None)):
        return GameError(f'{said} Did you mean "{meant}"?')
    fix = "Hand it in again, with that file." if how else "Check its name and folder."
    return GameError(f"{said} {fix}")


_kept: dict[Path, tuple[object, GameFile]] = {}


def _read(path: Path, limit: int) -> GameFile:
    stamp = "carried" if (held := in_memory(path)) else _stamp(path)
    known, file = _kept.get(path, (None, None))
    if file is None or stamp is None or stamp != known:
        data = held[0][held[1]] if held else read_bytes(path, limit)
        if file is None or data != file.data:
            file = GameFile(path, hashlib.sha256(data).hexdigest(), data)
        if sum(len(kept.data) for _, kept in _kept.values()) > _MOST_KEPT:
            _kept.clear()
        _kept[path] = stamp, file
    if len(file.data) > limit:
        raise GameError(f'"{path.name}" is too big: the limit is {limit / MB:g} MB.')
    usage.note(file)
    return file


def _stamp(path: Path) -> object:
    """What changes when a file does, or None if a second change could still go unseen."""
    try:
        facts = path.stat()
    except OSError:
        return None
    tick = 0.05 if facts.st_mtime_ns % 10**9 else 2  # Some disks keep only even seconds.
    if abs(time.time() - facts.st_mtime) < tick:
        return None
    return facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino
