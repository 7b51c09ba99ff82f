"""Card faces and backs, for any look."""

from functools import cache
from typing import Any

from gamekit.parts.cards import Card
from gamekit.scene import Circle, Group, Path, Polygon, Rect, Text, Thing

WIDTH, HEIGHT = 70, 98
RED, BLACK, STOCK = "#d12a44", "#221f33", "#fffdf8"

# Suits are outlines 20 across, so that they look the same with any fonts.
_SUITS = {
    "H": "M0 9C-6 4-10 0-10-4C-10-10-2-11 0-5C2-11 10-10 10-4C10 0 6 4 0 9Z",
    "D": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "S": "M0-10C4-5 9-2 9 2C9 7 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-9 7-9 2C-9-2-4-5 0-10Z",
    "C": "M-3-2C-9-12 9-12 3-2C13-6 11 12 1 4Q1 8 4 10H-4Q-1 8-1 4C-11 12-13-6-3-2Z",
}
_CROWNS = {
    "K": "M-13 5L-15-9L-7-2L0-12L7-2L15-9L13 5Z",
    "Q": "M-12 5L-15-6Q-8 1-6-9Q-2-2 0-12Q2-2 6-9Q8 1 15-6L12 5Z",
    "J": "M-13 5Q-13-7 0-6Q5-14 15-12Q13-6 8-4Q13-1 13 5Z",
}
# Pips as rows down the two side columns, and rows down the middle; -1 is the top.
_PIPS = {
    2: ((), (-1, 1)),
    3: ((), (-1, 0, 1)),
    4: ((-1, 1), ()),
    5: ((-1, 1), (0,)),
    6: ((-1, 0, 1), ()),
    7: ((-1, 0, 1), (-0.5,)),
    8: ((-1, 0, 1), (-0.5, 0.5)),
    9: ((-1, -1 / 3, 1 / 3, 1), (0,)),
    10: ((-1, -1 / 3, 1 / 3, 1), (-2 / 3, 2 / 3)),
}


def draw_card(
    card: str | None, x: float, y: float, width: float = WIDTH, *, plain: bool = False, **more: Any
) -> Group:
    """A card centred on (x, y); None is a back. `more` goes to the Group: id, move, angle...

    A small card, or a `plain` one, has one large rank and suit in place of pips.
    """
    things = card_back() if card is None else card_face(Card(card), plain or width < 56)
    return Group(things, x, y, scale=width / WIDTH, side=card is None, **more)


def draw_suit(suit: str, x: float, y: float, size: float, fill: str | None = None) -> Group:
    colour = fill or (RED if suit in "DH" else BLACK)
    return Group([Path(_SUITS[suit], fill=colour)], x, y, scale=size / 20)


@cache
def card_blank(fill: str = STOCK, height: float = HEIGHT, radius: float = 8) -> tuple[Thing, ...]:
    left, top = -WIDTH / 2, -height / 2
    return (
        Rect(left, top + 3, WIDTH, height, radius=radius, fill="#00000030"),
        Rect(left, top, WIDTH, height, radius=radius, fill=fill, stroke="#00000030", line_width=1),
    )


@cache
def card_back() -> tuple[Thing, ...]:
    def lozenge(size: float, **paint: Any) -> Polygon:
        return Polygon([(0, -size * 1.45), (size, 0), (0, size * 1.45), (-size, 0)], **paint)

    return (
        *card_blank(),
        Rect(-30, -44, 60, 88, radius=5, fill="#4b34b8"),
        lozenge(25, stroke="#8f7cf0", line_width=1.5),
        lozenge(16, fill="#6d55e6"),
        Circle(0, 0, 6, fill="gold"),
    )


@cache
def card_face(card: Card, plain: bool = False) -> tuple[Thing, ...]:
    ink = RED if card.red else BLACK
    if plain:
        rank = Text(0, -21, card.rank, size=42, bold=True, fill=ink, fit=56)
        return (*card_blank(), rank, draw_suit(card.suit, 0, 22, 36))
    corner = (
        Text(-24, -36, card.rank, size=18, bold=True, fill=ink, fit=18),
        draw_suit(card.suit, -24, -21, 11),
    )
    return (*card_blank(), *corner, Group(corner, angle=180), *_middle(card, ink))


def _middle(card: Card, ink: str) -> list[Thing]:
    if card.rank == "A":
        return [draw_suit(card.suit, 0, 0, 34)]
    if card.rank in _CROWNS:
        return [
            Rect(-16, -31, 32, 62, radius=6, fill="#fbe3e0" if card.red else "#e4e2f4"),
            Group([Path(_CROWNS[card.rank], fill="#e9a91c")], 0, -16, scale=0.85),
            Circle(0, -4, 8, fill=STOCK, stroke=ink, line_width=1.2),
            Circle(-3, -5, 1, fill=ink),
            Circle(3, -5, 1, fill=ink),
            Path("M-14 29Q-14 5 0 5Q14 5 14 29Z", fill=ink),
            draw_suit(card.suit, 0, 18, 13, STOCK),
        ]
    sides, middle = _PIPS[card.value]
    places = [(x, row) for row in sides for x in (-10, 10)] + [(0, row) for row in middle]
    size = 17 if card.value < 4 else 13.5 if card.value < 9 else 12
    return [
        Group([draw_suit(card.suit, 0, 0, size)], x, row * 27, angle=180 * (row > 0))
        for x, row in places
    ]
