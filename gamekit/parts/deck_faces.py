"""The face of a designer's own card, on screen and on paper."""

from typing import Any
from zlib import crc32

from gamekit.core import GameError
from gamekit.parts.card_faces import BLACK, HEIGHT, STOCK, WIDTH
from gamekit.parts.colours import ink_on
from gamekit.parts.deck import Deck
from gamekit.parts.pictures import Picture, draw_picture, is_file
from gamekit.scene import Group, Rect, Text, Thing
from gamekit.scene.lettering import LINE_HEIGHT, break_lines
from gamekit.scene.theme import PLAYERS, css, mix

_PICTURE = ("picture", "image", "art", "emoji", "icon")
_COLOUR = ("colour", "color")
_FAMILY = ("type", "kind", "suit")
_MOST_FIGURES = 4


def columns_of(name: object, deck: Deck | None) -> dict[str, Any]:
    """What is on a card. One that is in no deck has only its name."""
    if deck is not None and isinstance(name, str) and name in deck:
        return {key: v for key, v in vars(deck[name]).items() if key != "count" and v != ""}
    return {"name": " ".join(map(str, name)) if isinstance(name, tuple) else str(name)}


def card_words(name: object, deck: Deck | None) -> str:
    """A card for a screen reader."""
    columns = columns_of(name, deck)
    hidden = ("name", *_PICTURE, *_COLOUR)
    rest = [f"{key.replace('_', ' ')} {v}" for key, v in columns.items() if key not in hidden]
    return ", ".join([columns["name"], *rest])


def own_face(
    name: object, deck: Deck | None, picture: Picture | None, palette: tuple[str, ...] = PLAYERS
) -> list[Thing]:
    """What is printed on a blank card: numbers along the foot, and other columns as text."""
    columns = columns_of(name, deck)
    title, colour = columns.pop("name"), _colour(name, columns, palette)
    drawn = next((str(columns.pop(key)) for key in _PICTURE if key in columns), None)
    if picture is None and drawn:
        picture = deck.folder / drawn if deck is not None and is_file(drawn) else drawn
    left, top = 4 - WIDTH / 2, 4 - HEIGHT / 2
    inner, wash = -2 * left, mix(colour, STOCK, 0.85)
    if not columns and picture is None:
        return [
            Rect(left, top, inner, -2 * top, radius=5, fill=colour),
            _fitted(title, 0, inner - 10, 70, 38 if len(title) < 4 else 16, ink_on(colour), True),
        ]
    figures = [key for key, value in columns.items() if not isinstance(value, str)][:_MOST_FIGURES]
    words = "\n".join(
        value if isinstance(value, str) else f"{key.replace('_', ' ').capitalize()}: {value}"
        for key, value in columns.items()
        if key not in figures
    )
    things: list[Thing] = [
        Rect(left, top, inner, 15, radius=4.5, fill=colour),
        _fitted(title, top + 7.5, inner - 6, 15, 9.5, ink_on(colour), True),
    ]
    y, foot = top + 17, -top - (19 if figures else 0)
    if picture is not None:
        height = (foot - y) * (1 if not words else 0.58 if len(words) < 45 else 0.42)
        art = draw_picture(picture, inner - 2, height - 2, BLACK)
        things += [Rect(left, y, inner, height, radius=4.5, fill=wash)]
        things += [Group([art], 0, y + height / 2)]
        y += height
    if words:
        things.append(_fitted(words, (y + foot) / 2, inner - 2, foot - y - 2, 8, BLACK, False))
    for index, key in enumerate(figures):
        width = (inner + 2) / len(figures) - 2
        x = left + index * (width + 2) + width / 2
        label = key.replace("_", " ").upper()
        things += [
            Rect(x - width / 2, foot + 2, width, 17, radius=4.5, fill=wash),
            Text(x, foot + 8.2, columns[key], size=10.5, bold=True, fill=BLACK, fit=width - 3),
            Text(x, foot + 15.6, label, size=4.2, bold=True, fill=BLACK, fit=width - 3),
        ]
    return things


def _colour(name: object, columns: dict[str, Any], palette: tuple[str, ...]) -> str:
    for key in _COLOUR:
        try:
            colour = css(str(columns[key]).replace(" ", "").lower())
        except (KeyError, GameError):
            continue  # A word that is no colour stays on the card as text.
        del columns[key]
        return colour
    family = next((columns[key] for key in _FAMILY if key in columns), name)
    index = family if isinstance(family, int) else crc32(str(family).encode())
    return palette[index % len(palette)]


def _fitted(
    text: str, y: float, width: float, height: float, size: float, ink: str, bold: bool
) -> Text:
    """Text as large as will fit a box."""
    text = text[:1200]
    while size > 2 and len(break_lines(text, size, bold, width)) * size * LINE_HEIGHT > height:
        size *= 0.92
    return Text(0, y, text, size=size, fill=ink, bold=bold, wrap=width, fit=width)
