"""Writes the notebook that a new game starts from."""

import ast
import inspect
import io
import keyword
import os
import re
import sys
import tokenize
import unicodedata
from pathlib import Path
from string import Template

from gamekit.core import GameError
from gamekit.core.errors import brief, near_miss
from gamekit.library import shelf
from gamekit.library.remaking import rules_class
from gamekit.parts.files import write_whole

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_LESSONS = Path(__file__).parent / "starter_lessons"
"""Each NAME.md is a notebook, with its code in fences.

Its cards, if any, are in NAME.csv, which it calls $cards. Its pictures, sounds and maps are in the
folder NAME, which it calls $files. Each game gets a copy of its own. A cell that starts with "# "
is taken for prose, so no code starts with a comment.
"""
_BLANK = '''import gamekit as gk


class {name}(gk.Game):
    """Take turns to step 1, 2 or 3 squares. Whoever lands on the last square wins."""

    title = {title!r}
    last = gk.rule(14, 5, 60, about="The square to land on")
    players = 2

    def start(self, rng):
        return 0, 0  # The state: the square that the piece is on, and whose turn it is.

    def mover(self, state):
        square, turn = state
        return turn

    def moves(self, state):
        square, turn = state
        return [step for step in (1, 2, 3) if square + step <= self.last]

    def apply(self, state, move, rng):
        square, turn = state
        return square + move, 1 - turn

    def outcome(self, state):
        square, turn = state
        return gk.win(1 - turn) if square == self.last else None

    def look(self, view):
        square, turn = view
        return gk.looks.track(self.last, [square])'''
_AFTER = """## Next
Use the **Playtest** tab to see what your change did, and pin what you find in the **Journal** tab.
The cell below looks for faults in your rules. To give the game to a friend, press **Publish** under
the board."""


def lessons() -> list[str]:
    """The games that are built in steps."""
    return sorted(page.stem for page in _LESSONS.glob("*.md"))


def write_starter(path: Path, model: str | None) -> Path:
    """Write a notebook named after `path`, from a lesson, a shipped game or a tiny blank one."""
    import nbformat
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    stem = re.sub(r"\.ipynb$", "", path.name, flags=re.IGNORECASE)
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", stem).replace("'", ""))
    if not words:
        raise GameError("Give the game a name with letters in it, as in: gamekit new my_game")
    target = path.expanduser().with_name(f"{stem}.ipynb")
    _keep_off(target)
    words = [word[0].upper() + word[1:] for word in words]
    title, name = " ".join(words), "".join(words)
    if not name.isidentifier() or keyword.iskeyword(name):
        name = "My" + "".join(letter for letter in name if f"_{letter}".isidentifier())
    if model in lessons():
        texts = _lesson(str(model), name, title, target)
    else:
        texts = _copy(model, name, title)
    texts += [_AFTER, "gk.check(game)"]
    # Prose starts with a heading, and code never does.
    cells = [(new_markdown_cell if re.match("##? ", t) else new_code_cell)(t) for t in texts]
    notebook = new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    return write_whole(target, nbformat.writes(notebook) + "\n")


def _keep_off(target: Path) -> None:
    if os.path.lexists(target):
        raise GameError(f'"{target}" is already there, and was left alone. Choose another name.')


def _lesson(model: str, name: str, title: str, target: Path) -> list[str]:
    """A lesson's cells. Its files are written beside the notebook, or none if one is in the way."""
    cards, folder = _LESSONS / f"{model}.csv", _LESSONS / model
    files = {f"{name}.csv": cards} if cards.exists() else {}
    for file in sorted(folder.rglob("*")):
        inner = file.relative_to(folder)
        if file.is_file() and not any(part.startswith((".", "__")) for part in inner.parts):
            files[f"{name}_files/{inner.as_posix()}"] = file
    for file_name in files:
        _keep_off(target.parent / file_name)
    for file_name, file in files.items():
        write_whole(target.parent / file_name, file.read_bytes())
    page = Template((_LESSONS / f"{model}.md").read_text("utf-8"))
    text = page.substitute(Game=name, title=title, cards=f"{name}.csv", files=f"{name}_files")
    return [cell.strip() for cell in re.split(r"(?m)^```\w*$", text) if cell.strip()]


def _copy(model: str | None, name: str, title: str) -> list[str]:
    if model and model not in shelf.names() and (meant := near_miss(model, lessons())):
        raise GameError(f'There is no starter called {brief(model)}. Did you mean "{meant}"?')
    if model is None:
        source, origin, game = _BLANK.format(name=name, title=title), "", f"{name}()"
    else:
        source, name = _laid_open(model, name, title)
        origin = f"It starts as a copy of *{shelf.listing(model).title}*. "
        game = f'gk.reskin({name}, like="{model}")'
    intro = (
        f"# {title}\n\n{origin}The next cell is all of the rules. Run every cell and play; "
        "then change a line, and run them again."
    )
    return [intro, source, f"import gamekit as gk\n\ngame = {game}\ngk.play(game)"]


def _laid_open(model: str, name: str, title: str) -> tuple[str, str]:
    """A game's rules.py with its class renamed, and the name that the class took."""
    rules = rules_class(model)
    module = sys.modules[rules.__module__]
    source = inspect.getsource(module)
    while name != rules.__name__ and hasattr(module, name):
        name = f"My{name}"
    lines = source.splitlines(keepends=True)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        if token.string == rules.__name__:
            (row, start), (_, end) = token.start, token.end
            lines[row - 1] = lines[row - 1][:start] + name + lines[row - 1][end:]
    tree = ast.parse("".join(lines))
    body = next(n for n in tree.body if isinstance(n, ast.ClassDef) and n.name == name).body
    first = body[ast.get_docstring(ast.Module(body, [])) is not None]
    top = min(node.lineno for node in (first, *getattr(first, "decorator_list", ()))) - 1
    for node in body:
        if re.match(r"(name|title)\s*[:=]", ast.unparse(node)):
            for row in range(node.lineno - 1, node.end_lineno or 0):
                lines[row] = ""
    lines[top] = f'    title = "{title}"\n{lines[top]}'
    return "".join(lines).strip(), name
