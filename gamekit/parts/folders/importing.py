"""Runs code from a folder that is carried in memory, with its modules under names of its own.

Two students may each have an enemies.py, so `import enemies` is read as an import from a package
that is named after the folder.
"""

import ast
import io
import linecache
import os
import posixpath
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from gamekit.core import GameError
from gamekit.parts.files import decode
from gamekit.parts.folders import places
from gamekit.parts.folders.carrying import is_module
from gamekit.parts.folders.gathering import may_be_own
from gamekit.parts.folders.reading import find_beside

_PACKAGE = "game_folder_"


def run_in(key: str, files: Mapping[str, bytes] | None, code: str) -> ModuleType:
    """Run a game's code, with all the rights of this process. `key` stands for code and files."""
    module = sys.modules[f"handed_in_{key}"] = ModuleType(f"handed_in_{key}")
    _send_whole(module)
    if files is None:
        _run(module, code, f"{module.__name__}.py")
    else:
        _hold(key, files)
        _send_whole(__import__(_PACKAGE + key))
        _run(module, code, _place(module, key, "the game's code"), key)
    return module


def _send_whole(module: ModuleType) -> None:
    """A playtest's workers can't import it. A browser has neither workers nor cloudpickle."""
    with suppress(ImportError):
        import cloudpickle

        cloudpickle.register_pickle_by_value(module)


class _FileName(str):
    """A carried module's `__file__`. Sent to a worker with any function, it brings the folder."""

    key: str

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (str(self), self.key, _folders[self.key][1])


_folders: dict[str, tuple[Path, Mapping[str, bytes]]] = {}


def _hold(key: str, files: Mapping[str, bytes]) -> None:
    _folders[key] = places.carry(key, files), files
    if _Importer not in sys.meta_path:
        sys.meta_path.insert(0, _Importer)


def _arrive(name: str, key: str, files: Mapping[str, bytes]) -> _FileName:
    if key not in _folders:
        _hold(key, files)
    file = _FileName(name)
    file.key = key
    return file


def _place(module: ModuleType, key: str, name: str) -> str:
    root, files = _folders[key]
    module.__file__ = _arrive(str(root / name), key, files)
    vars(module)["open"] = partial(_open, root)
    return str(module.__file__)


def _run(module: ModuleType, code: str, file: str, key: str = "") -> None:
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    tree = ast.parse(code, file)
    if key:
        tree = ast.fix_missing_locations(_OwnImports(key).visit(tree))
    exec(compile(tree, file, "exec", dont_inherit=True), vars(module))


def _open(root: Path, file: Any, mode: str = "r", *_: Any, **__: Any) -> IO[Any]:
    if set(mode) - set("rbt"):
        raise GameError(f'A game that has been handed in can\'t write "{file}". Use its state.')
    files, name = places.in_memory(find_beside(root, os.fspath(file))) or ({}, "")
    return io.BytesIO(files[name]) if "b" in mode else io.StringIO(decode(files[name]))


class _Importer:
    @classmethod
    def find_spec(cls, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        key, *parts = name.removeprefix(_PACKAGE).split(".")
        if not name.startswith(_PACKAGE) or key not in _folders:
            return None
        files, stem = _folders[key][1], "/".join(parts)
        loader: Any = cls
        for file in (posixpath.join(stem, "__init__.py"), f"{stem}.py"):
            if parts and file in files:
                return ModuleSpec(name, loader, origin=file, is_package=file != f"{stem}.py")
        if not parts or any(file.startswith(f"{stem}/") for file in files):
            return ModuleSpec(name, loader, is_package=True)
        return None

    @staticmethod
    def create_module(_spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        key = module.__name__.removeprefix(_PACKAGE).partition(".")[0]
        if name := module.__spec__ and module.__spec__.origin:
            _run(module, decode(_folders[key][1][name]), _place(module, key, name), key)


class _OwnImports(ast.NodeTransformer):
    def __init__(self, key: str) -> None:
        self._package = _PACKAGE + key
        tops = {n.removesuffix(".py").partition("/")[0] for n in _folders[key][1] if is_module(n)}
        self._own = set(filter(may_be_own, tops))

    def visit_Import(self, node: ast.Import) -> ast.AST:
        aliases = []
        for alias in node.names:
            if (top := alias.name.partition(".")[0]) not in self._own:
                aliases.append(alias)
                continue
            aliases.append(ast.alias(f"{self._package}.{alias.name}", alias.asname or top))
            if not alias.asname:  # "import a.b" gives the name to a.
                aliases.append(ast.alias(f"{self._package}.{top}", top))
        node.names = aliases
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if not node.level and (node.module or "").partition(".")[0] in self._own:
            node.module = f"{self._package}.{node.module}"
        return node
