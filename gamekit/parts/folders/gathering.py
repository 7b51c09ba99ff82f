"""Gathers the files that a game's code names, and those that they name. Nothing is run."""

import ast
import posixpath
import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from gamekit.parts.files import decode
from gamekit.parts.folders import carrying, naming
from gamekit.parts.folders.listings import Kind, Listing
from gamekit.parts.folders.places import plain

_OUTSIDE = re.compile(r"\.\.(/|$)|[/~]|\w:")
_MOST_NOTES = 20


class Gathered(NamedTuple):
    files: dict[str, bytes]
    left_out: tuple[str, ...]
    """A sentence for each file that is named and did not come."""


def gather(code: Iterable[str], folder: Listing, also: Iterable[str] = ()) -> Gathered:
    """`also` names files that the game is known to have read."""
    search = _Search(folder)
    for text in code:
        search.read_code(text, "")
    for name in also:
        search.want(name, [""], sure=True, any_kind=True)
    search.follow_texts()
    notes = [why for name, why in search.notes.items() if name not in search.met]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES} more files were left out."]
    return Gathered(dict(sorted(search.files.items())), tuple(notes))


def may_be_own(module: str) -> bool:
    """A file of that name beside the game would not be what `import` means elsewhere."""
    return module != "gamekit" and module not in sys.stdlib_module_names


class _Search:
    def __init__(self, folder: Listing) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}
        self.notes: dict[str, str] = {}
        self.met: set[str] = set()
        self._texts: dict[str, None] = {}
        self._words: set[str] = set()
        self._homes = {"": None}
        """The folders that a name in the code may be meant from."""

    def read_code(self, code: str, home: str) -> None:
        try:
            tree = ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return  # Running it will say what is wrong.
        self._homes[home] = None
        texts = (*naming.texts_in(tree), *naming.pictures_typed_in(tree))
        self._texts |= dict.fromkeys(text.replace("\\", "/") for text in texts)
        for parts in naming.imports_in(tree, home):
            for depth in range(1, len(parts) + 1 if may_be_own(parts[0]) else 0):
                stem = "/".join(parts[:depth])
                for wanted in (f"{stem}.py", f"{stem}/__init__.py"):
                    for name, kind in self.folder.find(wanted):
                        if name == wanted or kind == "link":
                            self._take(name, kind)

    def follow_texts(self) -> None:
        """Twice, since a spreadsheet brings a folder in which the backs of its cards may be."""
        self._words |= {plain(word) for text in self._texts for word in (text, *text.split())}
        for text in self._texts:
            found = self.folder.find(posixpath.normpath(text)) if len(self._homes) < 20 else []
            self._homes |= {name: None for name, kind in found if kind == "folder"}
        for _ in range(2):
            for text in list(self._texts):
                if "*" in text:
                    self._take_all(text)
                elif posixpath.splitext(text)[1]:
                    self.want(text, list(self._homes), sure=True)

    def want(self, given: str, homes: list[str], sure: bool, any_kind: bool = False) -> None:
        if not (any_kind or given.lower().endswith(carrying.KINDS)) or "://" in given:
            return
        for home in homes:
            name = posixpath.normpath(posixpath.join(home, given.replace("\\", "/")))
            if _OUTSIDE.match(name):
                why = "is outside the game's folder, so it was left out. Move it in"
                break
            if found := [entry for entry in self.folder.find(name) if entry[1] != "folder"]:
                self.met.add(given)
                self._take(*found[0])
                return
        else:
            why = "was not found with the game, so it was left out"
        if sure:
            self.notes.setdefault(given, f'"{given}" {why}.')

    def _take_all(self, pattern: str) -> None:
        """Whatever fits. Of "*.png", which says so little, only what the game has a word for."""
        stem, ending = posixpath.splitext(pattern)
        if not (ending.lower() in carrying.KINDS or "/" in pattern) or _OUTSIDE.match(pattern):
            return
        for home in list(self._homes):
            wanted = posixpath.normpath(posixpath.join(home, pattern))
            for name, kind in self.folder.find(wanted, pattern=True):
                word = plain(posixpath.splitext(posixpath.basename(name))[0])
                telling = home or any(map(str.isalnum, stem)) or word in self._words
                if telling and kind != "folder" and name.lower().endswith(carrying.KINDS):
                    self._take(name, kind)

    def _take(self, name: str, kind: Kind) -> None:
        if name in self.files or kind == "folder":
            return
        try:
            if kind == "link":
                raise OSError(0, "it is a link. Put a copy in its place")
            if not carrying.may_travel(name):
                raise OSError(0, "a file of that name can't travel. Rename it")
            data = self.files[name] = self.folder.load(name)
        except OSError as error:
            self.notes[f"/{name}"] = f'"{name}" was left out: {error.strerror}.'
            return
        carrying.check_sizes({name: len(data) for name, data in self.files.items()})
        home = posixpath.dirname(name)
        if carrying.is_module(name):
            self.read_code(decode(data), home)
            return
        is_sheet = name.lower().endswith(carrying.SHEETS)
        if is_sheet:
            self._homes[home] = None
        for named, sure in dict.fromkeys(naming.named_in(name, data)):
            if is_sheet:
                self._words.add(plain(named))
            self.want(named, [home] if sure else [home, ""], sure)
