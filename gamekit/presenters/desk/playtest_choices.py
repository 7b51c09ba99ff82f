"""What the Playtest tab offers, and what it says that it will do."""

from markupsafe import Markup

from gamekit.core import Game
from gamekit.core.rules import with_titles
from gamekit.lab.bots import bot_names
from gamekit.lab.words import sentence, setting
from gamekit.parts.decks.deck_rule import decks_of
from gamekit.parts.words import spoken

AMOUNTS = {"Quick (up to 1,000)": 0, "100": 100, "1,000": 1_000, "10,000": 10_000}


def bots_of(game: Game) -> list[tuple[str, str]]:
    return [("Choose for me", ""), *((sentence(spoken(name)), name) for name in bot_names(game))]


def comparing(before: Game, after: Game) -> Markup:
    """The sentence about a playtest that compares two sets of rules. Empty if they are the same."""
    changes = [
        f"the old {spoken(name)} with the new"
        if name in decks_of(after)
        else f"{with_titles(name, [name])} {setting(was)} with {setting(after.rules[name])}"
        for name, was in before.rules.items()
        if was != after.rules[name]
    ]
    if not changes:
        return Markup()
    return Markup("Compares <b>{}</b>, on the same deals.").format(", ".join(changes))
