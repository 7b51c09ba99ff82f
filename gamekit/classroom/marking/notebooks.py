"""A handed-in game as a notebook that plays it, and as a folder if it has files."""

import json
from collections.abc import Sequence
from typing import Any

from gamekit.classroom.checks import file_stem
from gamekit.classroom.journal.timeline import changes
from gamekit.classroom.works import Work
from gamekit.library.bundles.bundle import zipped


def playing(work: Work) -> list[str]:
    """The code of the cells."""
    made = "GAME" if work.kind == "code" else f"gk.load({work.game!r})"
    if rules := {change.rule: change.after for change in changes(work.usual, work.rules)}:
        made += f".with_rules(**{rules!r})"
    return [work.content.get("code", ""), f"import gamekit as gk\n\nboard = gk.play({made})\nboard"]


def notebook_of(sources: Sequence[str], advice: str = "", **metadata: Any) -> str:
    cell: dict[str, Any] = {"cell_type": "code", "metadata": {}, "outputs": []}
    cells: list[Any] = [{"cell_type": "markdown", "metadata": {}, "source": advice}] * bool(advice)
    cells += [cell | {"source": source, "execution_count": None} for source in sources if source]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    top = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel, **metadata}}
    return json.dumps(top | {"cells": cells}, indent=1)


def folder_zip(title: str, notebook: str, work: Work) -> tuple[str, bytes]:
    """Its name and its bytes."""
    stem = file_stem(title)
    files = {f"{stem}.ipynb": notebook.encode(), **work.files}
    return f"{stem}.zip", zipped({f"{stem}/{name}": data for name, data in files.items()})
