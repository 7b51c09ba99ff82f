"""Playing cards. A card is its own text, such as "7D", with a rank and a suit."""

import re
from collections.abc import Iterable

from gamekit.core.errors import GameError, brief

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

_RANK_WORDS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f\ufeff")
_CARDS: dict[str, "Card"] = {}


class Card(str):
    """`Card("7D")`, also written "7d" or "7♦"; a ten may be "th". It equals its text."""

    rank: str
    suit: str
    value: int
    """2 to 10, then 11 for a jack up to 14 for an ace."""
    red: bool
    name: str
    """In words: "7 of diamonds"."""

    def __new__(cls, text: str) -> "Card":
        card = _CARDS.get(text) or _CARDS.get(_tidy(text))
        if card is None:
            raise GameError(
                f"{brief(text)} is not a card. Write the rank and then the suit: 7D, 10H, QS, AC."
            )
        return card

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Card, (str(self),)


def _tidy(text: object) -> str:
    return re.sub("^T", "10", str(text).strip().upper().translate(_SYMBOLS))


def _make(rank: str, suit: str) -> Card:
    card = _CARDS[rank + suit] = str.__new__(Card, rank + suit)
    card.rank, card.suit, card.value = rank, suit, RANKS.index(rank) + 2
    card.red = suit in "DH"
    card.name = f"{_RANK_WORDS.get(rank, rank)} of {SUITS[suit]}"
    return card


DECK = tuple(_make(rank, suit) for suit in SUITS for rank in RANKS)


def read_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """Cards of one deck, from a list or from text with spaces or commas between them."""
    words = re.findall(r"""[^\s,;'"\[\]()]+""", cards) if isinstance(cards, str) else cards
    found: list[Card] = []
    for card in map(Card, words):
        if card in found:
            raise GameError(f"{card} is listed twice, and a deck has only one. Take one out.")
        found.append(card)
    return tuple(found)
