"""A deck's faces as finished pictures, and what would go wrong with them."""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from gamekit.core import GameError
from gamekit.parts import pictures
from gamekit.parts.card_faces import HEIGHT, WIDTH
from gamekit.parts.decks import card_text
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.faces import art_file, face_of, own_face
from gamekit.scene import Group, Scene, Text, Thing, glyphs
from gamekit.scene.lettering import set_text

_POINTS = 63 / WIDTH * 72 / 25.4
"""In one unit of a face, on a poker card."""
_LEAST_POINTS = 6
_MOST_NOTES = 12


def face_picture(name: str, deck: Deck, pixels: int, ground: str) -> Any:
    """A Pillow image. A letter that no font has leaves a gap."""
    from PIL import Image

    face = without_boxes(Group(own_face(name, deck, None), WIDTH / 2, HEIGHT / 2))
    png = Scene(WIDTH, HEIGHT, [face], background=ground).png(pixels)
    return Image.open(io.BytesIO(png)).convert("RGB")


def without_boxes(thing: Thing) -> Thing:
    if isinstance(thing, Group):
        return replace(thing, things=map(without_boxes, thing.things))
    if isinstance(thing, Text) and (lacking := glyphs.missing(str(thing.text))):
        return replace(thing, text=str(thing.text).translate(dict.fromkeys(map(ord, lacking), " ")))
    return thing


def proof_notes(deck: Deck) -> list[str]:
    """A sentence for each picture or letter that is missing, and each text too small to read."""
    names = list(dict.fromkeys(deck.cards))
    texts = {name: list(_texts(own_face(name, deck, None))) for name in names}
    words = {name: "".join(str(text.text) for text in texts[name]) for name in names}
    notes = []
    if lacking := glyphs.missing("".join(words.values())):
        rows = [deck.printed[name].row for name in names if set(lacking) & set(words[name])]
        notes.append(
            f"{deck.source}, {_rows(rows)}: no font on this computer has {' '.join(lacking[:8])}"
            f"{' and others' * (len(lacking) > 8)}, so the printed cards have gaps there. "
            "Install a font that has them, such as one of the free Noto fonts, and print again."
        )
    for name in names:
        place = f"{deck.source}, row {deck.printed[name].row}"
        notes += [f"{place}: {fault}" for fault in _faults(name, deck, texts[name])]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"And {len(notes) - _MOST_NOTES} more like these."]
    return notes


def _faults(name: str, deck: Deck, texts: list[Text]) -> Iterator[str]:
    face = face_of(name, deck)
    if pictures.is_file(face.art):
        try:
            pictures.load(art_file(deck, face.art), pictures.USUAL_SIDE)
        except GameError as error:
            cause = str(error).replace(f"{deck.folder}{os.sep}", "")
            yield f'"{face.title}" has a gap for its picture. {cause}'
    body = [set_text(text)[0] for text in texts if text.wrap or text.align == "left"]
    if (points := min(body) * _POINTS) < _LEAST_POINTS:
        cut = sum(map(len, face.columns.values())) > card_text.LONGEST
        yield (
            f'the words of "{face.title}" print at {points:.0f} points, too small to read'
            f"{', and their end is cut off' * cut}. Shorten them, or show fewer columns."
        )


def _texts(things: Iterable[Thing]) -> Iterator[Text]:
    for thing in things:
        if isinstance(thing, Group):
            yield from _texts(thing.things)
        elif isinstance(thing, Text):
            yield thing


def _rows(rows: list[int]) -> str:
    listed = ", ".join(map(str, rows[:8])) + " and more" * (len(rows) > 8)
    return f"row{'s' * (len(rows) > 1)} {listed}"
