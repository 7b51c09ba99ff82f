"""The television studio: its lights, its boxes and its title screen."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Rng
from gamekit.games.letter_boxes.story import money
from gamekit.scene import Circle, Gradient, Group, Polygon, Rect, Scene, Text, button

NIGHT, DESK, WHITE, DIM = "#080d2e", "#141c58", "#f7f8ff", "#aab3ea"
GOLD, SKY, ROSE, MINT = "#ffce45", "#5cc8ff", "#ff7d9c", "#7df0bd"
RED, LID = Gradient("#e22c52", "#9d1238"), Gradient("#ff6180", "#d8254b")


def backdrop(width: float, height: float) -> list[Any]:
    beams = [
        Polygon(
            [(source - 8, 0), (source + 8, 0), (target + 90, height), (target - 90, height)],
            fill=Gradient("#9fb4ff30", "#9fb4ff04"),
        )
        for source, target in ((width * a, width * b) for a, b in ((0.2, 0.4), (0.8, 0.6)))
    ]
    return [Rect(0, 0, width, height, fill=Gradient("#25309a", NIGHT, radial=True)), beams]


def closed_box(letter: str) -> list[Any]:
    """Boxes are drawn 64 wide, about their middle."""
    return [
        Rect(-30, -18, 60, 44, radius=5, fill=RED),
        Rect(-30, -15, 60, 4, fill="#00000040"),
        Rect(-32, -26, 64, 12, radius=4, fill=LID),
        Rect(-7, -26, 14, 12, fill=GOLD),
        Text(0, 7, letter, size=28, bold=True, fill=WHITE),
    ]


def open_box(letter: str, value: int | None, lit: bool) -> list[Any]:
    paper, ink = (GOLD, NIGHT) if lit else ("#1b2468", DIM)
    return [
        Rect(-30, 4, 60, 22, radius=5, fill=RED if lit else "#3a2260"),
        Rect(-32, -22, 64, 28, radius=5, fill=paper, stroke="#ffffff22", line_width=1),
        Text(0, -8, money(value) if value else "?", size=16, bold=True, fill=ink, fit=59),
        Text(0, 16, letter, size=16, bold=True, fill=WHITE if lit else DIM),
    ]


def confetti(x: float, y: float, across: float, down: float) -> list[Group]:
    rng, colours = Rng(7), (GOLD, SKY, ROSE, MINT)
    return [
        Group(
            [Rect(-4, -2, 8, 4, fill=colours[piece % len(colours)])],
            x + rng.uniform(-across, across),
            y + rng.uniform(-down, down),
            angle=rng.uniform(0, 180),
            id=("confetti", piece),
            came_from=(x, y),
        )
        for piece in range(44)
    ]


def sign(x: float, y: float, scale: float) -> Group:
    """The show's name, spelt in boxes inside a ring of bulbs."""
    rim = [(n * 30, side * 85) for n in range(-7, 8) for side in (-1, 1)]
    rim += [(side * 232, n * 29) for n in range(-2, 3) for side in (-1, 1)]
    things = [
        Rect(-244, -97, 488, 194, radius=28, fill=DESK, stroke=GOLD, line_width=3),
        [Circle(*bulb, 4.5, fill="#ffe9a6") for bulb in rim],
        [
            Group(closed_box(letter), (place - (len(word) - 1) / 2) * 71, row, angle=tilt)
            for word, row in (("LETTER", -33), ("BOXES", 34))
            for place, (letter, tilt) in enumerate(zip(word, (-3, 2, -1, 3, -2, 2), strict=False))
        ],
    ]
    return Group(things, x, y, scale=scale)


def title_screen(modes: Sequence[str], narrow: bool) -> Scene:
    width, height = (400, 560) if narrow else (780, 520)
    pitch = "One of you removes the boxes. The other bids on the last one."
    notes = ("Two people at this screen", "You remove the boxes", "You make the offers")
    things = [
        backdrop(width, height),
        sign(width / 2, 122, 0.76 if narrow else 1),
        Text(width / 2, 248, pitch, size=17, fill=WHITE, wrap=width - 60),
    ]
    for place, (mode, note) in enumerate(zip(modes, notes, strict=False)):
        y = (316 if narrow else 300) + place * 76
        things += [
            button(width / 2, y, mode, mode, width=320, fill=GOLD, ink=NIGHT),
            Text(width / 2, y + 35, note, size=13, fill=DIM),
        ]
    return Scene(width, height, things, background=NIGHT, text=f"Letter Boxes. {pitch}")


def cover() -> Scene:
    prizes = [
        Group(open_box(letter, value, lit=True), 300 + 170 * side, 322, scale=1.7, angle=5 * side)
        for letter, value, side in (("A", 1, -1), ("Q", None, 0), ("Z", 500_000, 1))
    ]
    return Scene(600, 400, [backdrop(600, 400), sign(300, 138, 1.1), prizes], background=NIGHT)
