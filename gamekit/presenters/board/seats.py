"""Who sits where at one screen, and so whose view that screen may show."""

from collections.abc import Sequence

from gamekit.core import Game, GameError, Match, Move, Rng
from gamekit.core.game import hides_things
from gamekit.lab.bots import make_bot
from gamekit.parts.looking import seat_names

PERSON = "person"
_BOT_STREAM = 0x5EA7 << 64  # Far from any match's seed, so that a bot's draws are its own.


class Seats:
    """Each seat holds a person or the name of a bot. The last given fills any further seats."""

    def __init__(self, game: Game, seats: Sequence[str] | None = None) -> None:
        if isinstance(seats, str):
            raise GameError(f'Give one entry for each seat, as in seats=["person", "{seats}"].')
        self.given = tuple(seats or next(iter(game.modes.values()), (PERSON,)))
        self.kinds = (self.given + self.given[-1:] * game.players)[: game.players]
        self.people = [seat for seat, kind in enumerate(self.kinds) if kind == PERSON]
        self._bots = {
            seat: make_bot(game, kind, seat)
            for seat, kind in enumerate(self.kinds)
            if kind != PERSON
        }
        self._hidden = hides_things(game)
        self.secret = self._hidden and game.players > 1 and bool(self.people)
        """The seed would give away cards that someone here may not see."""
        self.holder: int | None = self.people[0] if len(self.people) == 1 else None
        """The person who has the device."""

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names(len(self.kinds), self.people)

    def is_bot(self, seat: int | None) -> bool:
        return seat in self._bots

    def bot_move(self, match: Match) -> Move:
        seat = match.mover
        assert seat is not None
        rng = Rng(_BOT_STREAM * (match.made + 1) + match.seed)
        move: Move = self._bots[seat](match.view(seat), match.moves(), rng)
        return move

    def waiting_for(self, match: Match) -> int | None:
        """The person who must be handed the device before their view is shown."""
        seat = match.mover
        if seat not in self.people or seat == self.holder or not self._hidden:
            return None
        at_once = len(match.movers) + len(match.picks) > 1
        return seat if at_once or match.view(seat) != match.view(None) else None

    def viewer(self, match: Match) -> int | None:
        if len(self.people) < 2:
            return self.holder if self.people or len(self.kinds) > 1 else 0
        if match.mover in self.people and self.waiting_for(match) is None:
            return match.mover
        return self.holder if self.is_bot(match.mover) else None
