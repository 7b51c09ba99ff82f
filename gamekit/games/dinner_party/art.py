"""A mid-century dining room, in flat colour."""

from typing import Any

from gamekit.parts.shapes import glow
from gamekit.scene import Circle, Group, Line, Path, Polygon, Rect

WALL, NIGHT, CREAM, INK, MUTED = "#1f4e52", "#14292e", "#fdf3df", "#2a2226", "#b9cfc9"
MUSTARD, CORAL, SAGE = "#e9b23f", "#e0684f", "#8fc7a0"
_SKINS, _HAIRS, _CLOTHES = ("#f0c19c", "#b57a52"), ("#7a2c1e", "#211a1a"), (CORAL, MUSTARD)


def person(who: int, mood: int, speaking: bool) -> list[Any]:
    """Head and shoulders about the chin. `mood` is -1, 0 or 1."""
    skin, hair, brow = _SKINS[who], _HAIRS[who], 5 * (mood < 0) - 2 * (mood > 0)
    mouth = f"M-11 -17Q0 {-17 + 10 * mood} 11 -17"
    head = [
        not who and Path("M-50 4C-66 -112 66 -112 50 4Q0 18 -50 4Z", fill=hair),
        Rect(-11, -10, 22, 32, radius=8, fill=skin),
        Path("M-35 -50C-35 -96 35 -96 35 -50C35 14 -35 14 -35 -50Z", fill=skin),
        Path(
            "M-37 -48C-48 -108 50 -108 37 -48L29 -68Q0 -62 -27 -72Z"
            if who
            else "M-38 -46C-42 -104 42 -104 38 -46Q20 -58 10 -76Q-8 -56 -38 -46Z",
            fill=hair,
        ),
        [Circle(x, -43, 3.4, fill=INK) for x in (-14, 14)],
        [Circle(x, -43, 10.5, stroke=INK) for x in (-14, 14) if who],
        Path(f"M-23 -58L-7 {brow - 58}M23 -58L7 {brow - 58}", stroke=hair, line_width=3),
        Path("M0 -39L4 -28H-1", stroke="#00000044"),
        Path(f"{mouth}Q0 {-5 + 10 * (mood > 0)} -11 -17Z", fill="#6b1f22")
        if speaking
        else Path(mouth, stroke="#6b1f22", line_width=3),
    ]
    body = Path("M-64 110C-68 30 -44 16 0 14C44 16 68 30 64 110Z", fill=_CLOTHES[who])
    collar = Polygon([(-18, 15), (0, 46), (18, 15)], fill=CREAM if who else skin)
    return [body, collar, Group(head, angle=(5 - 10 * who) * mood, id="head")]


def room(mood: int, speaker: int | None) -> list[Any]:
    """400 wide and 260 high. The couple draw apart as the mood falls."""
    glass = Path("M-10 -40H10Q12 -18 0 -16Q-12 -18 -10 -40ZM0 -16V0M-8 0H8", stroke=CREAM)
    wine = Path("M-9 -31H9Q8 -19 0 -18Q-8 -19 -9 -31Z", fill="#a8243c")
    gap = 104 - 26 * mood
    return [
        glow(200, 130, 130, "#f9d98a44"),
        Rect(152, 8, 96, 66, fill="#bfe0e0", stroke=MUSTARD, line_width=5),
        Rect(155, 48, 90, 24, fill="#3b7f99"),
        Circle(228, 26, 8, fill=CORAL),
        Path("M172 50H204L198 58H178ZM188 22V47H173Z", fill=CREAM),
        [
            Group(person(who, mood, who == speaker), 200 + side * gap, 130, id=("host", who))
            for who, side in enumerate((-1, 1))
        ],
        Polygon([(14, 216), (386, 216), (400, 250), (0, 250)], fill="#8a4f33"),
        Rect(0, 250, 400, 10, fill="#5e3421"),
        [Group([wine, glass], x, 238) for x in (150, 250)],
        [Path(f"M{x} 230Q{x + 36} 252 {x + 72} 230Z", fill=CREAM) for x in (50, 278)],
        Line([(200, 196), (200, 236)], stroke=CREAM, line_width=8),
        Path("M200 170Q211 188 200 190Q189 188 200 170Z", fill=MUSTARD),
    ]
