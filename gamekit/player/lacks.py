"""Finds what a game needs and the browser lacks, before a friend does."""

import ast
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from gamekit.core import GameError
from gamekit.library.bundles import GameBundle
from gamekit.parts.files import decode
from gamekit.parts.words import joined
from gamekit.player import parts

NOT_IN_PYODIDE = frozenset(
    """aifc asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip fcntl grp
    idlelib imghdr imp lib2to3 mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes profiling pwd
    pydoc_data readline resource smtpd sndhdr spwd sunau syslog telnetlib termios tkinter turtle
    turtledemo uu venv winreg winsound xdrlib""".split()  # noqa: SIM905
)
"""Modules of Python's own that its build for the browser does not have."""
_USELESS_THERE = {"multiprocessing", "socket", "subprocess"}
_TRIAL = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from gamekit.player.inside.trial import main; main(sys.argv[2], sys.argv[3:])"
)
_TRIAL_SECONDS = 120


def missing_imports(bundle: GameBundle) -> list[str]:
    """The libraries that its code names and the browser lacks. None of it is run."""
    modules = {name: data for name, data in bundle.files.items() if name.endswith(".py")}
    own = {part.removesuffix(".py") for name in modules for part in name.split("/")}
    there = {"gamekit", *own, *parts.LIBRARIES, *parts.libraries_for(bundle)}
    there |= sys.stdlib_module_names - NOT_IN_PYODIDE - _USELESS_THERE
    named: set[str] = set()
    for source in (bundle.source, *map(decode, modules.values())):
        try:
            imported = list(_imports(ast.parse(source)))
        except (SyntaxError, ValueError, RecursionError):
            continue  # Running it says more about that.
        named.update(name.partition(".")[0] for name in imported)
        if "new_world" in source and any("gamekit.parts.physics" in name for name in imported):
            named.add("pymunk")
    return sorted(named - there)


def _imports(node: ast.AST) -> Iterator[str]:
    """But for those that the code can do without."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    spared: list[ast.stmt] = []
    if isinstance(node, ast.Try):
        caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
        spared = node.body if "ImportError" in caught or "ModuleNotFound" in caught else []
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith(
        ("TYPE_CHECKING", "__name__ == '__main__'")
    ):
        spared = node.body
    for child in ast.iter_child_nodes(node):
        if child not in spared:
            yield from _imports(child)


def refusal(title: str, modules: list[str]) -> GameError:
    names = [{"pymunk": "pymunk (for physics)", "PIL": "Pillow"}.get(m, m) for m in modules]
    return GameError(
        f"{title} can't run in a browser: it needs {joined(names)}, which the browser's Python "
        "lacks. Write the game without that, or share it with gamekit serve."
    )


def try_out(title: str, game_files: Mapping[str, bytes]) -> list[str]:
    """Play the game a little, with only what a browser will have. This runs its code.

    It raises if the game cannot start or lacks a library, and gives any other fault as a note.
    """
    with TemporaryDirectory(prefix="gamekit-") as scratch:
        toolkit, game = Path(scratch, "toolkit"), Path(scratch, "game")
        for folder, files in ((toolkit, parts.toolkit_files()), (game, game_files)):
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
        if find_spec("backports") and (zstd := find_spec("backports.zstd")) and zstd.origin:
            # The browser's Python has this built in, and a map from Tiled may be packed with it.
            shutil.copytree(Path(zstd.origin).parent, toolkit / "backports" / "zstd")
        barred = sorted(NOT_IN_PYODIDE - {"fcntl", "grp", "msvcrt", "nt", "pwd", "winreg"})
        command = [sys.executable, "-I", "-S", "-B", "-c", _TRIAL, str(toolkit), str(game), *barred]
        try:
            done = subprocess.run(
                command, cwd=game, input=b"", capture_output=True, timeout=_TRIAL_SECONDS
            )
            found = json.loads((game / "verdict.json").read_text("utf-8"))
        except subprocess.TimeoutExpired:
            raise GameError(
                f"{title} did not get through a few moves in {_TRIAL_SECONDS} seconds. "
                "Look for a loop that never ends: gamekit check finds its line."
            ) from None
        except OSError:
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise GameError(f"{title} could not be tried out for the browser. {said}") from None
    if found["lacks"]:
        raise refusal(title, [found["lacks"]])
    if found["fault"] and not found["began"]:
        raise GameError(f"{title} would not start in a browser. {found['fault']}")
    return [f"{title} went wrong in a short trial. {found['fault']}"] if found["fault"] else []
