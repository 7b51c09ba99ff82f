"""gamekit serve"""

from pathlib import Path

import click

from gamekit.cli._shared import browser_option, port_option
from gamekit.server.site import Site


@click.command()
@click.argument("notebook", required=False, type=click.Path(path_type=Path))
@port_option
@browser_option
@click.option("--socket", metavar="PATH", help="Behind a proxy: listen on this Unix socket.")
@click.option("--base-url", default="/", metavar="PATH", help="Behind a proxy: the pages' prefix.")
def command(
    notebook: Path | None, port: int | None, no_browser: bool, socket: str | None, base_url: str
) -> None:
    """Open the gallery of games as a web app.

    Given a NOTEBOOK, or a folder of them, serve that instead.
    """
    site = Site.at(notebook)
    from gamekit.server.app import GameServer

    GameServer(site).run(port, socket=socket, base_url=base_url, browse=not no_browser)
