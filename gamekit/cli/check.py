"""gamekit check: finds the first fault in a game."""

import dataclasses
import io
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path

import click

from gamekit.cli._shared import json_option, load_game, print_json, rule_option
from gamekit.core import GameError
from gamekit.library.own_games import code_in, games_in


@click.command()
@click.argument("game")
@rule_option
@json_option
def command(game: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Check a game for faults. GAME is a name, or your own .ipynb or .py file, which is run."""
    from gamekit.lab.checking import check

    if Path(game).suffix.lower() not in (".py", ".ipynb"):
        results = [check(load_game(game, rules))]
    elif rules:
        raise GameError("--rule is for a game given by name. In a file, edit the rule itself.")
    else:
        path = Path(game).expanduser().absolute()
        cells = code_in(path)
        sys.path.insert(0, str(path.parent))
        try:
            with chdir(path.parent), redirect_stdout(io.StringIO()):
                results = [check(own) for own in games_in(path.name, cells)]
        finally:
            sys.path.remove(str(path.parent))
    if as_json:
        print_json([dataclasses.asdict(findings) for findings in results])
    else:
        click.echo("\n".join(map(repr, results)))
