"""Who sits where at a stage: up to four people at one keyboard, and bots."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Game, GameError
from gamekit.lab.real_time import real_time_bot

PERSON, BOT = "person", "best"
MOST_PEOPLE = 4


class Seating:
    """Each seat holds a person or the name of a bot. The last given fills any further seats.

    With none given, they are the game's first mode, or else one person among its best bots.
    """

    def __init__(self, game: Game, given: Sequence[str] | None = None) -> None:
        if isinstance(given, str):
            raise GameError(f'Give one entry for each seat, as in seats=["person", "{given}"].')
        self.given = tuple(given or ())
        wished = self.given or tuple(next(iter(game.modes.values()), ())) or (PERSON, BOT)
        kinds = (wished + wished[-1:] * game.players)[: game.players]
        if kinds[: len(wished)].count(PERSON) > MOST_PEOPLE:
            raise GameError(
                f'One keyboard has room for {MOST_PEOPLE} people. Give the other seats to "{BOT}".'
            )
        self.people = [seat for seat, kind in enumerate(kinds) if kind == PERSON][:MOST_PEOPLE]
        self.kinds = tuple(
            BOT if kind == PERSON and seat not in self.people else kind
            for seat, kind in enumerate(kinds)
        )
        for seat, kind in enumerate(self.kinds):
            if kind not in (PERSON, BOT):
                real_time_bot(game, kind, seat)
        self._roles = tuple(game.roles)

    @property
    def why_unranked(self) -> str:
        """A leaderboard compares like with like: one person, in the first seat, among best bots."""
        if len(self.people) > 1:
            return "more than one person played"
        if self.people != [0]:
            return "a bot had the first seat" if self.people else "a bot played"
        return "" if set(self.kinds[1:]) <= {BOT} else "the bots were not the usual ones"

    def with_seat(self, seat: int, person: bool) -> tuple[str, ...]:
        sitter = PERSON if person else BOT
        return tuple(sitter if at == seat else kind for at, kind in enumerate(self.kinds))

    def as_data(self) -> list[dict[str, Any]]:
        roles = dict(enumerate(self._roles))
        return [
            {"name": str(roles.get(seat, f"Player {seat + 1}")), "person": seat in self.people}
            for seat in range(len(self.kinds))
        ]
