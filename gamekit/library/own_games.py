"""Finds the games in a user's own notebook or Python file, by running what defines them."""

import ast
import json
import linecache
import os
import re
import sys
from collections.abc import Container, Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from gamekit.core import Game, GameError, guard
from gamekit.core.declaring import GameType
from gamekit.core.errors import explain, suggest
from gamekit.core.game import as_game
from gamekit.parts.files import MB, read_text
from gamekit.parts.folders.reloading import modules_in

FILE = re.compile(r"(?P<path>.*\.(py|ipynb))(:(?P<wanted>\w+))?", re.IGNORECASE)
_MAX_BYTES = 50 * MB
_NOT_RULES = (
    {"play", "edit", "rooms", "table", "check", "publish"}
    | {"solve", "playtest", "compare", "sweep", "tune", "ask", "balance", "tournament"}
    | {"Journal", "hand_in", "critique", "class_page", "dashboard", "publish"}
)
_OF_NOTEBOOKS = {"get_ipython", "display"}

origins: WeakKeyDictionary[type, tuple[list[str], dict[str, Any], Path]] = WeakKeyDictionary()
"""For the class of each game that is open from a file: the cells, their names and the folder."""


@contextmanager
def games_of_file(name: str) -> Iterator[list[Game]]:
    """The games in FILE, or the one in FILE:Class.

    Inside the block, the file's folder is the current one, and what its code prints is dropped.
    Its modules are forgotten afterwards, since the next file may have others of the same names.
    """
    file = FILE.fullmatch(name)
    path = Path(os.path.abspath(os.path.expanduser(file["path"] if file else name)))
    cells, before = code_in(path), set(sys.modules)
    sys.path.insert(0, str(path.parent))
    # Python trusts a compiled copy of a module that has changed within a second, at one size.
    compiling, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with (
            chdir(path.parent),
            open(os.devnull, "w", encoding="utf-8") as nowhere,
            redirect_stdout(nowhere),
        ):
            yield games_in(path, cells, file and file["wanted"])
    except SystemExit as error:
        raise GameError(explain(error)) from None
    finally:
        sys.dont_write_bytecode = compiling
        sys.path.remove(str(path.parent))
        for module in modules_in(path.parent).keys() - before:
            del sys.modules[module]


def code_in(path: Path) -> dict[str, str]:
    """The file's code, by the name that an error should give it."""
    text = read_text(path, _MAX_BYTES)
    if path.suffix.lower() == ".py":
        return {str(path): text}
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        cells = [
            "".join(c["source"]) for c in json.loads(text)["cells"] if c["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError):
        raise GameError(f'"{path.name}" is not a notebook. Save it again from Jupyter.') from None
    to_python = TransformerManager().transform_cell
    return {f"code cell {number}": to_python(cell) for number, cell in enumerate(cells, 1)}


def games_in(path: Path, cells: dict[str, str], wanted: str | None = None) -> list[Game]:
    """Run what defines the games, and nothing that plays them, writes or hands in.

    `wanted` is the name of one game's class, or of a variable that holds the game.
    """
    name = path.name
    names: dict[str, Any] = {"__name__": "__main__", "__file__": str(path)}
    skipped: set[str] = set()
    for place, source in cells.items():
        linecache.cache[place] = (len(source), None, source.splitlines(True), place)
        try:
            for statement in ast.parse(source, place).body:
                if not _is_play(statement, names, skipped):
                    code = compile(ast.Module([statement], []), place, "exec")
                    guard.watch(code, "A line outside the game", searches=True)
                    exec(code, names)
        except SystemExit:
            break
        except Exception as error:
            raise GameError(f"{name} stopped. {explain(error)}") from error
    games = _chosen(name, names, wanted, modules_in(path.parent))
    for game in games:
        origins[type(game)] = list(cells.values()), names, path.parent
    return games


def _chosen(
    name: str, names: dict[str, Any], wanted: str | None, modules: Container[str]
) -> list[Game]:
    if wanted:
        known = [n for n, value in names.items() if isinstance(value, (Game, GameType))]
        if wanted not in known:
            raise GameError(f'{name} has no game called "{wanted}". {suggest(wanted, known)}')
        return [as_game(names[wanted])]
    named = [value for value in names.values() if isinstance(value, GameType)]
    classes = [cls for cls in named if cls.__module__ == "__main__"]
    classes = classes or [cls for cls in named if cls.__module__ in modules]
    games = list({id(v): v for v in names.values() if isinstance(v, Game)}.values())
    parents = {base for cls in classes for base in cls.__mro__[1:]}
    parents |= {base for game in games for base in type(game).__mro__}
    games += [cls() for cls in dict.fromkeys(classes) if cls not in parents]
    if not games:
        raise GameError(f"{name} has no game in it. A game starts with class MyGame(gk.Game).")
    return games


def _is_play(statement: ast.stmt, names: dict[str, Any], skipped: set[str]) -> bool:
    """Whether a statement plays, or uses what came of playing. Its names join `skipped`."""
    if isinstance(statement, (ast.ClassDef, ast.FunctionDef)):
        return False
    nodes = list(ast.walk(statement))
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    stored = {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    calls = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
    used = {node.id for node in variables if isinstance(node.ctx, ast.Load)}
    if any(_plays(call, names) for call in calls) or used & skipped:
        skipped |= stored
        return True
    skipped -= stored
    return False


def _plays(call: str, names: dict[str, Any]) -> bool:
    """Whether a call is to one of gk's own functions: `gk.tune` is, and a scene's `tune` is not."""
    owner, _, name = call.rpartition(".")
    if name in _OF_NOTEBOOKS:
        return True
    if owner:
        return name in _NOT_RULES and (owner == "gk" or names.get(owner) is sys.modules["gamekit"])
    home = getattr(names.get(name), "__module__", None) or ""
    return home.startswith("gamekit.api.") and names[name].__name__ in _NOT_RULES
