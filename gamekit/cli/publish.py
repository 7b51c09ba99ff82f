"""gamekit publish: writes a game as a web page that needs no Python."""

import click

from gamekit.cli._shared import game_named, print_line, rule_option


@click.command()
@click.argument("game")
@click.argument("out")
@rule_option
def command(game: str, out: str, rules: tuple[str, ...]) -> None:
    """Write a game as a web page, in the folder OUT, or in a zip if OUT ends in .zip.

    GAME is a name, or your own .ipynb or .py file, which is run.
    """
    from gamekit.api.publishing import publish
    from gamekit.player.publishing import checked_place

    place = checked_place(out)  # Before a file's own folder becomes the current one.
    with game_named(game, rules) as found:
        published = publish(found, place)
    print_line(repr(published))
