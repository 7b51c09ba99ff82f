"""What is on a turn-based board: a match, who sits at it, and which moment of it is on show."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from gamekit.core import GameError, IllegalMove, Move
from gamekit.lab import advice
from gamekit.library.replays import Match
from gamekit.widgets.seats import Seats

_LAMPS = {
    True: {"text": "Can still be won", "tone": "good"},
    False: {"text": "Can't be won any more", "tone": "bad"},
    None: {"text": "Too big to tell if it can be won", "tone": ""},
}
_BOT_RUN = 6  # moves in a row by bots, after which a person may skip ahead
_LONGEST_SKIP = 3  # seconds


class WatchedMatch(Match):
    """Lets `board.match.play(...)` in a cell move the board too."""

    changed: Callable[[], object] | None = None

    def play(self, move: Move) -> None:
        super().play(move)
        if self.changed:
            try:
                self.changed()
            except Exception:
                super().undo()  # The look failed on the new position, so the game stays as it was.
                raise

    def undo(self) -> None:
        super().undo()
        if self.changed:
            self.changed()


@dataclass
class Sitting:
    """Nothing here draws, and nothing here calls the match's `changed`."""

    match: WatchedMatch
    seats: Seats
    on_title: bool = False
    at: int | None = None
    """While a replay is being watched, how many of its moves are on show."""

    @property
    def is_live(self) -> bool:
        return self.at is None and not self.on_title

    @property
    def moves_shown(self) -> int:
        return len(self.match.history) if self.at is None else self.at

    @property
    def seed_is_secret(self) -> bool:
        return self.seats.secret and not self.match.outcome

    @property
    def viewer(self) -> int | None:
        scrubbing_with_rivals = self.at is not None and len(self.seats.people) > 1
        return None if scrubbing_with_rivals else self.seats.viewer(self.match)

    @property
    def bots_are_alone(self) -> bool:
        lately = self.match.positions[-_BOT_RUN:]
        return len(lately) == _BOT_RUN and all(self.seats.is_bot(at.mover) for at in lately)

    def lamp(self) -> dict[str, str] | None:
        solution = advice.outlook(self.match) if self.match.game.lamp else None
        if solution is not None and solution.solvable is False and not self.match.history:
            return {"text": "Can't be won", "tone": "bad"}
        return None if solution is None else _LAMPS[solution.solvable]

    def require_turn(self) -> None:
        if self.at is not None:
            raise IllegalMove('This is a replay. Press "Play on from here" to take over.')
        if self.seats.is_bot(self.match.mover) or self.seats.waiting_for(self.match) is not None:
            raise IllegalMove(f"Not yet: it is {self.seats.names[self.match.mover or 0]}'s turn.")

    def before_a_persons_last_move(self) -> int:
        """How many moves had been made then."""
        before = self.match.positions[:-1]
        made = [number for number, at in enumerate(before) if not self.seats.is_bot(at.mover)]
        if not made:
            raise GameError("There is no move to undo.")
        return made[-1]

    def cut_to(self, moves: int) -> None:
        if self.seed_is_secret and len(self.seats.people) > 1:
            raise GameError("Between people there is no going back: what was seen stays seen.")
        while len(self.match.history) > moves:
            Match.undo(self.match)
        self.at = None

    def skip_bots(self) -> None:
        """Until a person must move, or a few seconds have gone."""
        match, stop = self.match, time.monotonic() + _LONGEST_SKIP
        while self.seats.is_bot(match.mover) and time.monotonic() < stop:
            Match.play(match, self.seats.bot_move(match))
