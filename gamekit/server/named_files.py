"""Finds the files beside a notebook that it needs."""

import re
from pathlib import Path
from typing import Any

from gamekit.parts.folders.carrying import PICTURES, SOUNDS
from gamekit.parts.folders.gathering import gather
from gamekit.parts.folders.listings import OnDisk

_QUOTED = re.compile(r"""(?<=["'(])[^"'()\n\0]{1,150}\.\w{1,5}(?=["')])""")
_MAGIC = re.compile(r"(?m)^[%!].*")


class _Unread(OnDisk):
    """Pictures and sounds name no other file, so their names are enough."""

    def load(self, name: str) -> bytes:
        return b"" if name.lower().endswith((*PICTURES, *SOUNDS)) else super().load(name)


def named_by(notebook: Any, folder: Path) -> tuple[list[Path], tuple[str, ...]]:
    """What a game of it would take along, and whatever else it quotes or shows as a picture.

    With them comes a sentence for each file that its code names, and that is left out.
    """
    code = [_MAGIC.sub("", cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    files, left_out = gather(code, _Unread(folder))
    quoted = _QUOTED.findall("\n".join(cell.source for cell in notebook.cells))
    return _within(folder, [folder / name for name in (*files, *quoted)]), left_out


def _within(folder: Path, paths: list[Path]) -> list[Path]:
    """Those that are files under the folder, and not hidden ones."""
    inside = [file for path in paths if (file := path.resolve()).is_relative_to(folder)]
    shown = [file for file in inside if "/." not in f"/{file.relative_to(folder).as_posix()}"]
    return [file for file in dict.fromkeys(shown) if file.is_file()]
