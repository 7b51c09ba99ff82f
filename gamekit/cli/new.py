"""gamekit new: a notebook with a game laid open to edit."""

from pathlib import Path

import click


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
    if path.resolve().is_relative_to(folder.resolve()):
        click.echo(f"Wrote {path}. To open it, run: gamekit lab")
    else:
        click.echo(f"Wrote {path}. Open it in Jupyter, or move it to {folder} and run: gamekit lab")
