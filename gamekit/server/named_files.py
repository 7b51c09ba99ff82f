"""Finds the files beside a notebook that it needs."""

import re
from pathlib import Path
from typing import Any

from gamekit.parts.files import MB, decode

_QUOTED = re.compile(r"""(?<=["'(])[^"'()\n\0]{1,150}\.\w{1,5}(?=["')])""")
_IMPORTED = re.compile(r"(?m)^(?:import|from) (\w+)")
_PICTURE = re.compile(r'(?i)[^,;\t"\n\0]{1,150}\.(?:png|jpe?g|gif|webp)\b')


def named_by(notebook: Any, folder: Path) -> list[Path]:
    """What it quotes, shows as a picture or imports, and the pictures that its CSV files name."""
    source = "\n".join(cell.source for cell in notebook.cells)
    names = [*_QUOTED.findall(source), *(f"{module}.py" for module in _IMPORTED.findall(source))]
    files = _within(folder, [folder / name for name in names])
    for sheet in [file for file in files if file.suffix.lower() in (".csv", ".tsv")]:
        if sheet.stat().st_size < MB:
            pictures = _PICTURE.findall(decode(sheet.read_bytes()))
            files += _within(folder, [sheet.parent / name.strip() for name in pictures])
    return files


def _within(folder: Path, paths: list[Path]) -> list[Path]:
    """Those that are files under the folder, and not hidden ones."""
    inside = [file for path in paths if (file := path.resolve()).is_relative_to(folder)]
    shown = [file for file in inside if "/." not in f"/{file.relative_to(folder).as_posix()}"]
    return [file for file in shown if file.is_file()]
