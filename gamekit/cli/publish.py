"""gamekit publish: writes a game as a web page that needs no Python."""

import click

from gamekit.cli._shared import game_named, print_line, rule_option


class _WithExample(click.Command):
    """Given one name, click would take it for OUT and say that the game is missing."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.MissingParameter:
            example = "gamekit publish my_game.ipynb my_game.zip"
            raise click.UsageError(f"Name a game and where to write it: {example}", ctx) from None


@click.command(cls=_WithExample)
@click.argument("game", nargs=-1, required=True)
@click.argument("out")
@rule_option
@click.option(
    "--entry",
    "entries",
    multiple=True,
    metavar="TITLE",
    help="Show a journal entry. May be repeated.",
)
@click.option("--title", default="", help="The title of the page or the arcade.")
def command(
    game: tuple[str, ...], out: str, rules: tuple[str, ...], entries: tuple[str, ...], title: str
) -> None:
    """Write a game as a web page, in the folder OUT, or in a zip if OUT ends in .zip.

    GAME is a name, or your own .ipynb or .py file, which is run. Several make an arcade.
    """
    from gamekit.api.publishing import publish_opened

    games = [game_named(name, rules) for name in game]
    print_line(repr(publish_opened(games, out, entries, title, arcade=len(games) > 1)))
