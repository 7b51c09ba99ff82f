"""The vocabulary: the cards, a play in progress, a play that is over, and the match."""

from typing import Literal, NamedTuple

from gamekit.parts.cards import DECK, RANKS

YOU, COMPUTER = 0, 1
FIELD = 100  # Yards from goal line to goal line.
POSTS = 17  # A field goal is this much longer than the way to the goal line.

RUN, PASS, PUNT, FIELD_GOAL, KNEEL = "run", "pass", "punt", "field goal", "kneel"
DEFEND = {"defend run": RUN, "defend pass": PASS}
BIG_PLAY, END_PLAY, PLAY_ON = "big play", "end play", "play on"

WILDS = ("W1", "W2")
CARDS = (*map(str, DECK), *WILDS)

Twist = Literal["burst", "stop", "turnover"]
End = Literal["", "first down", "touchdown", "good", "missed", "punt", "turnover", "on downs"]


def _partners() -> dict[str, frozenset[str]]:
    partners = {wild: frozenset(CARDS) - {wild} for wild in WILDS}
    for card in DECK:
        # Ruling: king and ace are neighbours, so the ranks make a ring.
        ranks = [RANKS[(RANKS.index(card.rank) + step) % len(RANKS)] for step in (-1, 1)]
        opposite = [str(other) for other in DECK if other.red != card.red and other.rank in ranks]
        partners[card] = frozenset([*opposite, *WILDS])
    return partners


PARTNERS = _partners()
"""What each card matches: the opposite colour one rank away, and the wilds."""


class Event(NamedTuple):
    twist: Twist
    words: str


class Play(NamedTuple):
    """A run or a pass, while its cards are on the table."""

    call: str
    expected: str  # What the defence called.
    slots: int
    table: tuple[str, ...]  # The slots, then any cards from Big Plays. "" is an empty place.
    deck: tuple[str, ...]  # Empty in a view.
    most: int = 0  # The most that the computer can gain.
    big_gain: bool = False
    matched: tuple[str, ...] = ()
    big_plays: int = 0
    event: Event | None = None
    latest: Literal["snap", "match", "card", "event"] = "snap"

    @property
    def matches(self) -> int:
        return len(self.matched) // 2


class Result(NamedTuple):
    """A line of the play-by-play. Its first six fields are as they stood at the snap."""

    side: int
    period: int
    clock: int
    spot: int
    down: int
    marker: int
    call: str
    yards: int = 0  # Gained, or kicked.
    end: End = ""
    points: int = 0
    seconds: int = 0
    expected: str = ""
    complete: bool = False
    matches: int = 0
    big_plays: int = 0
    big_gain: bool = False
    event: Event | None = None


class Football(NamedTuple):
    scores: tuple[int, int]
    period: int
    clock: int  # Seconds left in the period.
    side: int  # Who has the ball.
    spot: int  # Yards from that side's own goal line.
    down: int
    marker: int  # The spot that makes a first down.
    big_plays: int  # What is left of the defence's ration.
    received: int  # Who had the ball first.
    drives: int = 0  # Those that are over.
    phase: Literal["call", "cards", "break", "over"] = "call"
    play: Play | None = None
    log: tuple[Result, ...] = ()

    @property
    def to_go(self) -> int:
        return self.marker - self.spot

    @property
    def to_goal(self) -> int:
        return FIELD - self.spot

    @property
    def lead(self) -> int:
        """How far ahead the side with the ball is."""
        return self.scores[self.side] - self.scores[1 - self.side]


def pairs(table: tuple[str, ...]) -> list[tuple[str, str]]:
    """Every valid pair on the table, each way round."""
    cards = [card for card in table if card]
    return [(one, other) for one in cards for other in cards if other in PARTNERS[one]]
