"""Letter Boxes: a chooser and a bidder wager on what the last of 26 boxes holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from string import ascii_uppercase
from typing import Any, NamedTuple

from gamekit.core import Game, GameError, IllegalMove, Move, Outcome, Rng, rule, win
from gamekit.core.errors import brief
from gamekit.core.moves import read_number

CHOOSER, BIDDER = 0, 1
LETTERS = ascii_uppercase
MOST_IN_A_BOX = 1_000_000_000
VALUES = (
    "1 2 3 5 10 20 25 50 100 200 250 500 750 1,000 2,000 2,500 5,000 7,500 10,000 20,000 "
    "30,000 50,000 100,000 200,000 250,000 500,000"
)


class Show(NamedTuple):
    phase: str  # "remove", "offer", "answer" or "over"
    boxes: tuple[Any, ...]  # Values, A to Z; in a view, None for each that is not known.
    removed: str = ""  # Letters, in the order that they went.
    offers: tuple[int, ...] = ()
    locked: bool = False  # If so, the last of the offers is the one.

    @property
    def standing(self) -> list[str]:
        return [letter for letter in LETTERS if letter not in self.removed]

    def inside(self, letter: str) -> Any:
        return self.boxes[LETTERS.index(letter)]


def read_numbers(name: str, text: str) -> list[int]:
    """Whole numbers with spaces or commas between them."""
    numbers = []
    for word in text.replace(";", " ").split():
        whole = read_number(word.strip(",")) is not None
        for part in [word.strip(",")] if whole else filter(None, word.split(",")):
            number = read_number(part)
            if number is None or not 0 < number <= MOST_IN_A_BOX:
                raise GameError(
                    f"{name} takes whole numbers from 1 to {MOST_IN_A_BOX:,}, not {brief(part)}."
                )
            numbers.append(number)
    return numbers


@dataclass(frozen=True)
class Rules(Game):
    players = 2

    last_offer_round: int = rule(6, 1, 7, about="The last round that is followed by an offer.")
    reveal: bool = rule(True, about="A removed box shows its value.")
    tie_to_bidder: bool = rule(True, about="A refused offer that equals the last box: bidder wins.")
    first_round: int = rule(1, 1, 7, about="Start here, with the earlier boxes gone at random.")
    rounds: str = rule("4 4 4 4 4 3 2", about="Boxes removed in each round: 25 in all.")
    values: str = rule(VALUES, about="What the 26 boxes hide.")

    def start(self, rng: Rng) -> Show:
        boxes = rng.sample(self.prizes, len(LETTERS))
        gone = rng.sample(LETTERS, [0, *self.round_ends][self.first_round - 1])
        return Show("remove", tuple(boxes), "".join(gone))

    def mover(self, show: Show) -> int:
        return BIDDER if show.phase == "offer" else CHOOSER

    def moves(self, show: Show) -> Sequence[Move]:
        if show.phase == "offer":
            return range(1, self.prizes[-1] + 1)
        return ["lock", "refuse"] if show.phase == "answer" else show.standing

    def apply(self, show: Show, move: Any, rng: Rng) -> Show:
        if show.phase == "offer":
            return show._replace(phase="answer", offers=(*show.offers, move))
        if show.phase == "answer":
            show = show._replace(locked=move == "lock")
        else:
            show = show._replace(removed=show.removed + move)
            # Ruling: after a lock there are no more offers, but the boxes are still opened.
            if len(show.removed) in self.offer_times and not show.locked:
                return show._replace(phase="offer")
        return show._replace(phase="over" if len(show.removed) == len(LETTERS) - 1 else "remove")

    def outcome(self, show: Show) -> Outcome | None:
        if show.phase != "over":
            return None
        last_box = show.inside(show.standing[0])
        return win(CHOOSER if self.chooser_wins(last_box, show.offers[-1], show.locked) else BIDDER)

    def chooser_wins(self, last_box: int, offer: int, locked: bool) -> bool:
        if locked:
            return last_box <= offer
        # Ruling: after a refusal, a tie goes to the bidder.
        return last_box > offer or (last_box == offer and not self.tie_to_bidder)

    @cached_property
    def prizes(self) -> list[int]:
        return sorted(read_numbers("values", self.values))

    @cached_property
    def round_ends(self) -> list[int]:
        """How many boxes are gone after each round."""
        return list(accumulate(read_numbers("rounds", self.rounds)))

    @cached_property
    def offer_times(self) -> list[int]:
        """How many boxes are gone at each offer."""
        # Ruling: there is none after round 7, when the last value is known.
        return self.round_ends[: self.last_offer_round]

    def values_left(self, view: Show) -> list[int]:
        """What the last box may hold, for all that the players know, lowest first."""
        seen = {view.inside(letter) for letter in view.removed} if self.reveal else set()
        return [value for value in self.prizes if value not in seen]

    def view(self, show: Show, player: int | None) -> Show:
        """Both players see the same. Ruling: a removed box shows its value."""
        if show.phase == "over":
            return show
        seen = show.removed if self.reveal else ""
        boxes = zip(LETTERS, show.boxes, strict=True)
        return show._replace(boxes=tuple([v if letter in seen else None for letter, v in boxes]))

    def guess(self, view: Show, player: int, rng: Rng) -> Show:
        unseen = [value for value in self.prizes if value not in view.boxes]
        rng.shuffle(unseen)
        return view._replace(boxes=tuple([value or unseen.pop() for value in view.boxes]))

    def candidates(self, view: Show) -> Sequence[Move]:
        """An offer between two of the values left is no different from the lower of them."""
        return self.values_left(view) if view.phase == "offer" else self.moves(view)

    def label(self, move: Any) -> str:
        if isinstance(move, int):
            return f"Offer ${move:,}"
        return {"lock": "Lock it in", "refuse": "Refuse"}.get(move, f"Box {move}")

    def parse(self, view: Show, text: str) -> Move | None:
        if view.phase != "offer":
            return text.upper() if re.fullmatch("[a-zA-Z]", text) else None
        if (offer := read_number(text)) is None:
            raise IllegalMove(f"{brief(text)} is not a whole number. Try 1,500, $1500 or 1.5k.")
        return offer

    def refusal(self, show: Show, move: Any) -> str | None:
        if show.phase == "answer":
            return f"First answer the offer of ${show.offers[-1]:,}: lock it in, or refuse it."
        if show.phase == "offer":
            if isinstance(move, int):
                return f"You can't offer {brief(move)}: offers run from $1 to ${self.prizes[-1]:,}."
            return "The round is over, and the bidder must make an offer first."
        if move in list(show.removed):
            return f"Box {move} has gone already. Pick another."
        return f"{brief(move)} is not a box. Pick one by its letter, such as {show.standing[0]}."

    def check_rules(self) -> None:
        if not len(self.prizes) == len(set(self.prizes)) == len(LETTERS):
            raise GameError(
                f"values needs {len(LETTERS)} different numbers, one for each box. "
                f"It has {len(self.prizes)}, of which {len(set(self.prizes))} are different."
            )
        if (removed := max(self.round_ends, default=0)) != len(LETTERS) - 1:
            raise GameError(
                f"rounds must add up to {len(LETTERS) - 1}, to leave one box, not to {removed}."
            )
        if self.first_round > len(self.offer_times):
            raise GameError(
                f"A game that starts at round {self.first_round} would have no offer: the last "
                f"follows round {len(self.offer_times)}. Lower first_round."
            )
