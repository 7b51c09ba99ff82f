"""gamekit tournament"""

from pathlib import Path

import click

from gamekit.cli._evidence import names_in, report_on, study_options, workers_of
from gamekit.cli._shared import rule_option, seed_option
from gamekit.core import Game
from gamekit.lab.bots import Player
from gamekit.lab.bots.preferring import prefers
from gamekit.lab.evidence.base import Evidence
from gamekit.lab.strategies.tournament import GAMES, tournament


@click.command()
@click.argument("game")
@rule_option
@seed_option
@click.option("--bots", multiple=True, help="Bots to enter, with commas [made for the game].")
@click.option(
    "--prefers",
    "wishes",
    multiple=True,
    help="A strategy to enter, such as buy, type=Drink or most=points. May be repeated.",
)
@click.option("--games", type=int, help="How many games for each pair [until it is sure].")
@study_options
def command(
    game: str,
    rules: tuple[str, ...],
    seed: int,
    bots: tuple[str, ...],
    wishes: tuple[str, ...],
    games: int | None,
    seconds: float | None,
    workers: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Let strategies play each other in GAME, and say whether one is the best.

    GAME is a name, or your own .ipynb or .py file, which is run.
    """
    entrants: dict[str, Player] = {name: name for name in names_in(bots)}
    entrants |= {wish: _strategy(wish) for wish in wishes}

    def study(found: Game) -> Evidence:
        amount, crew = GAMES if games is None else games, workers_of(workers)
        return tournament(found, entrants or None, amount, seed, seconds=seconds, workers=crew)

    report_on(game, rules, study, out, as_json)


def _strategy(text: str) -> Player:
    wishes, columns = [], {}
    for wish in names_in([text]):
        column, equals, value = (part.strip() for part in wish.rpartition("="))
        read = int(value) if value.removeprefix("-").isdecimal() else value
        if equals:
            columns[column] = read
        else:
            wishes.append(read)
    return prefers(*wishes, **columns)
