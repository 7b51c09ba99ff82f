"""A deck as a PDF: as many cards to a page as fit, with cut marks, and their backs."""

import io
from itertools import product
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.proofs import card_picture, kinds_of
from gamekit.parts.paper import blank_pdf, jpeg_of

PIXELS = 300 / 25.4
"""To a millimetre."""
MOST_BLEED = 10
_MARK_GAP, _MARK_LENGTH = 1, 5


def to_pdf(deck: Deck, paper: str = "a4", bleed: float = 0, backs: bool = True) -> bytes:
    """A page of backs follows each page of fronts, mirrored for a flip on the long edge."""
    pdf = blank_pdf(paper)
    if not isinstance(bleed, (int, float)) or not 0 <= bleed <= MOST_BLEED:
        raise GameError(f"bleed is from 0 to {MOST_BLEED} millimetres, not {brief(bleed)}.")
    width, height = (side + 2 * bleed for side in deck.design.size)
    xs, ys = _places(pdf.w, width), _places(pdf.h, height)
    if not (xs and ys):
        raise GameError(
            f"A card of {width:g} by {height:g} mm{' with its bleed' * (bleed > 0)} does not fit "
            f"on {paper} paper. Choose a smaller size."
        )
    has_backs = backs and deck.design.back is not None
    sides = {name: _side(name, deck, bleed) for name in (*kinds_of(deck), *[None] * has_backs)}
    for first in range(0, len(deck), len(xs) * len(ys)):
        cards = deck.cards[first : first + len(xs) * len(ys)]
        for names, across in ((cards, xs), ([None] * len(cards), xs[::-1]))[: 1 + has_backs]:
            pdf.add_page()
            if names is cards:
                _cut_marks(pdf, xs, ys, width, height, bleed)
            for name, (y, x) in zip(names, product(ys, across), strict=False):
                pdf.image(io.BytesIO(sides[name]), x, y, width, height, alt_text=name or "A back")
    return bytes(pdf.output())


def _places(page: float, card: float) -> list[float]:
    """Where each card starts. They are centred, so that the two sides of a sheet line up."""
    count = int((page - 2 * (_MARK_GAP + _MARK_LENGTH)) // card)
    return [(page - count * card) / 2 + at * card for at in range(count)]


def _side(name: str | None, deck: Deck, bleed: float) -> bytes:
    """Bleed is the card's own edge, drawn on outward."""
    import numpy
    from PIL import Image

    picture = card_picture(name, deck, round(deck.design.size[0] * PIXELS))
    more = round(bleed * PIXELS)
    return jpeg_of(Image.fromarray(numpy.pad(picture, [[more], [more], [0]], "edge")))


def _cut_marks(
    pdf: Any, xs: list[float], ys: list[float], width: float, height: float, bleed: float
) -> None:
    """In the margins only, so that a cut which is a little off leaves no line on a card."""
    left, top, right, bottom = xs[0], ys[0], xs[-1] + width, ys[-1] + height
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    for x in sorted({round(x + cut, 3) for x in xs for cut in (bleed, width - bleed)}):
        pdf.line(x, top - near, x, top - far)
        pdf.line(x, bottom + near, x, bottom + far)
    for y in sorted({round(y + cut, 3) for y in ys for cut in (bleed, height - bleed)}):
        pdf.line(left - near, y, left - far, y)
        pdf.line(right + near, y, right + far, y)
