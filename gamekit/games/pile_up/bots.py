"""Stackers: one who hopes, one who thinks a little, and one who sets traps."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Rng
from gamekit.games.pile_up.falling import outlines
from gamekit.games.pile_up.rules import PLACES, Drop, Rules, Table

TREMOR = 5  # pixels


def within_reach(x: float) -> int:
    return max(PLACES[0], min(PLACES[-1], round(x)))


def candidates(table: Table) -> list[Drop]:
    """Each item, flat or upside down, set gently over the top of the pile or just beside that."""
    top = table.pile[-1].pose.x if table.pile else 0
    return [
        (item, within_reach(top + shift), angle, 0)
        for item in table.pot
        for shift, angle in ((0, 0), (0, 180), (-8, 0), (8, 0))
    ]


def hasty(rules: Rules, table: Table, moves: Sequence[Any], rng: Rng) -> Drop:
    """Takes any item, and puts it roughly on top."""
    return _trembling(rng.choice(candidates(table)), 2 * TREMOR, rng)


def steady(rules: Rules, table: Table, moves: Sequence[Any], rng: Rng) -> Drop:
    """Pictures up to three drops, and makes the first that would stand, with a human hand."""
    ideas = rng.sample(candidates(table), 3)
    safe = (drop for drop in ideas if rules.apply(table, drop, rng).pile)
    return _trembling(next(safe, ideas[0]), TREMOR, rng)


def cunning(rules: Rules, table: Table, moves: Sequence[Any], rng: Rng) -> Drop:
    """Pictures ten drops, and of those that stand makes the one that leaves the sharpest peak."""
    ideas = candidates(table)
    ideas += [(item, x, 90, 0) for item, x, _, _ in ideas[::4]]

    def nastiness(drop: Drop) -> tuple[bool, float]:
        corners = [c for piece in outlines(rules.apply(table, drop, rng).pile) for c in piece]
        top = min((y for _, y in corners), default=0)
        peak = [x for x, y in corners if y < top + 3]
        return bool(corners), min(peak, default=0) - max(peak, default=0)

    return max(rng.sample(ideas, min(10, len(ideas))), key=nastiness)


def _trembling(drop: Drop, by: int, rng: Rng) -> Drop:
    item, x, angle, _ = drop
    return item, within_reach(x + rng.randint(-by, by)), angle, rng.randint(0, by)
