"""The starters' games, made by running the notebooks that `gamekit new` writes."""

import json
from contextlib import chdir
from functools import cache
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from gamekit.library.starters import write_starter

TABLE = ["bluffing", "deck_builder", "drafting", "skirmish"]
ACTION = ["adventure", "arena", "platformer"]


def code_cells(notebook):
    cells = json.loads(notebook.read_text("utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def cells_before_play(notebook):
    return list(takewhile(lambda cell: "gk.play(" not in cell, code_cells(notebook)))


@cache
def starter(model):
    """The game, from every cell before the one that plays it."""
    with TemporaryDirectory() as folder, chdir(folder):
        names = {"__name__": "__main__"}
        for cell in cells_before_play(write_starter(Path("sample"), model)):
            exec(cell, names)
        return names["Sample"]()
