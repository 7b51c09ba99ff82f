"""Numbers and seats, as a report says them."""

from collections.abc import Container, Sequence

from gamekit.core import Game
from gamekit.core.errors import brief
from gamekit.core.rules import Value, value_words, with_titles
from gamekit.parts.words import joined, spoken

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def seat_name(seat: int) -> str:
    return f"the {_ORDINALS[seat]} player" if seat < len(_ORDINALS) else f"player {seat + 1}"


def side_name(seats: Sequence[int]) -> str:
    """Such as "the first player", or "the team of players 1 and 3"."""
    if len(seats) == 1:
        return seat_name(seats[0])
    return f"the team of players {joined(str(seat + 1) for seat in seats)}"


def bot_name(name: str) -> str:
    return f'"{spoken(name)}"'


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    return f"{share * 100:.1f}".removesuffix(".0") + "%"


def number(value: float) -> str:
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{round(value, 6) + 0.0:.3g}"


def rules_in_words(game: Game, names: Container[str]) -> str:
    """Such as "hand size 6, choose hand off", for those of its rules that are in `names`."""
    return ", ".join(f"{spoken(n)} {setting(v)}" for n, v in game.rules.items() if n in names)


def changes_in_words(old: Game, new: Game) -> str:
    """Such as “Hand size” from 5 to 6, for each rule that differs."""
    return ", ".join(
        f"{with_titles(name, [name])} from {setting(was)} to {setting(new.rules[name])}"
        for name, was in old.rules.items()
        if new.rules.get(name, was) != was
    )


def setting(value: Value) -> str:
    """A text is quoted, and cut short, so that a sweep can tell one from another."""
    return (
        brief(" ".join(spoken(value).split()), 24) if isinstance(value, str) else value_words(value)
    )
