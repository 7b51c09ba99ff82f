"""The options that several commands take."""

import json
from collections.abc import Iterable
from typing import Any

import click

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.library import shelf

rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Change a rule. May be repeated."
)
seed_option = click.option("--seed", type=int, default=0, help="The seed of all chance [0].")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
port_option = click.option(
    "--port", type=click.IntRange(1, 65535), help="The port. By default, a free one."
)
browser_option = click.option("--no-browser", is_flag=True, help="Do not open a browser.")


def load_game(name: str, rules: Iterable[str] = ()) -> Game:
    """The game of that name, under the rules given as `--rule name=value`."""
    game = shelf.load(name)
    changes: dict[str, str] = {}
    for text in rules:
        rule, equals, value = (part.strip() for part in text.partition("="))
        if not (rule and equals):
            raise GameError(f"Write a rule as --rule name=value, not {brief(text)}.")
        changes[rule] = value
    return game.with_rules(**changes)


def print_line(line: str) -> None:
    """Words from a file are printed without the codes that would steer a terminal."""
    click.echo("".join(letter if letter.isprintable() else " " for letter in line))


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2))
