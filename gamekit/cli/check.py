"""gamekit check: finds the first fault in a game."""

import dataclasses

import click

from gamekit.cli._shared import games_named, json_option, print_json, rule_option


@click.command()
@click.argument("game")
@rule_option
@json_option
def command(game: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Check a game for faults. GAME is a name, or your own .ipynb or .py file, which is run."""
    from gamekit.lab.checking import check

    with games_named(game, rules) as games:
        results = [check(own) for own in games]
    if as_json:
        print_json([dataclasses.asdict(findings) for findings in results])
    else:
        click.echo("\n".join(map(repr, results)))
