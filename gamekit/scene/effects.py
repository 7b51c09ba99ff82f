"""Sparks, floating words, shakes and flashes, as a game's rules ask for them.

Each returns at once unless someone is watching. `sparks.py` draws them.
"""

import math
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from gamekit.core.effects import listener
from gamekit.core.errors import GameError, brief
from gamekit.scene.theme import rgba

MOST_SPARKS = 200
LONGEST = 5  # seconds
_MOST_LETTERS = 80


class Burst(NamedTuple):
    x: float
    y: float
    colour: str
    sparks: int
    size: float | None
    seconds: float


class Words(NamedTuple):
    x: float
    y: float
    colour: str
    text: str
    size: float | None
    seconds: float


class Shake(NamedTuple):
    size: float | None
    seconds: float


class Flash(NamedTuple):
    colour: str
    seconds: float


Effect: TypeAlias = Burst | Words | Shake | Flash


def burst(
    x: float,
    y: float,
    colour: str = "gold",
    *,
    sparks: int = 16,
    size: float | None = None,
    seconds: float = 0.6,
) -> None:
    """Throw sparks from a place in the world. `size` is how far they fly."""
    if hear := listener():
        _check('gk.burst(x, y, "gold")', size, seconds, colour, x=x, y=y, sparks=sparks)
        if not 0 <= sparks <= MOST_SPARKS:
            raise GameError(f"gk.burst throws up to {MOST_SPARKS} sparks, not {brief(sparks)}.")
        hear(Burst(x, y, colour, int(sparks), size, seconds))


def float_text(
    text: object,
    x: float,
    y: float,
    colour: str = "white",
    *,
    size: float | None = None,
    seconds: float = 0.9,
) -> None:
    """Let a few words rise from a place in the world, and fade. `size` is their height."""
    if hear := listener():
        _check('gk.float_text("+1", x, y)', size, seconds, colour, x=x, y=y)
        words = str(text)
        if len(words) > _MOST_LETTERS:
            words = words[: _MOST_LETTERS - 1] + "…"
        hear(Words(x, y, colour, words, size, seconds))


def shake(size: float | None = None, *, seconds: float = 0.3) -> None:
    """Shake the world. `size` is how far it moves at first."""
    if hear := listener():
        _check("gk.shake(4)", size, seconds)
        hear(Shake(size, seconds))


def flash(colour: str = "white", *, seconds: float = 0.2) -> None:
    """Wash the whole picture with a colour, which fades."""
    if hear := listener():
        _check('gk.flash("red")', None, seconds, colour)
        hear(Flash(colour, seconds))


def _check(example: str, size: Any, seconds: Any, colour: Any = "white", **numbers: Any) -> None:
    name = example.partition("(")[0]
    numbers |= {"size": 0 if size is None else size, "seconds": seconds}
    for what, number in numbers.items():
        if not isinstance(number, Real) or not math.isfinite(number):
            raise GameError(f"{name} needs a number for {what}, not {brief(number)}: {example}.")
    if not 0 < seconds <= LONGEST:
        raise GameError(f"{name} lasts up to {LONGEST} seconds, such as 0.5, not {brief(seconds)}.")
    if size is not None and size < 0:
        raise GameError(f"The size of {name} is 0 or more, not {brief(size)}.")
    if not isinstance(colour, str):
        raise GameError(f"{name} needs a colour in quotes, not {brief(colour)}: {example}.")
    rgba(colour)
