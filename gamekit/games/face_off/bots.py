"""Three players: one who sees only their own cards, one who sizes up a rival, one who counts."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gamekit.core import Rng
from gamekit.games.face_off.hands import Combination
from gamekit.games.face_off.rules import Rules, Table
from gamekit.parts.cards import DECK, RANKS

_SAMPLES = 120


def beginner(rules: Rules, table: Table, moves: Sequence[Any], rng: Rng) -> Any:
    """Bets just enough to show their best combination, whoever else is at the table."""
    if table.phase != "bet":
        return rng.choice(moves)
    return max(moves[0], len(rules.show(table.hands[table.turn], moves[-1]).cards))


def steady(rules: Rules, table: Table, moves: Sequence[Any], rng: Rng) -> Any:
    """Takes the highest bet at which they would usually beat the richest rival, else a low one."""
    if table.phase != "bet":
        return rng.choice(moves)
    richest = max(_rivals(rules, table))
    for bet in reversed(_worth_thought(moves)):
        weaker, level = _odds(rules, rules.show(table.hands[table.turn], bet), richest, bet)
        if weaker + level / 2 > 0.5:
            return bet
    return moves[min(1, len(moves) - 1)]


def shark(rules: Rules, table: Table, moves: Sequence[Any], rng: Rng) -> Any:
    """Takes the bet that gains the most tokens on average, against every hand at the table."""
    if table.phase != "bet":
        return rng.choice(moves)
    if len(moves) == 1:
        return moves[0]
    rivals = _rivals(rules, table)

    def gain(bet: int) -> float:
        mine, unbeaten, sharers = rules.show(table.hands[table.turn], bet), 1.0, 1.0
        for cards, players in rivals.items():
            weaker, level = _odds(rules, mine, cards, bet)
            unbeaten *= (weaker + level) ** players
            sharers += players * level / (weaker + level or 1)
        return unbeaten * (table.pot + bet * (rivals.total() + 1)) / sharers - bet

    return max(_worth_thought(moves), key=gain)


def _rivals(rules: Rules, table: Table) -> Counter[int]:
    """How many of the others hold each number of cards."""
    others = (tokens for seat, tokens in enumerate(table.tokens) if tokens and seat != table.turn)
    return Counter(map(rules.cards_for, others))


def _worth_thought(bets: Sequence[int]) -> list[int]:
    """Past the longest straight, a higher bet only raises the stake."""
    return [bet for bet in bets if bet <= len(RANKS) or bet == bets[-1]]


def _odds(rules: Rules, mine: Combination, cards: int, bet: int) -> tuple[float, float]:
    """The chances that a rival with so many cards shows less than this, and just as much."""
    theirs = _strengths(rules, cards, bet if rules.add_up else min(bet, len(RANKS)))
    weaker = bisect_left(theirs, mine.strength)
    return weaker / _SAMPLES, (bisect_right(theirs, mine.strength) - weaker) / _SAMPLES


@lru_cache(maxsize=1024)
def _strengths(rules: Rules, cards: int, bet: int) -> list[tuple[int, int]]:
    """What hands of this size show, weakest first. The sample is fixed, so the bots repeat."""
    return sorted(rules.show(hand, bet).strength for hand in _sample_hands(cards))


@lru_cache(maxsize=len(DECK))
def _sample_hands(cards: int) -> list[tuple[Any, ...]]:
    rng = Rng(cards)
    return [tuple(rng.sample(DECK, cards)) for _ in range(_SAMPLES)]
