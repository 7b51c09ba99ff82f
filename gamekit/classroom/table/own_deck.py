"""A spreadsheet deck as the table keeps it: rows for printing, and a small picture of each face."""

import csv
import io
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gamekit.classroom.checks import shaped, whole, words
from gamekit.core import GameError
from gamekit.parts.card_faces import HEIGHT, STOCK, WIDTH
from gamekit.parts.decks.deck import NAME, Choices, Deck
from gamekit.parts.decks.faces import card_words, own_card
from gamekit.parts.decks.proofs import without_boxes
from gamekit.parts.paper import pixels_of
from gamekit.parts.pictures import is_file
from gamekit.parts.spreadsheets.sheets import MAX_BYTES
from gamekit.scene import Group, Scene

MAX_CARDS, MAX_KINDS = 500, 120
_PIXELS = 240
_PICTURE = re.compile(r"data:image/webp;base64,[A-Za-z0-9+/=]{1,80000}")


class UploadedDeck(Deck):
    """A deck from a file's bytes. The files that it names are on another computer: none is read."""

    def __init__(self, data: bytes, name: str, choices: Choices | None = None) -> None:
        choices = choices or Choices()
        self.sheet = sheet = choices.read(data, name)
        title = sheet.named(choices.name) if choices.name else sheet.column(NAME)
        rows = tuple(
            replace(
                row, cells={c: "" if c != title and is_file(v) else v for c, v in row.cells.items()}
            )
            for row in sheet.rows
        )
        self._fill(replace(sheet, rows=rows), Path(), choices)
        if rows != sheet.rows:
            self.notes.append(
                f"The picture files that {name} names did not come with it, so the cards have "
                'none. In a notebook, gk.table("cards.csv") shows them.'
            )

    def _option(self, option: str, value: str | int) -> str:
        return "leave it" if value == 1 else "choose it below"


@dataclass(frozen=True)
class OwnDeck:
    rows: str
    """CSV."""
    cards: list[int]
    """For each copy, which of the faces it has."""
    faces: list[dict[str, str]]
    """Each has `words` and `picture`."""

    @classmethod
    def of(cls, deck: Deck) -> "OwnDeck":
        kinds = list(dict.fromkeys(deck.cards))
        if not 0 < len(deck) <= MAX_CARDS or len(kinds) > MAX_KINDS:
            raise GameError(
                f"The table takes a deck of 1 to {MAX_CARDS} cards, up to {MAX_KINDS} different. "
                f"This one has {len(deck)}, {len(kinds)} different."
            )
        rows = io.StringIO()
        csv.writer(rows).writerows(_as_shown(deck, kinds))
        faces = [{"words": card_words(n, deck)[:400], "picture": _picture(n, deck)} for n in kinds]
        return cls(rows.getvalue(), [kinds.index(name) for name in deck.cards], faces)

    @classmethod
    def from_data(cls, data: Any) -> "OwnDeck":
        given = shaped(data, dict, "The deck")
        faces, cards = (shaped(given.get(part), list, "The deck") for part in ("faces", "cards"))
        if len(cards) > MAX_CARDS or len(faces) > MAX_KINDS:
            raise GameError(f"The deck is past the limit of {MAX_CARDS} cards.")
        for face in faces:
            words(shaped(face, dict, "A card").get("words"), "a card", 400)
            if not _PICTURE.fullmatch(shaped(face.get("picture"), str, "A card's picture")):
                raise GameError("A card's picture is unreadable.")
        return cls(
            words(given.get("rows"), "the deck", MAX_BYTES),
            [whole(card, "A card", 0, len(faces) - 1) for card in cards],
            [{"words": face["words"], "picture": face["picture"]} for face in faces],
        )

    def for_printing(self) -> Deck:
        return UploadedDeck(self.rows.encode(), "The deck")


def _as_shown(deck: Deck, kinds: list[str]) -> Iterator[list[object]]:
    """Rows that print as the deck's own cards do."""
    yield ["name", "count", *deck.on_show]
    for name in kinds:
        _, title, cells = deck.printed[name]
        yield [title, deck[name].count, *(cells[column] for column in deck.on_show)]


def _picture(name: str, deck: Deck) -> str:
    small = io.BytesIO()
    card = without_boxes(Group(own_card(name, deck, None), WIDTH / 2, HEIGHT / 2))
    pixels_of(Scene(WIDTH, HEIGHT, [card], background=STOCK), _PIXELS).save(
        small, "WEBP", quality=80
    )
    return f"data:image/webp;base64,{b64encode(small.getvalue()).decode()}"
