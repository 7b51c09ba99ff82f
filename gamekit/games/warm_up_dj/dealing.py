"""The winnable deal: deals again until the player has a way to win."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gamekit.core import GameError, Rng
from gamekit.games.warm_up_dj.rules import Party, Rules
from gamekit.games.warm_up_dj.solver import solver_for
from gamekit.lab.solving import solve_position
from gamekit.parts.cards import DECK, Card

_MOST_DEALS = 2_000
_BUDGET = 100_000
_LONGEST_SET = 6  # 1,956 orders


def is_winnable(rules: Rules, party: Party) -> bool:
    return bool(solve_position(rules, party, Rng(), _BUDGET).solvable)


def first_winnable(rules: Rules, deal: Callable[[], Party]) -> Party:
    # The rules alone fix how many deals are tried, so a seed deals the same on any machine.
    for _ in range(_MOST_DEALS // (100 if rules.choose_hand and not rules.hand_cards else 1)):
        if is_winnable(rules, party := deal()):
            return party
    raise GameError("No winnable deal was found. Ease the rules, or turn winnable_deal off.")


def with_a_willing_crowd(rules: Rules, party: Party, crate: Sequence[Card], rng: Rng) -> Party:
    """Swap as few of the face-down dancers as it takes for the hand just picked to have a win.

    The new ones come from the cards that nobody has seen, or failing that from the crate.
    """
    if is_winnable(rules, party):
        return party
    dancers = set(party.dancers)
    for barred in (crate, party.hand):
        cards = [card for card in DECK if card not in barred]
        crowds = solver_for(rules).stayers(cards, party.hand[:_LONGEST_SET])
        if large := [crowd for crowd in crowds if len(crowd) >= len(dancers)]:
            crowd = max(large, key=lambda crowd: (len(dancers.intersection(crowd)), len(crowd)))
            spare = [card for card in crowd if card not in dancers]
            rng.shuffle(spare)
            return replace(
                party, dancers=tuple(d if d in crowd else spare.pop() for d in party.dancers)
            )
    return party
