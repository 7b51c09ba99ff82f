"""gamekit serve"""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from gamekit.cli._shared import browser_option, port_option
from gamekit.core import GameError
from gamekit.server.site import Site


@click.command()
@click.argument("notebook", required=False, type=click.Path(path_type=Path))
@port_option
@browser_option
@click.option("--socket", metavar="PATH", help="Behind a proxy: listen on this Unix socket.")
@click.option("--base-url", default="/", metavar="PATH", help="Behind a proxy: the pages' prefix.")
@click.option("--share", is_flag=True, help="Open it to a class on this network.")
@click.option("--class", "class_name", metavar="NAME", help="Sharing: open or make this class.")
@click.option("--address", metavar="IP", help="Sharing: listen on this address alone.")
@click.option("--link", metavar="URL", help="Sharing by HTTPS: the address students use.")
@click.option(
    "--certificate",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Sharing: use HTTPS, with this certificate.",
)
@click.option(
    "--private-key",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Sharing: the certificate's key, if it is in a file of its own.",
)
@click.option(
    "--max-visitors",
    "most_visitors",
    type=click.IntRange(1, 1000),
    default=40,
    metavar="N",
    help="Sharing: students at one time [40].",
)
@click.option(
    "--spares",
    type=click.IntRange(0, 100),
    default=4,
    metavar="N",
    help="Sharing: kernels kept warm [4].",
)
@click.option("--new-key", is_flag=True, help="Sharing: replace the teacher's key.")
def command(
    notebook: Path | None,
    port: int | None,
    no_browser: bool,
    socket: str | None,
    base_url: str,
    share: bool,
    **sharing: Any,
) -> None:
    """Open the gallery of games as a web app.

    Given a NOTEBOOK, or a folder of them, serve that instead.
    """
    context = click.get_current_context()
    for option in context.command.params:
        given = context.get_parameter_source(str(option.name)) is ParameterSource.COMMANDLINE
        if given and option.name in sharing and not share:
            raise GameError(f"{option.opts[0]} is for a class server. Add --share.")
    if share and socket:
        raise GameError("A class server needs a port. Leave out --socket, and give --link.")
    site = Site.at(notebook)
    from gamekit.server.app import GameServer

    if share:
        from gamekit.server.share.app import ClassServer

        server: GameServer = ClassServer(site, **sharing)
    else:
        server = GameServer(site)
    server.run(port, socket=socket, base_url=base_url, browse=not no_browser)
