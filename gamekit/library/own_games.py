"""Finds the games in a user's own notebook or Python file, by running what defines them."""

import ast
import json
import linecache
import sys
from pathlib import Path
from typing import Any

from gamekit.core import Game, GameError, guard
from gamekit.core.declaring import GameType
from gamekit.core.errors import explain, suggest
from gamekit.core.game import as_game
from gamekit.parts.files import MB, read_text

_MAX_BYTES = 50 * MB
_NOT_RULES = (
    {"play", "edit", "rooms", "table", "check"}
    | {"solve", "playtest", "compare", "sweep", "tune", "ask"}
    | {"Journal", "hand_in", "critique", "class_page", "dashboard"}
)
_OF_NOTEBOOKS = {"get_ipython", "display"}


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


def games_in(name: str, cells: dict[str, str], wanted: str | None = None) -> list[Game]:
    """Run what defines the games, and nothing that plays them, writes or hands in.

    `wanted` is the name of one game's class, or of a variable that holds the game.
    """
    names: dict[str, Any] = {"__name__": "__main__"}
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
    if wanted:
        known = [n for n, value in names.items() if isinstance(value, (Game, GameType))]
        if wanted not in known:
            raise GameError(f'{name} has no game called "{wanted}". {suggest(wanted, known)}')
        return [as_game(names[wanted])]
    classes = [v for v in names.values() if isinstance(v, GameType) and v.__module__ == "__main__"]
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
