"""Numbers and seats, as a report says them."""

from collections.abc import Collection, Sequence

from gamekit.core import Game
from gamekit.core.errors import brief
from gamekit.core.game import value_of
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


def rules_in_words(game: Game, names: Collection[str]) -> str:
    """Such as "hand size 6, choose hand off", for those of its rules that are in `names`."""
    said = [_rule_in_words(game, name) for name in game.declared if name in names]
    details = [name for name in names if "." in name]
    return ", ".join(said + [f"{rule_name(n)} {setting(value_of(game, n))}" for n in details])


def rule_name(name: str) -> str:
    """Such as "hand size", or "Dragon's cost" for "Dragon.cost"."""
    card, _, column = name.rpartition(".")
    return f"{card}'s {spoken(column)}" if card else spoken(name)


def _rule_in_words(game: Game, name: str) -> str:
    rule = game.declared[name]
    if rule.part is None:
        return f"{spoken(name)} {setting(game.rules[name])}"
    return rule.difference(rule.part, getattr(game, name)) or f"the original {spoken(name)}"


def changes_in_words(old: Game, new: Game) -> str:
    """Such as “Hand size” from 5 to 6, for each rule that differs."""
    return ", ".join(
        (name in new.declared and _part_changed(old, new, name))
        or f"{with_titles(name, [name])} from {setting(was)} to {setting(new.rules[name])}"
        for name, was in old.rules.items()
        if new.rules.get(name, was) != was
    )


def _part_changed(old: Game, new: Game, name: str) -> str:
    rule = new.declared[name]
    is_part = rule.part is not None and old.declared[name].part is not None
    return rule.difference(getattr(old, name), getattr(new, name)) if is_part else ""


def setting(value: Value) -> str:
    """A text is quoted, and cut short, so that a sweep can tell one from another."""
    return (
        brief(" ".join(spoken(value).split()), 24) if isinstance(value, str) else value_words(value)
    )
