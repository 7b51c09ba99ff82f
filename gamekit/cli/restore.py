"""gamekit restore"""

import time
from pathlib import Path

import click

from gamekit.cli._shared import program
from gamekit.cli._stored import in_words


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Put all stored work back as it was in a backup.

    What is stored now is saved first, so this can be undone.
    """
    from gamekit.store import backups

    done = backups.restore(file.expanduser())
    when = time.strftime("%Y-%m-%d at %H:%M", time.localtime(done.made))
    click.echo(f"Restored {in_words(done.counts)}, as they were on {when}.")
    if done.earlier:
        click.echo(f'To undo this, run: {program()} restore "{done.earlier}"')
    if done.damaged:
        click.echo(f'The database was damaged, and has been moved to "{done.damaged}".')
        click.echo("If gamekit is running, stop it and start it again.")
    else:
        click.echo("Anyone who has a page open should reload it.")
