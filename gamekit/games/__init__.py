"""The shipped games, a folder each. A folder's `GAME` joins its rules, look, bots and solver."""

from pathlib import Path

from gamekit.core import Game
from gamekit.core.rules import fill_in


def rules_page(module_file: str, game: Game) -> str:
    """The page beside a game's module, with the numbers of the rules in force."""
    page = Path(module_file).with_name("rules.md").read_text("utf-8")
    return fill_in(page, game.rules)
