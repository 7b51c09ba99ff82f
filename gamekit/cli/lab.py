"""gamekit lab"""

from pathlib import Path

import click

from gamekit.cli._shared import browser_option, port_option

USUAL_PORT = 8888


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path, file_okay=False))
@port_option
@browser_option
@click.option("--copy-only", is_flag=True, help="Copy the notebooks, and start nothing.")
def command(folder: Path | None, port: int | None, no_browser: bool, copy_only: bool) -> None:
    """Open your own copy of the notebooks in JupyterLab.

    The copy is kept in FOLDER, by default "gamekit" in your documents. Your edits are never
    overwritten.
    """
    from gamekit.server import copies, ports

    with ports.take(port, USUAL_PORT) as free:
        port = free.getsockname()[1]
    folder = (folder or copies.usual_folder()).expanduser().absolute()
    kept = copies.refresh(folder)
    click.echo(f"Your notebooks are in {folder}")
    if kept:
        click.echo(f"Kept as you left them (delete one for a fresh copy): {', '.join(kept)}")
    if not copy_only:
        from gamekit.server import lab

        lab.run(folder, port, browse=not no_browser)
