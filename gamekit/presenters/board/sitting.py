"""What is on a turn-based board: a match, who sits at it, and which moment of it is on show."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from gamekit.core import Game, GameError, IllegalMove, Move
from gamekit.core.arcade import needs_restart
from gamekit.core.effects import ShownMatch
from gamekit.core.errors import FAILURES
from gamekit.core.guard import Runaway
from gamekit.lab import advice
from gamekit.library.replays import Match
from gamekit.presenters.board.seats import Seats
from gamekit.presenters.desk.bookmark import Kept

_LAMPS = {
    True: {"text": "Can still be won", "tone": "good"},
    False: {"text": "Can't be won any more", "tone": "bad"},
    None: {"text": "Too big to tell if it can be won", "tone": ""},
}
_BOT_RUN = 6  # moves in a row by bots, after which a person may skip ahead
_LONGEST_SKIP = 3  # seconds


class WatchedMatch(Match, ShownMatch):
    """Lets `board.match.play(...)` in a cell move the board too."""

    changed: Callable[[], object] | None = None

    def play(self, move: Move, player: int | None = None) -> None:
        super().play(move, player)
        if self.changed:
            try:
                self.changed()
            except FAILURES:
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
    rolling: bool = False
    """The replay is playing by itself."""

    @classmethod
    def of(cls, kept: Kept, game: Game) -> "Sitting":
        match = WatchedMatch.from_replay(kept.replay, game)
        return cls(match, Seats(match.game, kept.seats), bool(kept.extra.get("title")))

    def snapshot(self) -> Kept:
        match = self.match
        begun = any(not self.seats.is_bot(at.mover) for at in match.positions[:-1])
        progress, extra = f"move {match.made}" * begun, {"title": True} if self.on_title else {}
        return Kept(match.replay(), progress, bool(match.outcome), self.seats.given, extra)

    def carried_on(self, game: Game) -> "Sitting | None":
        """This match under other rules, if every position so far would have been the same."""
        old = self.match
        if not old.made or old.outcome or needs_restart(old.game, game):
            return None
        if game.rules.get("layout") != old.game.rules.get("layout"):
            return None
        try:
            new = WatchedMatch.from_replay(replace(old.replay(), rules=game.rules), game)
            if new.outcome or [at[:2] for at in new.positions] != [at[:2] for at in old.positions]:
                return None
        except Runaway:
            raise
        except (GameError, ValueError):  # A move no longer fits, or states can't be compared.
            return None
        seats = Seats(game, self.seats.given)
        seats.holder = self.seats.holder
        return Sitting(new, seats, at=self.at)

    def show_move(self, at: int, *, rolling: bool = False) -> None:
        self.at = None if at >= self.match.made else at
        self.rolling = rolling and self.at is not None

    @property
    def person_moved_last(self) -> bool:
        return bool(self.match.made) and not self.seats.is_bot(self.match.positions[-2].mover)

    @property
    def is_live(self) -> bool:
        return self.at is None and not self.on_title

    @property
    def moves_shown(self) -> int:
        return self.match.made if self.at is None else self.at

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
        if solution is not None and solution.solvable is False and not self.match.made:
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
        while self.match.made > moves:
            Match.undo(self.match)
        self.at, self.rolling = None, False

    def skip_bots(self) -> None:
        """Until a person must move, or a few seconds have gone."""
        match, stop = self.match, time.monotonic() + _LONGEST_SKIP
        while self.seats.is_bot(match.mover) and time.monotonic() < stop:
            Match.play(match, self.seats.bot_move(match))
