"""gamekit solve"""

from pathlib import Path

import click

from gamekit.cli._shared import game_named, json_option, print_json, rule_option, seed_option
from gamekit.core import GameError
from gamekit.core.game import is_real_time
from gamekit.lab import solving
from gamekit.lab.action import solving as searching


@click.command()
@click.argument("game")
@rule_option
@seed_option
@click.option(
    "--budget",
    type=int,
    help=f"Positions to look at, at most [{solving.BUDGET:,}], "
    f"or ticks to try in a real-time game [{searching.BUDGET:,}].",
)
@click.option(
    "--out", type=click.Path(path_type=Path), help="Save a real-time game's run as a replay."
)
@json_option
def command(
    game: str,
    rules: tuple[str, ...],
    seed: int,
    budget: int | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Find a shortest win for one deal of GAME, or its result under best play.

    In a real-time game, a bot searches for any way to finish.

    GAME is a name, or your own .ipynb or .py file, which is run.
    """
    most = solving.BUDGET if budget is None else budget
    with game_named(game, rules) as chosen:
        if is_real_time(chosen):
            attempt = searching.solve(chosen, seed, most)
            if out:
                attempt.save(out)
            solution: solving.Solution = attempt
        elif out:
            raise GameError(f"--out is for real-time games, and {chosen.name} is played in turns.")
        else:
            solution = solving.solve(chosen, seed, most)
        words = repr(solution)
    if as_json:
        print_json(solution.to_data() | {"seed": seed})
    else:
        click.echo(words)
