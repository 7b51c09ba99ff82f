"""How a deck's cards look, beside what its spreadsheet says: size, back, icons and layout."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.parts.card_faces import HEIGHT, WIDTH
from gamekit.scene import Scene

SIZES = {
    "poker": (63, 88),
    "bridge": (57, 89),
    "mini": (44, 67),
    "tarot": (70, 120),
    "square": (70, 70),
    "token": (25, 25),
}
"""Millimetres. A token is round."""
_SMALLEST, _LARGEST = 10, 260


@dataclass(frozen=True)
class Design:
    size: tuple[float, float] = SIZES["poker"]
    is_round: bool = False
    back: str | Scene | None = None
    icons: Mapping[str, str] = field(default_factory=dict)
    face: Callable[[Any], Scene] | None = None

    @classmethod
    def of(cls, size: Any, back: Any, icons: Any, face: Any) -> Self:
        """What a designer wrote, checked."""
        if not (back is None or isinstance(back, (str, os.PathLike, Scene))):
            raise GameError(
                f'back is a colour, a word, an emoji, a file such as "back.png" or a Scene, '
                f"not {brief(back)}."
            )
        icons = {} if icons is None else icons
        if not isinstance(icons, Mapping) or not all(
            isinstance(icon, (str, os.PathLike)) for icon in icons.values()
        ):
            raise GameError(
                f'icons gives each a picture, as in {{"coin": "coin.png"}}, not {brief(icons)}.'
            )
        if not (face is None or callable(face)):
            raise GameError(
                "face is a function that takes a card and returns a Scene. "
                "Give its name with no brackets, as in face=my_face."
            )
        named = {str(name).casefold(): os.fspath(icon) for name, icon in icons.items()}
        back = os.fspath(back) if isinstance(back, os.PathLike) else back
        return cls(_millimetres(size), str(size).lower() == "token", back, named, face)

    @property
    def height(self) -> float:
        """Of a face, which is always WIDTH across."""
        return HEIGHT if self.size == SIZES["poker"] else WIDTH * self.size[1] / self.size[0]


def _millimetres(size: Any) -> tuple[float, float]:
    if isinstance(size, str):
        if size.lower() not in SIZES:
            raise GameError(f"There is no size called {brief(size)}. {suggest(size, SIZES)}")
        return SIZES[size.lower()]
    match size:
        case (int(width) | float(width), int(height) | float(height)):
            if all(_SMALLEST <= side <= _LARGEST for side in (width, height)):
                return width, height
    raise GameError(
        f'size is a name such as "tarot", or a width and a height from {_SMALLEST} to {_LARGEST} '
        f"millimetres, such as (50, 80). It can't be {brief(size)}."
    )
