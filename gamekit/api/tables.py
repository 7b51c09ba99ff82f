"""`gk.table`."""

import os
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.decks.deck import Deck
from gamekit.widgets.table.page import TablePage


def table(deck: Deck | str | os.PathLike[str] | None = None) -> Any:
    """A table of cards, dice, tokens and paper that needs no code, with the design test.

    `deck` is a gk.Deck, or the spreadsheet of one, to put on your bench.
    """
    if isinstance(deck, (str, os.PathLike)):
        deck = Deck(deck)
    if deck is not None and not isinstance(deck, Deck):
        raise GameError(f'{brief(deck)} is not a deck. Try gk.table(gk.Deck("cards.csv")).')
    return TablePage(deck)
