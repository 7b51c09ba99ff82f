"""Guests who speak in acts."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Bot, Rng


def guest(*manners: str) -> Bot:
    """Says one of these kinds of thing, at random, without listening."""

    def bot(evening: Any, moves: Sequence[str], rng: Rng) -> str:
        return rng.choice([act for act in moves if act.split()[0] in manners] or moves)

    return bot
