"""gamekit solve"""

import click

from gamekit.cli._shared import game_named, json_option, print_json, rule_option, seed_option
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
    """Find a shortest win for one deal of GAME, or its result under best play.

    GAME is a name, or your own .ipynb or .py file, which is run.
    """
    most = solving.BUDGET if budget is None else budget
    with game_named(game, rules) as chosen:
        solution = solving.solve(chosen, seed, most)
        words = repr(solution)
    if as_json:
        print_json(solution.to_data() | {"seed": seed})
    else:
        click.echo(words)
