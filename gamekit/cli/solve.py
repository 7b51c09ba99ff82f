"""gamekit solve"""

import click

from gamekit.cli._shared import json_option, load_game, print_json, rule_option, seed_option
from gamekit.lab import solving


@click.command()
@click.argument("game")
@rule_option
@seed_option
@click.option("--budget", type=int, help=f"Positions to look at, at most [{solving.BUDGET:,}].")
@json_option
def command(
    game: str, rules: tuple[str, ...], seed: int, budget: int | None, as_json: bool
) -> None:
    """Find a shortest win for one deal of GAME, or its result under best play."""
    most = solving.BUDGET if budget is None else budget
    solution = solving.solve(load_game(game, rules), seed, most)
    if as_json:
        print_json(solution.to_data() | {"seed": seed})
    else:
        click.echo(repr(solution))
