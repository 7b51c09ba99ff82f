"""A fast solver for Warm-Up DJ.

Dancers never affect each other, and a record relates to a dancer in only a few ways. So the play
orders that leave one dancer on the floor depend only on those relations, and can be kept as a bit
set. The orders that win are the intersection of every dancer's set.

Bits are laid out as a tree: for each first record, one bit for stopping there, and then the bits
of the orders that go on with the other records.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations
from operator import or_

from gamekit.core import Move
from gamekit.games.warm_up_dj.rules import Party, Rules, Tokens
from gamekit.lab.solving import OutOfBudget
from gamekit.parts.cards import DECK, Card

_MOST_AT_ONCE = 8  # 109,600 orders
_MOST_KEPT_HAND = 5
_MOST_KEPT_SETS = 150_000
_FEWEST_LOOKED_BACK = 4  # Shorter wins are quicker to find than to rule out.
_MOST_GLANCES = 4_000
_DEALING = {"hand_size", "choose_hand", "dancers_visible", "winnable_deal", "dancers", "crate_size"}
_DEALING |= {"dancer_cards", "hand_cards"}
_INDEX = {card: index for index, card in enumerate(DECK)}
_ORDERS = [0]  # How many orders, of any length, n records have.
for _count in range(1, _MOST_AT_ONCE + 1):
    _ORDERS.append(_count * (1 + _ORDERS[-1]))

Counts = frozenset[Tokens]


def _relations(rules: Rules) -> tuple[dict[Card, bytes], list[tuple[Card, Card]]]:
    """For each dancer a table from a record's index to their relation; and a pair for each."""
    tables: dict[Card, bytes] = {}
    ways: dict[object, int] = {}
    examples: list[tuple[Card, Card]] = []
    for dancer in DECK:
        table = bytearray(256)
        for index, record in enumerate(DECK):
            effect = rules.attracts(dancer, record), rules.tokens_gained(dancer, record)
            way = ways.setdefault(rules.is_opposite(dancer, record) or effect, len(ways))
            if way == len(examples):
                examples.append((dancer, record))
            table[index] = way
        tables[dancer] = bytes(table)
    return tables, examples


@cache
def _of_length(records: int, length: int) -> int:
    """The bits of the orders that play exactly `length` of the records."""
    one = 1 if length == 1 else _of_length(records - 1, length - 1) << 1
    return sum(one << first * (1 + _ORDERS[records - 1]) for first in range(records))


class Solver:
    def __init__(self, rules: Rules) -> None:
        self._tables, examples = _relations(rules)
        self._after = cache(
            lambda tokens, way: rules.dance(examples[way][0], tokens, examples[way][1])
        )
        self._reach = lru_cache(_MOST_GLANCES)(self._reach_by)
        self._before = lru_cache(_MOST_KEPT_SETS)(self._leading_to)
        self._kept: dict[tuple[Tokens, bytes], int] = {}

    def wins(self, party: Party, records: Sequence[Card]) -> int:
        """The orders of these records that end with everyone on the floor."""
        if len(self._kept) > _MOST_KEPT_SETS:
            self._kept.clear()
        indices, kept, tables = bytes([_INDEX[card] for card in records]), self._kept, self._tables
        orders = -1
        for dancer, tokens in zip(party.dancers, party.tokens, strict=True):
            ways = indices.translate(tables[dancer])
            own = kept.get((tokens, ways))
            orders &= self._stays(tokens, ways) if own is None else own
            if not orders:
                break
        return orders

    def shortest(self, party: Party, records: Sequence[Card]) -> tuple[Move, ...] | None:
        orders, count = self.wins(party, records), len(records)
        if not orders:
            return None
        best = next(bits for n in range(count) if (bits := orders & _of_length(count, n + 1)))
        place, left, line = (best & -best).bit_length(), list(records), []
        while place:
            first, place = divmod(place - 1, 1 + _ORDERS[len(left) - 1])
            line.append(str(left.pop(first)))
        return tuple(line)

    def shortest_from(
        self, party: Party, pool: Sequence[Card], picks: int, budget: int
    ) -> tuple[Move, ...] | None:
        """The shortest win from the hand and at most `picks` records of a pool."""
        # A dancer off the floor needs a record that brings them on, which rules most sets out.
        waiting = [
            d for d, tokens in zip(party.dancers, party.tokens, strict=True) if tokens is None
        ]
        brings = {
            record: sum(
                (self._after(None, self._tables[dancer][_INDEX[record]]) is not None) << place
                for place, dancer in enumerate(waiting)
            )
            for record in (*party.hand, *pool)
        }
        everyone = (1 << len(waiting)) - 1
        if reduce(or_, brings.values()) != everyone:
            return None
        for length in range(1, min(len(party.hand) + picks, _MOST_AT_ONCE) + 1):
            if length == _FEWEST_LOOKED_BACK and self.is_hopeless(party, pool, picks):
                return None
            for held in range(max(0, length - picks), min(length, len(party.hand)) + 1):
                for own in combinations(party.hand, held):
                    for picked in combinations(pool, length - held):
                        records = own + picked
                        if reduce(or_, map(brings.__getitem__, records)) != everyone:
                            continue
                        budget -= _ORDERS[length] // _ORDERS[_MOST_KEPT_HAND] or 1
                        if budget < 0:
                            raise OutOfBudget
                        if line := self.shortest(party, records):
                            return line
        if len(party.hand) + picks > _MOST_AT_ONCE:
            raise OutOfBudget
        return None

    def is_hopeless(self, party: Party, pool: Sequence[Card], picks: int) -> bool:
        """Whether a short search back from the last record proves that nothing wins.

        It keeps, for each dancer, the tokens from which the records chosen so far would end on
        the floor. Under harsh rules some dancer soon has none, which rules out every longer set.
        """
        records = (*party.hand, *pool)
        indices = bytes([_INDEX[card] for card in records])
        ways = [indices.translate(self._tables[dancer]) for dancer in party.dancers]
        longest = len(party.hand) + picks
        reach = [
            self._reach(tokens, frozenset(own), longest)
            for tokens, own in zip(party.tokens, ways, strict=True)
        ]
        waiting = [(tuple(within[longest] - {None} for within in reach), frozenset[int]())]
        for _ in range(_MOST_GLANCES):
            if not waiting:
                return True
            needs, used = waiting.pop()
            for at in range(len(records)):
                if at in used:
                    continue
                earlier = []
                for need, own, within in zip(needs, ways, reach, strict=True):
                    if not (found := self._before(need, own[at], within[longest - len(used) - 1])):
                        break
                    earlier.append(found)
                else:
                    if all(now in need for now, need in zip(party.tokens, earlier, strict=True)):
                        return False
                    waiting.append((tuple(earlier), used | {at}))
        return False

    def stayers(self, dancers: Sequence[Card], records: Sequence[Card]) -> list[list[Card]]:
        """For each order of these records, which of these dancers it leaves on the floor."""
        indices = bytes([_INDEX[card] for card in records])
        orders = {d: self._stays(None, indices.translate(self._tables[d])) for d in dancers}
        return [[d for d in dancers if orders[d] >> at & 1] for at in range(_ORDERS[len(records)])]

    def _reach_by(self, tokens: Tokens, ways: frozenset[int], most: int) -> list[Counts]:
        """A dancer's possible tokens within 0, 1, 2... records, if records could repeat."""
        within = [frozenset([tokens])]
        for _ in range(most):
            within.append(within[-1] | {self._after(t, way) for t in within[-1] for way in ways})
        return within

    def _leading_to(self, need: Counts, way: int, among: Counts) -> Counts:
        return frozenset(tokens for tokens in among if self._after(tokens, way) in need)

    def _stays(self, tokens: Tokens, ways: bytes) -> int:
        orders = self._kept.get((tokens, ways))
        if orders is None:
            orders, block = 0, 1 + _ORDERS[len(ways) - 1]
            for first, way in enumerate(ways):
                after, rest = self._after(tokens, way), ways[:first] + ways[first + 1 :]
                onward = self._stays(after, rest) << 1 if rest else 0
                orders |= (onward | (after is not None)) << first * block
            if len(ways) <= _MOST_KEPT_HAND:
                self._kept[tokens, ways] = orders
        return orders


_latest: tuple[Rules, Solver] | None = None


def solver_for(rules: Rules) -> Solver:
    """Games that differ only in how they deal share one solver, and its kept sets."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not rules:
        dancing = {name: getattr(rules, name) for name in Rules.declared.keys() - _DEALING}
        latest = _latest = rules, _shared(Rules(**dancing))
    return latest[1]


_shared = lru_cache(maxsize=2)(Solver)


def solve(rules: Rules, party: Party, budget: int) -> tuple[Move, ...] | None:
    """A shortest win. It sees the dancers even while they are face down."""
    if None not in party.tokens:
        return ()
    solver = solver_for(rules)
    if party.crate:
        pool = [record for record in party.crate if record not in party.hand]
        picks = rules.hand_size - len(party.hand)
        line = solver.shortest_from(party, pool, picks, budget)
        if line is None:
            return None
        pool.sort(key=lambda record: record not in line)
        return (*(("pick", str(record)) for record in pool[:picks]), *line)
    if len(party.hand) > _MOST_AT_ONCE:
        return solver.shortest_from(party, (), 0, budget)
    return solver.shortest(party, party.hand) if party.hand else None
