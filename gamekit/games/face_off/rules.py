"""Lesser Man's Face Off, by Jeffool: a token buys a card, and the poorest player names the bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gamekit.core import Game, GameError, Move, Outcome, Rng, rule, win
from gamekit.core.errors import brief
from gamekit.games.face_off.hands import Combination, Points, best_combination, best_sum
from gamekit.parts.cards import DECK, Card

Hand = tuple[Card, ...]


class Showdown(NamedTuple):
    bet: int
    shown: tuple[Combination | None, ...]  # By seat; None for a player who was already out.
    winners: tuple[int, ...]
    share: int  # What each winner took.


class Table(NamedTuple):
    """Seats count leftward. In a view, the hands that may not be seen are empty."""

    phase: str  # "cut", "bet" or "showdown"
    number: int  # Of this hand, from 1.
    dealer: int
    turn: int
    tokens: tuple[int, ...]
    hands: tuple[Hand, ...]
    pot: int = 0  # What did not divide last time.
    calls: tuple[tuple[int, int], ...] = ()  # Who has spoken in this hand, and the bet they left.
    showdown: Showdown | None = None  # The latest, which may be the hand before this one.

    @property
    def bet(self) -> int:
        """0 until it is named."""
        return self.calls[-1][1] if self.calls else 0


def going_left(seat: int, tokens: Sequence[int]) -> list[int]:
    """The players who are still in, from this seat's left round to the seat itself."""
    return [other for other in (*range(seat + 1, len(tokens)), *range(seat + 1)) if tokens[other]]


@dataclass(frozen=True)
class Rules(Game):
    players: int = rule(4, 2, 50, about="Four or five is best.")
    max_hands: int = rule(0, 0, 100, about="After this many hands the richest wins. 0 is no cap.")
    tokens: int = rule(50, 2, 52, about="Split evenly. Each one is a card in the hand.")
    lowest_bet: int = rule(1, 1, 10, about="The bet can't go under this, if all can pay it.")
    add_up: bool = rule(False, about="Add up separate combinations. Off counts the best one.")
    high_card: int = rule(1, 0, 15, about="Points for a high card.")
    pair: int = rule(2, 0, 15, about="Points for a pair.")
    two_pair: int = rule(3, 0, 15, about="Points for two pair.")
    three_of_a_kind: int = rule(4, 0, 15, about="Points for three of a kind.")
    straight: int = rule(5, 0, 15, about="Points for a straight.")
    four_of_a_kind: int = rule(6, 0, 15, about="Points for four of a kind.")
    royal_flush: int = rule(7, 0, 15, about="Points for a royal flush.")
    further_card: int = rule(1, 0, 5, about="Points for each further card in a straight or royal.")
    straight_length: int = rule(5, 3, 7, about="Cards in the shortest straight or royal flush.")
    leftover_to: int = rule(0, 0, 50, about="The player given the odd tokens. 0 leaves them out.")
    offer_cut: bool = rule(False, about="Ask the player at the dealer's right whether to cut.")
    lookers: int = rule(5, 1, 10, about="How many players each showdown waits for.")

    def start(self, rng: Rng) -> Table:
        each, leftover = divmod(self.tokens, self.players)
        seats = range(self.players)
        tokens = tuple(each + leftover * (seat + 1 == self.leftover_to) for seat in seats)
        return self.next_hand(Table("cut", 0, self.players - 2, 0, tokens, ()), rng)

    def mover(self, table: Table) -> int:
        return table.turn

    def moves(self, table: Table) -> Sequence[Move]:
        if table.phase == "bet":
            return self.bets(table)
        return ["cut", "no cut"] if table.phase == "cut" else ["ready"]

    def apply(self, table: Table, move: Any, rng: Rng) -> Table:
        if table.phase == "bet":
            return self.call(table, move)
        if table.phase == "cut":
            return self.deal(table, rng, cut=move == "cut")
        still_looking = [seat for seat in self.looking(table) if seat < table.turn]
        if still_looking:
            return table._replace(turn=still_looking[-1])
        return self.next_hand(table, rng)

    def outcome(self, table: Table) -> Outcome | None:
        if table.phase != "showdown":
            return None
        one_left = table.tokens.count(0) == self.players - 1
        if one_left or table.number == self.max_hands:
            most = max(table.tokens)
            return win(*(seat for seat, tokens in enumerate(table.tokens) if tokens == most))
        return None

    def next_hand(self, table: Table, rng: Rng) -> Table:
        """The deal moves left, and the player at the dealer's right may cut."""
        dealer = going_left(table.dealer, table.tokens)[0]
        cutter = going_left(dealer, table.tokens)[-2]
        table = table._replace(phase="cut", number=table.number + 1, dealer=dealer, turn=cutter)
        table = table._replace(hands=((),) * self.players, calls=())
        # Ruling: a cut changes no odds, so it is offered only to a table that wants the ritual.
        return table if self.offer_cut else self.deal(table, rng, cut=False)

    def deal(self, table: Table, rng: Rng, cut: bool) -> Table:
        deck = list(DECK)
        rng.shuffle(deck)
        if cut:
            depth = rng.randint(1, len(deck) - 1)
            deck = deck[depth:] + deck[:depth]
        hands = []
        for tokens in table.tokens:
            size = self.cards_for(tokens)
            hands.append(tuple(deck[:size]))
            del deck[:size]
        # Of several with the fewest tokens, min gives the first: the nearest to the dealer's left.
        poorest = min(going_left(table.dealer, table.tokens), key=table.tokens.__getitem__)
        return table._replace(phase="bet", turn=poorest, hands=tuple(hands))

    def cards_for(self, tokens: int) -> int:
        return tokens

    def bets(self, table: Table) -> range:
        """The poorest player names any bet that they can pay. After that it can only go down."""
        highest = table.bet or table.tokens[table.turn]
        return range(min(self.lowest_bet, highest), highest + 1)

    def call(self, table: Table, bet: int) -> Table:
        calls = (*table.calls, (table.turn, bet))
        setter = next(seat for seat, called in calls if called == bet)
        neighbour = going_left(table.turn, table.tokens)[0]
        table = table._replace(calls=calls, turn=neighbour)
        # Ruling: the circle is whole when it gets back to whoever set the bet. It is skipped at
        # the lowest bet, where everyone could only keep it.
        return self.face_off(table) if neighbour == setter or bet <= self.lowest_bet else table

    def face_off(self, table: Table) -> Table:
        """Everyone pays and shows. The best takes the pot, and what does not divide stays."""
        bet = table.bet
        shown = tuple([self.show(hand, bet) if hand else None for hand in table.hands])
        strengths = {seat: cards.strength for seat, cards in enumerate(shown) if cards}
        best = max(strengths.values())
        winners = tuple([seat for seat, strength in strengths.items() if strength == best])
        share, stays = divmod(table.pot + bet * len(strengths), len(winners))
        tokens = list(table.tokens)
        for seat in strengths:
            tokens[seat] += share * (seat in winners) - bet
        return table._replace(
            phase="showdown",
            turn=self.looking(table)[-1],
            tokens=tuple(tokens),
            pot=stays,
            showdown=Showdown(bet, shown, winners, share),
        )

    def show(self, hand: Hand, bet: int) -> Combination:
        """The best that a hand can show with at most `bet` cards."""
        return (best_sum if self.add_up else best_combination)(hand, bet, self.points)

    @cached_property
    def points(self) -> Points:
        return Points(*(getattr(self, row) for row in Points._fields))

    def looking(self, table: Table) -> list[int]:
        """Those whom the showdown waits for. The first of them has the last word."""
        return [seat for seat, hand in enumerate(table.hands) if hand][: self.lookers]

    def view(self, table: Table, player: int | None) -> Table:
        # Ruling: nothing is secret at the showdown, since the next deal is a fresh shuffle.
        if table.phase != "bet":
            return table
        hands: list[Hand] = [()] * self.players
        if player is not None:
            hands[player] = table.hands[player]
        return table._replace(hands=tuple(hands))

    def guess(self, view: Table, player: int, rng: Rng) -> Table:
        if view.phase != "bet":
            return view
        unseen = [card for card in DECK if card not in view.hands[player]]
        rng.shuffle(unseen)
        hands = [
            hand or tuple(unseen.pop() for _ in range(self.cards_for(tokens)))
            for hand, tokens in zip(view.hands, view.tokens, strict=True)
        ]
        return view._replace(hands=tuple(hands))

    def score(self, table: Table, player: int) -> int:
        return table.tokens[player]

    def label(self, move: Any) -> str:
        return f"Bet {move}" if isinstance(move, int) else str(move).capitalize()

    def parse(self, view: Table, text: str) -> Move | None:
        keeping = view.phase == "bet" and view.bet and text.lower() in ("keep", "call")
        return view.bet if keeping else None

    def refusal(self, table: Table, move: Any) -> str | None:
        if table.phase == "cut":
            return "The cards are not dealt yet. Cut, or choose not to."
        if table.phase == "showdown":
            return "The betting is over. Go on to the next hand."
        bets = self.bets(table)
        if not isinstance(move, int):
            return f"{brief(move)} is not a bet. Give a number from {bets[0]} to {bets[-1]}."
        if move < bets[0]:
            return f"You can't bet {brief(move)}: the lowest bet is {bets[0]}."
        if table.bet:
            return f"You can't bet {brief(move)}: the bet is {table.bet}, and it can only go down."
        return f"You can't bet {brief(move)}: you have only {bets[-1]} to pay with."

    def check_rules(self) -> None:
        if self.tokens < self.players:
            raise GameError(
                f"{self.tokens} tokens can't be split among {self.players} players. "
                "Raise tokens, or lower players."
            )
        if self.leftover_to > self.players:
            raise GameError(
                f"leftover_to is player {self.leftover_to}, but there are only {self.players}."
            )
