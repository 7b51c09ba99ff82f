"""Footballers, the ball, the posts and the cannon. A figure faces right, with its feet at 0."""

from functools import cache
from typing import Any, NamedTuple

from gamekit.scene import Circle, Group, Line, Path, Polygon, Rect, Text, Thing

NIGHT, PANEL, RAISED = "#0d1626", "#16233b", "#24365a"
WHITE, DIM, GOLD = "#f7f9ff", "#a9b8d6", "#ffd23f"
JERSEYS = ("#2563d9", "#cf3a22")
TINTS = ("#8fbaff", "#ffa38f")
# The visitors play in white, so that the teams differ in more than hue, and so does the turf.
_SHIRTS, _HELMETS, _TROUSERS = ("#12308f", WHITE), (WHITE, JERSEYS[1]), ("#e6ecf7", "#8c2817")
_EDGES = ("#8fbaff", JERSEYS[1])
_SKIN = "#b97f52"

Joint = tuple[float, float]


class Pose(NamedTuple):
    neck: Joint
    hip: Joint
    arms: tuple[Joint, Joint, Joint, Joint]  # Elbow and hand, the far arm first.
    legs: tuple[Joint, Joint, Joint, Joint]  # Knee and foot.
    ball: Joint | None = None


_STAND = ((6, -12), (6, -1), (-4, -12), (-8, -1))
_STRIDE = ((-7, -13), (-19, -15), (11, -19), (9, -5))
_LEAP = ((-4, -16), (-14, -10), (9, -24), (3, -13))
POSES = {
    "lineman": Pose((7, -23), (-9, -20), ((9, -13), (12, -2), (1, -15), (6, -11)), _STAND),
    "ready": Pose((5, -36), (-3, -22), ((12, -28), (19, -30), (3, -26), (12, -24)), _STAND),
    "run stance": Pose((9, -31), (-5, -22), ((12, -22), (8, -14), (3, -22), (2, -14)), _STAND),
    "pass stance": Pose((0, -40), (0, -23), ((-9, -45), (-16, -53), (-8, -36), (-17, -43)), _STAND),
    "run carry": Pose(
        (8, -37), (-2, -22), ((17, -35), (27, -36), (-1, -28), (9, -27)), _STRIDE, (11, -29)
    ),
    "pass carry": Pose(
        (3, -43), (0, -26), ((13, -47), (18, -58), (11, -41), (21, -53)), _LEAP, (22, -60)
    ),
    "throw": Pose(
        (0, -40), (0, -23), ((9, -37), (18, -40), (-10, -40), (-13, -50)), _STAND, (-14, -54)
    ),
    "chase": Pose((9, -36), (-2, -22), ((17, -30), (25, -35), (-3, -33), (-9, -25)), _STRIDE),
    "dive": Pose(
        (9, -20),
        (-8, -17),
        ((19, -22), (28, -18), (17, -13), (27, -11)),
        ((-19, -19), (-29, -25), (-18, -11), (-30, -12)),
    ),
    "tackled": Pose(
        (-16, -9),
        (0, -6),
        ((-14, -20), (-19, -28), (-9, -5), (-5, -14)),
        ((8, -17), (18, -21), (11, -9), (21, -3)),
        (-6, -16),
    ),
    "kick": Pose(
        (-5, -39),
        (0, -23),
        ((5, -39), (14, -43), (-14, -35), (-22, -38)),
        ((0, -12), (-2, -1), (11, -26), (22, -33)),
    ),
    "kneel": Pose(
        (2, -30),
        (-2, -14),
        ((8, -22), (11, -19), (1, -21), (8, -19)),
        ((9, -13), (9, -1), (-3, -3), (-15, -2)),
        (11, -21),
    ),
    "cheer": Pose(
        (0, -40), (0, -23), ((11, -46), (14, -58), (-11, -46), (-13, -58)), _STAND, (15, -62)
    ),
}


def player(side: int, pose: str, x: float, y: float, facing: int = 1, **more: Any) -> Group:
    return Group(_body(side, pose), x, y, stretch=facing, **more)


@cache
def _body(side: int, name: str) -> tuple[Thing, ...]:
    pose = POSES[name]
    (x, y), (hip_x, hip_y) = pose.neck, pose.hip
    head = x + (x - hip_x) * 0.42 + 1, y + (y - hip_y) * 0.42 - 2

    def leg(knee: Joint, foot: Joint) -> list[Thing]:
        return [
            Line([knee, foot], stroke=WHITE, line_width=4.5),
            Line([pose.hip, knee], stroke=_TROUSERS[side], line_width=7.5),
            Line([foot, (foot[0] + 4, foot[1] + 0.5)], stroke=NIGHT, line_width=4),
        ]

    helmet = [
        Circle(0, 0, 7, fill=_HELMETS[side]),
        Rect(1.5, -1.5, 5.5, 6.5, radius=2, fill=_SKIN),
        Path("M0 3H9.5V6.5H3", stroke="#c9d2e3", line_width=1.3),
        Circle(-2.5, -1, 2.2, fill=_SHIRTS[side]),
    ]
    return (
        Rect(-15, -2, 30, 5, radius=2.5, fill="#00000030"),
        Line([pose.neck, *pose.arms[:2]], stroke=_SKIN, line_width=4.2),
        *leg(*pose.legs[:2]),
        *leg(*pose.legs[2:]),
        Line([pose.neck, (hip_x, hip_y - 2)], stroke=_EDGES[side], line_width=13.5),
        Line([pose.neck, (hip_x, hip_y - 2)], stroke=_SHIRTS[side], line_width=11.5),
        Group(helmet, *head),
        Line([pose.neck, *pose.arms[2:]], stroke=_SKIN, line_width=4.2),
        Circle(x, y + 1, 6.2, fill=_SHIRTS[side], stroke=_EDGES[side], line_width=1),
        *([ball(*pose.ball)] if pose.ball else []),
    )


_BALL = (
    Path("M-8 0Q0-9.5 8 0Q0 9.5-8 0Z", fill="#8a4419", stroke="#fbe3c4", line_width=0.8),
    Path("M-3 0H3M-2-1.4V1.4M0-1.4V1.4M2-1.4V1.4", stroke=WHITE, line_width=0.8),
)


def ball(x: float, y: float, angle: float = -25, **more: Any) -> Group:
    return Group(_BALL, x, y, angle=angle, **more)


def posts(x: float, y: float, scale: float = 1) -> Group:
    frame = Path("M0 0V-30M-15-76V-27L15-33V-82", stroke=GOLD, line_width=3.5)
    return Group([frame, Rect(-3.5, -14, 7, 15, radius=2, fill=RAISED)], x, y, scale=scale)


def star(radius: float, fill: str) -> Polygon:
    spikes = ((1, 0), (0.55, 0.22), (0.75, 0.7), (0.22, 0.55))
    turns = ((1, 0), (0, 1), (-1, 0), (0, -1))
    points = [(x * c - y * s, x * s + y * c) for c, s in turns for x, y in spikes]
    return Polygon([(x * radius, y * radius * 0.75) for x, y in points], fill=fill)


def cannon(x: float, y: float, fired: bool) -> list[Thing]:
    gun = [
        Line([(-8, -8), (15, -17)], stroke="#d7a94a", line_width=9),
        Circle(0, -6, 7, fill="#5b3a1e", stroke="#e9d3a4", line_width=1.5),
        Path("M-7-6H7M0-13V1", stroke="#e9d3a4", line_width=1),
    ]
    things: list[Thing] = [
        Rect(0, y - 34, x + 30, 35, fill=NIGHT),
        Group(gun, x - 4 * fired, y, scale=1.2, id="cannon"),
    ]
    if fired:
        smoke = [Circle(dx, dy, r, fill="#e8ecf5") for dx, dy, r in ((-24, 6, 8), (26, -2, 13))]
        blast = [smoke, star(36, GOLD), Text(0, 0, "BOOM", size=13, bold=True, fill=NIGHT)]
        things.append(Group(blast, x + 52, y - 14, id="boom", came_from=(x + 15, y - 17)))
    return things
