"""Writes a folder that Binder can build: a notebook, its files, and this very gamekit."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from urllib.parse import quote

from gamekit.core import GameError
from gamekit.parts.files import MB, read_bytes, say_notes, write_whole
from gamekit.server.named_files import named_by
from gamekit.server.site import SHIPPED, read_notebook, shipped

MAX_BYTES = 100 * MB  # GitHub takes no larger file.

_README = """\
# {title}

Made with gamekit. Put this folder in a public GitHub repository, and in these links change
`YOU/REPOSITORY` to its name. The first visit takes some minutes, while Binder builds it.

- [Play](https://mybinder.org/v2/gh/YOU/REPOSITORY/HEAD?urlpath=gamekit/)
- [Change it in JupyterLab](https://mybinder.org/v2/gh/YOU/REPOSITORY/HEAD?urlpath=lab/tree/{link})

If the notebook imports other packages, add them to `binder/requirements.txt`.
Binder forgets everything after about ten idle minutes, so download what you want to keep.
"""


def settings(requirement: str, pages: str) -> dict[str, str]:
    """The files of a binder/ folder, given where gamekit comes from and what it serves."""
    return {
        "runtime.txt": "python-3.11\n",
        "requirements.txt": f"{requirement}\njupyter-server-proxy>=4.4,<5\n",
        "postBuild": (
            "#!/bin/bash\nset -euo pipefail\n"
            'mkdir -p "$HOME/.jupyter"\n'
            'cp binder/jupyter_server_config.py "$HOME/.jupyter/"\n'
        ),
        "jupyter_server_config.py": (
            "from gamekit.server.hosted import configure\n\n"
            f"configure(get_config(), {_quoted(pages)})  # noqa: F821\n"
        ),
    }


def write_folder(notebook: Path, folder: Path, include: Iterable[Path] = ()) -> list[str]:
    """Gives the names of the user's files that went into the folder, for them to look over."""
    import nbformat

    content = read_notebook(notebook)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise GameError(f'"{folder}" is already there. Name a new folder, or delete that one.')
    for cell in content.cells:
        if cell.cell_type == "code":  # Outputs may show a private journal.
            cell.outputs, cell.execution_count = [], None
    content.metadata.pop("widgets", None)
    beside = notebook.absolute().parent.resolve()
    named, left_out = named_by(content, beside)
    say_notes(left_out)
    needed = [*named, *include]
    files = {_place(file, beside): read_bytes(file, MAX_BYTES) for file in needed}
    files[notebook.name] = nbformat.v4.writes(content).encode()
    yours = sorted(files)
    wheel_name, wheel = _wheel()
    files[f"binder/{wheel_name}"] = wheel
    for name, text in settings(f"./binder/{wheel_name}", notebook.name).items():
        files[f"binder/{name}"] = text.encode()
    readme = _README.format(title=notebook.stem, link=quote(quote(notebook.name)))
    files.setdefault("README.md", readme.encode())
    for name, data in files.items():
        write_whole(folder / name, data)
    (folder / "binder/postBuild").chmod(0o755)
    return yours


def _quoted(text: str) -> str:
    return repr(text) if '"' in text else f'"{repr(text)[1:-1]}"'


def _place(file: Path, folder: Path) -> str:
    file = file.resolve()
    return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name


def _wheel() -> tuple[str, bytes]:
    """The installed gamekit, packed again, so Binder runs the version the game was made on."""
    installed = metadata.distribution("jupyter-gamekit")
    stem = f"jupyter_gamekit-{installed.version}"
    places = {"": Path(__file__).parents[1]} | {name: shipped(name) for name in SHIPPED}
    files = {
        Path("gamekit", place, file.relative_to(top)).as_posix(): file.read_bytes()
        for place, top in places.items()
        for file in sorted([top, *top.rglob("*")])
        if file.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(file.parts)
    }
    about = f"{stem}.dist-info"
    for file in installed.files or ():
        name = file.as_posix().removeprefix(f"{about}/")
        if name in ("METADATA", "WHEEL", "entry_points.txt") or name.startswith("licenses/"):
            files[f"{about}/{name}"] = file.read_binary()
    record = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()]
    files[f"{about}/RECORD"] = "\n".join([*record, f"{about}/RECORD,,", ""]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
