"""Who wins together. Where a game declares no teams, they are read from how it ends."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from time import thread_time
from typing import TypeAlias

from gamekit.core import GameError
from gamekit.core.teams import teams_of
from gamekit.lab.measures import End, won
from gamekit.lab.plan import Plan

Side: TypeAlias = tuple[int, ...]
"""The seats of a team, or one seat that plays for itself."""

_GAMES = 60
_SECONDS = 1.0


def sides_in(players: int, ends: Collection[End]) -> tuple[Side, ...]:
    """Seats are partners if each has won only when the other did. In a co-op game all are."""
    wins = [end for end in ends if isinstance(end, tuple)]
    if not wins and "loss" in ends:
        return (tuple(range(players)),)
    sides: dict[frozenset[End] | int, Side] = {}
    for seat in range(players):
        record = frozenset(end for end in wins if seat in end) or seat
        sides[record] = (*sides.get(record, ()), seat)
    return tuple(sides.values())


def find_sides(plan: Plan, ends: Mapping[End, int], play_more: bool = True) -> tuple[Side, ...]:
    """Rivals who tie whenever these bots play look like partners, so random play must agree."""
    players, seen = plan.game.players, set(ends)
    if declared := teams_of(plan.game):
        return declared
    if not play_more or (set(plan.bot_names) == {"random"} and sum(ends.values()) >= _GAMES):
        return sides_in(players, seen)
    loose = replace(plan, bots=("random",) * players, measures=(), patience=_SECONDS)
    deadline = thread_time() + _SECONDS
    with suppress(GameError):  # The closer look plays random games too, and reports their faults.
        for number in range(_GAMES):
            if len(sides_in(players, seen)) == players or thread_time() > deadline:
                break
            seen.add(loose.alone(number).end)
    return sides_in(players, seen)


def wins_of(side: Side, ends: Mapping[End, int], without: Side = ()) -> int:
    """How many games a side won, leaving out any that it shared with the other."""
    return sum(
        times
        for end, times in ends.items()
        if won(end, side[0]) and not (without and won(end, without[0]))
    )
