"""The best combination in a hand, found by counting ranks, so that 49 cards are as quick as 5."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gamekit.core.errors import GameError, brief
from gamekit.parts.cards import RANKS, SUITS, Card, read_cards

ACE = 14


class Points(NamedTuple):
    """The designer's table."""

    high_card: int = 1
    pair: int = 2
    two_pair: int = 3
    three_of_a_kind: int = 4
    straight: int = 5
    four_of_a_kind: int = 6
    royal_flush: int = 7
    further_card: int = 1
    straight_length: int = 5


class Combination(NamedTuple):
    points: int
    top: int
    """Its highest card: 14 for an ace, unless the ace is the foot of a straight."""
    kind: str
    cards: tuple[Card, ...]
    """From the top down."""

    @property
    def strength(self) -> tuple[int, int]:
        """Most points wins, and then the higher top card."""
        return self.points, self.top


def best_hand(cards: str | Iterable[str], bet: int) -> Combination:
    """The best combination of at most `bet` of these cards, with its `points` and `top` card.

    >>> best_hand(["2C", "2D", "KH"], 2).points
    2
    """
    hand = read_cards(cards)
    if not hand:
        raise GameError('A hand needs a card or more, as in best_hand(["2C", "2D", "KH"], 2).')
    if isinstance(bet, bool) or not hasattr(bet, "__index__") or bet < 1:
        raise GameError(f"A bet is a whole number, 1 or more, not {brief(bet)}.")
    return best_combination(hand, bet, Points())


def best_combination(hand: Sequence[Card], bet: int, table: Points) -> Combination:
    return max(combinations(hand, bet, table))


def combinations(hand: Sequence[Card], bet: int, table: Points) -> Iterator[Combination]:
    """The highest combination of each kind and length that has at most `bet` cards."""
    ranks: dict[int, list[Card]] = {}
    for card in hand:
        ranks.setdefault(card.value, []).append(card)
    sets = [ranks[value] for value in sorted(ranks, reverse=True)]
    for size, points, kind in (
        (1, table.high_card, "high card"),
        (2, table.pair, "pair"),
        (3, table.three_of_a_kind, "three of a kind"),
        (4, table.four_of_a_kind, "four of a kind"),
    ):
        sets = [cards for cards in sets if len(cards) >= size]
        if not sets or size > bet:
            break
        top = sets[0][0].value
        yield Combination(points, top, kind, tuple(sets[0][:size]))
        if size == 2 and len(sets) > 1 and bet >= 4:
            yield Combination(table.two_pair, top, "two pair", (*sets[0][:2], *sets[1][:2]))
    if bet >= table.straight_length:
        yield from _straights(ranks, bet, table)
        if ACE in ranks:
            yield from _royal_flushes(hand, bet, table)


def _straights(ranks: dict[int, list[Card]], bet: int, table: Points) -> Iterator[Combination]:
    run: list[Card] = []
    length, top = table.straight_length, ACE
    # Ruling: an ace is high or low, never both, and a straight does not wrap.
    for value in range(ACE, 0, -1):
        if cards := ranks.get(value if value > 1 else ACE):
            run.append(cards[0])
            if len(run) == length <= min(bet, len(RANKS)):
                points = table.straight + table.further_card * (length - table.straight_length)
                yield Combination(points, top, "straight", tuple(run))
                length += 1
        else:
            run, top = [], value - 1


def _royal_flushes(hand: Sequence[Card], bet: int, table: Points) -> Iterator[Combination]:
    held = set(hand)
    for suit in SUITS:
        run: list[Card] = []
        # Ruling: a royal flush grows downward in its own suit.
        for rank in RANKS[::-1][:bet]:
            if rank + suit not in held:
                break
            run.append(Card(rank + suit))
            if (further := len(run) - table.straight_length) >= 0:
                points = table.royal_flush + table.further_card * further
                yield Combination(points, ACE, "royal flush", tuple(run))


def best_sum(hand: Sequence[Card], bet: int, table: Points) -> Combination:
    """Separate combinations added up, where each card left over counts as a high card."""
    best = Combination(-1, 0, "", ())
    tried: set[frozenset[Card]] = set()
    ways: list[tuple[Combination, ...]] = [()]
    highest_first = sorted(hand, key=lambda card: -card.value)
    for way in ways:
        used = [card for part in way for card in part.cards]
        rest, room = [card for card in highest_first if card not in used], bet - len(used)
        lone = rest[:room]
        points = sum(part.points for part in way) + table.high_card * len(lone)
        top = max([part.top for part in way] + [card.value for card in lone[:1]])
        if (points, top) > best.strength:
            kinds = [part.kind for part in way] + ["high card"] * len(lone)
            kind = kinds[0] if len(kinds) == 1 else f"{len(kinds)} combinations"
            best = Combination(points, top, kind, (*used, *lone))
        for part in _worth_forming(rest, room, table):
            # Taking kinds in one order, royal flushes first, keeps the ways few.
            in_order = not way or (len(part.cards), part.kind) <= (len(way[-1].cards), way[-1].kind)
            if in_order and (cards := frozenset((*used, *part.cards))) not in tried:
                tried.add(cards)
                ways.append((*way, part))
    return best


def _worth_forming(hand: Sequence[Card], room: int, table: Points) -> Iterable[Combination]:
    """Of each kind, the one that gains most over its cards taken singly."""

    def gain(part: Combination) -> int:
        return part.points - table.high_card * len(part.cards)

    found = sorted(combinations(hand, room, table), key=lambda part: (gain(part), -len(part.cards)))
    return {part.kind: part for part in found if gain(part) > 0}.values()
