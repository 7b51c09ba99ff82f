"""A back-room card table: green baize, brass and chips, with your own cards along the near edge."""

from typing import Any

from gamekit.games.face_off import story
from gamekit.games.face_off.layout import Room
from gamekit.games.face_off.rules import Rules, Table
from gamekit.games.face_off.seats import BRASS, CREAM, DIM, NIGHT, WINE, chip, draw_seats
from gamekit.parts.card_faces import draw_card, draw_suit
from gamekit.parts.cards import Card
from gamekit.parts.looking import verdict
from gamekit.parts.words import count, does
from gamekit.scene import Gradient, Group, Rect, Scene, Screen, Sound, Text, Tone, button, tune

BAIZE, WOOD = Gradient("#1f8059", "#0d4d38", radial=True), Gradient("#7a4a28", "#43260f")
DEAL = Sound(tuple(Tone(5000, 0.04, step * 0.06, "noise", 0.12) for step in range(6)))
KNOCK = Sound(tuple(Tone(170, 0.05, start, "sine", 0.35, 90) for start in (0, 0.11)))
CHIPS = Sound(tuple(Tone(2100 + 330 * (n % 3), 0.03, n * 0.045, volume=0.1) for n in range(5)))
TAKEN, PAID = tune("- G4 C5 E5:2", 560, "pluck", 0.2), tune("- E3 C3:2", 420, "pluck", 0.16)


def look(rules: Rules, table: Table, screen: Screen) -> Scene:
    room = Room(screen.narrow, _seated(table, screen))
    headline, detail = story.news(table, screen)
    playing = screen.seat in room.seats and not screen.outcome
    fresh = table.phase != "showdown" or table.turn == rules.looking(table)[-1]
    things = [
        _table(room),
        _hand_number(rules, table, room),
        draw_seats(rules, table, room, screen),
        _pot(table, room),
        _news(room, headline, detail),
        _tray(rules, table, room, screen),
        _ending(table, room, screen) if screen.outcome else _rail(rules, table, room, screen),
    ]
    return Scene(
        room.width,
        room.height,
        things,
        background=NIGHT,
        text=story.in_words(table, screen),
        status=_advice(table, screen),
        keys=_keys(table) if screen.moves else {},
        prompt="Or type a bet" if playing else "",
        sounds=_sounds(table, screen) if fresh else [Sound(())],
        pace=0 if not fresh else 0.2 if table.phase == "bet" and table.calls else 0.55,
    )


def cover() -> Scene:
    royal = [
        Group([draw_card(rank + "H", 0, -330, 132)], 300, 462, angle=(place - 2) * 12)
        for place, rank in enumerate(("10", "J", "Q", "K", "A"))
    ]
    stacks = [
        chip(x, y - 7 * level, 30, fill=fill)
        for x, y, height, fill in (
            (62, 330, 6, WINE),
            (108, 356, 3, "#22508f"),
            (535, 345, 1, WINE),
        )
        for level in range(height)
    ]
    title = Text(310, 326, "FACE OFF", size=54, bold=True, fill=BRASS)
    return Scene(600, 400, [Rect(0, 0, 600, 400, fill=BAIZE), royal, stacks, title])


def _seated(table: Table, screen: Screen) -> tuple[int, ...]:
    """Those in this hand. People who share a screen keep their places as it is passed round."""
    seats = [seat for seat, tokens in enumerate(table.tokens) if tokens or table.hands[seat]]
    if screen.seat in seats and screen.names[screen.seat] == "You":
        first = seats.index(screen.seat)
        seats = seats[first:] + seats[:first]
    return tuple(seats)


def _table(room: Room) -> list[Any]:
    inset, radius = (26, 124) if room.ring else (4, 26)
    side = 8 if room.narrow and room.ring else inset

    def layer(margin: float, **paint: Any) -> Rect:
        x, y = side + margin, inset + margin
        size = room.width - 2 * x, room.felt + 4 - 2 * y
        return Rect(x, y, *size, radius=radius - margin, **paint)

    printed = [
        draw_suit(suit, room.width / 2 + x, room.felt / 2 + 2, 22, "#ffffff1f")
        for suit, x in zip("SHDC", (-160, -126, 126, 160), strict=True)
    ]
    return [
        layer(0, fill=WOOD),
        layer(12 if room.ring else 7, fill=BAIZE, stroke="#00000066"),
        room.ring and layer(30, stroke="#f2c14e44", line_width=1.5),
        room.ring and not room.narrow and printed,
    ]


def _hand_number(rules: Rules, table: Table, room: Room) -> Text:
    words = f"Hand {table.number}" + (f" of {rules.max_hands}" if rules.max_hands else "")
    x, y = (12, 15) if room.ring else (24, room.felt - 28)
    return Text(x, y, words, size=13, bold=True, fill=DIM, align="left")


def _pot(table: Table, room: Room) -> list[Any]:
    """The bet and what it comes to. At the showdown the chips slide across to the winners."""
    x, y = room.pot
    showdown = table.showdown if table.phase == "showdown" else None
    pot = table.pot + table.bet * len(room.seats)
    if showdown:
        pot = table.pot + showdown.share * len(showdown.winners)
    gap, large = (34 if room.narrow else 44), room.ring
    things: list[Any] = []
    for side, title, number in ((-1, "BET", table.bet or "?"), (1, "POT", pot)):
        things += [
            Text(x + side * gap, y - (24 if large else 12), title, size=12, bold=True, fill=DIM),
            Text(
                x + side * gap,
                y + (0 if large else 7),
                number,
                size=32 if large else 21,
                bold=True,
                fill=CREAM,
            ),
        ]
    for index in range(min(pot, 8) if large else 0):
        where = x + (index - (min(pot, 8) - 1) / 2) * 12, y + 32
        if showdown:
            left, top = room.place(showdown.winners[index % len(showdown.winners)])
            where = left + (room.plate[0] / 2 + 11) * (1 if left <= x else -1), top + 20 - index * 4
        source = room.place(room.seats[index % len(room.seats)])
        things.append(chip(*where, 10, id=("pot", table.number, index), came_from=source))
    return things


def _news(room: Room, headline: str, detail: str) -> list[Text]:
    middle, width = room.width / 2, room.width - 20
    y, wrap = room.felt + (47 if room.narrow else 38), width if room.narrow else None
    size = 17 if room.narrow else 20
    return [
        Text(middle, room.felt + 17, headline, size=size, bold=True, fill=BRASS, fit=width),
        Text(middle, y, detail, size=13 if room.narrow else 14, fill=CREAM, wrap=wrap, fit=width),
    ]


def _tray(rules: Rules, table: Table, room: Room, screen: Screen) -> list[Any]:
    """The viewer's hand, with the cards that it would show picked out. Others see the winner's."""
    seat, over = screen.seat, table.phase == "showdown"
    if over and table.showdown and (seat is None or not table.hands[seat]):
        seat = table.showdown.winners[0]
    middle = room.width / 2
    things: list[Any] = [Rect(0, room.tray, room.width, room.height - room.tray, fill="#271c17")]
    if seat is None or not table.hands[seat]:
        words = "The cards stay face down until the showdown."
        if seat is not None:
            words = (
                "Waiting for the deal." if table.tokens[seat] else "Out of tokens, and watching."
            )
        return [*things, Text(middle, (room.tray + room.rail) / 2, words, size=15, fill=DIM)]
    bet = table.bet or min(tokens for tokens in table.tokens if tokens)
    if not over and isinstance(screen.focus, int):
        bet = screen.focus
    shown, name = rules.show(table.hands[seat], bet), screen.names[seat]
    words = f"At a bet of {bet}, {does(name, 'show').replace('You ', 'you ')} "
    words += f"{story.named(shown)}: {count(shown.points, 'point')}"
    things.append(Text(middle, room.tray + 15, words, size=14, fill=CREAM, fit=room.width - 16))
    hand = sorted(table.hands[seat], key=lambda card: (-card.value, card.suit))
    for card, place in zip(hand, room.spread(len(hand)), strict=True):
        things.append(_card(table, room, card, place, card in shown.cards))
    return things


def _card(table: Table, room: Room, card: Card, place: tuple[float, ...], marked: bool) -> Group:
    x, y, width = place
    frame = (-width / 2 - 2, -width * 0.7 - 2, width + 4, width * 1.4 + 5)
    dimmed = table.phase == "showdown" and not marked
    things = [
        marked and Rect(*frame, radius=width / 7, fill=BRASS),
        draw_card(card, 0, 0, width, plain=True),
        not marked and Rect(*frame, radius=width / 7, fill="#271c17" + ("99" if dimmed else "40")),
    ]
    lift = width / 11 if marked else 0
    return Group(things, x, y - lift, id=(table.number, card), came_from=room.pot)


def _rail(rules: Rules, table: Table, room: Room, screen: Screen) -> list[Any]:
    """The buttons. Out of turn the bets fade but still answer, so that a click gets its reason."""
    if screen.seat not in room.seats:
        return []
    middle, y, mine = room.width / 2, room.rail + 28, bool(screen.moves)

    def pressed(x: float, words: str, move: Any, width: float, label: str = "") -> Group:
        face = button(0, 0, words, move, width=width, height=42, fill=BRASS, ink=NIGHT).things
        return offered(Group(face), x, move, label or words)

    def offered(face: Group, x: float, move: Any, label: str) -> Group:
        label = label if mine else f"Wait for your turn ({label.lower()})"
        return Group([face], x, y, move=move, label=label, opacity=1 if mine else 0.35)

    if table.phase == "cut":
        return [
            pressed(middle - 85, "Cut", "cut", 150),
            pressed(middle + 85, "No cut", "no cut", 150),
        ]
    if table.phase == "showdown":
        if not mine:
            return [Text(middle, y, _looking(table, screen), size=15, fill=DIM)]
        name = screen.names[screen.seat]
        words = "Next hand" if name == "You" else f"{name}: next hand"
        return [pressed(middle, words, "ready", 220, "Next hand")]
    bets = list(rules.bets(table))
    keep = 96 if table.bet else 0
    lower = bets[:-1] if table.bet else bets
    fits = int((room.width - 16 - keep) / 39)
    if len(lower) > fits:
        lower[fits - 1 : -1] = []
    step = min(48, (room.width - 16 - keep) / max(1, len(lower)))
    left = middle - (step * len(lower) + keep) / 2
    verb = "Lower the bet to" if table.bet else "Bet"
    things = [
        offered(chip(0, 0, step / 2 - 2, bet), left + (index + 0.5) * step, bet, f"{verb} {bet}")
        for index, bet in enumerate(lower)
    ]
    if table.bet:
        x = left + step * len(lower) + keep / 2 + 2
        things.append(pressed(x, f"Keep {table.bet}", table.bet, keep - 6))
    return things


def _ending(table: Table, room: Room, screen: Screen) -> Group:
    assert screen.outcome
    winners = screen.outcome.winners
    title = verdict(screen.outcome, screen.names)
    if len(winners) > 3:
        title = f"{len(winners)} players share the win!"
    how = "Last at the table" if sum(map(bool, table.tokens)) == 1 else "Richest at the table"
    tokens, hands = count(max(table.tokens), "token"), count(table.number, "hand")
    width = min(520, room.width - 16)
    things = [
        Rect(-width / 2, -25, width, 50, radius=14, fill=BRASS),
        Text(0, -9, title, size=21, bold=True, fill=NIGHT, fit=width - 20),
        Text(0, 13, f"{how}, with {tokens} after {hands}.", size=13, fill=NIGHT),
    ]
    return Group(things, room.width / 2, room.rail + 28, id="ending")


def _looking(table: Table, screen: Screen) -> str:
    return f"{screen.names[table.turn]} is looking at the cards."


def _advice(table: Table, screen: Screen) -> str:
    if table.phase == "showdown" and not (screen.moves or screen.outcome):
        return _looking(table, screen)
    if not screen.moves or table.phase == "cut":
        return ""
    if table.phase == "showdown":
        return "Go on when you have seen the cards."
    preview = f"{'Hold' if screen.touch else 'Point at'} a chip to see what you would show."
    return f"{'Keep the bet or lower it' if table.bet else 'Name the bet'}. {preview}"


def _keys(table: Table) -> dict[str, Any]:
    if table.phase == "showdown":
        return {"n": "ready"}
    return {"k": table.bet} if table.bet else {}


def _sounds(table: Table, screen: Screen) -> list[Sound]:
    if screen.outcome:
        return []
    if table.phase == "showdown" and table.showdown:
        return [CHIPS + (TAKEN if screen.seat in table.showdown.winners else PAID)]
    if not table.calls:
        return [DEAL]
    kept = len(table.calls) > 1 and table.calls[-2][1] == table.bet
    return [KNOCK if kept else CHIPS]
