"""gamekit backup"""

from pathlib import Path

import click

from gamekit.cli._stored import in_words
from gamekit.parts.files import MB


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Save all stored work in one file. The class can go on working.

    FILE is a new name, such as week-3.zip, or a folder, where the file is named by the date.
    """
    from gamekit.store import backups

    file, counts = backups.back_up(file.expanduser())
    size = max(0.1, file.stat().st_size / MB)
    click.echo(f'Saved {in_words(counts)} in "{file}" ({size:,.1f} MB).')
    click.echo("It holds marks and private journals, so keep it where only you can read it.")
