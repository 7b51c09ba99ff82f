"""gamekit playtest"""

from pathlib import Path

import click

from gamekit.cli._evidence import names_in, report_on, study_options, workers_of
from gamekit.cli._shared import rule_option, seed_option
from gamekit.core import Game
from gamekit.lab.bots import Player, human_like
from gamekit.lab.casting import BOTS
from gamekit.lab.evidence.base import Evidence
from gamekit.lab.playtesting import GAMES, playtest


@click.command()
@click.argument("game")
@rule_option
@seed_option
@click.option(
    "--bots", multiple=True, help="One bot, or one per seat with commas [random, if it can win]."
)
@click.option("--games", type=int, help="How many games [1,000, or what fits in some seconds].")
@click.option("--measure", multiple=True, help='A further figure, such as "winnable" or "score".')
@click.option("--track", multiple=True, help='A number of the state to follow by turn, or "all".')
@click.option("--slip", type=float, help="The share of moves that the bots make at random.")
@study_options
def command(
    game: str,
    rules: tuple[str, ...],
    seed: int,
    bots: tuple[str, ...],
    games: int | None,
    measure: tuple[str, ...],
    track: tuple[str, ...],
    slip: float | None,
    seconds: float | None,
    workers: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Let bots play GAME many times, and report on it. Ctrl-C keeps what was found.

    GAME is a name, or your own .ipynb or .py file, which is run.
    """
    names = names_in(bots) or [BOTS if slip is None else "random"]
    seats: list[Player] = [name if slip is None else human_like(name, slip) for name in names]

    def study(found: Game) -> Evidence:
        return playtest(
            found,
            seats,
            GAMES if games is None else games,
            seed,
            measure=names_in(measure),
            track=track == ("all",) or names_in(track),
            seconds=seconds,
            workers=workers_of(workers),
        )

    report_on(game, rules, study, out, as_json)
