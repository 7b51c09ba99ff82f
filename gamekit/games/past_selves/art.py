"""The cut-paper western: its colours, its town, and one figure in two hats."""

from functools import cache

from gamekit.core import Rng
from gamekit.games.past_selves.rules import HEIGHT, WIDTH, Pose
from gamekit.parts.shapes import star_corners
from gamekit.scene import Circle, Gradient, Group, Line, Path, Polygon, Rect

INK, CREAM, SAND, DUNE = "#2b1b2e", "#fff6e3", "#f0cf9a", "#e2b67e"
RUST, TEAL, GOLD, PLUM = "#c23b2e", "#14787c", "#ffc531", "#6b3450"
SKIN, SHADOW, HORIZON = "#e0a273", "#2b1b2e30", 84


def star(radius: float, fill: str, stroke: str | None = None) -> Polygon:
    return Polygon(star_corners(radius, radius * 0.52), fill=fill, stroke=stroke, line_width=1.6)


@cache
def body(stranger: bool, stride: int) -> Group:
    """The hero and the strangers are one drawing. Only the hat and the poncho's dye differ."""
    hat, poncho = (INK, RUST) if stranger else (CREAM, TEAL)
    return Group(
        [
            Path("M-15 20Q0 12 15 20Q0 28 -15 20Z", fill=SHADOW),
            Line([(-4, 8), (-4 - 3 * stride, 19 - abs(stride))], stroke=INK, line_width=4.5),
            Line([(4, 8), (4 + 3 * stride, 19)], stroke=INK, line_width=4.5),
            Path("M-6 -7H6L13 7L0 14L-13 7Z", fill=poncho, stroke=INK, line_width=1.5),
            Line([(-9, 3), (0, 8), (9, 3)], stroke=CREAM, line_width=1.6),
            Circle(0, -11, 7, fill=SKIN, stroke=INK, line_width=1.5),
            [Circle(x, -10, 1.1, fill=INK) for x in (0, 4)],
            Path(
                "M-16 -19Q-12 -17 -7 -18L-6 -27Q-3 -29 0 -26Q3 -29 6 -27L7 -18"
                "Q12 -17 16 -19Q14 -13 0 -14Q-14 -13 -16 -19Z",
                fill=hat,
                stroke=INK,
                line_width=1.5,
            ),
            Line([(-6, -19), (6, -19)], stroke=poncho, line_width=2),
        ]
    )


GUN = Group([Path("M10 -3H23V0H15L14 5H10Z", fill=INK), Circle(11, 2, 2.8, fill=SKIN)])
STAR = Group(
    [
        Path("M-10 16Q0 11 10 16Q0 21 -10 16Z", fill=SHADOW),
        star(13, GOLD, INK),
        Circle(0, 0, 3, fill=CREAM),
    ]
)


def figure(pose: Pose, stranger: bool, stride: int = 0, scale: float = 1) -> Group:
    side = -1 if abs(pose.aim) > 90 else 1
    gun = Group([GUN], angle=pose.aim if side == 1 else 180 - pose.aim)
    return Group([body(stranger, stride), gun], pose.x, pose.y, stretch=side, scale=scale)


def cactus(x: float, y: float, scale: float, colour: str) -> Group:
    limbs = ([(0, 0), (0, -30)], [(-9, -22), (-9, -13), (0, -11)], [(9, -26), (9, -18), (0, -16)])
    return Group([Line(limb, stroke=colour, line_width=5.5) for limb in limbs], x, y, scale=scale)


def skyline(horizon: float, tall: float) -> Group:
    """A sunset, and mesas that stand `tall` times their usual height."""
    mesas = [(0, 0), (0, 14), (40, 16), (52, 34), (112, 35), (124, 14), (170, 6), (250, 5)]
    mesas += [(262, 22), (276, 22), (284, 4), (470, 3), (498, 12), (508, 30), (528, 30), (534, 16)]
    mesas += [(560, 15), (570, 37), (650, 36), (664, 14), (WIDTH, 8), (WIDTH, 0)]
    return Group(
        [
            Rect(0, 0, WIDTH, horizon, fill=Gradient("#8c3a52", "#ffab5e")),
            Circle(WIDTH / 2, horizon, 30 * tall, fill="#ffe3a1"),
            Polygon([(x, horizon + 1 - up * tall) for x, up in mesas], fill=PLUM),
            [cactus(x, horizon, 0.55 * tall, PLUM) for x in (206, 446)],
            Rect(0, horizon, WIDTH, HEIGHT - horizon, fill=Gradient(DUNE, SAND)),
        ]
    )


@cache
def ground(horizon: int = HORIZON, tall: float = 1) -> Group:
    rng = Rng(2013)
    places = [(rng.randint(8, WIDTH - 8), rng.randint(horizon + 14, HEIGHT)) for _ in range(54)]
    ripples = "".join(f"M{x} {y}q9 -4 18 0q9 4 18 0" for x, y in places[:18])
    tufts = "".join(f"M{x - 4} {y - 6}l4 6v-8m0 8l4 -6" for x, y in places[18:30])
    return Group(
        [
            skyline(horizon, tall),
            Path(ripples, stroke="#d3a26a", line_width=1.5),
            Path(tufts, stroke="#b08f55", line_width=1.5),
            [Circle(x, y, 1 + x % 3 / 2, fill="#c99a66") for x, y in places[30:]],
        ]
    )
