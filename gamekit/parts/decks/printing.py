"""A deck as a PDF: nine poker-sized cards to a page, with cut marks."""

import io
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.proofs import face_picture

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARD = (63, 88)
"""Millimetres."""
_ACROSS, _PER_PAGE = 3, 9
_PIXELS = 744  # 300 to the inch.
_MARK_GAP, _MARK_LENGTH = 1, 5


def to_pdf(deck: Deck, paper: str = "a4") -> bytes:
    from fpdf import FPDF

    size = PAPERS.get(str(paper).lower())
    if size is None:
        raise GameError(f"There is no paper called {brief(paper)}. {suggest(str(paper), PAPERS)}")
    if not deck.cards:
        raise GameError("Every count in this deck is 0, so there is nothing to print.")
    left, top = ((page - _ACROSS * card) / 2 for page, card in zip(size, CARD, strict=True))
    pdf = FPDF(format=size)
    pdf.set_draw_color(0)
    pdf.set_line_width(0.15)
    pdf.set_image_filter("DCTDecode")
    faces = {name: _face(name, deck) for name in dict.fromkeys(deck.cards)}
    for index, name in enumerate(deck.cards):
        row, column = divmod(index % _PER_PAGE, _ACROSS)
        if row == column == 0:
            pdf.add_page()
            _cut_marks(pdf, left, top)
        x, y = left + column * CARD[0], top + row * CARD[1]
        pdf.image(io.BytesIO(faces[name]), x, y, *CARD, alt_text=name)
    return bytes(pdf.output())


def _face(name: str, deck: Deck) -> bytes:
    jpeg = io.BytesIO()
    face_picture(name, deck, _PIXELS, "white").save(jpeg, "JPEG", quality=92, subsampling=0)
    return jpeg.getvalue()


def _cut_marks(pdf: Any, left: float, top: float) -> None:
    """In the margins only, so that a cut which is a little off leaves no line on a card."""
    right, bottom = left + _ACROSS * CARD[0], top + _ACROSS * CARD[1]
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    for cut in range(_ACROSS + 1):
        x, y = left + cut * CARD[0], top + cut * CARD[1]
        pdf.line(x, top - near, x, top - far)
        pdf.line(x, bottom + near, x, bottom + far)
        pdf.line(left - near, y, left - far, y)
        pdf.line(right + near, y, right + far, y)
