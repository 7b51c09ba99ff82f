"""The club: a lit floor, the dancers who wait by the wall, and the DJ's booth."""

from math import ceil
from typing import Any, NamedTuple

from gamekit.games.warm_up_dj.rules import Party, Rules, Tokens
from gamekit.games.warm_up_dj.story import in_words, why
from gamekit.parts.card_faces import draw_card
from gamekit.parts.cards import Card
from gamekit.scene import Circle, Group, Line, Path, Rect, Scene, Screen, Text, banner, sound, tune
from gamekit.scene.theme import mix

NIGHT, BOOTH, TILE, WHITE, DIM = "#171230", "#2a2154", "#221b45", "#f6f2ff", "#b0a7da"
GAIN, LOSS = "#8af5c4", "#ffa9b7"
LIGHTS = ("#b5289a", "#2a63d8", "#b8531a", "#0e8582", "#7340dd")
SKINS = ("#f4c9a3", "#c98d5e", "#8a5636", "#ffdcc0", "#a86d45", "#e2ac7e", "#6f4229")
HAIR = ("#2b1b17", "#e8b23c", "#b8432e", "#4a2f20", "#f06bb5", "#dfe3f5")
RIFFS = {"C": "C3 C4 G3 C4", "D": "D3 A3 D4 F4", "H": "E3 G3 B3 E4", "S": "A2 A3 E4 A3"}


class Club(NamedTuple):
    """Where everything stands, on a laptop or a phone."""

    width: float
    narrow: bool
    dancers: int

    @property
    def tile(self) -> tuple[float, float]:
        return (self.width - 24) / 5, 152 if self.narrow else 112

    @property
    def wall(self) -> float:
        return 50 + max(2, ceil(self.dancers / 5)) * self.tile[1]

    @property
    def booth(self) -> float:
        return self.wall + (84 if self.narrow else 98)

    @property
    def height(self) -> float:
        return self.booth + (184 if self.narrow else 138)

    @property
    def turntable(self) -> tuple[float, float]:
        return (46, self.booth + 32) if self.narrow else (92, self.booth + 66)

    def tile_corner(self, place: int) -> tuple[float, float]:
        return 12 + place % 5 * self.tile[0], 48 + place // 5 * self.tile[1]

    def on_floor(self, place: int) -> tuple[float, float]:
        x, y = self.tile_corner(place)
        return (x + 34, y + 48) if self.narrow else (x + 35, y + 60)

    def by_wall(self, place: int) -> tuple[float, float]:
        step = min(66, (self.width - 24) / self.dancers)
        return self.width / 2 + (place - (self.dancers - 1) / 2) * step, (
            self.wall + self.booth
        ) / 2

    def in_hand(self, place: int, size: int) -> tuple[float, float, float]:
        left = 12 if self.narrow else 190
        step = min(98, (self.width - left - 12) / size)
        x = (left + self.width - 12) / 2 + (place - (size - 1) / 2) * step
        return (
            x,
            self.height - (62 if self.narrow else 68),
            min(72 if self.narrow else 78, step - 7),
        )

    def in_crate(self, place: int, size: int) -> tuple[float, float, float]:
        across = 7 if self.narrow else max(7, ceil(size / 2))
        rows = ceil(size / across)
        step, drop = (self.width - 36) / across, (self.wall - 60) / rows
        x, y = 18 + (place % across + 0.5) * step, 54 + (place // across + 0.5) * drop
        return x, y, min(70, step - 6, drop / 1.52)


def look(rules: Rules, party: Party, screen: Screen) -> Scene:
    club = Club(400 if screen.narrow else 780, screen.narrow, len(party.dancers))
    trying = Card(screen.focus) if screen.focus in party.hand and screen.moves else None
    dancing = sum(tokens is not None for tokens in party.tokens)
    if party.crate:
        heading = f"Pick {rules.hand_size - len(party.hand)} from the crate"
    else:
        heading = f"{dancing} of {club.dancers} dancing"
    things = [
        Rect(0, club.booth, club.width, club.height - club.booth, fill=BOOTH),
        Text(16, 26, heading, size=21, bold=True, fill=WHITE, align="left"),
        _crate_box(club) if party.crate else _floor(rules, party, club, trying),
        [_dancer(club, party, place) for place in range(club.dancers)],
        _turntable(club, party),
        _records(rules, party, club, screen, trying),
        screen.outcome and _ending(club, party, dancing),
    ]
    return Scene(
        club.width,
        club.height,
        things,
        background=NIGHT,
        text=f"{heading}. {in_words(rules, party)}",
        status="" if screen.outcome else _advice(party, screen),
        sounds=_sounds(party, screen),
        pace=0.55 if party.played else 0.35,
    )


def _advice(party: Party, screen: Screen) -> str:
    if party.crate:
        return "Pick your records. A mix of suits, odd and even, reaches the most dancers."
    return f"Play a record. {'Hold' if screen.touch else 'Point at'} one to see what it would do."


def _sounds(party: Party, screen: Screen) -> list[sound.Sound]:
    if screen.outcome or not party.played:
        return []
    return [tune(RIFFS[party.played[-1].suit], 480, "pluck", 0.2)]


def _crate_box(club: Club) -> Rect:
    frame = (12, 48, club.width - 24, club.wall - 48)
    return Rect(*frame, radius=14, fill="#5a3b26", stroke="#8a5f3c", line_width=4, id="crate")


def _floor(rules: Rules, party: Party, club: Club, trying: Card | None) -> list[Any]:
    """A tile for each dancer, with what the last record did, or what the next one would."""
    record = trying or (party.played[-1] if party.played else None)
    before = party.tokens if trying else party.tokens_before
    width, height = club.tile
    things: list[Any] = []
    after = party.tokens
    if trying:
        after = tuple(rules.dance(d, t, trying) for d, t in zip(party.dancers, before, strict=True))
    for place, dancer in enumerate(party.dancers):
        x, y = club.tile_corner(place)
        light = LIGHTS[(place + place // 5 * 2 + len(party.played)) % len(LIGHTS)]
        lit = after[place] is not None
        fill = mix(TILE, light, 0.62) if lit else TILE
        things.append(
            Rect(x + 2, y + 2, width - 4, height - 4, radius=10, fill=fill, id=("tile", place))
        )
        if party.tokens[place] is None:
            things.append(draw_card(dancer, *club.on_floor(place), 34, opacity=0.22))
        if record:
            headline, reasons = why(rules, dancer, before[place], record)
            if trying and lit:
                headline = f"{headline.replace('comes ', '')}: {after[place]}"
            things.append(_reasons(club, x, y, headline, reasons))
    if trying:
        count = sum(tokens is not None for tokens in after)
        words = (
            f"This gives {count} dancing"
            if club.narrow
            else f"The {trying.name} gives {count} dancing"
        )
        things.append(
            Text(club.width - 16, 26, words, size=16, bold=True, fill="gold", align="right")
        )
    return things


def _reasons(club: Club, x: float, y: float, headline: str, reasons: list[str]) -> Group:
    step, room = (min(13, 42 / (len(reasons) or 1)), 63) if club.narrow else (16, 71)
    size = 12 if club.narrow else 15
    lines = [Text(0, 0, headline, size=size, bold=True, fill=WHITE, align="left", fit=room)]
    for row, reason in enumerate(reasons, start=1):
        ink = {"+": GAIN, "−": LOSS}.get(reason[0], DIM)
        # On a phone the sign has to say whether it is the same or the other.
        words = reason.replace("same ", "").replace("other ", "") if club.narrow else reason
        lines.append(Text(0, row * step, words, size=12, fill=ink, align="left", fit=room))
    if club.narrow:
        return Group(lines, x + 6, y + 101)
    return Group(lines, x + 71, y + club.tile[1] / 2 - len(reasons) * step / 2)


def _dancer(club: Club, party: Party, place: int) -> Group:
    card, tokens = party.dancers[place], party.tokens[place]
    if tokens is None:
        where, scale, sway = club.by_wall(place), min(0.92, club.width / club.dancers / 54), 0
    else:
        where, scale = club.on_floor(place), 0.92 if club.narrow else 1
        sway = 6 if (place + len(party.played)) % 2 else -6
    figure = _figure(card, place, tokens)
    return Group(figure, *where, scale=scale, angle=sway, id=("dancer", place))


def _figure(card: Card | None, place: int, tokens: Tokens) -> list[Any]:
    skin, dancing = SKINS[place % len(SKINS)], tokens is not None
    arm = [(15, -14), (25, -22), (24, -37)] if dancing else [(15, -16), (21, -4), (20, 10)]
    leg = [(7, 22), (14, 30), (11, 39)] if dancing else [(7, 22), (7, 36)]
    limbs = [
        Line([(side * x, y) for x, y in limb], stroke=skin, line_width=4.5)
        for limb in (arm, leg)
        for side in (-1, 1)
    ]
    mouth = "M-3.5-30Q0-26 3.5-30" if dancing else "M-2.5-29H2.5"
    return [
        limbs,
        Circle(0, -37, 10.5, fill=HAIR[place % len(HAIR)]),
        Circle(0, -33.5, 9, fill=skin),
        [Circle(x, -34.5, 1.2, fill=NIGHT) for x in (-3.2, 3.2)],
        Path(mouth, stroke=NIGHT, line_width=1.2),
        draw_card(card, 0, 0, 35, id="card"),
        dancing and _chip(tokens or 0),
    ]


def _chip(tokens: int) -> Group:
    face = Circle(0, 0, 11, fill="gold" if tokens else WHITE, stroke=NIGHT)
    return Group([face, Text(0, 0, tokens, size=14, bold=True, fill=NIGHT)], 21, 22, id="tokens")


def _turntable(club: Club, party: Party) -> list[Any]:
    vinyl = [
        Circle(0, 0, 56, fill="#0c0a1a", stroke="#4a3f86", line_width=3),
        [Circle(0, 0, groove, stroke="#ffffff1c", line_width=1) for groove in (28, 36, 43, 50)],
        Path("M-44-16Q-36-37-16-44M44 16Q36 37 16 44", stroke="#ffffff55", line_width=3),
        Circle(0, 0, 19, fill=LIGHTS[0]),
        Circle(0, 0, 3, fill=WHITE),
    ]
    scale, (x, y) = 0.48 if club.narrow else 1, club.turntable
    arm = Line([(72, -48), (70, 8), (48, 28)], stroke=DIM, line_width=4)
    left = f"Records left: {len(party.hand)}" if not party.crate else "Your set"
    return [
        Group(vinyl, x, y, scale=scale, angle=200 * len(party.played), id="vinyl"),
        Group([arm, Circle(72, -48, 7, fill=DIM)], x, y, scale=scale),
        club.narrow and Text(102, y, left, size=15, fill=DIM, align="left"),
    ]


def _records(
    rules: Rules, party: Party, club: Club, screen: Screen, trying: Card | None
) -> list[Any]:
    size = rules.hand_size if party.crate else max(1, len(party.hand))
    things: list[Any] = []
    for place in range(len(party.hand), size if party.crate else 0):
        x, y, width = club.in_hand(place, size)
        things.append(Rect(x - width / 2, y - width * 0.7, width, width * 1.4, radius=8, fill=TILE))
    for place, record in enumerate(party.crate):
        if record not in party.hand:
            pick = ("pick", str(record)) if screen.moves else None
            things.append(
                draw_card(record, *club.in_crate(place, len(party.crate)), id=record, move=pick)
            )
    for place, record in enumerate(party.hand):
        x, y, width = club.in_hand(place, size)
        move = str(record) if record in screen.moves else None
        grown = width * (1.08 if record == trying else 1)
        things.append(draw_card(record, x, y, grown, id=record, move=move))
    for record in party.played[-1:]:
        width = 26 if club.narrow else 44
        things.append(draw_card(record, *club.turntable, width, id=record, angle=-12))
    return things


def _ending(club: Club, party: Party, dancing: int) -> Group:
    if dancing == club.dancers:
        words = "The floor is packed!", f"Everyone is dancing after record {len(party.played)}."
    else:
        words = "The set is over", f"{dancing} of {club.dancers} were dancing. Undo, or deal again."
    x = club.width / 2 if club.narrow else (club.width + 180) / 2
    return banner(x, club.height - 72, *words, width=376 if club.narrow else 540)
