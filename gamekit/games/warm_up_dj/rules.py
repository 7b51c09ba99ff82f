"""Warm-Up DJ, a solitaire by Brian Shurtleff: five records must get ten dancers on the floor."""

from dataclasses import dataclass, field, replace
from typing import Any

from gamekit.core import Game, GameError, Move, Outcome, Rng, loss, rule, win
from gamekit.parts.cards import DECK, Card, read_cards

Tokens = int | None  # None is off the floor.
Reasons = list[tuple[str, int]]

REPELS = {"H": "S", "S": "H", "D": "C", "C": "D"}


@dataclass(frozen=True, slots=True)
class Party:
    dancers: tuple[Any, ...]  # Cards; in a view, None for each that is still face down.
    tokens: tuple[Tokens, ...]
    hand: tuple[Card, ...]
    crate: tuple[Card, ...] = ()  # Empty once the hand is picked.
    # The past is kept to explain the last turn. It has no bearing on the next.
    played: tuple[Card, ...] = field(default=(), compare=False)
    tokens_before: tuple[Tokens, ...] = field(default=(), compare=False)


def has_parity(card: Card) -> bool:
    return card.value <= 10


def share_parity(dancer: Card, record: Card) -> bool:
    return has_parity(dancer) and has_parity(record) and dancer.value % 2 == record.value % 2


def differ_in_parity(dancer: Card, record: Card) -> bool:
    return has_parity(dancer) and has_parity(record) and dancer.value % 2 != record.value % 2


def repel(dancer: Card, record: Card) -> bool:
    return REPELS[dancer.suit] == record.suit


@dataclass(frozen=True)
class Rules(Game):
    hand_size: int = rule(5, 1, 10, about="Records that you get to play.")
    choose_hand: bool = rule(True, about="Pick them from the crate. Off deals them at random.")
    dancers_visible: bool = rule(False, about="See the dancers while you pick.")
    winnable_deal: bool = rule(False, about="Deal again until a win is possible.")
    dancers: int = rule(10, 1, 15, about="How many must be on the floor at once.")
    tiredness: int = rule(1, 0, 3, about="Tokens that each dancer loses every turn.")
    rank_bonus: int = rule(3, 0, 6, about="Tokens for a record of the same rank.")
    suit_bonus: int = rule(2, 0, 6, about="Tokens for a record of the same suit.")
    parity_bonus: int = rule(1, 0, 6, about="Tokens when both are odd, or both even.")
    parity_penalty: int = rule(1, 0, 6, about="Tokens lost when one is odd and one even.")
    repel_penalty: int = rule(1, 0, 6, about="Tokens lost to the repelling suit.")
    opposite_throws: bool = rule(True, about="The opposite card throws a dancer off.")
    crate_size: int = rule(21, 1, 28, about="Records to pick from.")
    dancer_cards: str = rule("", about="Set the dancers, like 6H 4D KD. Empty shuffles.")
    hand_cards: str = rule("", about="Set the hand, like 6D KC QS. Empty shuffles.")

    def start(self, rng: Rng) -> Party:
        dancers, hand, deck = self.set_cards()
        picking = self.choose_hand and not hand
        dancers_needed = 0 if dancers else self.dancers
        records_needed = 0 if hand else self.crate_size if picking else self.hand_size
        dealt = tuple(rng.sample(deck, dancers_needed + records_needed))
        dancers, records = dancers or dealt[:dancers_needed], hand or dealt[dancers_needed:]
        off_the_floor = (None,) * len(dancers)
        if picking:
            return Party(dancers, off_the_floor, (), tuple(sorted(records, key=DECK.index)))
        return Party(dancers, off_the_floor, records)

    def moves(self, party: Party) -> list[Move]:
        if party.crate:
            return [("pick", str(record)) for record in party.crate if record not in party.hand]
        return [str(record) for record in party.hand]

    def apply(self, party: Party, move: Any, rng: Rng) -> Party:
        if party.crate:
            hand = (*party.hand, Card(move[1]))
            return replace(
                party, hand=hand, crate=party.crate if len(hand) < self.hand_size else ()
            )
        record = Card(move)
        dancing = zip(party.dancers, party.tokens, strict=True)
        return Party(
            party.dancers,
            tuple([self.dance(dancer, tokens, record) for dancer, tokens in dancing]),
            tuple([card for card in party.hand if card != record]),
            played=(*party.played, record),
            tokens_before=party.tokens,
        )

    def outcome(self, party: Party) -> Outcome | None:
        if None not in party.tokens:
            return win(0)
        return None if party.hand or party.crate else loss()

    def dance(self, dancer: Card, tokens: Tokens, record: Card) -> Tokens:
        """One dancer's turn: their tokens after it."""
        tokens = self.tire(tokens)
        if self.is_opposite(dancer, record):
            return None
        if tokens is None and not self.attracts(dancer, record):
            return None
        # Ruling: gains come before losses, and a dancer at exactly 0 stays until the next turn.
        tokens = (tokens or 0) + self.tokens_gained(dancer, record)
        return tokens if tokens >= 0 else None

    def tire(self, tokens: Tokens) -> Tokens:
        """Dancers with no tokens leave the floor, and the rest lose one."""
        return tokens - self.tiredness if tokens and tokens >= self.tiredness else None

    def is_opposite(self, dancer: Card, record: Card) -> bool:
        # Ruling: J, Q, K and A have opposites too.
        return self.opposite_throws and dancer.rank == record.rank and repel(dancer, record)

    def attracts(self, dancer: Card, record: Card) -> bool:
        return (
            dancer.rank == record.rank or dancer.suit == record.suit or share_parity(dancer, record)
        )

    def tokens_gained(self, dancer: Card, record: Card) -> int:
        return sum([change for _, change in self.token_changes(dancer, record)])

    def token_changes(self, dancer: Card, record: Card) -> Reasons:
        rows = [
            (dancer.rank == record.rank, "same rank", self.rank_bonus),
            (dancer.suit == record.suit, "same suit", self.suit_bonus),
            (share_parity(dancer, record), "same parity", self.parity_bonus),
            (differ_in_parity(dancer, record), "other parity", -self.parity_penalty),
            (repel(dancer, record), "repelled", -self.repel_penalty),
        ]
        return [(reason, change) for applies, reason, change in rows if applies]

    def view(self, party: Party, player: int | None) -> Party:
        if party.crate and not self.dancers_visible:
            return replace(party, dancers=(None,) * len(party.dancers))
        return party

    def guess(self, view: Party, player: int, rng: Rng) -> Party:
        if None not in view.dancers:
            return view
        unseen = [card for card in DECK if card not in view.crate]
        return replace(view, dancers=tuple(rng.sample(unseen, len(view.dancers))))

    def score(self, party: Party, player: int) -> int:
        return sum(tokens is not None for tokens in party.tokens)

    def label(self, move: Any) -> str:
        picking = isinstance(move, tuple)
        return f"Pick {Card(move[1]).name}" if picking else f"Play {Card(move).name}"

    def refusal(self, party: Party, move: Any) -> str | None:
        if party.crate:
            if isinstance(move, tuple):
                return f"You can't pick {move[-1]}: it is not in the crate."
            return "Pick your records from the crate first."
        if isinstance(move, tuple):
            return "Your records are picked. Now play one."
        where = "you have played it" if move in party.played else "it is not in your hand"
        return f"You can't play {move}: {where}. You hold {' '.join(party.hand)}."

    def set_cards(self) -> tuple[tuple[Card, ...], tuple[Card, ...], tuple[Card, ...]]:
        """The dancers and the hand that the rules set, if any, and the rest of the deck."""
        if not (self.dancer_cards or self.hand_cards):
            return (), (), DECK
        dancers, hand = read_cards(self.dancer_cards), read_cards(self.hand_cards)
        taken = read_cards(dancers + hand)
        return dancers, hand, tuple(card for card in DECK if card not in taken)

    def check_rules(self) -> None:
        dancers, hand, _ = self.set_cards()
        for name, cards, limit in (("dancer", dancers, "dancers"), ("hand", hand, "hand_size")):
            if len(cards) > (most := self.declared[limit].most or 0):
                raise GameError(f"{name}_cards lists {len(cards)} cards, and the most is {most}.")
        if self.choose_hand and not hand and self.crate_size < self.hand_size:
            raise GameError(
                f"A hand of {self.hand_size} can't be picked from a crate of {self.crate_size}. "
                "Raise crate_size, or lower hand_size."
            )
