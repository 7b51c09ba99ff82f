"""Hands a room's match to the class's record of human play, with observers' notes on it."""

from gamekit.classroom import joining, observing, plays
from gamekit.classroom.rooms.room import Room
from gamekit.core import GameError
from gamekit.store import rooms, visitor


def count(room: Room) -> str | None:
    """Record a finished match once for each person who played. Gives this visitor's play."""
    if room.record.stage != "over":
        return None
    if "plays" not in room.record.details:
        seats = [s for s in room.record.sitters if room.record.details["played"].get(str(s), True)]
        made = {str(seat): _record(room, seat) for seat in seats}
        with rooms.changing(room.id) as (record, _):
            record.details["plays"] = made
        room.refresh()
    play: str | None = room.record.details["plays"].get(str(room.seat))
    return play


def note(room: Room, seat: int | None, text: str) -> None:
    """An observer's note on the latest move, about the person in that seat."""
    if room.seat is not None or room.record.stage == "waiting":
        raise GameError("Notes are for those who watch a game that has begun.")
    play = None if seat is None else _record(room, seat)
    if play is None or seat is None:
        raise GameError("Choose a player for the note to be about.")
    try:
        observing.note(play, room.match.made, text)
    finally:
        room.refresh()
        if room.match.outcome:
            _record(room, seat)  # The game may have ended, and been counted, since it was read.
        elif player := _player(room, seat):
            with visitor.acting_as(player):
                observing.close(play)  # It is watched here, where it keeps up with the moves.


def _record(room: Room, seat: int) -> str | None:
    player = _player(room, seat)
    if player is None:
        return None
    with visitor.acting_as(player):
        return plays.record(room.match, [seat], room.id, room.choice.hand_in)


def _player(room: Room, seat: int) -> visitor.Visitor | None:
    me, sitter = visitor.current(), room.record.sitters.get(seat)
    if sitter is None or sitter.id == me.id:
        return sitter and me
    found = joining.visitor_called(sitter.id)
    return found and visitor.Visitor(found.id, found.name, found.role, me.class_id)
