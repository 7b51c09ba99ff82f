"""A deck's faces as finished pictures, and what would go wrong with them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import suggest
from gamekit.parts import pictures
from gamekit.parts.card_faces import WIDTH
from gamekit.parts.decks import card_text
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.faces import art_file, face_of, own_back, own_face
from gamekit.parts.paper import pixels_of
from gamekit.scene import Group, Scene, Text, Thing, glyphs
from gamekit.scene.lettering import set_text

_POINTS = 72 / 25.4
"""In a millimetre."""
_LEAST_POINTS = 6
_MOST_NOTES = 12


def kinds_of(deck: Deck) -> list[str]:
    if not deck.cards:
        raise GameError("Every count in this deck is 0, so there is nothing to print.")
    return list(dict.fromkeys(deck.cards))


def card_picture(name: str | None, deck: Deck, pixels: int) -> Any:
    """A face, or for None the back, as a Pillow image. A letter that no font has leaves a gap."""
    height = deck.design.height
    side = own_back(deck) if name is None else own_face(name, deck, None)
    printed = without_boxes(Group(side, WIDTH / 2, height / 2))
    return pixels_of(Scene(WIDTH, height, [printed], background="white"), pixels)


def letters_in(things: Iterable[Thing]) -> str:
    return "".join(str(text.text) for text, _ in _texts(things))


def no_font(lacking: list[str]) -> list[str]:
    return [
        f"no font on this computer has {' '.join(lacking[:8])}"
        f"{' and others' * (len(lacking) > 8)}, so the print has gaps there. "
        "Install a font that has them, such as one of the free Noto fonts, and print again."
    ] * bool(lacking)


def without_boxes(thing: Thing) -> Thing:
    if isinstance(thing, Group):
        return replace(thing, things=map(without_boxes, thing.things))
    if isinstance(thing, Text) and (lacking := glyphs.missing(str(thing.text))):
        return replace(thing, text=str(thing.text).translate(dict.fromkeys(map(ord, lacking), " ")))
    return thing


def proof_notes(deck: Deck) -> list[str]:
    """A sentence for each picture or letter that is missing, and each text too small to read."""
    names = list(dict.fromkeys(deck.cards))
    faces = {name: own_face(name, deck, None) for name in names}
    words = {name: letters_in(faces[name]) for name in names}
    lacking = glyphs.missing("".join(words.values()))
    rows = [deck.printed[name].row for name in names if set(lacking) & set(words[name])]
    notes = [f"{deck.source}, {_rows(rows)}: {note}" for note in no_font(lacking)]
    notes += [f"On the back, {n}" for n in no_font(glyphs.missing(letters_in(own_back(deck))))]
    for icon, picture in deck.design.icons.items():
        notes += [f"The icon {{{icon}}} is left as a word. {why}" for why in _unread(picture, deck)]
    for name in names:
        place = f"{deck.source}, row {deck.printed[name].row}"
        notes += [f"{place}: {fault}" for fault in _faults(name, deck, faces[name])]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"And {len(notes) - _MOST_NOTES} more like these."]
    return notes


def _unread(picture: str, deck: Deck) -> Iterator[str]:
    if pictures.is_file(picture):
        try:
            pictures.load(art_file(deck, picture), pictures.USUAL_SIDE)
        except GameError as error:
            yield str(error).replace(f"{deck.folder}{os.sep}", "")


def _faults(name: str, deck: Deck, things: list[Thing]) -> Iterator[str]:
    face, icons = face_of(name, deck), deck.design.icons
    for why in () if deck.design.face else _unread(face.art, deck):
        yield f'"{face.title}" has a gap for its picture. {why}'
    for icon in dict.fromkeys(card_text.ICON.findall(letters_in(things))):
        if icon.casefold() not in icons:
            fix = suggest(icon, icons) if icons else f'Give the deck icons={{"{icon}": "⭐"}}.'
            yield f"there is no icon called {{{icon}}}, so it prints as it was typed. {fix}"
    sizes = [set_text(t)[0] * scale for t, scale in _texts(things) if t.wrap or t.align == "left"]
    points = min(sizes, default=WIDTH) * deck.design.size[0] / WIDTH * _POINTS
    if points < _LEAST_POINTS:
        cut = sum(map(len, face.columns.values())) > card_text.LONGEST
        yield (
            f'the words of "{face.title}" print at {points:.0f} points, too small to read'
            f"{', and their end is cut off' * cut}. Shorten them, or show fewer columns."
        )


def _texts(things: Iterable[Thing], scale: float = 1) -> Iterator[tuple[Text, float]]:
    for thing in things:
        if isinstance(thing, Group):
            yield from _texts(thing.things, scale * thing.scale)
        elif isinstance(thing, Text):
            yield thing, scale


def _rows(rows: list[int]) -> str:
    listed = ", ".join(map(str, rows[:8])) + " and more" * (len(rows) > 8)
    return f"row{'s' * (len(rows) > 1)} {listed}"
