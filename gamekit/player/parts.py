"""What a worker is given beside the runtime: the toolkit and one game, each as a gzipped tar.

Making them runs none of a game's code.
"""

import gzip
import io
import json
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gamekit.core import GameError
from gamekit.library.bundles import GameBundle
from gamekit.parts import pictures
from gamekit.parts.folders import GameFile
from gamekit.parts.folders.carrying import SOUNDS
from gamekit.player import runtime

LIBRARIES = {
    "bs4": "beautifulsoup4",
    "cloudpickle": "cloudpickle",
    "imagesize": "imagesize",
    "jinja2": "jinja2",
    "markdown_it": "markdown-it-py",
    "markupsafe": "markupsafe",
    "mdurl": "mdurl",
    "typing_extensions": "typing-extensions",
    "webcolors": "webcolors",
}
"""The plain-Python libraries that every game gets, each with the name that it is installed by."""
FOR_FILES: dict[tuple[str, ...], dict[str, str]] = {
    (".xlsx", ".xlsm"): {"openpyxl": "openpyxl", "et_xmlfile": "et-xmlfile"},
    SOUNDS: {"tinytag": "tinytag"},
    (".tmx", ".tmj", ".json", ".xml"): {
        "pytiled_parser": "pytiled-parser",
        "attr": "attrs",
        "attrs": "attrs",
    },
}
"""Those that a game gets if it has a file with one of these endings."""

_PACKAGE = Path(__file__).parents[1]
_AT_RUN_TIME = (
    *("__init__.py", "api", "core", "games", "lab", "library", "link", "parts", "presenters"),
    *("scene", "classroom/__init__.py", "classroom/markup.py"),
    *("player/__init__.py", "player/inside"),
)
_LEFT_OUT = (
    "*.pyc",
    "*.js",
    "*.css",
    "fonts/*.ttf",
    "cover.webp",
    "starter_lessons/*",
    "adapters/*",
)
_PYODIDE = f"""Pyodide {runtime.VERSION} is here unchanged, under the Mozilla Public License 2.0.
Its licence and source are at https://github.com/pyodide/pyodide. It holds CPython, whose licence
is at https://docs.python.org/3/license.html."""


@cache
def toolkit_files() -> dict[str, bytes]:
    files = {
        file.relative_to(_PACKAGE.parent).as_posix(): file.read_bytes()
        for name in _AT_RUN_TIME
        for file in _files_in(_PACKAGE / name)
        if not any(
            fnmatch(f"/{file.relative_to(_PACKAGE).as_posix()}", f"*/{p}") for p in _LEFT_OUT
        )
    }
    return files | _library_files(LIBRARIES)


@cache
def toolkit_part() -> bytes:
    """The same for every game."""
    return packed(toolkit_files())


def game_files(bundle: GameBundle, rules_page: Any = None, seats: Any = None) -> dict[str, bytes]:
    """inside/start.py reads them. `rules_page` is from `rules_nodes`, and speeds the start."""
    files = {"bundle.zip": bundle.to_bytes(), "rules.json": json.dumps(rules_page).encode()}
    files["seats.json"] = json.dumps(seats).encode()
    for name, digest in bundle.digests.items():
        if pictures.is_file(name):
            with suppress(GameError):  # The game hears of it, if it ever draws that one.
                file = GameFile(Path(name), digest, bundle.files[name])
                data, width, height = pictures.shrunk(file, 2 * pictures.USUAL_SIDE)
                files[f"pictures/{digest}-{width}-{height}"] = data
    more = _library_files(libraries_for(bundle))
    return files | {f"libraries/{name}": data for name, data in more.items()}


def game_part(bundle: GameBundle, rules_page: Any = None) -> bytes:
    return packed(game_files(bundle, rules_page))


def libraries_for(bundle: GameBundle) -> dict[str, str]:
    """Those that this game gets beyond `LIBRARIES`."""
    names = [name.lower() for name in bundle.files]
    wanted = (more for ends, more in FOR_FILES.items() if any(n.endswith(ends) for n in names))
    return {module: name for more in wanted for module, name in more.items()}


def licences(bundles: Iterable[GameBundle]) -> str:
    """Of all that travels with these games."""
    more = {name for bundle in bundles for name in libraries_for(bundle).values()}
    texts = {"Pyodide": _PYODIDE, "Nunito": (_PACKAGE / "scene/fonts/OFL.txt").read_text("utf-8")}
    for name in ("jupyter-gamekit", *sorted({*LIBRARIES.values(), *more})):
        found = metadata.distribution(name)
        files = [f for f in found.files or () if f.name.upper().startswith(("LICEN", "COPYING"))]
        named = " ".join(found.metadata.get_all("License") or ())
        texts[f"{name} {found.version}"] = "\n".join(f.read_text("utf-8") for f in files) or named
    return "\n\n".join(f"== {name} ==\n\n{text.strip()}\n" for name, text in texts.items())


def packed(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes. page/worker.js reads only this plain kind of tar."""
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return gzip.compress(out.getvalue(), mtime=0)


def _files_in(place: Path) -> Iterator[Path]:
    return filter(Path.is_file, [place, *sorted(place.rglob("*"))])


def _library_files(modules: Iterable[str]) -> dict[str, bytes]:
    """Only their Python: a library with a compiled part falls back on that."""
    files = {}
    for module in modules:
        if not ((spec := find_spec(module)) and spec.origin):
            raise GameError(f"{module} is not installed. Install gamekit again.")
        top = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
        for file in _files_in(top):
            if file.suffix == ".py" and "tests" not in (name := file.relative_to(top.parent)).parts:
                files[name.as_posix()] = file.read_bytes()
    return files
