"""A card's strength as a measure, so that a comparison or a sweep of its numbers can show it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gamekit.core import Game
from gamekit.core.game import is_real_time
from gamekit.core.rng import MAX_SEED
from gamekit.lab.balancing.experiment import Experiment, Results, try_match
from gamekit.lab.balancing.survey import NoChoice, survey
from gamekit.lab.measures import Measure
from gamekit.lab.plan import Plan
from gamekit.parts.decks.deck_rule import decks_of
from gamekit.parts.decks.edits import biggest_first, changes_between

_MOST_CARDS = 3
_TOO_SLOW = ("search", "best")


@dataclass(frozen=True)
class _Strength:
    plan: Experiment
    card: str

    def __call__(self, match: Any) -> float | None:
        """What the card added, on average over the turns of this match that offered it."""
        results, seats = Results(), range(match.game.players)
        try_match(self.plan, match, seats, MAX_SEED + 1 + match.seed, results)
        found = results.effects.get(self.card, ())
        return next((float(total / turns) for total, turns in found), None)


def cards_that_differ(games: Sequence[Game]) -> list[str]:
    """The cards whose numbers are not the same in all of these games, most changed first."""
    first = decks_of(games[0])
    changes = (
        change
        for game in games[1:]
        for name, deck in decks_of(game).items()
        if name in first and type(game) is type(games[0])
        for change in changes_between(first[name], deck)
    )
    return list(dict.fromkeys(change.card for change in biggest_first(changes)))


def with_strengths(plans: Iterable[Plan]) -> list[Plan]:
    """The plans, which also measure the first few cards that differ between them."""
    plans = list(plans)
    cards = cards_that_differ([plan.game for plan in plans])
    if not cards or is_real_time(plans[0].game) or any(b in _TOO_SLOW for b in plans[-1].bots):
        return plans
    try:
        found = survey(plans[0])
    except NoChoice:
        return plans

    def measure(plan: Plan, card: str) -> Measure:
        trial = replace(found.measuring(frozenset([card])), game=plan.game, bots=plan.bots)
        label, why = f"What taking {card} adds", "in which it was not tried"
        return Measure(
            card, label, _Strength(trial, card), unit="points", left_out=why, of_card=True
        )

    cards = [card for card in cards if card in found.rows][:_MOST_CARDS]
    return [replace(p, measures=(*(measure(p, c) for c in cards), *p.measures)) for p in plans]
