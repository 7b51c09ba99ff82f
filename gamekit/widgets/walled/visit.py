"""A hand-in whose code the server may not run. All that is known of it is what its browser says."""

import json
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from gamekit.classroom import checks, hand_ins, plays
from gamekit.core import GameError, Replay
from gamekit.link.link import Request
from gamekit.presenters.relay.following import bare_replay
from gamekit.store import shelves
from gamekit.widgets.kit import Frame, Note, column, plain, prose
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.walled.wall import Wall

ABOUT = (
    "This game runs in your browser, walled off from the class and from the internet. "
    "Its results are not checked, so they go on no leaderboard."
)
_SAVES = "walled game"
_MOST_SEATS, _LONGEST = 100, 10_000_000


class WalledVisit(Frame):
    """`slider` follows the game's replay, and moves it. With `moment`, it opens on that move."""

    def __init__(self, hand_in_id: str, version: int, moment: tuple[Replay, int] | None = None):
        super().__init__(css=("board", "wall"))
        self.add_class("gk-desk")
        self._work, self._moment = (hand_in_id, version), moment
        self._place = json.dumps([*self._work, "moment"] if moment else self._work)
        self._replay: Any = None
        self.on_played = lambda play_id: None
        self.slider = widgets.IntSlider(description="Move", max=0, **plain())
        on_person(self.slider, lambda at: self.wall.tell_game({"type": "scrub", "at": at}))
        self.wall, self.note = Wall(hand_ins.bundle(hand_in_id, version), "visit"), Note()
        self.wall.opened, self.wall.heard, self.wall.keep = self._opened, self._heard, self._keep
        self._main = column(self.wall, self.note, prose(ABOUT, "gk-muted"), kind="gk-main")
        self.content = [self._main]

    def put_under_board(self, widget: Any) -> None:
        self._main.children += (widget,)

    def put_beside(self, widget: Any) -> None:
        self.content = [column(self._main, widget, kind="gk-halves")]

    def replay(self) -> Replay:
        if self._replay is None:
            raise GameError("The game has not started, so there is no moment to point at.")
        return bare_replay(self._replay)

    def close(self) -> None:
        if self.comm:
            self.slider.close()
        super().close()

    def _opened(self, _query: str) -> Request:
        if self._moment:
            replay, at = self._moment
            return {"first": {"type": "watch", "replay": replay.to_data(), "at": at}}
        return {"saves": self._saves()}

    def _saves(self) -> dict[str, str]:
        with suppress(GameError):  # The game says so when it cannot save.
            return dict(shelves.recall(_SAVES, self._place) or {})
        return {}

    def _keep(self, key: str, text: str) -> None:
        shelves.remember(_SAVES, self._place, self._saves() | {key: text})

    def _heard(self, message: Request) -> None:
        try:
            if message.get("type") == "place":
                self._follow(message)
            elif message.get("type") == "ended":
                seats, winners = (_seats(message.get(name)) for name in ("seats", "winners"))
                length = checks.whole(message.get("length"), "Its length", 0, _LONGEST)
                replay = bare_replay(message.get("replay"))
                self.on_played(plays.record_unchecked(self._work, replay, seats, winners, length))
        except GameError as error:
            self.note.say(f"What this game reported was not kept. {error}"[:400], "bad")

    def _follow(self, message: Request) -> None:
        length = checks.whole(message.get("length"), "Its length", 0, _LONGEST)
        at = checks.whole(message.get("at"), "Its move", 0, length)
        self._replay, unit = message.get("replay"), "Tick" if message.get("ticks") else "Move"
        put(self.slider, description=unit, max=length, value=at)


def _seats(given: Any) -> list[int]:
    listed = checks.shaped(given, list, "Its list of seats")[:_MOST_SEATS]
    return sorted({checks.whole(seat, "A seat", 0, _MOST_SEATS - 1) for seat in listed})
