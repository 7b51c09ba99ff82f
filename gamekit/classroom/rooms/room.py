"""One match in a room. Each kernel keeps its own copy, and plays only the moves that are new to it.

Moves are numbered. Of two sent for the same number, the first to get the room's lock is taken.
Where players pick at once, each pick is a move, and one that finds its number gone takes the next.
"""

import time
from collections import Counter
from dataclasses import asdict
from typing import Any

from gamekit.classroom import hand_ins
from gamekit.classroom.access import NotAllowed
from gamekit.classroom.checks import whole
from gamekit.classroom.rooms.choices import Choice
from gamekit.core import GameError, IllegalMove, Match, Move, Rng
from gamekit.core.effects import ShownMatch
from gamekit.core.errors import FAILURES, brief, explain
from gamekit.core.game import hides_things
from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.moves import allows, as_tuples, is_move
from gamekit.lab.bots import make_bot
from gamekit.library import shelf
from gamekit.library.seeds import fresh_seed
from gamekit.store import rooms, visitor
from gamekit.store.rooms import Record
from gamekit.store.tables import digest

KIND = "game"
MAX_OPEN, MAX_MOVES, MAX_TIMER = 5, 20_000, 3600
LISTED_FOR, KEPT_FOR = 3 * 3600, 30 * 24 * 3600
_STAND_IN = 3
"""Seconds that other kernels leave a bot's move to the first player's, so that one works."""


class Room:
    """Its stage is "waiting", "playing" or "over". A seat with nobody in it is a bot's."""

    def __init__(self, room_id: str) -> None:
        with rooms.looking(room_id) as (record, _):
            if record.kind != KIND:
                raise rooms.NoSuchRoom
        self.id, self.record = room_id, record
        given = record.details["choice"]
        self.choice = Choice(**given | {"hand_in": given["hand_in"] and tuple(given["hand_in"])})
        self.game = self.choice.load()
        if self.game.version != record.details["version"]:
            raise GameError(f"This room is for another version of {self.choice.title}.")
        self.match = ShownMatch(self.game, record.details["seed"])
        self._bots: dict[int, Any] = {}
        self._runaway: tuple[int, str] = (-1, "")
        self.refresh()

    @classmethod
    def open(cls, choice: Choice, bot: str = "best", timer: int = 0) -> "Room":
        """A new room, with this visitor in its first seat. `timer` is seconds a turn, or 0."""
        game = choice.load()
        make_bot(game, bot)
        whole(timer, "The turn timer", 0, MAX_TIMER)
        _make_space()
        details = {
            "choice": asdict(choice) | {"rules": game.rules},
            "version": game.version,
            "players": game.players,
            "bot": bot,
            "timer": timer,
        }
        with rooms.changing(rooms.fresh_id(), KIND) as (record, _):
            _furnish(record, details)
            record.sitters[0] = rooms.me()
        return cls(record.id)

    @property
    def seat(self) -> int | None:
        return self.record.my_seat

    @property
    def may_return(self) -> bool:
        """Whether this visitor has left a seat to a bot, in a game that goes on."""
        left = self.record.details["left"]
        return self.record.stage == "playing" and self.seat is None and rooms.me().id in left

    @property
    def secret(self) -> bool:
        """Whether the moves, like the seed, might give away what someone may not see."""
        return bool(hides_things(self.game) or self.match.picks) and not self.match.outcome

    @property
    def my_turn(self) -> bool:
        return self.seat in self.match.movers

    @property
    def awaited(self) -> list[int]:
        """The seats of the people who have yet to move."""
        return [seat for seat in self.match.movers if seat in self.record.sitters]

    @property
    def bot_trouble(self) -> str:
        """That a bot has failed, if one has. Its error waits while it could name a card."""
        if (why := self.record.details.get("bot_failed")) is None:
            return ""
        if hides_things(self.game) and not self.match.outcome:
            why = "The cause is shown when the game is over."
        return f"A bot failed, so the bots in this room move at random. {why}"

    @property
    def names(self) -> tuple[str, ...]:
        sitters, players = self.record.sitters, self.game.players
        used = Counter(sitter.name for sitter in sitters.values()) + Counter(["You", "Computer"])

        def name(seat: int) -> str:
            if seat == self.seat:
                return "You"
            if seat not in sitters:
                return "Computer" if players - len(sitters) == 1 else f"Bot {seat + 1}"
            return sitters[seat].name + f" {seat + 1}" * (used[sitters[seat].name] > 1)

        return tuple(map(name, range(players)))

    @property
    def seconds_left(self) -> float | None:
        """On the turn timer, if it is running."""
        details = self.record.details
        running = self.record.stage == "playing" and self.awaited
        if not (running and details["timer"]):
            return None
        return float(max(0, details["since"] + details["timer"] - time.time()))

    def refresh(self) -> bool:
        """Catch up with the database, and say whether anything had changed."""
        known = self.match.made
        with rooms.looking(self.id) as (record, papers):
            behind = record.details["moves"] - known
            news = papers.since("move", known)[:behind] if behind > 0 else []
        self._follow(news)
        before, self.record = self.record, record
        return bool(news) or (before.version, before.sitters) != (record.version, record.sitters)

    def sit(self, seat: int | None = None) -> None:
        """Take a seat: by default, the first free one. In mid-game, only one's old seat."""
        with rooms.changing(self.id) as (record, _):
            _sit(record, seat)
        self.refresh()

    def stand(self) -> None:
        """Leave one's seat to a bot."""
        with rooms.changing(self.id) as (record, _):
            if (seat := record.my_seat) is not None and record.stage != "over":
                sitter = record.sitters.pop(seat)
                if record.stage == "playing":
                    record.details["left"][sitter.id] = seat
        self.refresh()

    def start(self) -> None:
        with rooms.changing(self.id) as (record, _):
            if record.my_seat is None and not record.is_mine:
                raise GameError("Take a seat first: only the players can start the game.")
            if record.stage == "waiting":
                record.stage = "over" if self.match.outcome else "playing"
                record.details["since"] = time.time()
        self.refresh()

    def play(self, move: Move) -> None:
        """Make a move in the position that this kernel has shown, or raise with the reason."""
        if self.seat is None:
            raise IllegalMove("You are watching this game, so you can't move.")
        if self.record.stage != "playing":
            raise IllegalMove(f"The game {'is over' if self.match.outcome else 'has not begun'}.")
        if self.seat in self.match.picks:
            raise IllegalMove("Your pick is in. Wait for the others.")
        if not self.my_turn:
            raise IllegalMove(f"Not yet: it is {self.names[self.match.mover or 0]}'s turn.")
        self._commit(move, self.seat, "person")

    def tend(self, pause: float = 0) -> bool:
        """Move for a bot that has waited `pause` seconds, or for someone who is out of time."""
        record = self.record
        seat = min(self.match.movers, key=lambda seat: seat in record.sitters, default=None)
        if record.stage != "playing" or seat is None:
            return False
        wait = record.details["timer"] if seat in record.sitters else pause
        if seat in record.sitters and not wait:
            return False
        first = min(record.sitters, default=None)
        if not (record.is_mine if first is None else self.seat == first):
            wait += _STAND_IN * (1 if self.seat is not None else 2)
        if time.time() < record.details["since"] + wait:
            return False
        if self._runaway[0] == self.match.made:  # The rules hang here, and would at each heartbeat.
            raise GameError(self._runaway[1])
        try:
            self._commit(self._bots_move(seat), seat, "timer" if seat in record.sitters else "bot")
        except _Overtaken:
            self.refresh()
        except Runaway as error:
            self._runaway = self.match.made, str(error)
            raise
        return True

    def _bots_move(self, seat: int) -> Move:
        """A bot that fails is not asked again, by any kernel: it may take seconds to be stopped."""
        details, rng = self.record.details, Rng(fresh_seed(secret=True))
        if "bot_failed" not in details:
            try:
                if seat not in self._bots:
                    self._bots[seat] = make_bot(self.game, details["bot"], seat)
                move: Move = self._bots[seat](self.match.view(seat), self.match.moves(seat), rng)
                if is_move(move) and allows(self.match.moves(seat), move):
                    return move
                why = f"It chose {brief(move)}, which is not one of the moves."
            except FAILURES as error:
                why = explain(error)
            with rooms.changing(self.id) as (record, _):
                record.details["bot_failed"] = details["bot_failed"] = why
        return rng.choice(self.match.moves(seat))

    def rematch(self) -> "Room":
        """The same again, each one seat further on. It starts when everyone has asked for it."""
        if self.record.stage != "over" or self.seat is None:
            raise GameError("The players can ask for a rematch when the game is over.")
        with rooms.changing(digest([self.id, "rematch"]), KIND) as (record, _):
            if not record.version:
                kept = ("choice", "version", "players", "bot", "timer")
                _furnish(record, {name: self.record.details[name] for name in kept})
            if record.stage == "waiting" and record.my_seat is None:
                wanted = (self.seat + 1) % self.game.players
                _sit(record, None if wanted in record.sitters else wanted)
                here = {sitter.id for sitter in record.sitters.values()}
                if here >= {sitter.id for sitter in self.record.sitters.values()}:
                    record.stage, record.details["since"] = "playing", time.time()
        with rooms.changing(self.id) as (old, _):
            old.details["rematch"] = True
        return Room(record.id)

    @property
    def may_close(self) -> bool:
        return self.record.is_mine or visitor.current().role == "teacher"

    def close(self) -> None:
        self.refresh()
        others = len(self.record.sitters) - (self.seat is not None)
        if not self.may_close:
            raise NotAllowed("Only its host and the teacher can close a room.")
        if others and self.record.stage == "playing" and visitor.current().role != "teacher":
            raise NotAllowed("Others are playing here. Leave your seat to a bot instead.")
        rooms.delete(self.id)

    def _commit(self, move: Move, seat: int, by: str) -> None:
        number = self.match.made
        if number >= MAX_MOVES:
            raise GameError(f"This game has reached a room's limit of {MAX_MOVES:,} moves.")
        self._require_approval()
        result = _result_of(self.match, move, seat)
        self.match.follow(move, result, seat)
        try:
            with rooms.changing(self.id) as (record, papers):
                missed = papers.since("move", number) if record.details["moves"] != number else []
                if rivals := [made for made in missed if made.get("seat", seat) == seat]:
                    raise _Overtaken(rivals[0]["by"])
                if record.sitters.get(seat) != self.record.sitters.get(seat):
                    raise _Overtaken("bot")
                if missed:
                    raise _Behind
                papers.put("move", {"move": move, "result": result, "by": by, "seat": seat}, number)
                record.details |= {"moves": number + 1, "by": by}
                if not self.match.picks:  # All who pick at once share one run of the timer.
                    record.details["since"] = time.time()
                if by == "person" or (by == "timer" and str(seat) not in record.details["played"]):
                    record.details["played"][str(seat)] = by == "person"
                record.stage = "over" if self.match.outcome else "playing"
        except _Behind:
            self.match.undo()
            self._follow(missed)
            self._commit(move, seat, by)
        except BaseException:
            self.match.undo()
            raise
        else:
            self.record = record

    def _follow(self, moves: list[dict[str, Any]]) -> None:
        for made in moves:
            self.match.follow(as_tuples(made["move"]), as_tuples(made["result"]), made.get("seat"))

    def _require_approval(self) -> None:
        if self.choice.hand_in and not shelf.is_shipped(self.game):
            found = hand_ins.get(self.choice.hand_in[0])
            if found.kind == "code" and not found.version(self.choice.hand_in[1]).approved:
                raise NotAllowed("The teacher has taken back the approval of this game.")


class _Behind(Exception):
    """Other seats have picked, in the same round, since this kernel last looked."""


class _Overtaken(IllegalMove):
    def __init__(self, by: str) -> None:
        why = {
            "timer": "your time had run out, so a bot moved for you",
            "bot": "a bot had taken over your seat",
        }.get(by, "another move for this turn got there first")
        super().__init__(f"That move was not taken: {why}.")


def listed() -> list[Record]:
    """The class's recent rooms, and older ones in which this visitor has a game to finish."""
    unfinished = [record for record in rooms.listed([KIND], mine=True) if record.stage != "over"]
    recent = rooms.listed([KIND], time.time() - LISTED_FOR)
    return list({record.id: record for record in unfinished + recent}.values())


def _furnish(record: Record, details: dict[str, Any]) -> None:
    record.stage = "waiting"
    # "played" is False for a seat whose every move was made by the timer.
    notes: dict[str, Any] = {"left": {}, "played": {}}
    record.details = details | notes | {"seed": fresh_seed(secret=True), "moves": 0}


def _sit(record: Record, seat: int | None) -> None:
    free = [n for n in range(record.details["players"]) if n not in record.sitters]
    if record.stage != "waiting":
        # Any other seat would show them a second hand.
        seat = record.details["left"].get(rooms.me().id)
        if record.stage == "over" or seat is None:
            raise GameError("This game has begun, so you can only watch it.")
    if seat is None and record.my_seat is not None:
        return
    if not free or (seat is not None and seat not in free):
        raise GameError("Someone has just taken that seat." if free else "Every seat is taken.")
    if record.my_seat is not None:
        del record.sitters[record.my_seat]
    record.sitters[free[0] if seat is None else seat] = rooms.me()


def _make_space() -> None:
    """Clear away this visitor's old rooms, and refuse a new one past the limit."""
    hosted = [record for record in rooms.listed([KIND], mine=True) if record.is_mine]
    now, busy = time.time(), 0
    for record in hosted:
        if record.changed < now - KEPT_FOR:
            rooms.delete(record.id)
        else:
            busy += record.stage != "over" and record.changed > now - LISTED_FOR
    if busy >= MAX_OPEN and visitor.current().role == "student":
        raise GameError(f"You have {MAX_OPEN} rooms open, which is the limit. Close one first.")


def _result_of(match: Match, move: Move, seat: int) -> Move | None:
    """Check a move without keeping it. Gives its result, in a game that has results."""
    match.play(move, seat)
    result = hook(match.game, "result")
    try:
        return result(match.state) if result else None
    finally:
        match.undo()
