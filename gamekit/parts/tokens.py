"""Round playing pieces, for any look."""

from typing import Any

from gamekit.parts.colours import ink_on
from gamekit.parts.pictures import Picture, draw_picture
from gamekit.scene import Circle, Gradient, Group
from gamekit.scene.theme import mix

SIZE = 40


def draw_token(
    mark: Picture | int, x: float, y: float, size: float = SIZE, *, fill: str = "gold", **more: Any
) -> Group:
    """A disc centred on (x, y). Its mark, a letter, number or picture, tells it from the others.

    `more` goes to the Group: id, move, came_from...
    """
    face = Gradient(mix(fill, "#ffffff", 0.16), mix(fill, "#000000", 0.06))
    things = [
        Circle(0, 2, 19.5, fill=mix(fill, "#000000", 0.35)),
        Circle(0, -0.5, 19.5, fill=face),
        Circle(0, -0.5, 15.5, stroke="#ffffff55", line_width=1.2),
        draw_picture(str(mark) if isinstance(mark, int) else mark, 26, 28, ink_on(fill)),
    ]
    return Group(things, x, y, scale=size / SIZE, **more)
