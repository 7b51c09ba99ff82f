"""A deck as pictures for other programs."""

import io
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.printing import PIXELS
from gamekit.parts.decks.proofs import card_picture, kinds_of

# Tabletop Simulator's limits. The last place of a sheet is what others see of a card in a hand.
_ACROSS, _DOWN, _SIDE = 10, 7, 4096


class Sheet(NamedTuple):
    png: bytes
    across: int
    down: int
    cards: int


def card_pngs(deck: Deck) -> Iterator[tuple[str, bytes]]:
    """A file's name and content for each different card, and for the deck's own back."""
    kinds, pixels = kinds_of(deck), round(deck.design.size[0] * PIXELS)
    for number, name in enumerate(kinds, 1):
        words = re.sub(r"[\W_]+", "-", name).strip("-")[:60]
        file = f"{number:0{len(str(len(kinds)))}}-{words or 'card'}.png"
        yield file, _png(card_picture(name, deck, pixels))
    if deck.design.back is not None:
        yield "back.png", back_png(deck)


def back_png(deck: Deck) -> bytes:
    return _png(card_picture(None, deck, round(deck.design.size[0] * PIXELS)))


def tabletop_sheets(deck: Deck) -> Iterator[Sheet]:
    """Every copy of every card, in rows."""
    from PIL import Image

    kinds_of(deck)
    for first in range(0, len(deck), _ACROSS * _DOWN - 1):
        cards = deck.cards[first : first + _ACROSS * _DOWN - 1]
        across = min(_ACROSS, max(2, math.ceil(math.sqrt((len(cards) + 1) * _ACROSS / _DOWN))))
        down = max(2, math.ceil((len(cards) + 1) / across))
        shape = deck.design.size[1] / deck.design.size[0]
        width = int(min(deck.design.size[0] * PIXELS, _SIDE / across, _SIDE / down / shape))
        height = int(width * shape)
        sheet = Image.new("RGB", (across * width, down * height), "white")
        pictures = {name: card_picture(name, deck, width) for name in {*cards, None}}
        for place, name in (*enumerate(cards), (across * down - 1, None)):
            corner = place % across * width, place // across * height
            sheet.paste(pictures[name].resize((width, height)), corner)
        yield Sheet(_png(sheet), across, down, len(cards))


def _png(picture: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(300, 300))
    return file.getvalue()
