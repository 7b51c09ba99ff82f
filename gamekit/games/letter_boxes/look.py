"""The show: four rows of boxes, the board of values left, and the desk where offers are made."""

from typing import Any, NamedTuple

from gamekit.games.letter_boxes import scenery, story
from gamekit.games.letter_boxes.rules import BIDDER, CHOOSER, LETTERS, Rules, Show
from gamekit.games.letter_boxes.scenery import DESK, DIM, GOLD, MINT, NIGHT, ROSE, SKY, WHITE
from gamekit.scene import (
    Circle,
    Group,
    Path,
    Polygon,
    Rect,
    Scene,
    Screen,
    Sound,
    Text,
    Tone,
    button,
    tune,
)

ROWS = (7, 6, 7, 6)
LID = Sound((Tone(900, 0.08, wave="noise", volume=0.2),))
SMALL, LARGE = tune("E5 G5:2", 620, volume=0.18), tune("G3 D3:2", 420, "pluck", 0.22)
PHONE = tune("-:4 " + "E6 C6 " * 4 + "-:3 " + "E6 C6 " * 4, 1100, "square", 0.035)
OFFER, REFUSAL = tune("C4 G4 C5:3", 480, "pluck", 0.2), tune("D4 A3:2", 480, "square", 0.06)
LOCK = Sound((Tone(2400, 0.04, wave="noise"), Tone(130, 0.25, 0.07, "sine", 0.45, 60)))


class Studio(NamedTuple):
    """Where everything stands, on a laptop or a phone."""

    narrow: bool

    @property
    def width(self) -> float:
        return 400 if self.narrow else 780

    @property
    def height(self) -> float:
        return 668 if self.narrow else 520

    @property
    def step(self) -> tuple[float, float]:
        return (56, 56) if self.narrow else (75, 76)

    @property
    def stage_middle(self) -> float:
        return 64 + 2 * self.step[1]

    @property
    def desk(self) -> tuple[float, float, float, float]:
        return (8, 298, 384, 142) if self.narrow else (128, 378, 524, 132)

    def box(self, letter: str) -> tuple[float, float]:
        """Each row is centred, which shifts the short ones by half a box."""
        place, row = LETTERS.index(letter), 0
        while place >= ROWS[row]:
            place, row = place - ROWS[row], row + 1
        x = self.width / 2 + (place - (ROWS[row] - 1) / 2) * self.step[0]
        return x, self.stage_middle + (row - 1.5) * self.step[1]

    def plaque(self, place: int) -> tuple[float, float, float, float]:
        """The middle and the size of a value's plaque, lowest first."""
        if self.narrow:
            return 54.5 + place // 7 * 97, 462 + place % 7 * 30, 93, 27
        return 64 + place // 13 * 652, 78 + place % 13 * 34.7, 108, 30


def look(rules: Rules, show: Show, screen: Screen) -> Scene:
    studio, bidding = Studio(screen.narrow), show.phase == "offer" and bool(screen.moves)
    things = [
        scenery.backdrop(studio.width, studio.height),
        _header(rules, show, studio, screen),
        _stage(show, studio, screen),
        _values(rules, show, studio, screen),
        _desk(rules, show, studio, screen),
    ]
    playing = screen.seat is not None and not screen.outcome
    choosing = show.phase == "remove" and screen.moves
    return Scene(
        studio.width,
        studio.height,
        things,
        background=NIGHT,
        text=story.in_words(rules, show, screen),
        status="Pick a box, or type its letter." if choosing else "",
        keys={letter.lower(): letter for letter in LETTERS} if playing else {},
        prompt="Your offer, such as 1,500 or 1.5k" if bidding else "",
        sounds=_sounds(rules, show),
        pace={"over": 1.0, "offer": 0.6}.get(show.phase, 0.35),
    )


def _header(rules: Rules, show: Show, studio: Studio, screen: Screen) -> list[Any]:
    now, rounds, middle = story.round_number(rules, show), len(rules.round_ends), studio.width / 2
    things: list[Any] = [Text(middle, 20, f"Round {now} of {rounds}", bold=True, fill=WHITE)]
    step = min(17, 120 / rounds)
    for index in range(rounds):
        x, fill = middle + (index - (rounds - 1) / 2) * step, GOLD if index < now else None
        things.append(Circle(x, 42, step * 0.28, fill=fill, stroke=GOLD, line_width=1))
    for seat, x in ((CHOOSER, 64), (BIDDER, studio.width - 64)):
        lit = seat in screen.outcome.winners if screen.outcome else seat == screen.mover
        plate = [
            Rect(-54, -22, 108, 44, radius=12, fill=WHITE if lit else DESK, id="plate"),
            Text(0, -10, story.ROLES[seat].upper(), size=12, bold=True, fill=DESK if lit else DIM),
            Text(0, 8, screen.names[seat], size=16, bold=True, fill=NIGHT if lit else DIM, fit=96),
        ]
        things.append(Group(plate, x, 30, id=("player", seat)))
    return things


def _stage(show: Show, studio: Studio, screen: Screen) -> list[Any]:
    (across, down), middle, over = studio.step, studio.width / 2, show.phase == "over"
    scale = across / 70
    things: list[Any] = []
    for row, count in enumerate(ROWS):
        y = studio.stage_middle + (row - 1.5) * down + 26 * scale
        things.append(
            Rect(middle - count * across / 2, y, count * across, 4, radius=2, fill="#5566d8")
        )
    for letter in LETTERS:
        more: dict[str, Any] = {"id": letter, "scale": scale}
        if letter in show.removed:
            lit = letter == show.removed[-1] and not over
            box = scenery.open_box(letter, show.inside(letter), lit)
            things.append(Group(box, *studio.box(letter), side="open", **more))
        elif not over:
            # Out of turn a box still answers, so that a click on it gets its reason.
            more["label"] = f"Box {letter}" + ("" if letter in screen.moves[:26] else ", not now")
            more["move"] = None if screen.seat is None else letter
            things.append(Group(scenery.closed_box(letter), *studio.box(letter), **more))
    if over:
        last = show.standing[0]
        prize = scenery.open_box(last, show.inside(last), lit=True)
        things += [
            Circle(
                middle, studio.stage_middle, 1.85 * down, fill="#080d2e", stroke=GOLD, id="spot"
            ),
            scenery.confetti(middle, studio.stage_middle, 3.5 * across, 2 * down),
            Group(prize, middle, studio.stage_middle, scale=2.5 * scale, side="open", id=last),
        ]
    return things


def _values(rules: Rules, show: Show, studio: Studio, screen: Screen) -> list[Any]:
    """The values that an offer covers get a padlock, and a pointer shows where it falls."""
    left, bidding = rules.values_left(show), show.phase == "offer" and bool(screen.moves)
    if show.phase == "over":
        left = [show.inside(show.standing[0])]
    offer = show.offers[-1] if show.phase == "answer" or story.is_settled(rules, show) else 0
    if bidding and isinstance(screen.focus, int):
        offer = screen.focus
    things: list[Any] = []
    for place, value in enumerate(rules.prizes):
        x, y, width, height = studio.plaque(place)
        live, covered = value in left, value <= offer
        fill = (SKY if covered else GOLD) if live else "#141c5899"
        ink = NIGHT if live else "#6a74b8"
        plaque = [
            Rect(-width / 2, -height / 2, width, height, radius=7, fill=fill, id="plaque"),
            Text(
                width / 2 - 8,
                0,
                story.money(value),
                size=15,
                bold=True,
                fill=ink,
                align="right",
                fit=width - 26,
            ),
            live and covered and _padlock(11 - width / 2, 0, 0.7),
        ]
        things.append(Group(plaque, x, y, id=value, move=value if live and bidding else None))
    if offer:
        x, y, width, height = studio.plaque(max(0, sum(v <= offer for v in rules.prizes) - 1))
        reach = width / 2
        pointer = [
            Rect(-reach, -1, width, 2, fill=WHITE),
            [
                Polygon(
                    [(s * (reach + 3), -6), (s * (reach - 6), 0), (s * (reach + 3), 6)], fill=WHITE
                )
                for s in (-1, 1)
            ],
        ]
        things.append(Group(pointer, x, y + height / 2 + 2, id="pointer"))
    return things


def _padlock(x: float, y: float, scale: float) -> Group:
    shackle = Path("M-4.5 0V-4C-4.5-11 4.5-11 4.5-4V0", stroke=NIGHT, line_width=2.5)
    return Group([shackle, Rect(-7, -2, 14, 11, radius=2, fill=NIGHT)], x, y, scale=scale)


def _desk(rules: Rules, show: Show, studio: Studio, screen: Screen) -> list[Any]:
    left, top, width, height = studio.desk
    headline, detail = story.cue(rules, show, screen)
    middle, foot, loud = studio.width / 2, top + height - 27, show.phase in ("answer", "over")
    title = Text(0, 0, headline, size=26, bold=True, fill=GOLD if loud else WHITE, fit=width - 24)
    things: list[Any] = [
        Rect(left, top, width, height, radius=16, fill=DESK, stroke=GOLD if loud else "#3a46a8"),
        Group([title], middle, top + 25, id=show.phase),
        Text(
            middle,
            top + (66 if screen.narrow else 61),
            detail,
            size=14,
            fill=WHITE,
            wrap=width - 40,
        ),
    ]
    if show.phase == "answer" and screen.moves:
        return [
            *things,
            button(
                middle - 90, foot, "Lock it in", "lock", width=168, height=42, fill=SKY, ink=NIGHT
            ),
            _padlock(middle - 152, foot, 1),
            button(
                middle + 90, foot, "Refuse", "refuse", width=168, height=42, fill=ROSE, ink=NIGHT
            ),
        ]
    if show.phase == "answer":
        return [*things, Text(middle, foot, "The chooser is thinking…", size=15, fill=DIM)]
    if show.phase == "remove" and story.is_settled(rules, show):
        values = rules.values_left(show)
        good = sum(rules.chooser_wins(value, show.offers[-1], show.locked) for value in values)
        words = f"Values left: {good} for the chooser, {len(values) - good} for the bidder"
        return [*things, Text(middle, foot, words, size=16, bold=True, fill=MINT, fit=width - 24)]
    note = "The chooser wins by calling which side of an offer the last box falls."
    if show.offers:
        note = "Offers: " + "  ·  ".join(map(story.money, show.offers))
    return [*things, Text(middle, foot, note, size=13, fill=DIM, wrap=width - 40)]


def _sounds(rules: Rules, show: Show) -> list[Sound]:
    if show.phase == "over" or not show.removed:
        return []
    if show.phase == "answer":
        return [OFFER]
    # The offer that the chooser has just answered is the one made with this many boxes gone.
    times = rules.offer_times[rules.first_round - 1 :]
    if show.phase == "remove" and show.offers and times[len(show.offers) - 1] == len(show.removed):
        return [LOCK if show.locked else REFUSAL]
    value = show.inside(show.removed[-1])
    opened = (
        LID if not value else LID + (LARGE if value > rules.prizes[len(LETTERS) // 2] else SMALL)
    )
    return [opened + PHONE if show.phase == "offer" else opened]
