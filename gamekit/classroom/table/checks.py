"""Checks on values that come from a browser or a file."""

import math
from collections.abc import Collection
from typing import Any, TypeVar

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.store.tables import storable

T = TypeVar("T")


def whole(value: Any, least: int, most: int, what: str) -> int:
    if type(value) is not int or not least <= value <= most:
        raise GameError(
            f"{what} must be a whole number from {least} to {most}, not {brief(value)}."
        )
    return value


def within(value: Any, least: float, most: float) -> int:
    """A place, pulled inside the limits."""
    if type(value) not in (int, float) or (type(value) is float and not math.isfinite(value)):
        raise GameError(f"{brief(value)} is not a place on the table.")
    return round(float(max(least, min(most, value))))


def words(value: Any, most: int, what: str) -> str:
    if not isinstance(value, str):
        raise GameError(f"{what} must be text, not {brief(value)}.")
    if len(value) > most:
        raise GameError(f"{what} holds up to {most:,} characters, and this is {len(value):,}.")
    return storable(value)


def one_of(value: Any, known: Collection[str], what: str) -> str:
    if not isinstance(value, str) or value not in known:
        raise GameError(f"{brief(value)} is not {what}.")
    return value


def shaped(value: Any, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise GameError(f"{what} is missing or unreadable.")
    return value
