"""DJs: one who plays to the crowd in front of them, and one who plans the whole set."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Move, Rng
from gamekit.games.warm_up_dj.rules import Party, Rules
from gamekit.lab.solving import solve_position
from gamekit.parts.cards import DECK, Card

_BUDGET = 30_000


def crowd_pleaser(rules: Rules, party: Party, moves: Sequence[Any], rng: Rng) -> Any:
    """Picks records that reach the most dancers, and plays whichever fills the floor most."""
    if party.crate:
        return max(moves, key=lambda move: _appeal(rules, party, Card(move[1])))

    def floor_after(move: Move) -> tuple[int, int]:
        dancing = [t for t in rules.apply(party, move, rng).tokens if t is not None]
        return len(dancing), sum(dancing)

    return max(moves, key=floor_after)


def planner(rules: Rules, party: Party, moves: Sequence[Any], rng: Rng) -> Any:
    """Never misses a win once the dancers are face up. Before that it picks as the other does."""
    if None not in party.dancers:
        solution = solve_position(rules, party, rng, _BUDGET)
        if solution.solvable:
            return solution.line[0]
    return crowd_pleaser(rules, party, moves, rng)


def _appeal(rules: Rules, party: Party, record: Card) -> float:
    """The tokens that a record would give, counting most the dancers whom the hand neglects."""
    hidden = None in party.dancers
    crowd = [card for card in DECK if card not in party.crate] if hidden else party.dancers
    appeal = 0.0
    for dancer in crowd:
        tokens = rules.dance(dancer, None, record)
        if tokens is not None:
            reached = sum(rules.attracts(dancer, held) for held in party.hand)
            appeal += (2 + tokens) / (1 + 2 * reached)
    return appeal
