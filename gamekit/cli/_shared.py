"""The options that several commands take, and the games that they are given."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.library import shelf
from gamekit.library.own_games import FILE, games_of_file

rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Change a rule. May be repeated."
)
seed_option = click.option("--seed", type=int, default=0, help="The seed of all chance [0].")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
port_option = click.option(
    "--port", type=click.IntRange(1, 65535), help="The port. By default, a free one."
)
browser_option = click.option("--no-browser", is_flag=True, help="Do not open a browser.")


def program() -> str:
    """What this user types to run a command. Under run.py, `gamekit` is not on the PATH."""
    return "gamekit" if shutil.which("gamekit") else "python run.py"


def load_game(name: str, rules: Iterable[str] = ()) -> Game:
    """The game of that name, under the rules given as `--rule name=value`."""
    return shelf.load(name).with_rules(**_changes(rules))


@contextmanager
def games_named(name: str, rules: Iterable[str] = ()) -> Iterator[list[Game]]:
    """The game of that name, or those in that file, under those rules.

    `FILE:Class` picks one of a file's games.
    """
    if not FILE.fullmatch(name):
        yield [load_game(name, rules)]
        return
    changes = _changes(rules)
    with games_of_file(name) as games:
        yield [game.with_rules(**changes) if changes else game for game in games]


@contextmanager
def game_named(name: str, rules: Iterable[str] = ()) -> Iterator[Game]:
    """One game, as `games_named` finds it. Of several in a file, it is the last."""
    changes = _changes(rules)
    with games_named(name) as games:
        *others, last = (type(game).__name__ for game in games)
        if others:
            fix = f" For another, write {name}:{others[0]}." * (others[0] != last)
            click.echo(f"{name} has {len(games)} games, and this is {last}.{fix}", err=True)
        yield games[-1].with_rules(**changes)


def _changes(rules: Iterable[str]) -> dict[str, str]:
    changes: dict[str, str] = {}
    for text in rules:
        rule, equals, value = (part.strip() for part in text.partition("="))
        if not (rule and equals):
            raise GameError(f"Write a rule as --rule name=value, not {brief(text)}.")
        changes[rule] = value
    return changes


def print_line(line: str) -> None:
    """Words from a file are printed without the codes that would steer a terminal."""
    click.echo("".join(letter if letter.isprintable() else " " for letter in line))


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2))
