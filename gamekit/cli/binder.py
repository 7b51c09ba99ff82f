"""gamekit binder"""

from pathlib import Path

import click

from gamekit.server import binder


@click.command()
@click.argument("notebook", type=click.Path(path_type=Path))
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option(
    "--include",
    multiple=True,
    type=click.Path(path_type=Path, exists=True, dir_okay=False),
    help="Another file that the notebook needs. May be repeated.",
)
def command(notebook: Path, folder: Path | None, include: tuple[Path, ...]) -> None:
    """Write a FOLDER that puts your NOTEBOOK on the web with Binder."""
    folder = (folder or Path(f"{notebook.stem}-binder")).expanduser()
    yours = binder.write_folder(notebook.expanduser(), folder, include)
    click.echo(f"Wrote {folder}, with {', '.join(yours)}.")
    click.echo("Put it in a public GitHub repository. Its README.md has the link to share.")
