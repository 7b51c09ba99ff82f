"""Folders to gather a game's files from: one on the disk, or a list of names, as in a zip."""

import os
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from typing import Literal, Self

from gamekit.parts.files import READABLE
from gamekit.parts.folders.carrying import MAX_BYTES
from gamekit.parts.folders.places import plain

Kind = Literal["file", "folder", "link"]
_MOST_ENTRIES = 20_000


class Listing:
    """Names are relative, with / between folders. A link is seen, and never followed."""

    def __init__(self) -> None:
        self._spelt: dict[str, dict[str, str]] = {}

    def entries(self, folder: str) -> Mapping[str, Kind]:
        raise NotImplementedError

    def load(self, name: str) -> bytes:
        """Its bytes, or the first of them if it is over the limit for a whole game."""
        raise NotImplementedError

    def find(self, name: str, pattern: bool = False) -> list[tuple[str, Kind]]:
        """What has this name, in any letter case. In a pattern, * stands for any letters."""
        found: list[tuple[str, Kind]] = [("", "folder")]
        for part in name.split("/"):
            found = [
                entry
                for folder, kind in found[:200]
                for entry in (self._step(folder, part, pattern) if kind == "folder" else ())
            ] + [entry for entry in found if entry[1] == "link" and not pattern]
        return found

    def _step(self, folder: str, part: str, pattern: bool) -> list[tuple[str, Kind]]:
        entries, wanted = self.entries(folder), plain(part)
        if pattern and "*" in part:
            wanted = wanted.replace("[", "[[]")
            names = [n for n in sorted(entries) if n[0] != "." and fnmatchcase(plain(n), wanted)]
        else:
            if folder not in self._spelt:
                self._spelt[folder] = {plain(name): name for name in sorted(entries, reverse=True)}
            name = part if part in entries else self._spelt[folder].get(wanted)
            names = [name] if name else []
        return [(f"{folder}/{name}".lstrip("/"), entries[name]) for name in names]


class OnDisk(Listing):
    def __init__(self, top: Path) -> None:
        super().__init__()
        self.top = top
        self._seen: dict[str, dict[str, Kind]] = {}

    def entries(self, folder: str) -> Mapping[str, Kind]:
        if folder not in self._seen:
            self._seen[folder] = {}
            try:
                with os.scandir(self.top / folder) as listed:
                    for entry in islice(listed, _MOST_ENTRIES):
                        if (kind := _kind(entry)) and _may_be_named(entry):
                            self._seen[folder][entry.name] = kind
            except OSError:
                pass
        return self._seen[folder]

    def load(self, name: str) -> bytes:
        with (self.top / name).open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES + 1))


class Listed(Listing):
    """Files by name, each with a way to load it. None stands for a link."""

    def __init__(self, files: Mapping[str, Callable[[], bytes] | None]) -> None:
        super().__init__()
        self._files = files
        self._entries: dict[str, dict[str, Kind]] = {}
        for name, load in files.items():
            kind: Kind = "file" if load else "link"
            while name:
                name, _, last = name.rpartition("/")
                self._entries.setdefault(name, {})[last or "."] = kind
                kind = "folder"

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> Self:
        return cls({name: data.__bytes__ for name, data in files.items()})

    def entries(self, folder: str) -> Mapping[str, Kind]:
        return self._entries.get(folder, {})

    def load(self, name: str) -> bytes:
        load = self._files[name]
        return load() if load else b""


def _kind(entry: os.DirEntry[str]) -> Kind | None:
    if entry.is_symlink() or getattr(entry, "is_junction", bool)():
        return "link"
    return "folder" if entry.is_dir() else "file" if entry.is_file() else None


def _may_be_named(entry: os.DirEntry[str]) -> bool:
    """On a class server, a page sees only the files that it may read, and the way to them."""
    if (listed := os.environ.get(READABLE)) is None:
        return True
    path = Path(os.path.realpath(entry))
    places = [Path(place) for place in listed.split(os.pathsep) if place]
    return any(path.is_relative_to(place) or place.is_relative_to(path) for place in places)
