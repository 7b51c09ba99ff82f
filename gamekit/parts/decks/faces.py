"""The face of a designer's own card, on screen and on paper."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from zlib import crc32

from gamekit.core import GameError
from gamekit.parts.card_faces import BLACK, HEIGHT, STOCK, WIDTH
from gamekit.parts.colours import ink_on
from gamekit.parts.decks.card_text import fitted, unmarked
from gamekit.parts.decks.deck import Deck
from gamekit.parts.pictures import Picture, draw_picture, is_file
from gamekit.scene import Group, Rect, Text, Thing
from gamekit.scene.theme import PLAYERS, css, mix

_PICTURE = ("picture", "image", "art", "emoji", "icon")
_COLOUR = ("colour", "color")
_FAMILY = ("type", "kind", "suit")
_MOST_FIGURES = 4
_FIGURE = re.compile(r"(?=.*\d)[^a-ce-zA-CE-Z]{1,9}")  # 33%, $4.50, 2d6 and 1-3.


@dataclass
class Face:
    """What is on a card, sorted by where it goes. One that is in no deck has only its name."""

    title: str
    family: object
    colour: str | None = None
    art: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    figures: list[str] = field(default_factory=list)
    """The columns that hold amounts."""


def face_of(name: object, deck: Deck | None) -> Face:
    if deck is None or not isinstance(name, str) or name not in deck:
        return Face(" ".join(map(str, name)) if isinstance(name, tuple) else str(name), name)
    card, (_, title, cells) = deck[name], deck.printed[name]
    family = next((card[key] for key in _FAMILY if cells.get(key)), card.name)
    face = Face(title, family, columns={key: cells[key] for key in deck.on_show if cells[key]})
    face.art = next((face.columns.pop(key) for key in _PICTURE if key in face.columns), "")
    for key in _COLOUR:
        try:
            face.colour = css(cells[key].replace(" ", "").lower())
        except (KeyError, GameError):
            continue  # A word that is no colour stays on the card as text.
        face.columns.pop(key, None)
        break
    face.figures = [key for key in face.columns if _is_figure(deck, name, key)]
    return face


def card_words(name: object, deck: Deck | None) -> str:
    """A card for a screen reader."""
    face = face_of(name, deck)
    rest = [f"{key.replace('_', ' ')} {text}" for key, text in face.columns.items()]
    return unmarked(", ".join([face.title, *rest])).replace("\n", " ")


def art_file(deck: Deck, named: str) -> Path:
    """The file that a cell names. Windows writes \\ between folders, and minds no letter case."""
    path = PurePosixPath(named.replace("\\", "/"))
    if path.is_absolute() or (deck.folder / path).exists():
        return deck.folder / path
    found = deck.folder
    for part in path.parts:
        alike = (other for other in found.glob("*") if other.name.casefold() == part.casefold())
        found = min(alike, default=found / part)
    return found


def own_face(
    name: object, deck: Deck | None, picture: Picture | None, palette: tuple[str, ...] = PLAYERS
) -> list[Thing]:
    """What is printed on a blank card: amounts along the foot, and other columns as text."""
    face = face_of(name, deck)
    index = face.family if isinstance(face.family, int) else crc32(str(face.family).encode())
    title, colour = face.title, face.colour or palette[index % len(palette)]
    left, top = 4 - WIDTH / 2, 4 - HEIGHT / 2
    inner, wash = -2 * left, mix(colour, STOCK, 0.85)
    has_art = picture is not None or bool(face.art)
    if not face.columns and not has_art:
        return [
            Rect(left, top, inner, -2 * top, radius=5, fill=colour),
            *fitted(title, 0, inner - 10, 70, 38 if len(title) < 4 else 16, ink_on(colour), True),
        ]
    figures = face.figures[:_MOST_FIGURES]
    words = "\n".join(
        f"{key.replace('_', ' ').capitalize()}: {text}" if key in face.figures else text
        for key, text in face.columns.items()
        if key not in figures
    )
    things: list[Thing] = [
        Rect(left, top, inner, 15, radius=4.5, fill=colour),
        *fitted(title, top + 7.5, inner - 6, 15, 9.5, ink_on(colour), True),
    ]
    y, foot = top + 17, -top - (19 if figures else 0)
    if has_art:
        height = (foot - y) * (1 if not words else 0.58 if len(words) < 45 else 0.42)
        things += [Rect(left, y, inner, height, radius=4.5, fill=wash)]
        things += [Group([_art(picture, face.art, deck, inner - 2, height - 2)], 0, y + height / 2)]
        y += height
    if words:
        things += fitted(words, (y + foot) / 2, inner - 2, foot - y - 2, 8, BLACK)
    for index, key in enumerate(figures):
        width = (inner + 2) / len(figures) - 2
        x = left + index * (width + 2) + width / 2
        label, amount = key.replace("_", " ").upper(), face.columns[key]
        things += [
            Rect(x - width / 2, foot + 2, width, 17, radius=4.5, fill=wash),
            Text(x, foot + 8.2, amount, size=10.5, bold=True, fill=BLACK, fit=width - 3),
            Text(x, foot + 15.6, label, size=4.2, bold=True, fill=BLACK, fit=width - 3),
        ]
    return things


def _art(given: Picture | None, cell: str, deck: Deck | None, width: float, height: float) -> Thing:
    if given is not None or deck is None or not is_file(cell):
        return draw_picture(cell if given is None else given, width, height, BLACK)
    try:
        return draw_picture(art_file(deck, cell), width, height, BLACK)
    except GameError:  # Art comes late, and a deck is played and printed before it does.
        return Text(0, height / 2 - 4, f"No picture: {cell}", size=4.2, fill=BLACK, fit=width - 4)


def _is_figure(deck: Deck, name: str, column: str) -> bool:
    """A short word among amounts is one too, as a cost of X is."""
    text = deck.printed[name].cells[column]
    if not isinstance(deck[name][column], str) or _FIGURE.fullmatch(text):
        return True
    others = (other.cells[column] for other in deck.printed.values())
    return len(text) <= 2 and any(map(_FIGURE.fullmatch, others))
