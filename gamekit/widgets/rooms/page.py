"""The page of rooms: the lobby, or the room that the visitor is in."""

import time
from contextlib import suppress
from urllib.parse import parse_qs

from markupsafe import Markup

from gamekit.classroom.rooms.choices import Choice
from gamekit.classroom.rooms.room import Room
from gamekit.core import GameError
from gamekit.parts.looking import scene_of
from gamekit.scene.scene import picture_html
from gamekit.store import shelves
from gamekit.store.rooms import NoSuchRoom
from gamekit.widgets.kit import reveal, row
from gamekit.widgets.rooms.lobby import Lobby
from gamekit.widgets.rooms.parts import Meeting, guarded
from gamekit.widgets.rooms.view import RoomView

# Seconds between looks at the database.
_IN_LOBBY, _WATCHING, _WAITING = 1.5, 0.7, 0.3
_JUST_ENDED = 600  # seconds


class Rooms(Meeting):
    def __init__(self, choice: Choice | None = None) -> None:
        super().__init__("board")
        self._wanted: Choice | str = choice or ""
        self.part: Lobby | RoomView | None = None
        self._back = guarded("‹ All rooms", lambda: self.enter(None), self.note, "quiet")
        reveal(self._back, False)
        self.content = [row(self._back, self.pulse), self.note, self.body]

    def arrive(self) -> None:
        asked = parse_qs(self.pulse.query.lstrip("?")).get("handin", [""])[0]
        self._wanted = asked or self._wanted
        room = None
        if room_id := shelves.recall("room", "at"):
            with suppress(GameError):
                room = Room(room_id)
        self.enter(None if room and self._has_moved_on(room) else room)

    def _has_moved_on(self, room: Room) -> bool:
        """Whether the visitor has come for a new game, and is not reloading at this one's end."""
        wanted, played = self._wanted, room.choice
        if not wanted or room.record.stage != "over":
            return False
        asked = wanted.name if isinstance(wanted, Choice) else wanted
        same = asked == (played.hand_in[0] if played.hand_in else played.name)
        return not same or room.record.changed < time.time() - _JUST_ENDED

    def enter(self, room: Room | None) -> None:
        """Show a room, or with None the lobby. A reload comes back to the same place."""
        shelves.remember("room", "at", room and room.id)
        self.part = part = RoomView(room, self.enter) if room else Lobby(self.enter, self._wanted)
        self.turn_to(part)
        self.pulse.countdown = part.countdown if isinstance(part, RoomView) else lambda: None
        reveal(self._back, room)

    def follow(self) -> None:
        part = self.part
        assert part
        try:
            part.follow()
        except NoSuchRoom:
            self.enter(None)
            self.note.say("That room has been closed.")
            return
        if isinstance(part, Lobby):
            self.pulse.every = _IN_LOBBY
        else:
            room = part.room
            waits = room.record.stage == "playing" and room.seat is not None and not room.my_turn
            self.pulse.every = _WAITING if waits else _WATCHING

    def still(self) -> str:
        if isinstance(self.part, RoomView) and self.part.room.record.stage != "waiting":
            return picture_html(scene_of(self.part.room.match, None, names=self.part.room.names))
        return Markup("<p>Run this cell to see the rooms that are open, or to open one.</p>")
