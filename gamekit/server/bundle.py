"""Joins the scripts that every page needs into one file.

Left alone, Voila fetches them in some eighty pieces, the last twenty only after the cells have
run. Each piece just registers itself, and Voila fetches any that is not here, so this list can
make a page slower but cannot break it.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

# The pieces that the pinned release of Voila loads at its start.
_VOILA = """
73 143 431 457 630 1187 1601 1621 1670 2930 3144 3249 3307 3311 3459 3649 3916 3989 3992 4041 4135
4173 4222 4653 4729 4972 5044 5312 5688 5764 5767 6008 6049 6382 6468 6573 7155 7483 7556 7598 7770
7883 8017 8135 8487 8766 8773 8862 8925 9081 9151 9212 9582 9684 9890 9981
"""
_EXTENSIONS = {
    "@voila-dashboards/widgets-manager8": ("496.*.js", "883.*.js"),
    "@jupyter-widgets/jupyterlab-manager": ("[0-9]*.js",),
    "anywidget": ("[0-9]*.js",),
    "ipycanvas": ("[0-9]*.js",),
}


def join(voila_folders: Sequence[str], extension_folders: Sequence[str]) -> bytes:
    return b"\n;".join(file.read_bytes() for file in _pieces(voila_folders, extension_folders))


def _pieces(voila_folders: Sequence[str], extension_folders: Sequence[str]) -> Iterator[Path]:
    for number in _VOILA.split():
        yield from _first(voila_folders, f"{number}.voila.js")
    for name, patterns in _EXTENSIONS.items():
        for folder in _first(extension_folders, f"{name}/static"):
            for pattern in patterns:
                yield from sorted(folder.glob(pattern))


def _first(folders: Sequence[str], name: str) -> list[Path]:
    return [path for folder in folders if (path := Path(folder, name)).exists()][:1]
