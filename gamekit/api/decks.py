"""`gk.Deck`."""

import os
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from gamekit.core import Rule
from gamekit.core.rules import Part
from gamekit.parts import looks
from gamekit.parts.decks import deck
from gamekit.parts.decks.deck_rule import DeckRule
from gamekit.parts.decks.exporting import back_png, card_pngs, tabletop_sheets
from gamekit.parts.decks.printing import to_pdf
from gamekit.parts.decks.proofs import proof_notes, without_boxes
from gamekit.parts.files import as_path, named_with, say_notes, write_whole
from gamekit.scene.scene import Scene, picture_html

_MOST_SHOWN = 24
_PIXELS = 660


class Deck(deck.Deck, Part):
    """Cards from a CSV or XLSX file, with a name, a count and any other columns.

    In a game a card is just its name, so it can be a move. `deck[name]` has its columns, and
    `deck.shuffled(rng)` deals. `sheet` chooses a workbook's sheet, `name` and `count` say which
    columns hold those, and `show` lists the columns that go on the cards. `size`, `back`, `icons`
    and `face` say how the cards look. In a game's class, a deck is one of the game's rules.
    """

    def _as_rule(self) -> Rule:
        return DeckRule.of(self)

    def save_pdf(
        self,
        path: str | os.PathLike[str],
        paper: str = "a4",
        *,
        bleed: float = 0,
        backs: bool = True,
    ) -> Path:
        """Write every copy of every card, with cut marks, on "a4" or "letter" paper.

        `bleed` is the millimetres of spare print round each card.
        """
        saved = write_whole(named_with(path, ".pdf"), to_pdf(self, paper, bleed, backs))
        say_notes(proof_notes(self))
        return saved

    def save_pngs(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write a picture of each different card into a folder."""
        saved = [write_whole(as_path(folder) / name, png) for name, png in card_pngs(self)]
        say_notes(proof_notes(self))
        return saved

    def save_tabletop(self, path: str | os.PathLike[str]) -> list[Path]:
        """Write the sheets and the back that Tabletop Simulator makes a custom deck from."""
        file, saved = named_with(path, ".png"), []
        back = file.with_stem(f"{file.stem}-back")
        for number, sheet in enumerate(tabletop_sheets(self), 1):
            saved += [
                write_whole(file.with_stem(file.stem + f"-{number}" * (number > 1)), sheet.png)
            ]
            print(
                f"In Tabletop Simulator, make a custom deck with Face {saved[-1].name}, Back "
                f"{back.name}, Width {sheet.across}, Height {sheet.down} and Number {sheet.cards}."
            )
        say_notes(proof_notes(self))
        return [*saved, write_whole(back, back_png(self))]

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
