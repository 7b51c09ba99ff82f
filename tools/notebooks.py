"""Runs notebooks and saves their still outputs: python tools/notebooks.py [NOTEBOOK ...]

Questions behind buttons are answered, so every figure in a saved notebook comes from a run.
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(GAMEKIT_HOME=scratch, GAMEKIT_DATABASE_URL="", GAMEKIT_ASK="now")
        NotebookClient(
            notebook,
            timeout=900,
            record_timing=False,
            store_widget_state=False,
            kernel_name="python3",
        ).execute(cwd=scratch)
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        **{key: notebook.metadata[key] for key in ("title", "gamekit") if key in notebook.metadata},
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if WIDGET_VIEW not in out.get("data", {})]
    nbformat.write(notebook, path)
    print(f"{path}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    shipped = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
    for notebook_path in map(Path, sys.argv[1:] or shipped):
        run(notebook_path)
