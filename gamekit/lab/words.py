"""Numbers and seats, as a report says them."""

from collections.abc import Container

from gamekit.core import Game
from gamekit.core.errors import brief

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def seat_name(seat: int) -> str:
    return f"the {_ORDINALS[seat]} player" if seat < len(_ORDINALS) else f"player {seat + 1}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    return f"{share * 100:.1f}".removesuffix(".0") + "%"


def number(value: float) -> str:
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{round(value, 6) + 0.0:.3g}"


def rules_in_words(game: Game, names: Container[str]) -> str:
    """Such as "hand_size 6, choose_hand off", for those of its rules that are in `names`."""
    return ", ".join(f"{n} {setting(value)}" for n, value in game.rules.items() if n in names)


def setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else brief(value, 24)
