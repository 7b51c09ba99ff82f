"""Keeps the modules beside a notebook as they are on the disk, so that an edit shows at once."""

import importlib
import linecache
import os
import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType
from typing import Any

from gamekit.core.errors import FAILURES, explain
from gamekit.parts.files import say_notes
from gamekit.parts.folders.places import notebook_folder

_watched: list[Any] = []


def modules_in(folder: Path) -> dict[str, ModuleType]:
    """Those that were imported from this folder, each after those that it imports."""
    try:
        tops = {name.removesuffix(".py") for name in os.listdir(folder)} - {"gamekit", "__main__"}
    except OSError:
        return {}
    found = {}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in tops and (file := getattr(module, "__file__", None)):
            stem = os.path.join(os.path.realpath(folder), *name.split("."))
            if os.path.realpath(file) in (f"{stem}.py", os.path.join(stem, "__init__.py")):
                found[name] = module
    return found


def watch(shell: Any) -> None:
    if shell not in _watched and hasattr(shell, "events"):
        _watched.append(shell)
        reloader = Reloader(shell.user_ns)
        shell.events.register("pre_run_cell", reloader.refresh)
        shell.events.register("post_run_cell", reloader.note)


class Reloader:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._known: dict[str, tuple[ModuleType, bytes]] = {}

    def note(self, _result: object = None) -> None:
        for name, module in modules_in(notebook_folder()).items():
            if name not in self._known or self._known[name][0] is not module:
                self._known[name] = module, _code_of(module)

    def refresh(self, _cell: object = None) -> None:
        """Run them all again if one has changed, since each may hold what another gave it."""
        if all(code == _code_of(module) for module, code in self._known.values()):
            return
        linecache.checkcache()
        for name, (module, _) in list(self._known.items()):
            self._known[name] = module, _code_of(module)
            before = dict(vars(module))
            with suppress(OSError):  # It is trusted for a file of one size and second.
                os.remove(cache_from_source(before["__file__"]))
            try:
                for key in [key for key in before if not key.startswith("__")]:
                    if not isinstance(before[key], ModuleType):
                        del vars(module)[key]
                sys.modules[name] = module
                importlib.reload(module)
            except FAILURES as error:
                vars(module).update(before)
                sys.modules.pop(name, None)  # So that importing it shows the fault too.
                file = os.path.basename(before["__file__"])
                say_notes([f"{file} has changed, and can't be run. {explain(error)}"])
                continue
            for key, value in vars(module).items():  # What "from enemies import Bat" gave.
                if not key.startswith("__") and self._imported(name, key, before):
                    self._names[key] = value

    def _imported(self, module: str, key: str, before: dict[str, Any]) -> bool:
        """Two threes are one object, so being the same is not enough: a cell must have asked."""
        if key not in before or self._names.get(key, self) is not before[key]:
            return False
        asking = (cell.partition(f"from {module} import")[2] for cell in self._names.get("In", ()))
        return any(key in rest or rest.lstrip().startswith("*") for rest in asking)


def _code_of(module: ModuleType) -> bytes:
    try:
        return Path(module.__file__ or "").read_bytes()
    except OSError:
        return b""
