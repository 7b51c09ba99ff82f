"""gamekit import: a folder of students' files into a class."""

from dataclasses import asdict
from pathlib import Path

import click

from gamekit.cli._shared import json_option, print_json, print_line
from gamekit.core import GameError
from gamekit.core.errors import brief, suggest


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, exists=True))
@click.option("--class", "class_name", metavar="NAME", help="The class [the last one opened].")
@click.option("--assignment", metavar="TITLE", help="File the new work under this assignment.")
@json_option
def command(folder: Path, class_name: str | None, assignment: str | None, as_json: bool) -> None:
    """Take a folder of hand-in files and notebooks into a class. No code in them is run."""
    from gamekit.classroom import assignments, classes, importing

    chosen = classes.open_class(class_name)
    with classes.teaching(chosen.id):
        tasks = {task.title: task.id for task in assignments.listed()}
        if assignment and assignment not in tasks:
            raise GameError(
                f"There is no assignment {brief(assignment)}. {suggest(assignment, tasks)}"
            )
        reports = importing.import_folder(folder, tasks.get(assignment or ""))
    failed = sum(report.result == "failed" for report in reports)
    if as_json:
        print_json({"class": chosen.name, "files": [asdict(report) for report in reports]})
    else:
        for report in reports:
            print_line(f"{report.result:9}  {report.file}: {report.words}")
        click.echo(f"{len(reports) - failed} of {len(reports)} files are in {chosen.name}.")
    if failed:
        raise GameError(f"{failed} of the files could not be imported. The rest are in.")
