"""gamekit playtest"""

import json
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from gamekit.cli._shared import game_named, json_option, rule_option, seed_option
from gamekit.lab.bots import Player, human_like
from gamekit.lab.casting import BOTS
from gamekit.lab.evidence.base import checked_ending
from gamekit.lab.playtesting import GAMES, playtest
from gamekit.lab.running.watching import Bar, watched_by


@click.command()
@click.argument("game")
@rule_option
@seed_option
@click.option(
    "--bots", multiple=True, help="One bot, or one per seat with commas [random, if it can win]."
)
@click.option("--games", type=int, help="How many games [1,000, or what fits in some seconds].")
@click.option("--measure", multiple=True, help='A further figure, such as "winnable" or "score".')
@click.option("--slip", type=float, help="The share of moves that the bots make at random.")
@click.option("--seconds", type=float, help="Stop after this long.")
@click.option("--workers", help="A number of processes, or the address of a Dask cluster.")
@click.option("--out", type=Path, help="Save the report as .csv, .json, .md or .html.")
@json_option
def command(
    game: str,
    rules: tuple[str, ...],
    seed: int,
    bots: tuple[str, ...],
    games: int | None,
    measure: tuple[str, ...],
    slip: float | None,
    seconds: float | None,
    workers: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Let bots play GAME many times, and report on it. Ctrl-C keeps what was found.

    GAME is a name, or your own .ipynb or .py file, which is run.
    """
    names = _split(bots) or [BOTS if slip is None else "random"]
    seats: list[Player] = [name if slip is None else human_like(name, slip) for name in names]
    if out:
        checked_ending(out)
        out = out.expanduser().absolute()
    terminal = sys.stdout
    with ExitStack() as exits:
        if sys.stderr.isatty():
            exits.enter_context(watched_by(bar := Bar(delay=1)))
            exits.callback(bar.bar.close)
        report = playtest(
            exits.enter_context(game_named(game, rules)),
            seats,
            GAMES if games is None else games,
            seed,
            measure=_split(measure),
            seconds=seconds,
            workers=int(workers) if workers and workers.lstrip("-").isdecimal() else workers,
        )
        report.prepare()
        shown = json.dumps(report.to_data(), indent=2) if as_json else repr(report)
        click.echo(shown, terminal)
        if out:
            report.save(out)
    if report.stopped:
        raise click.Abort


def _split(options: tuple[str, ...]) -> list[str]:
    return [name.strip() for given in options for name in given.split(",")]
