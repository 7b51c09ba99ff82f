"""gamekit new: a notebook with a game laid open to edit."""

from pathlib import Path

import click


@click.command()
@click.argument("name")
@click.option(
    "--from",
    "model",
    metavar="GAME",
    help="Start from a shipped game's rules, or from a table game that is built in steps: "
    "drafting, bluffing, deck_builder or skirmish.",
)
def command(name: str, model: str | None) -> None:
    """Write NAME.ipynb, a notebook with a game in it to make your own."""
    from gamekit.library.starters import write_starter
    from gamekit.server.copies import usual_folder

    path, folder = write_starter(Path(name), model), usual_folder()
    if path.resolve().is_relative_to(folder.resolve()):
        click.echo(f"Wrote {path}. To open it, run: gamekit lab")
    else:
        click.echo(f"Wrote {path}. Open it in Jupyter, or move it to {folder} and run: gamekit lab")
