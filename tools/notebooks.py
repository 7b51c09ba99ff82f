"""Runs notebooks and saves their still outputs: python tools/notebooks.py [NOTEBOOK ...]

Questions behind buttons are answered, so every figure in a saved notebook comes from a run.
"""

import os
import re
import sys
import tempfile
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def lasts(output) -> bool:
    """Live widgets and progress bars mean nothing once the kernel is gone."""
    return WIDGET_VIEW not in output.get("data", {}) and not output.get("text", "").startswith("\r")


def lighten(output):
    """WebP is a quarter of the size, and every visitor's page reads the notebook."""

    def as_webp(found: re.Match) -> str:
        out = BytesIO()
        Image.open(BytesIO(b64decode(found[1]))).save(out, "webp", quality=80)
        return f"data:image/webp;base64,{b64encode(out.getvalue()).decode()}"

    if html := output.get("data", {}).get("text/html"):
        output.data["text/html"] = re.sub(r"data:image/png;base64,([\w+/=]+)", as_webp, html)
    return output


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
            cell.outputs = [lighten(output) for output in cell.outputs if lasts(output)]
    nbformat.write(notebook, path)
    print(f"{path}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    shipped = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
    for notebook_path in map(Path, sys.argv[1:] or shipped):
        run(notebook_path)
