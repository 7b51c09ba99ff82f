"""How the ride looks: the bus, the phone, the petal, and the look up.

Every colour comes from the palette. Nothing fades or shades, because that would mix a sixth.
"""

import math
from functools import lru_cache
from typing import Any

from gamekit.games.stop_staring import scenery, screens, sounds
from gamekit.games.stop_staring.inks import Inks, inks_of
from gamekit.games.stop_staring.rules import (
    FALL_TICKS,
    HEIGHT,
    LIFT_TICKS,
    PETAL_X,
    PETAL_Y,
    SECOND,
    WIDTH,
    Ride,
    Rules,
)
from gamekit.parts.words import tap_to
from gamekit.scene import Circle, Group, Line, Path, Rect, Scene, Screen, Text

MIDDLE = WIDTH / 2
NARROW_WIDTH = 470
"""A small screen crops the right side, so that the words are larger and no button moves."""
SILL, VIEW_RAISED, BUZZ_TICKS = 262, 96, 110
THOUGHTS = ("Oh.", "How long has that been there?", "All the way.")
COVER = "A petal lies on a phone, in front of cherry trees, a lake and mountains."
VIEW = "You look up. Cherry trees, a lake and snowy mountains pass in the sunset."


def look(game: Rules, ride: Ride, screen: Screen) -> Scene:
    """If calm, the view stands still, nothing floats, and the look up is a cut."""
    narrow, calm = screen.narrow, screen.calm
    inks, width = inks_of(game.palette), NARROW_WIDTH if narrow else WIDTH
    things: list[Any]
    passed = 0 if calm else ride.tick
    if ride.looked_up_at is not None:
        since = ride.tick - ride.looked_up_at
        if calm or since >= LIFT_TICKS:
            along = max(0, since - LIFT_TICKS) / (game.view_seconds * SECOND)
            things = [postcard(inks, passed, width), thought(inks, along, width / 2)]
        else:
            things = looking_up(inks, ride, since, width)
        return Scene(width, HEIGHT, things, background=inks.dark, text=VIEW, music=sounds.ENDING)
    things = [
        outside(inks.dull, passed, width),
        bus(inks),
        [] if calm else buzz(inks, ride, narrow),
        in_hand(inks, ride, screen.touch),
    ]
    if ride.petal_landed:
        text = f"A petal has landed on the screen. {tap_to('look up', screen.touch, 'Up')}."
        return Scene(width, HEIGHT, things, background=inks.dark, text=text)
    text, music = screens.describe(ride.phone), sounds.MOTIF if ride.petal_at is None else None
    return Scene(width, HEIGHT, things, background=inks.dark, text=text, music=music)


def title_screen(game: Rules, narrow: bool, touch: bool) -> Scene:
    inks, width = inks_of(game.palette), NARROW_WIDTH if narrow else WIDTH
    controls = "Tap the phone." if touch else "Click the phone,\nor use the arrows and Space."
    start = "Tap to unlock" if touch else "Tap or Space to unlock"
    things = [
        outside(inks.dull, 0, width),
        bus(inks),
        handset(inks),
        Text(MIDDLE, 150, "Stop\nStaring at\nYour Phone", size=42, bold=True, fill=inks.dark),
        Text(MIDDLE, 262, "A short bus ride. Sound on.", size=18, fill=inks.dark),
        Text(MIDDLE, 330, controls, size=17, fill=inks.dark),
        Rect(180, 390, 240, 52, radius=26, fill=inks.dark),
        Text(MIDDLE, 416, start, size=19, bold=True, fill=inks.light),
    ]
    text = f"Stop Staring at Your Phone. {tap_to('play', touch)}."
    return Scene(width, HEIGHT, things, background=inks.dark, text=text)


def ending(game: Rules, ride: Ride, narrow: bool, touch: bool) -> Scene:
    width = NARROW_WIDTH if narrow else WIDTH
    inks, unread = inks_of(game.palette), ride.phone.unread()
    words = (
        f"{unread} unread. They can wait."
        if unread
        else "Nothing unread. Nearly everything unseen."
    )
    things = [
        postcard(inks, ride.tick, width),
        Rect(width / 2 - 205, 34, 410, 84, radius=16, fill=inks.dark),
        Text(width / 2, 62, "This is your stop.", size=30, bold=True, fill=inks.light),
        Text(width / 2, 96, words, size=19, fill=inks.light),
        Rect(width / 2 - 130, 446, 260, 34, fill=inks.dark),
        Text(width / 2, 462, tap_to("ride again", touch, "Enter"), size=16, fill=inks.light),
    ]
    text = f"This is your stop. {words}"
    return Scene(width, HEIGHT, things, background=inks.dark, text=text, music=sounds.ENDING)


def cover(game: Rules) -> Scene:
    inks = inks_of(game.palette)
    phone = [handset(inks), petal(inks, PETAL_X, PETAL_Y, 24, 5)]
    things = [
        Group(scenery.landscape(inks, 40), 0, -60),
        Group(phone, 390, 200, scale=0.46, angle=8),
    ]
    return Scene(WIDTH, 400, things, background=inks.dark, text=COVER)


def postcard(inks: Inks, tick: int, width: int) -> list[Any]:
    return [scenery.landscape(inks, tick), window_frame(inks, width)]


def looking_up(inks: Inks, ride: Ride, since: int, width: int) -> list[Any]:
    """Colour spreads from the petal across the window, and then the bus sinks out of sight."""
    spread, lift = eased(since / LIFT_TICKS * 2), eased(since / LIFT_TICKS * 1.4 - 0.4)
    raised, half = VIEW_RAISED * (1 - lift), MIDDLE * spread
    view = Group(scenery.landscape(inks, ride.tick), 0, -raised)
    return [
        spread < 1 and outside(inks.dull, ride.tick, width, raised),
        Group([view], clip=(MIDDLE - half, 0, 2 * half, HEIGHT)),
        window_frame(inks, width),
        Group([bus(inks)], 0, lift * 340),
        Group(in_hand(inks, ride), 0, eased(since / LIFT_TICKS * 1.5) * (HEIGHT + 20)),
    ]


def thought(inks: Inks, along: float, middle: float) -> list[Rect | Text]:
    """Each is shown for one ninth of the view, with silence between."""
    number, speaking = divmod(int(along * 9) - 1, 2)
    if speaking or not 0 <= number < len(THOUGHTS):
        return []
    return [
        Rect(middle - 160, 446, 320, 34, radius=12, fill=inks.dark),
        Text(middle, 461, THOUGHTS[number], size=20, bold=True, fill=inks.light),
    ]


def eased(share: float) -> float:
    share = max(0, min(1, share))
    return share * share * (3 - 2 * share)


def outside(inks: Inks, tick: int, width: int, raised: float = VIEW_RAISED) -> list[Group]:
    return [Group(scenery.landscape(inks, tick), 0, -raised), window_frame(inks, width)]


@lru_cache(maxsize=4)
def window_frame(inks: Inks, width: int) -> Group:
    corners = f"M0 0h20L0 20zM{width} 0h-20l20 20zM0 480h20L0 460zM{width} 480h-20l20 -20z"
    edge = Rect(0, 0, width, HEIGHT, radius=34, stroke=inks.dark, line_width=22)
    return Group([edge, Path(corners, fill=inks.dark)])


@lru_cache(maxsize=4)
def bus(inks: Inks) -> Group:
    return Group(
        [
            Rect(0, SILL, WIDTH, HEIGHT - SILL, fill=inks.dark),
            Line([(0, SILL + 8), (WIDTH, SILL + 8)], stroke=inks.light, line_width=1),
            passenger(inks, 44, 226, 1, 0.8, "M-22 -16Q-6 -40 20 -22L42 -6Z"),
            passenger(inks, 556, 222, -1, 0.8, "M-14 -22c-30 4 -14 -34 4 -14z"),
            passenger(inks, 48, 350, 1, 1.05, "M-24 0Q-30 -34 4 -30Q26 -26 26 -8Q0 -16 -4 8Z"),
            passenger(inks, 552, 354, -1, 1.05, "M-24 -6Q-16 -42 22 -22L25 -12Z"),
        ]
    )


def passenger(inks: Inks, x: float, y: float, facing: int, scale: float, hair: str) -> Group:
    """Bent over a screen, which lights the face."""
    dark, light = inks.dark, inks.light
    back = "M-58 130Q-62 30 -16 14Q14 14 16 50L18 130Z"
    parts = [
        Path(back, fill=dark, stroke=light, line_width=1.5),
        Circle(4, 0, 25, fill=dark, stroke=light, line_width=1.5),
        Path("M28 -4Q30 8 31 15L24 16Q16 28 4 25Q4 2 28 -4Z", fill=light),
        Line([(17, 9), (22, 11)], stroke=dark, line_width=2),
        Group([Path(hair, fill=dark, stroke=light, line_width=1.5)], 4, 0),
        Path(
            "M-22 44Q-14 100 10 92L46 70L40 58L6 72L0 46", fill=dark, stroke=light, line_width=1.5
        ),
        Line([(38, 66), (58, 44)], stroke=light, line_width=7),
        Path("M38 46L32 37M45 39L39 30", stroke=light, line_width=1.5),
    ]
    return Group(parts, x, y, scale=scale, stretch=facing)


@lru_cache(maxsize=4)
def handset(inks: Inks) -> Group:
    skin: dict[str, Any] = {"fill": inks.light, "stroke": inks.dark, "line_width": 3}
    return Group(
        [
            Path(
                "M400 490V380Q430 330 452 290Q476 280 478 306Q470 360 486 410Q496 450 528 490Z",
                **skin,
            ),
            [Rect(124, 300 + 40 * n, 60, 38, radius=19, **skin) for n in range(4)],
            Rect(148, 6, 304, 470, radius=32, fill=inks.dark, stroke=inks.light),
            Rect(160, 20, 280, 444, radius=20, fill=inks.light),
        ]
    )


def in_hand(inks: Inks, ride: Ride, touch: bool = False) -> list[Any]:
    stopped = ride.tick if ride.petal_at is None else min(ride.tick, ride.petal_at + FALL_TICKS)
    things = [handset(inks), screens.screen(inks, ride.phone, stopped)]
    if ride.touch and (age := ride.tick - ride.touch[2]) < 12:
        x, y, _ = ride.touch
        things += [
            [Circle(x, y, 10 + 1.5 * age + 2 * n, stroke=ink) for n, ink in enumerate(inks[:2])]
        ]
    if ride.petal_at is None:
        return things
    high = max(0, 1 - (ride.tick - ride.petal_at) / FALL_TICKS)
    x, y = PETAL_X + high * (150 + 110 * math.sin(high * 11)), PETAL_Y - 290 * high
    waiting = ride.tick >= stopped + SECOND and ride.looked_up_at is None
    prompt = waiting and [
        Rect(172, 306, 256, 74, radius=16, fill=inks.dark, stroke=inks.light, line_width=4),
        Text(MIDDLE, 330, "Where did that come from?", size=17, bold=True, fill=inks.light),
        Text(
            MIDDLE, 358, "Touch it" if touch else "Touch it, or press Up", size=16, fill=inks.light
        ),
    ]
    return [*things, prompt, petal(inks, x, y, 24 + 80 * math.sin(high * 11), 3 - high)]


def petal(inks: Inks, x: float, y: float, angle: float, scale: float) -> Group:
    vein = Path("M0 11Q-1 4 0 -3M0 8Q3 4 4 0", stroke=inks.light, line_width=0.5)
    return Group([Path(scenery.PETAL, fill=inks.petal), vein], x, y, angle=angle, scale=scale)


def buzz(inks: Inks, ride: Ride, narrow: bool) -> list[Group]:
    """Each notification floats up beside the phone, until they hide the window."""
    across = 0 if narrow else 448
    return [
        Group([token(inks, note.app)], 26 + at * 37 % 100 + at % 2 * across, 330 - 3.3 * age)
        for at, note in list(enumerate(ride.phone.notes))[-20:]
        if note.rang is not None and (age := ride.tick - note.rang) < BUZZ_TICKS
    ]


@lru_cache(maxsize=12)
def token(inks: Inks, app: str) -> Group:
    disc = Circle(0, 0, 23, fill=inks.dark, stroke=inks.light)
    return Group([disc, screens.drawing(app, 0, 0, 0.7, inks.light)])
