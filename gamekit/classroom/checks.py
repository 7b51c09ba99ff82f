"""Checks on values that come from a browser or a file."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any, TypeVar

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.store.tables import storable

T = TypeVar("T")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069\u200b\ufeff\x01-\x08\x0e-\x1b\x7f]")


def whole(value: Any, what: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise GameError(
            f"{what} must be a whole number from {least} to {most}, not {brief(value)}."
        )
    return value


def words(text: object, what: str, limit: int) -> str:
    """Text just as it was typed."""
    if not isinstance(text, str):
        raise GameError(f"Not saved: {what} must be text, not {brief(text)}.")
    if len(text) > limit:
        raise GameError(
            f"Not saved: {what} holds up to {limit:,} characters, and this is {len(text):,}. "
            "Shorten it."
        )
    return storable(text)


def line(text: object, what: str, limit: int, needed: bool = False) -> str:
    """A name or title: one line, with no marks that would reorder the words around it."""
    if isinstance(text, str):
        text = " ".join(_REORDERING.sub("", text).split())
    tidy = words(text, what, limit)
    if needed and not tidy:
        raise GameError(f"Not saved: {what} is needed. Type one.")
    return unicodedata.normalize("NFC", tidy)


def paragraph(text: object, what: str, limit: int) -> str:
    return words(text, what, limit).replace("\r\n", "\n").strip()


def one_of(value: Any, known: Collection[str], what: str) -> str:
    if not isinstance(value, str) or value not in known:
        raise GameError(f"{brief(value)} is not {what}.")
    return value


def shaped(value: Any, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise GameError(f"{what} is missing or unreadable.")
    return value


def file_stem(name: str, otherwise: str = "unnamed") -> str:
    """A title, as the start of a file's name on any computer."""
    return re.sub(r"\W+", "-", name).strip("-")[:60] or otherwise
