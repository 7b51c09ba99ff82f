"""`gk.Deck`."""

import os
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from gamekit.core import GameError
from gamekit.parts import looks
from gamekit.parts.decks import deck
from gamekit.parts.decks.printing import to_pdf
from gamekit.parts.decks.proofs import proof_notes, without_boxes
from gamekit.parts.files import as_path, write_whole
from gamekit.scene.scene import Scene, picture_html

_MOST_SHOWN = 24
_PIXELS = 660


class Deck(deck.Deck):
    """Cards from a CSV or XLSX file, with a name, a count and any other columns.

    In a game a card is just its name, so it can be a move. `deck[name]` has its columns, and
    `deck.shuffled(rng)` deals. `sheet` chooses a workbook's sheet, `name` and `count` say which
    columns hold those, and `show` lists the columns that go on the cards.
    """

    def save_pdf(self, path: str | os.PathLike[str], paper: str = "a4") -> Path:
        """Write every copy of every card, with cut marks, on "a4" or "letter" paper."""
        if as_path(path).suffix.lower() != ".pdf":
            raise GameError(f'The cards are saved as a PDF, so end "{path}" with .pdf.')
        saved = write_whole(path, to_pdf(self, paper))
        self._say(proof_notes(self))
        return saved

    def _repr_png_(self) -> bytes:
        return self._spread().png(_PIXELS)

    def _repr_html_(self) -> str:
        notes = map(Markup("<p>Note: {}</p>").format, proof_notes(self))
        return str(picture_html(self._spread(), _PIXELS) + Markup().join(notes))

    def _spread(self) -> Scene:
        kinds = list(dict.fromkeys(self.cards))
        title = f"{len(self)} cards, {len(kinds)} different"
        title += f": the first {_MOST_SHOWN}" * (len(kinds) > _MOST_SHOWN)
        spread = looks.hand(kinds[:_MOST_SHOWN], title, deck=self)
        return replace(spread, things=map(without_boxes, spread.things))
