"""The gamekit names that the manual, the notebooks and the starters put in a user's hands."""

import ast
import inspect
import json
import re
import tempfile
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

import gamekit as gk
from gamekit.library.starters import lessons, write_starter
from tests.support.manual import FENCED, PAGES, ROOT, blocks
from tests.support.openspiel import HAS_OPENSPIEL
from tests.support.public_surface import find

_MENTIONED = re.compile(r"(?<![\w./-])(?:gk|gamekit)((?:\.(?!db\b)\w+)+)")


def taught():
    """Each name, with one place that teaches it."""
    found = {}
    for page in PAGES:
        if page.name == "ecosystem.md" and not HAS_OPENSPIEL:
            continue
        prose = FENCED.sub("", page.read_text("utf-8"))
        found |= dict.fromkeys(names_in("\n".join(blocks(page, "python")), prose), page.name)
    with tempfile.TemporaryDirectory() as folder:
        models = (None, *gk.catalog(), *lessons())
        starters = [write_starter(Path(folder, f"new_{m}"), m) for m in models]
        for notebook in (*starters, *sorted(ROOT.glob("notebooks/*.ipynb"))):
            found |= dict.fromkeys(names_in(*_code_and_prose(notebook)), notebook.name)
    return found


def names_in(code, prose=""):
    """What is imported, reached through a module, or used of an imported class."""
    nodes = list(ast.walk(ast.parse(code)))
    imported = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            imported |= {name.asname or name.name: name.name for name in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported |= {n.asname or n.name: f"{node.module}.{n.name}" for n in node.names}
    imported = {own: name for own, name in imported.items() if name.split(".")[0] == "gamekit"}
    names = {*imported.values(), *(f"gamekit{rest}" for rest in _MENTIONED.findall(prose))}
    for node in nodes:
        if isinstance(node, ast.Attribute) and (owner := _dotted(node.value, imported)):
            names.add(f"{owner}.{node.attr}")
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    used |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    names |= {f"{name}.{member}" for name in imported.values() for member in _members(name) & used}
    return {name for name in names if not (_is_pythons(name) or inspect.ismodule(_found(name)))}


def _dotted(node, imported):
    """The full name of an expression, if it is a module or class of gamekit's."""
    if isinstance(node, ast.Attribute) and (owner := _dotted(node.value, imported)):
        name = f"{owner}.{node.attr}"
    else:
        name = imported.get(getattr(node, "id", None))
    return name if name and (inspect.ismodule(it := _found(name)) or inspect.isclass(it)) else None


def _is_pythons(name):
    """Whether Python gives it to every class or named tuple."""
    return name.endswith(("__", "._fields", "._replace", "._asdict"))


def _found(name):
    try:
        return gk if name == "gamekit" else find(name)
    except AttributeError:
        return None


def _members(name):
    """A class's members, but for those that its arguments already promise."""
    if not inspect.isclass(cls := _found(name)) or cls in (gk.Game, gk.GameError):
        return set()
    ours = [base for base in cls.__mro__ if base.__module__.startswith("gamekit.")]
    members = {key for base in ours for key, value in vars(base).items() if _is_method(value)}
    if not issubclass(cls, gk.Game | Exception):
        members |= inspect.get_annotations(cls).keys() - inspect.signature(cls).parameters.keys()
    common = {*dir(gk.Game), "look", "score", "step"} if issubclass(cls, gk.Game) else set()
    return members - common


def _is_method(value):
    return isinstance(value, property) or inspect.isroutine(value)


def _code_and_prose(notebook):
    cells = json.loads(notebook.read_text("utf-8"))["cells"]
    code, prose = (
        ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]
        for kind in ("code", "markdown")
    )
    return "\n".join(map(TransformerManager().transform_cell, code)), "\n".join(prose)
