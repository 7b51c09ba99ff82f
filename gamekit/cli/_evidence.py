"""What the lab's commands share: a progress bar, then the evidence, printed and saved."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

import click

from gamekit.cli._shared import game_named
from gamekit.core import Game
from gamekit.lab.evidence.base import Evidence, checked_ending
from gamekit.lab.running.watching import Bar, watched_by

out_option = click.option("--out", type=Path, help="Save the report as .csv, .json, .md or .html.")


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
