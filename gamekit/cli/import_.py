"""gamekit import: a roster, or a folder of students' files, into a class."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from gamekit.cli._shared import json_option, print_json, print_line
from gamekit.core import GameError
from gamekit.core.errors import brief, suggest

_ROW = re.compile(r"row (\d{1,6})", re.IGNORECASE)
_HOW_TO_MATCH = (
    'Say whose each is with --match "FILE=STUDENT", where STUDENT is a name, an id, new or skip. '
    "Or add --add-students."
)


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path, exists=True))
@click.option("--class", "class_name", metavar="NAME", help="The class [the last one opened].")
@click.option("--assignment", metavar="TITLE", help="File the new work under this assignment.")
@click.option("--roster", type=click.Path(path_type=Path), help="Import this roster first.")
@click.option("--sheet", metavar="NAME", help="The roster's sheet, in a workbook of several.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    help="The roster's column for name, first, last, team or id. May be repeated.",
)
@click.option(
    "--match",
    "matches",
    multiple=True,
    metavar="WHAT=STUDENT",
    help='Who a file, a partner or "row 4" is: a name, an id, new or skip. May be repeated.',
)
@click.option("--add-students", is_flag=True, help="Make a student of each name that fits nobody.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and import nothing.")
@json_option
def command(
    folder: Path | None,
    class_name: str | None,
    assignment: str | None,
    roster: Path | None,
    sheet: str | None,
    columns: tuple[str, ...],
    matches: tuple[str, ...],
    add_students: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Take a folder or zip of hand-in files and notebooks into a class. No code in them is run."""
    from gamekit.classroom import classes
    from gamekit.classroom.homework import homework, importing
    from gamekit.classroom.marking import assignments

    if not (folder or roster):
        raise click.UsageError("Give a FOLDER of work, or --roster FILE.")
    if (columns or sheet) and not roster:
        raise GameError("--column and --sheet are for a roster. Add --roster FILE.")
    if dry_run and folder and roster:
        raise GameError("Files are matched to a roster that is in. Try the roster alone first.")
    wanted = _pairs(matches, '--match "game.ipynb=Ada Sample"')
    chosen = classes.open_class(class_name)
    said: dict[str, Any] = {"class": chosen.name}
    reports = []
    with classes.teaching(chosen.id):
        tasks = {task.title: task.id for task in assignments.listed()}
        if assignment and assignment not in tasks:
            raise GameError(
                f"There is no assignment {brief(assignment)}. {suggest(assignment, tasks)}"
            )
        if roster:
            rows = {int(r[1]): wanted.pop(w) for w in [*wanted] if (r := _ROW.fullmatch(w))}
            roles = _pairs(columns, "--column id=Login")
            said["roster"] = _enrol(roster, sheet, roles, rows, dry_run)
            if not as_json:
                _print_roster(said["roster"])
        if folder:
            choices = {what: _student(who) for what, who in wanted.items()}
            wishes = importing.Wishes(tasks.get(assignment or ""), choices, add_students, dry_run)
            reports = importing.import_files(homework.in_folder(folder), wishes)
            said["files"] = [asdict(report) for report in reports]
    if as_json:
        print_json(said)
    else:
        for report in reports:
            print_line(f"{report.result:9}  {report.file}: {report.words}")
        taken = sum(report.result in ("new", "unchanged") for report in reports)
        verb = "would be" if dry_run else "are"
        if folder:
            print_line(f"{taken} of {len(reports)} files {verb} in {chosen.name}.")
        if dry_run:
            print_line("This was a dry run, so nothing was imported.")
    named = {name for report in reports for name in (report.file, *report.partners)}
    _complain([report.result for report in reports], [w for w in wanted if w not in named], named)


def _pairs(given: Iterable[str], example: str) -> dict[str, str]:
    for text in given:
        if not text.rpartition("=")[0].strip():
            raise GameError(f"{brief(text)} needs an equals sign, as in {example}.")
    return {left.strip(): right.strip() for left, _, right in (t.rpartition("=") for t in given)}


def _student(text: str) -> str:
    from gamekit.classroom import access, people
    from gamekit.classroom.roster import matching, placing

    if text in (placing.NEW, placing.SKIP):
        return text
    with access.reading(teacher=True) as me:
        everyone, names = people.known(me), people.names(me)
    # A namesake is shown as "Ada (2)".
    fits = [k for k in everyone if names[k.id] == text] or matching.called(text, everyone)
    if len(fits) != 1:
        known = [names[k.id] for k in fits or everyone]
        problem = "More than one student is" if fits else "No student is"
        raise GameError(f"{problem} called {brief(text)}. {suggest(text, known)}")
    return fits[0].id


def _enrol(
    path: Path, sheet: str | None, columns: dict[str, str], rows: dict[int, str], trial: bool
) -> Any:
    from gamekit.classroom import people
    from gamekit.classroom.roster import placing, rosters
    from gamekit.parts import files
    from gamekit.parts.spreadsheets import sheets

    roster = rosters.read(files.read_bytes(path, sheets.MAX_BYTES), path.name, columns, sheet)
    choices = {number: _student(who) for number, who in rows.items()}
    return placing.account(roster, people.enrol(roster, choices, trial=trial))


def _print_roster(account: dict[str, Any]) -> None:
    for line in account["notes"]:
        print_line(line)
    for row in account["rows"]:
        about = ", ".join(filter(None, (row["reference"], row["team"])))
        print_line(
            f"row {row['number']:<5}  {row['name']}{about and f' ({about})'}: {row['words']}"
        )
    print_line(account["words"])


def _complain(results: list[str], unused: list[str], named: set[str]) -> None:
    problems = [f"--match names {brief(w)}, which is not here. {suggest(w, named)}" for w in unused]
    if failed := results.count("failed"):
        problems.append(f"{failed} of the files could not be imported.")
    if unmatched := results.count("unmatched"):
        problems.append(f"{unmatched} of the files fit no one student. {_HOW_TO_MATCH}")
    if problems:
        raise GameError(" ".join(problems))
