"""What is outside the window: a lake at sundown, in flat colours. Stripes stand in for shading."""

import math
from functools import lru_cache

from gamekit.core import Rng
from gamekit.games.stop_staring.inks import Inks
from gamekit.games.stop_staring.rules import HEIGHT, WIDTH
from gamekit.scene import Circle, Group, Line, Path, Polygon, Rect, Thing

SHORE, SUN_X, SUN_Y, LOOP = 304, 400, 196, 900
PETAL = "M0 14C-13 6 -12 -9 -4 -14L0 -9L4 -14C12 -9 13 6 0 14Z"
TRUNK = (
    "M-12 8Q0 -40 -8 -70Q-30 -92 -62 -104Q-26 -102 -4 -84Q-2 -120 -10 -150"
    "Q8 -120 6 -78Q30 -100 66 -110Q30 -92 9 -62Q8 -30 15 8Z"
)
# A mountain's faces, in hundredths of its size, from its summit.
SLOPE = ((-100, 100), (-60, 66), (-24, 28), (0, 0), (26, 30), (55, 58), (100, 100))
SHADE = ((-100, 100), (-60, 66), (-24, 28), (-14, 25), (-14, 36), (-28, 56), (-20, 70), (-36, 100))
SNOW = ((-24, 28), (0, 0), (26, 30), (13, 25), (8, 38), (-2, 24), (-14, 36), (-14, 25))


def landscape(inks: Inks, tick: int) -> list[Thing]:
    """Near things pass faster than far ones."""
    sky, clouds, peaks, hills, lake, bank = layers(inks)
    afloat, aloft = ([], []) if inks.outline else life(inks, tick)
    return [
        sky,
        *passing(clouds, tick * 0.05),
        *passing(peaks, tick * 0.09),
        *passing(hills, tick * 0.25),
        lake,
        *afloat,
        *passing(bank, tick * 0.9),
        *aloft,
    ]


def passing(layer: Group, gone: float) -> list[Group]:
    """A layer is drawn to meet itself every LOOP pixels."""
    left = -round(gone % LOOP, 1)
    return [Group([layer], x) for x in (left, left + LOOP) if x < WIDTH + 40]


def life(inks: Inks, tick: int) -> tuple[list[Thing], list[Thing]]:
    """What only colour shows: glitter, a boat and birds behind the trees, and petals in front."""
    glitter = [
        Rect(
            SUN_X - half + 9 * math.sin(tick / 40 + row * 2),
            SHORE + 8 + 8 * row,
            2 * half,
            3,
            fill=inks.light,
        )
        for row in range(5)
        for half in [46 - 6 * row + 7 * math.sin(tick / 31 + row * 5)]
    ]
    birds = [
        Group(
            [Path(f"M-9 {-flap}Q-4 -5 0 0Q4 -5 9 {-flap}", stroke=inks.dark, line_width=1.8)],
            (tick * 0.3 + 26 * n) % (WIDTH + 200) - 100,
            150 + 9 * abs(n - 3) + 4 * math.sin(tick / 70 + n),
        )
        for n in range(5)
        for flap in [round(2 + 4 * math.sin(tick / 9 + n * 2), 1)]
    ]
    petals = [
        Group(
            [Path(PETAL, fill=inks.petal if n % 3 else inks.light)],
            WIDTH + 20 - (n * 173 + tick * (1.2 + n % 4 * 0.3)) % (WIDTH + 40),
            (n * 97 + tick * (0.4 + n % 3 * 0.15)) % (HEIGHT + 40)
            - 20
            + 9 * math.sin(tick / 30 + n),
            angle=n * 50 + tick * (1 + n % 3),
            scale=0.26 + n % 4 * 0.07,
        )
        for n in range(18)
    ]
    sail = Group([boat(inks)], WIDTH + 40 - (tick * 0.36) % LOOP, 344 + math.sin(tick / 35))
    return [*glitter, sail, *birds], [*petals]


@lru_cache(maxsize=4)
def boat(inks: Inks) -> Group:
    return Group(
        [
            Path("M-19 0H19L12 7H-14Z", fill=inks.dark),
            Path("M1 -3V-42Q17 -22 18 -3Z", fill=inks.light, stroke=inks.dark, line_width=1.2),
            Path("M-2 -3V-34L-17 -3Z", fill=inks.petal, stroke=inks.dark, line_width=1.2),
        ]
    )


@lru_cache(maxsize=4)
def layers(inks: Inks) -> tuple[Group, ...]:
    return tuple(draw(inks) for draw in (sky, clouds, peaks, hills, lake, bank))


def sky(inks: Inks) -> Group:
    return Group(
        [
            Rect(0, 0, WIDTH, SHORE, fill=inks.sun),
            Rect(0, 0, WIDTH, 52, fill=inks.petal),
            [Rect(0, 54 + 10 * n, WIDTH, 8 - n, fill=inks.petal) for n in range(8)],
            not inks.outline
            and [
                Circle(SUN_X, SUN_Y, 66 + 9 * n, stroke=inks.light, line_width=3 - n)
                for n in range(3)
            ],
            Circle(SUN_X, SUN_Y, 58, fill=inks.light, stroke=inks.outline, line_width=1),
        ]
    )


def clouds(inks: Inks) -> Group:
    outline = "M0 0Q2 -13 20 -12Q28 -32 52 -24Q70 -38 88 -18Q110 -22 116 -9Q134 -10 138 0Z"
    cloud = Path(outline, fill=inks.light, stroke=inks.outline, line_width=1)
    places = ((40, 124, 1.0), (270, 74, 0.7), (520, 132, 0.8), (720, 88, 1.1))
    return Group([Group([cloud], x, y, scale=scale) for x, y, scale in places])


def peaks(inks: Inks) -> Group:
    summits = ((150, 150, 150), (470, 222, 130), (760, 176, 140), (300, 204, 130), (610, 196, 130))
    faces = ((SLOPE, inks.petal), (SHADE, inks.land), (SNOW, inks.light))
    return Group(
        Polygon(
            [(x + half * across / 100, top + (SHORE - top) * down / 100) for across, down in face],
            fill=colour,
            stroke=inks.outline or (inks.petal if face is SNOW else None),
            line_width=1,
        )
        for x, top, half in summits
        for face, colour in faces
    )


def hills(inks: Inks) -> Group:
    def rise(x: float) -> float:
        turn = 2 * math.pi * x / LOOP
        return SHORE - 20 - 11 * math.sin(2 * turn) - 7 * math.sin(5 * turn + 1)

    rng = Rng(5)
    crest = [(x, rise(x)) for x in range(0, LOOP + 11, 10)]
    woods = [x + rng.randint(-45, 45) for x in (90, 330, 560, 800) for _ in range(9)]
    pines = "".join(f"M{x - 5} {SHORE}l5 -{rng.randint(16, 34)}L{x + 5} {SHORE}z" for x in woods)
    houses = [
        Group(
            [Rect(-7, -9, 14, 9, fill=inks.light), Path("M-10 -8L0 -17L10 -8Z", fill=inks.dark)],
            x,
            SHORE - 2,
        )
        for x in (190, 212, 232, 660, 684)
    ]
    return Group(
        [
            Polygon([(0, SHORE), *crest, (LOOP + 10, SHORE)], fill=inks.land),
            inks.outline and Line(crest, stroke=inks.outline, line_width=1),
            Path(pines, fill=inks.dark),
            houses,
        ]
    )


def lake(inks: Inks) -> Group:
    rng = Rng(8)
    ripples = [
        Rect(
            rng.randint(0, WIDTH - 70),
            SHORE + 6 + 7 * row,
            rng.randint(20, 70),
            2,
            fill=inks.outline or inks.petal,
        )
        for row in range(7)
        for _ in range(3)
    ]
    return Group(
        [
            Rect(0, SHORE, WIDTH, HEIGHT - SHORE, fill=inks.sun),
            Rect(0, SHORE - 1, WIDTH, 3, fill=inks.dark),
            ripples,
            [Rect(0, 352 + 8 * n, WIDTH, 1.5 + n * 1.2, fill=inks.land) for n in range(6)],
            Rect(0, 398, WIDTH, HEIGHT - 398, fill=inks.land),
        ]
    )


def bank(inks: Inks) -> Group:
    def rise(x: float) -> float:
        return 436 - 10 * math.sin(6 * math.pi * x / LOOP)

    rng = Rng(3)
    crest = [(x, rise(x)) for x in range(0, LOOP + 11, 10)]
    stalks = [rng.randint(8, LOOP - 8) for _ in range(70)]
    grass = "".join(
        f"M{x} {rise(x) + 4:.0f}h4q-2 -14 {rng.randint(-6, 7)} -{rng.randint(14, 26)}z"
        for x in stalks
    )
    flowers = [
        Circle(
            x,
            rise(x) + rng.randint(8, 36),
            rng.uniform(1.2, 2.6),
            fill=rng.choice([inks.petal, inks.sun, inks.light]),
        )
        for x in stalks
    ]
    return Group(
        [
            [cherry_tree(inks, x, scale, rng) for x, scale in ((150, 1.2), (700, 0.75))],
            Polygon([(0, HEIGHT), *crest, (LOOP + 10, HEIGHT)], fill=inks.dark),
            Path(grass, fill=inks.dark),
            flowers,
        ]
    )


def cherry_tree(inks: Inks, x: float, scale: float, rng: Rng) -> Group:
    boughs = ((-62, -114), (64, -120), (-34, -152), (32, -158), (-2, -176), (0, -128))
    puffs = [
        (across + rng.randint(-24, 24), up + rng.randint(-12, 12), rng.randint(12, 20))
        for across, up in boughs
        for _ in range(6)
    ]
    blossom = [
        Circle(
            across + rng.uniform(-0.6, 0.6) * size,
            up - rng.uniform(-0.3, 0.75) * size,
            rng.uniform(1.4, 3.6),
            fill=inks.light,
        )
        for across, up, size in puffs * 3
    ]
    return Group(
        [
            [Circle(across, up + 1.5, size + 2.5, fill=inks.dark) for across, up, size in puffs],
            [Circle(across, up, size, fill=inks.petal) for across, up, size in puffs],
            Path(TRUNK, fill=inks.dark),
            blossom,
        ],
        x,
        440,
        scale=scale,
    )
