"""gamekit check: finds the first fault in a game."""

import ast
import dataclasses
import io
import json
import linecache
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import Any

import click

from gamekit.cli._shared import json_option, load_game, print_json, rule_option
from gamekit.core import Game, GameError
from gamekit.core.declaring import GameType
from gamekit.core.errors import explain
from gamekit.parts.files import MB, read_text

_MAX_BYTES = 50 * MB
_NOT_RULES = {"play", "playtest", "compare", "sweep", "tune", "solve", "ask", "check", "Journal"}


@click.command()
@click.argument("game")
@rule_option
@json_option
def command(game: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Check a game for faults. GAME is a name, or your own .ipynb or .py file, which is run."""
    from gamekit.lab.checking import check

    if Path(game).suffix.lower() not in (".py", ".ipynb"):
        results = [check(load_game(game, rules))]
    elif rules:
        raise GameError("--rule is for a game given by name. In a file, edit the rule itself.")
    else:
        path = Path(game).expanduser().absolute()
        cells = _cells(path)
        sys.path.insert(0, str(path.parent))
        try:
            with chdir(path.parent), redirect_stdout(io.StringIO()):
                results = [check(own) for own in _games(path.name, cells)]
        finally:
            sys.path.remove(str(path.parent))
    if as_json:
        print_json([dataclasses.asdict(findings) for findings in results])
    else:
        click.echo("\n".join(map(repr, results)))


def _cells(path: Path) -> dict[str, str]:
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


def _games(name: str, cells: dict[str, str]) -> list[Game]:
    """Run what defines the games, and nothing that plays them or writes in a journal."""
    names: dict[str, Any] = {"__name__": "__main__"}
    skipped: set[str] = set()
    for place, source in cells.items():
        linecache.cache[place] = (len(source), None, source.splitlines(True), place)
        try:
            for statement in ast.parse(source, place).body:
                if not _is_play(statement, skipped):
                    exec(compile(ast.Module([statement], []), place, "exec"), names)
        except Exception as error:
            raise GameError(f"{name} stopped. {explain(error)}") from error
    classes = [v for v in names.values() if isinstance(v, GameType) and v.__module__ == "__main__"]
    games = [value for value in names.values() if isinstance(value, Game)]
    parents = {base for cls in classes for base in cls.__mro__[1:]}
    parents |= {base for game in games for base in type(game).__mro__}
    games += [cls() for cls in dict.fromkeys(classes) if cls not in parents]
    if not games:
        raise GameError(f"{name} has no game in it. A game starts with class MyGame(gk.Game).")
    return games


def _is_play(statement: ast.stmt, skipped: set[str]) -> bool:
    """Whether a statement plays, or uses what came of playing. Its names join `skipped`."""
    if isinstance(statement, (ast.ClassDef, ast.FunctionDef)):
        return False
    nodes = list(ast.walk(statement))
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    stored = {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    calls = {ast.unparse(node.func).split(".")[-1] for node in nodes if isinstance(node, ast.Call)}
    used = {node.id for node in variables if isinstance(node.ctx, ast.Load)}
    if calls & {*_NOT_RULES, "get_ipython", "display"} or used & skipped:
        skipped |= stored
        return True
    skipped -= stored
    return False
