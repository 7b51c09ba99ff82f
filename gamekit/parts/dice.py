"""Dice, for any look."""

from typing import Any

from gamekit.parts.card_faces import STOCK
from gamekit.parts.colours import ink_on
from gamekit.parts.pictures import Picture, draw_picture
from gamekit.scene import Circle, Group, Rect, Thing

SIZE = 64
# The spots of each face, numbered as on a telephone's keys.
_SPOTS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}


def spots(face: int) -> list[tuple[int, int]]:
    """Where the spots of a face from 1 to 6 lie: -1, 0 or 1 across, and the same down."""
    return [((int(key) - 1) % 3 - 1, (int(key) - 1) // 3 - 1) for key in _SPOTS[face]]


def draw_die(
    face: Picture | int | None,
    x: float,
    y: float,
    size: float = SIZE,
    *,
    fill: str = STOCK,
    **more: Any,
) -> Group:
    """A die centred on (x, y). `more` goes to the Group: id, move, angle...

    1 to 6 are spots, None is a die not yet rolled, and any other face is a picture or a word.
    With an id it turns over when its face changes, or when `side` does if that is given.
    """
    ink, half = ink_on(fill), SIZE / 2
    things: list[Thing] = [
        Rect(-half, 5 - half, SIZE, SIZE, radius=15, fill="#00000038"),
        Rect(-half, -half, SIZE, SIZE, radius=15, fill=fill, stroke="#00000030", line_width=1),
    ]
    if isinstance(face, int) and face in _SPOTS:
        radius = 9 if face == 1 else 5.8
        things += [Circle(16 * across, 16 * down, radius, fill=ink) for across, down in spots(face)]
    elif face is None:
        things.append(Group([draw_picture("?", 50, 50, ink)], opacity=0.35))
    else:
        things.append(draw_picture(str(face) if isinstance(face, int) else face, 50, 50, ink))
    more.setdefault("side", face)
    return Group(things, x, y, scale=size / SIZE, **more)
