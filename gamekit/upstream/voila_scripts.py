"""Joins the scripts that every page needs into one file, and those that few need into another.

Left alone, Voila fetches them in some eighty pieces, the last twenty only after the cells have
run. Each piece just registers itself, and Voila fetches any that is not here. The numbers are
those of one release of Voila. With any other, a page loads as Voila's own do, more slowly.
"""

import json
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from gamekit.upstream import STATIC

KNOWN_RELEASE = "0.5.13"
_USUAL = """
143 431 457 1621 1670 3307 3311 3459 3649 3916 3989 3992 4041 4135 4222 4729 5044 5312 5688 5764
6008 6049 6382 6468 6573 7155 7483 7556 7883 8017 8135 8487 8766 8773 8925 9151 9212 9582 9684 9890
9981
"""
# JupyterLab's editor, notebook and console. seldom.js stands in for them until one is used.
_SELDOM = "73 630 1187 1601 2930 3144 3249 4173 4653 4972 5767 7598 7770 8862 9081"
_EXTENSIONS = {
    "@voila-dashboards/widgets-manager8": ("496.*.js", "883.*.js"),
    "@jupyter-widgets/jupyterlab-manager": ("[0-9]*.js",),
    "anywidget": ("[0-9]*.js",),
    "ipycanvas": ("[0-9]*.js",),
}


def write(folder: Path, voila_folders: Sequence[str], extension_folders: Sequence[str]) -> None:
    usual, stand_ins = list(_extension_pieces(extension_folders)), b""
    if metadata.version("voila") == KNOWN_RELEASE:
        stand_ins = (STATIC / "seldom.js").read_bytes().replace(b"PIECES", _as_list(_SELDOM))
        usual = _voila_pieces(_USUAL, voila_folders) + usual
        (folder / "rest.js").write_bytes(_joined(_voila_pieces(_SELDOM, voila_folders)))
    (folder / "bundle.js").write_bytes(stand_ins + _joined(usual))


def _as_list(numbers: str) -> bytes:
    return json.dumps(list(map(int, numbers.split()))).encode()


def _joined(files: Sequence[Path]) -> bytes:
    scripts = (file.read_bytes().partition(b"\n//# sourceMappingURL=")[0] for file in files)
    return b"\n;".join(scripts)


def _voila_pieces(numbers: str, folders: Sequence[str]) -> list[Path]:
    return [file for number in numbers.split() for file in _first(folders, f"{number}.voila.js")]


def _extension_pieces(folders: Sequence[str]) -> Iterator[Path]:
    for name, patterns in _EXTENSIONS.items():
        for folder in _first(folders, f"{name}/static"):
            for pattern in patterns:
                yield from sorted(folder.glob(pattern))


def _first(folders: Sequence[str], name: str) -> list[Path]:
    return [path for folder in folders if (path := Path(folder, name)).exists()][:1]
