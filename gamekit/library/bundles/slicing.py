"""A student's own game as one file of code, whose last line names it GAME.

The file holds only the statements that the game needs, so that a teacher has little to read.
Nothing here runs it.
"""

import ast
import inspect
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from gamekit.core import Game, GameError
from gamekit.library import own_games
from gamekit.parts.files import MB, decode
from gamekit.parts.folders.carrying import MAX_CODE
from gamekit.parts.folders.gathering import gather
from gamekit.parts.folders.listings import Listing
from gamekit.parts.folders.places import folder_in, notebook_folder

MAX_FILE = 50 * MB
_MAX_STATEMENTS = 1000
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LOAD = "gamekit.load("
_FILLING = {"append", "extend", "update", "add", "insert", "setdefault", "sort", "remove"}


class _Statement(NamedTuple):
    node: ast.stmt
    text: str
    binds: set[str]
    changes: set[str]
    uses: set[str]


def source_of(game: Game) -> tuple[str, Path]:
    """The code of a game that was defined in this notebook or in a file, and its folder."""
    kind = type(game)
    own = next((c for c in kind.__mro__ if not c.__module__.startswith("gamekit.")), None)
    module = sys.modules.get(own.__module__ if own else "__main__")
    folder = folder_in(values := getattr(module, "__dict__", {}))
    shell: Any = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    # A game that was dressed in the notebook is found there, wherever its rules are.
    in_notebook = own is not kind or kind.__module__ == "__main__"
    if kind in own_games.origins:
        cells, values, folder = own_games.origins[kind]
    elif shell and in_notebook and _names(shell.user_ns.items(), kind):
        cells, values = list(shell.history_manager.input_hist_raw), shell.user_ns
        folder = notebook_folder()
    else:
        try:
            cells = [inspect.getsource(module or kind)]
        except (OSError, TypeError):
            cells = []
    statements = list(_statements(cells))
    bound = {name for statement in statements for name in statement.binds}
    if not (names := _names([(n, v) for n, v in values.items() if n in bound], kind)):
        raise GameError(
            f"The code of {game.title} can't be found under a name. Run the cell that defines it, "
            "then write game = ... on a line of its own and hand in that."
        )
    code = _needed(statements, names[0])
    if module and module.__package__ and re.search(r"(?m)^\s*from \.", code):
        # It leans on its package, so the package comes whole.
        code = f"from {module.__name__} import {names[0].rstrip('()')}\n\nGAME = {names[0]}\n"
        folder = folder.parents[module.__package__.count(".")]
    return code, folder


def _names(values: Iterable[tuple[str, Any]], kind: type) -> list[str]:
    """Ways to write a game of this class."""
    known = list(values)
    return [f"{n}()" for n, v in known if v is kind] or [n for n, v in known if type(v) is kind]


def source_in(data: bytes, file_name: str, folder: Listing | None = None) -> tuple[str, str]:
    """The code of the last game in a notebook or Python file, and the name of its class."""
    if len(data) > MAX_FILE:
        raise GameError(f'"{file_name}" is too big: the limit is {MAX_FILE // MB} MB.')
    cells = [text := decode(data)]
    if text.lstrip().startswith("{"):
        try:
            listed = json.loads(text)["cells"]
            cells = ["".join(c["source"]) for c in listed if c["cell_type"] == "code"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise GameError(f'"{file_name}" is not a whole notebook. Save it again.') from None
    if sum(map(len, cells)) > MAX_CODE:
        raise GameError(f'"{file_name}" has too much code: the limit is {MAX_CODE:,} characters.')
    statements = list(islice(_statements(cells), _MAX_STATEMENTS + 1))
    if len(statements) > _MAX_STATEMENTS:
        raise GameError(f'"{file_name}" is too long: the limit is {_MAX_STATEMENTS:,} statements.')
    games = [s.node.name for s in statements if isinstance(s.node, ast.ClassDef) and _plays(s.node)]
    shown = [
        (expression, place)
        for place, statement in enumerate(statements)
        for expression in _played(statement.node)
    ]
    shown += [("GAME", len(statements))] * any("GAME" in s.binds for s in statements)
    for expression, place in reversed(shown[-20:]):
        code = _needed(statements, expression, place)
        used = [name for name in games if f"class {name}(" in code]
        if used := used or _games_imported(code, folder):
            if expression.startswith(_LOAD):
                code = code.replace("\nGAME = gamekit.", "\nimport gamekit\n\nGAME = gamekit.")
            return code, used[-1]
    if not games:
        raise GameError(f'"{file_name}" has no game in it: one starts with class MyGame(gk.Game).')
    return _needed(statements, games[-1]), games[-1]


def _games_imported(code: str, folder: Listing | None) -> list[str]:
    """The games that the code names, of those in the modules beside it."""
    files = gather([code], folder).files if folder else {}
    modules = [decode(data)[:MAX_CODE] for name, data in files.items() if name.endswith(".py")]
    classes = [s.node for s in _statements(modules) if isinstance(s.node, ast.ClassDef)]
    return [c.name for c in classes if _plays(c) and re.search(rf"\b{c.name}\b", code)]


def _played(node: ast.AST) -> Iterator[str]:
    """The game in each call of gk.play, under the rules that the call gives it."""
    if isinstance(node, (*_SCOPES, ast.Lambda)):
        return  # Its names mean nothing outside it.
    for child in ast.iter_child_nodes(node):
        yield from _played(child)
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("gk.play", "gamekit.play", "play"):
        games = [*node.args[:1], *(k.value for k in node.keywords if k.arg == "game")]
        rules = [k for k in node.keywords if k.arg not in ("game", "seed", "seats")]
        for game in games:
            given = ", ".join(map(ast.unparse, [game, *rules]))
            yield f"{_LOAD}{given})" if rules else given


def _plays(node: ast.ClassDef) -> bool:
    methods = {item.name for item in node.body if isinstance(item, ast.FunctionDef)}
    bases = " ".join(map(ast.unparse, node.bases))
    return bool(bases and ("Game" in bases or "gk.load" in bases or methods & {"apply", "step"}))


def _statements(cells: Iterable[str]) -> Iterator[_Statement]:
    for cell in cells:
        if cell.lstrip().startswith("%%"):
            continue
        lines = ["" if line.startswith(("%", "!")) else line for line in cell.split("\n")]
        try:
            body = ast.parse("\n".join(lines)).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue  # A cell that could not be run defined nothing.
        for node in body:
            top = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            text = "\n".join(lines[top - 1 : node.end_lineno])
            if sum(node.lineno in (other.lineno, other.end_lineno) for other in body) > 1:
                text = ast.unparse(node)  # It shares its line, after or before a semicolon.
            yield _Statement(node, text, *_effects(node), _uses(node))


def _uses(node: ast.AST) -> set[str]:
    """The names that it reads, but for a function's own."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    used = {name for child in ast.iter_child_nodes(node) for name in _uses(child)}
    if isinstance(node, ast.FunctionDef):
        inside = list(ast.walk(node))
        own = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own |= {argument.arg for argument in node.args.args}
        own -= {name for n in inside if isinstance(n, ast.Global) for name in n.names}
        return (used - own) | _uses(node.args)
    return used


def _effects(node: ast.AST) -> tuple[set[str], set[str]]:
    """The names that a statement gives new values, and those whose values it alters."""
    if isinstance(node, _SCOPES):
        return {node.name}, set()
    if isinstance(node, ast.alias):
        return {(node.asname or node.name).partition(".")[0]}, set()
    if isinstance(node, ast.comprehension):
        return set(), set()
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        return set(), {node.target.id}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}, set()
    if isinstance(node, (ast.Attribute, ast.Subscript)) and (
        isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _FILLING
    ):
        return set(), _uses(node.value)
    parts = [_effects(child) for child in ast.iter_child_nodes(node)]
    return {n for part in parts for n in part[0]}, {n for part in parts for n in part[1]}


def _needed(statements: list[_Statement], expression: str, place: int | None = None) -> str:
    """The statements that `expression` rests on, each name at its last definition.

    A value, unlike a class, is taken as it stood before the statement at `place`.
    """
    end = len(statements)
    future = (n for n, s in enumerate(statements) if "from __future__" in s.text[:15])
    kept = {n for n, s in enumerate(statements) if "*" in s.binds} | set(future)
    values = {name for s in statements[:place] for name in s.binds}
    values -= {s.node.name for s in statements if isinstance(s.node, _SCOPES)}
    used_here = _uses(ast.parse(expression))
    wanted = [(name, place if place and name in values else end) for name in used_here]
    while wanted:
        name, before = wanted.pop()
        last = max((n for n in range(before) if name in statements[n].binds), default=None)
        if last is None:
            continue
        for n in range(last, before):
            statement = statements[n]
            if n not in kept and (n == last or name in statement.changes):
                kept.add(n)
                wanted += [(used, n) for used in statement.uses]
                if isinstance(statement.node, _SCOPES):  # Its body looks names up when called.
                    wanted += [(used, end) for used in statement.uses]
    code = ""
    for n in sorted(kept, key=lambda n: ("from __future__" not in statements[n].text[:15], n)):
        gap = "\n\n" * isinstance(statements[n].node, _SCOPES)
        code = f"{code.rstrip() + chr(10) if gap else code}{gap}{statements[n].text}\n{gap}"
    return code.strip() + ("\n" if expression == "GAME" else f"\n\n\nGAME = {expression}\n")
