"""What the lab's commands share: a progress bar, then the evidence, printed and saved."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from gamekit.cli._shared import game_named, json_option
from gamekit.core import Game
from gamekit.lab.evidence.base import Evidence, checked_ending
from gamekit.lab.running.watching import Bar, watched_by

out_option = click.option("--out", type=Path, help="Save the report as .csv, .json, .md or .html.")
_seconds_option = click.option("--seconds", type=float, help="Stop after this long.")
_workers_option = click.option(
    "--workers", help="A number of processes, or the address of a Dask cluster."
)


def study_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """How long bots play, where, and what becomes of their report."""
    return _seconds_option(_workers_option(out_option(json_option(command))))


def report_on(
    game: str,
    rules: Iterable[str],
    study: Callable[[Game], Evidence],
    out: Path | None,
    as_json: bool,
) -> None:
    if out:
        checked_ending(out)
        out = out.expanduser().absolute()
    terminal = sys.stdout
    with ExitStack() as exits:
        if sys.stderr.isatty():
            exits.enter_context(watched_by(bar := Bar(delay=1)))
            exits.callback(bar.bar.close)
        evidence = study(exits.enter_context(game_named(game, rules)))
        evidence.prepare()
        shown = json.dumps(evidence.to_data(), indent=2) if as_json else repr(evidence)
        click.echo(shown, terminal)
        if out:
            evidence.save(out)
    if evidence.stopped:
        raise click.Abort


def names_in(options: Iterable[str]) -> list[str]:
    return [name.strip() for given in options for name in given.split(",")]


def workers_of(typed: str | None) -> int | str | None:
    return int(typed) if typed and typed.lstrip("-").isdecimal() else typed
