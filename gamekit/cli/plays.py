"""gamekit plays"""

from pathlib import Path

import click

from gamekit.cli._evidence import out_option, report_on
from gamekit.cli._shared import json_option, rule_option
from gamekit.core import Game, GameError
from gamekit.core.errors import brief, suggest
from gamekit.lab.evidence.base import Evidence


@click.command()
@click.argument("game")
@rule_option
@click.option("--class", "class_name", metavar="NAME", help="The class [the last one opened].")
@click.option("--cards", is_flag=True, help="The table of cards or moves, in place of the curves.")
@out_option
@json_option
def command(
    game: str,
    rules: tuple[str, ...],
    class_name: str | None,
    cards: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    """Report on the games of GAME that a class has played, beside those of bots."""
    from gamekit.classroom import classes, recorded
    from gamekit.lab.beside_bots import cards_of_people, curves_beside_bots

    def study(found: Game) -> Evidence:
        with classes.teaching(_class_id(class_name)):
            plays = recorded.plays_under(found)
        return (cards_of_people if cards else curves_beside_bots)(found, plays)

    report_on(game, rules, study, out, as_json)


def _class_id(name: str | None) -> str:
    """Unlike an import, a report makes no class that is not there."""
    from gamekit.classroom import classes

    known = {found.name.casefold(): found for found in classes.mine()}
    if found := classes.last_opened() if name is None else known.get(name.strip().casefold()):
        return found.id
    if name is None:
        raise GameError("There is no class on this computer. Start one with gamekit serve --share.")
    fix = suggest(name, [found.name for found in known.values()])
    raise GameError(f"There is no class called {brief(name)}. {fix}")
