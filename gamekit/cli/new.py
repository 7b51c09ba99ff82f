"""gamekit new: a notebook with a game laid open to edit."""

import os
from pathlib import Path

import click

from gamekit.cli._shared import program


@click.command()
@click.argument("name")
@click.option(
    "--from",
    "model",
    metavar="GAME",
    help="Start from a shipped game's rules, or from a game that is built in steps: "
    "drafting, bluffing, deck_builder or skirmish for the table, "
    "and platformer, adventure or arena for action.",
)
def command(name: str, model: str | None) -> None:
    """Write NAME.ipynb, a notebook with a game in it to make your own."""
    from gamekit.library.starters import lessons, write_starter
    from gamekit.server.copies import usual_folder

    home = Path(name).expanduser().parent
    before = {*home.glob("*")}
    path, folder = write_starter(Path(name), model), usual_folder()
    if model in lessons() and (made := sorted({*home.glob("*")} - before - {path})):
        click.echo(f"Wrote {made[0]}, which the game needs. Keep it beside the notebook.")
    if "JPY_PARENT_PID" in os.environ:  # A cell ran this.
        click.echo(f"Wrote {path}. To open it, double-click it in the list of files.")
    elif path.resolve().is_relative_to(folder.resolve()):
        click.echo(f"Wrote {path}. To open it, run: {program()} lab")
    else:
        click.echo(f"Wrote {path}. To open it, move it to {folder} and run: {program()} lab")
