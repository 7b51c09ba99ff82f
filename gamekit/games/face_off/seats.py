"""A player's place at the table: name, tokens, cards, and what they last said."""

from typing import Any

from gamekit.games.face_off.hands import Combination
from gamekit.games.face_off.layout import Room
from gamekit.games.face_off.rules import Rules, Table
from gamekit.games.face_off.story import calls
from gamekit.parts.card_faces import draw_card
from gamekit.parts.words import count
from gamekit.scene import Circle, Group, Path, Rect, Screen, Text, player_colour

NIGHT, PLATE, CREAM, DIM = "#17110f", "#10231f", "#fff6e2", "#c4cdbd"
BRASS, WINE, LOSS = "#f2c14e", "#a3283c", "#ffb3ad"


def chip(
    x: float, y: float, radius: float, face: object = "", fill: str = WINE, **more: Any
) -> Group:
    notches = "M0-19V-14M0 19V14M16.5-9.5L12-7M-16.5 9.5L-12 7M16.5 9.5L12 7M-16.5-9.5L-12-7"
    things = [
        Circle(0, 2.5, 20, fill="#00000066"),
        Circle(0, 0, 20, fill=fill),
        Path(notches, stroke=CREAM, line_width=5),
        Circle(0, 0, 13.5, fill=CREAM if face != "" else fill),
        face != "" and Text(0, 0, face, size=18, bold=True, fill=NIGHT, fit=20),
    ]
    return Group(things, x, y, scale=radius / 20, **more)


def draw_seats(rules: Rules, table: Table, room: Room, screen: Screen) -> list[Group]:
    said, showdown = calls(table), table.showdown if table.phase == "showdown" else None
    width, height = room.plate
    things = []
    for seat in room.seats:
        shown = showdown.shown[seat] if showdown else None
        won = bool(showdown and seat in showdown.winners)
        lit = won if showdown else seat == table.turn
        edge = BRASS if lit else CREAM if seat == screen.seat else "#ffffff2e"
        fill = "#4d3a0c" if won else PLATE
        corner = (-width / 2, -height / 2)
        plate = [
            Rect(*corner, width, height, radius=10, fill=fill, stroke=edge, line_width=1 + 2 * lit)
        ]
        if width < 90 or height < 70:
            inside = _small(table, room, seat, screen.names[seat], shown)
        else:
            inside = _heading(table, room, seat, screen.names[seat])
            if showdown and shown:
                change = showdown.share * won - showdown.bet
                inside += _shown(room, shown, change if table.tokens[seat] else None)
            elif table.phase == "bet":
                inside += _held(room, rules.cards_for(table.tokens[seat]), said.get(seat, ""))
        marks = [
            seat == table.dealer and _badge(corner[0] + 2, corner[1] + 2, "D", CREAM),
            won and _crown(0, corner[1] - 2),
        ]
        things.append(Group([plate, inside, marks], *room.place(seat), id=("seat", seat)))
    return things


def _badge(x: float, y: float, letter: str, fill: str) -> list[Any]:
    face = Circle(x, y, 8.5, fill=fill, stroke=NIGHT, line_width=1)
    return [face, Text(x, y, letter, size=12, bold=True, fill=NIGHT)]


def _crown(x: float, y: float) -> Group:
    outline = Path("M-9 5L-11-6L-5-1L0-8L5-1L11-6L9 5Z", fill=BRASS, stroke=NIGHT, line_width=1)
    return Group([outline], x, y, id="crown")


def _heading(table: Table, room: Room, seat: int, name: str) -> list[Any]:
    width, height = room.plate
    left, right, y = 10 - width / 2, width / 2 - 8, 14 - height / 2
    roomy = width > 130
    return [
        roomy and Circle(left + 6, y, 5.5, fill=player_colour(seat), stroke=CREAM, line_width=1),
        Text(
            left + 17 * roomy, y, name, size=14, bold=True, fill=CREAM, align="left", fit=width - 60
        ),
        chip(right - 30.5, y, 7),
        Text(right, y, table.tokens[seat], size=16, bold=True, fill=BRASS, align="right"),
    ]


def _held(room: Room, cards: int, said: str) -> list[Any]:
    """A fan of backs, thicker for a bigger hand, and the player's call."""
    width, height = room.plate
    backs, size = min(cards, 12), min(26, (height - 36) / 1.4)
    step = min(9, (width - 30 - size) / backs)
    fan = []
    for index in range(backs):
        offset = index - (backs - 1) / 2
        back = Rect(
            -size / 2,
            -size * 0.7,
            size,
            size * 1.4,
            radius=3,
            fill=WINE,
            stroke=CREAM,
            line_width=1,
        )
        fan.append(Group([back], offset * step, 9 + offset**2 * 0.14, angle=offset * 3))
    y = height / 2 - 13
    bubble = [
        Rect(-42, -10, 84, 20, radius=10, fill=CREAM if said.startswith("keeps") else BRASS),
        Text(0, 0, said, size=13, bold=True, fill=NIGHT),
    ]
    return [Group(fan, id="cards", side="down"), said and Group(bubble, 0, y, id=said)]


def _shown(room: Room, shown: Combination, change: int | None) -> list[Any]:
    """The combination, with the middle of a long one left out, and what it scored."""
    width, height = room.plate
    size = min(27, (height - 44) / 1.4, (width - 9) / min(5, len(shown.cards)) - 1.5)
    fits = int((width - 8) / (size + 1.5))
    cards: list[Any] = list(shown.cards)
    if len(cards) > fits:
        cards[fits - 3 : -2] = [None]
    row = []
    for index, card in enumerate(cards):
        x = (index - (len(cards) - 1) / 2) * (size + 1.5)
        row.append(draw_card(card, x, 0, size) if card else Text(x, 0, "…", fill=CREAM))
    left, right, y = 8 - width / 2, width / 2 - 8, height / 2 - 10
    points = count(shown.points, "pt")
    words = f"{shown.kind.capitalize()}: {points}" if width > 160 else points
    result = "out" if change is None else f"{change:+}".replace("-", "−") if change else "even"
    ink = BRASS if change is not None and change >= 0 else LOSS
    return [
        Group(row, 0, 2.5, id="cards", side="up"),
        Text(left, y, words, size=12, bold=True, fill=CREAM, align="left", fit=width - 44),
        Text(right, y, result, size=12, bold=True, fill=ink, align="right"),
    ]


def _small(table: Table, room: Room, seat: int, name: str, shown: Combination | None) -> list[Any]:
    """In a crowd the bet is never more than a few cards, so there is still room to show them."""
    width, height = room.plate
    title = name if name == "You" or width > 60 else str(seat + 1)
    things: list[Any] = [Text(0, 10 - height / 2, title, size=11, fill=DIM, fit=width - 6)]
    if shown:
        size = min(26, (height - 22) / 1.4, (width - 6) / len(shown.cards) - 1)
        middle = (len(shown.cards) - 1) / 2
        row = [draw_card(c, (n - middle) * (size + 1), 0, size) for n, c in enumerate(shown.cards)]
        return [*things, Group(row, 0, 7, id="cards", side="up")]
    tokens = [chip(-9, 0, 6), Text(7, 0, table.tokens[seat], size=15, bold=True, fill=BRASS)]
    if spoken := calls(table).get(seat):
        things[0] = Text(
            0, 10 - height / 2, f"{title}: {spoken}", size=11, fill=BRASS, fit=width - 4
        )
    return [*things, Group(tokens, 0, 7, id="cards", side="down")]
