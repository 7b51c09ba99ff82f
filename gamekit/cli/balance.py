"""gamekit balance"""

from pathlib import Path

import click

from gamekit.cli._evidence import names_in, report_on, study_options, workers_of
from gamekit.cli._shared import rule_option, seed_option
from gamekit.core import Game
from gamekit.lab.balancing import levelling, study
from gamekit.lab.casting import BOTS
from gamekit.lab.evidence.base import Evidence


@click.command()
@click.argument("game")
@rule_option
@seed_option
@click.option("--bots", multiple=True, help="One bot, or one per seat with commas [random].")
@click.option("--games", type=int, help="How many games [until it is sure].")
@click.option("--within", type=float, help="How far from ordinary is fair: 0.05 is 5 points.")
@click.option("--level", is_flag=True, help="Fix the unfair cards, in a new spreadsheet.")
@study_options
def command(
    game: str,
    rules: tuple[str, ...],
    seed: int,
    bots: tuple[str, ...],
    games: int | None,
    within: float | None,
    level: bool,
    seconds: float | None,
    workers: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Find the cards or moves of GAME that are too strong or too weak.

    GAME is a name, or your own .ipynb or .py file, which is run. To try a change, write
    --rule "Dragon.cost=5", or --rule cards=other.csv.
    """
    seats, crew = names_in(bots) or BOTS, workers_of(workers)

    def weigh(found: Game) -> Evidence:
        if not level:
            return study.balance(
                found, games, seed, bots=seats, within=within, seconds=seconds, workers=crew
            )
        margin = study.checked_margin(within)
        levelled = levelling.level(
            found, (), margin, bots=seats, games=games, seed=seed, seconds=seconds, workers=crew
        )
        levelled.write()
        return levelled

    report_on(game, rules, weigh, out, as_json)
