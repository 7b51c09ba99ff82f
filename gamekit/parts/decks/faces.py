"""The face of a designer's own card, on screen and on paper."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from gamekit.core import GameError
from gamekit.parts.card_faces import BLACK, HEIGHT, STOCK, WIDTH, card_back, card_blank
from gamekit.parts.colours import ink_on
from gamekit.parts.decks.card_text import ICON, Icons, fitted, typeset, unmarked
from gamekit.parts.decks.deck import PICTURE, Deck
from gamekit.parts.decks.design import Design
from gamekit.parts.decks.layouts import laid_out, on_card
from gamekit.parts.folders.reading import find_beside
from gamekit.parts.pictures import Picture, draw_picture, is_file
from gamekit.scene import Circle, Group, Rect, Scene, Text, Thing
from gamekit.scene.theme import PLAYERS, css, mix

_COLOUR = ("colour", "color")
_FAMILY = ("type", "kind", "suit")
_MOST_FIGURES = 4
_BACK = "#4b34b8"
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
    face.art = next((face.columns.pop(key) for key in PICTURE if key in face.columns), "")
    for key in _COLOUR:
        # A word that is no colour stays on the card as text.
        if colour := _as_colour(cells.get(key, "")):
            face.colour = colour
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
    return find_beside(deck.folder, named)


def own_card(
    name: object, deck: Deck | None, picture: Picture | None, palette: tuple[str, ...] = PLAYERS
) -> list[Thing]:
    """A whole card of any shape, on screen, in the place of a poker card. None is its back."""
    design = deck.design if deck is not None else Design()
    if name is None and design.back is None and design.height == HEIGHT:
        return list(card_back())
    radius = WIDTH / 2 if design.is_round else 8
    side = (
        own_back(deck, radius) if name is None else own_face(name, deck, picture, palette, radius)
    )
    blank = card_blank(height=design.height, radius=radius)
    if design.height <= HEIGHT:
        return [*blank, *side]
    return [Group([blank, side], scale=HEIGHT / design.height)]


def own_back(deck: Deck | None, radius: float = 0) -> list[Thing]:
    """A colour, a picture, a word or a Scene, right up to the card's edges."""
    design = deck.design if deck is not None else Design()
    back, height = design.back or _BACK, design.height
    if isinstance(back, Scene):
        return on_card(back, height, _icons_of(deck), radius)
    colour = _as_colour(back)
    ground = Rect(-WIDTH / 2, -height / 2, WIDTH, height, radius=radius, fill=colour or _BACK)
    if colour:
        return [ground]
    if deck is not None and is_file(back):
        # A picture's corners are square, so on a rounded card it keeps clear of the edge.
        inset = radius * 0.6
        return [
            ground,
            draw_picture(art_file(deck, back), WIDTH - inset, height - inset, cover=True),
        ]
    return [ground, draw_picture(back, WIDTH - 16, min(WIDTH, height) - 16, "#fff")]


def own_face(
    name: object,
    deck: Deck | None,
    picture: Picture | None,
    palette: tuple[str, ...] = PLAYERS,
    radius: float = 0,
) -> list[Thing]:
    """What is printed on a blank card: amounts along the foot, and other columns as text."""
    design, icons = deck.design if deck is not None else Design(), _icons_of(deck)
    if design.face and deck is not None and isinstance(name, str) and name in deck:
        return on_card(laid_out(name, deck), design.height, icons, radius)

    def boxed(
        text: str, y: float, width: float, height: float, size: float, ink: str, bold: bool = False
    ) -> list[Thing]:
        like = Text(0, y, text, size=size, fill=ink, bold=bold, wrap=width, fit=width)
        return fitted(like, height, icons)

    face = face_of(name, deck)
    index = face.family if isinstance(face.family, int) else crc32(str(face.family).encode())
    title, colour = face.title, face.colour or palette[index % len(palette)]
    left, top = 4 - WIDTH / 2, 4 - design.height / 2
    inner, wash = -2 * left, mix(colour, STOCK, 0.85)
    has_art, large = picture is not None or bool(face.art), 38 if len(title) < 4 else 16
    if design.is_round:
        if has_art:
            return [Circle(0, 0, 33, fill=colour), _art(picture, face.art, deck, 46, 46)]
        return [
            Circle(0, 0, 33, fill=colour),
            *boxed(title, 0, 52, 48, large, ink_on(colour), True),
        ]
    if not face.columns and not has_art:
        return [
            Rect(left, top, inner, -2 * top, radius=5, fill=colour),
            *boxed(title, 0, inner - 10, -2 * top - 20, large, ink_on(colour), True),
        ]
    figures = face.figures[:_MOST_FIGURES]
    words = "\n".join(
        f"{key.replace('_', ' ').capitalize()}: {text}" if key in face.figures else text
        for key, text in face.columns.items()
        if key not in figures
    )
    things: list[Thing] = [
        Rect(left, top, inner, 15, radius=4.5, fill=colour),
        *boxed(title, top + 7.5, inner - 6, 15, 9.5, ink_on(colour), True),
    ]
    y, foot = top + 17, -top - (19 if figures else 0)
    if has_art:
        height = (foot - y) * (1 if not words else 0.58 if len(words) < 45 else 0.42)
        things += [Rect(left, y, inner, height, radius=4.5, fill=wash)]
        things += [Group([_art(picture, face.art, deck, inner - 2, height - 2)], 0, y + height / 2)]
        y += height
    if words:
        things += boxed(words, (y + foot) / 2, inner - 2, foot - y - 2, 8, BLACK)
    for index, key in enumerate(figures):
        width = (inner + 2) / len(figures) - 2
        x = left + index * (width + 2) + width / 2
        label, amount = key.replace("_", " ").upper(), face.columns[key]
        things += [
            Rect(x - width / 2, foot + 2, width, 17, radius=4.5, fill=wash),
            *typeset(
                Text(x, foot + 8.2, amount, size=10.5, bold=True, fill=BLACK, fit=width - 3), icons
            ),
            Text(x, foot + 15.6, label, size=4.2, bold=True, fill=BLACK, fit=width - 3),
        ]
    return things


def _as_colour(words: str) -> str | None:
    try:
        return css(words.replace(" ", "").lower())
    except GameError:
        return None


def _icons_of(deck: Deck | None) -> Icons:
    def icon(name: str) -> Thing | None:
        if deck is None or not (given := deck.design.icons.get(name.casefold())):
            return None
        try:
            if is_file(given):
                return draw_picture(art_file(deck, given), 96, 96)
        except GameError:  # Its name is shown until it is drawn.
            return None
        return Text(0, 0, given, size=84, fill=BLACK, fit=140)

    return icon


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
    if not isinstance(deck[name][column], str) or _FIGURE.fullmatch(ICON.sub("", text)):
        return True
    others = (other.cells[column] for other in deck.printed.values())
    return len(text) <= 2 and any(map(_FIGURE.fullmatch, others))
