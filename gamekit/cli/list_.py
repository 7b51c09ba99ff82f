"""gamekit list"""

import shutil
import textwrap
from dataclasses import asdict
from typing import Any

import click

from gamekit.cli._shared import json_option, print_json
from gamekit.core import GameError
from gamekit.core.rules import Rule
from gamekit.library import shelf


@click.command()
@click.argument("game", required=False)
@json_option
def command(game: str | None, as_json: bool) -> None:
    """List the games, or the rules of one GAME."""
    if game is None:
        data = _games()
        rows = [(entry["name"], f"{entry['title']}. {entry['pitch']}") for entry in data]
    else:
        rules = shelf.load(game).declared
        data = [{"name": name, "kind": rule.kind, **asdict(rule)} for name, rule in rules.items()]
        rows = [(f"{name}={rule.default}"[:32], _about(rule)) for name, rule in rules.items()]
    if as_json:
        print_json(data)
        return
    indent = max((len(name) for name, _ in rows), default=0) + 2
    width = max(min(shutil.get_terminal_size().columns, 110) - indent, 30)
    for name, words in rows:
        click.echo(name.ljust(indent) + f"\n{' ' * indent}".join(textwrap.wrap(words, width)))


def _games() -> list[dict[str, Any]]:
    found = []
    for name in shelf.names():
        try:
            listing = shelf.listing(name)
        except GameError as error:  # One broken package does not hide the other games.
            click.echo(error, err=True)
        else:
            found.append({"name": name, "title": listing.title, "pitch": listing.pitch})
    return found


def _about(rule: Rule) -> str:
    if rule.choices:
        allowed = ", ".join(map(str, rule.choices))
    elif rule.least is not None:
        allowed = f"{rule.least} or more" if rule.most is None else f"{rule.least} to {rule.most}"
    elif rule.most is not None:
        allowed = f"up to {rule.most}"
    else:
        allowed = {"switch": "true or false", "text": "text"}.get(rule.kind, "a number")
    return f"{rule.about or ''} ({allowed})".strip()
