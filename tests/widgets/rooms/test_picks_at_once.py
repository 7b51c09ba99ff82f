"""Rooms for a game with `movers`. No device looks at the database unless a test makes it."""

import time

import pytest

import gamekit as gk
from gamekit.classroom.rooms.choices import Choice
from gamekit.classroom.rooms.room import Room
from gamekit.store.visitor import acting_as
from gamekit.widgets.rooms.view import RoomView
from tests.support.rooms import sample_class


class Throws(gk.Game):
    """It hides nothing of its own, so only the room keeps a pick secret."""

    players = 3

    def start(self, rng):
        return gk.State(rounds=[])

    def movers(self, state):
        return range(3)

    def moves(self, state, player):
        return [f"{throw} {player}" for throw in ("rock", "paper")]

    def apply(self, state, picks, rng):
        state.rounds.append([picks[seat] for seat in range(3)])

    def outcome(self, state):
        return gk.draw() if len(state.rounds) == 2 else None


class Device:
    def __init__(self, who, room_id):
        self.who = who
        with acting_as(who):
            self.view = RoomView(Room(room_id), print)

    def pick(self, move):
        with acting_as(self.who):
            self.view.showing().on_move(move)

    def looks(self):
        """All that the board and the list of seats would be drawn from."""
        with acting_as(self.who):
            self.view.room.refresh()
            shown = self.view.showing()
            self.view.show()
            return (
                shown.status,
                shown.said,
                list(shown.moves),
                shown.draw().svg(),
                self.view._seats.value,
            )


@pytest.fixture
def seat(monkeypatch):
    monkeypatch.setattr(Choice, "load", lambda _: Throws())
    _, *people = sample_class("Sample A", "Sample B", "Sample C", "Sample D")

    def devices(players=3, timer=0):
        with acting_as(people[0]):
            room = Room.open(Choice("Throws", "throws"), "random", timer)
        for who in people[1:players]:
            with acting_as(who):
                room.sit()
        with acting_as(people[0]):
            room.start()
        return [Device(who, room.id) for who in people]

    return devices


def test_picks_sent_at_once_in_any_order_are_all_taken_but_none_twice(seat):
    first, second, third, watcher = seat()
    again = Device(third.who, third.view.room.id)
    third.pick("rock 2")
    with pytest.raises(gk.GameError, match="Your pick is in"):
        third.pick("paper 2")
    first.pick("paper 0")
    second.pick("rock 1")
    with pytest.raises(gk.GameError, match="not taken"):
        again.pick("paper 2")
    for device in (first, second, third, watcher):
        device.looks()
        match = device.view.room.match
        assert (match.state.rounds, match.picks) == ([["paper 0", "rock 1", "rock 2"]], {})


def test_nobody_else_can_tell_one_pick_from_another_until_the_last_is_in(seat):
    def others_see(throw):
        first, second, third, watcher = seat()
        third.pick(f"{throw} 2")
        second.pick("rock 1")
        early = [device.looks() for device in (first, second, watcher)]
        first.pick("rock 0")
        return early, watcher.looks()

    (early, late), (other_early, other_late) = map(others_see, ("rock", "paper"))
    assert early == other_early
    assert [moves for _, _, moves, *_ in early] == [["rock 0", "paper 0"], [], []]
    assert late != other_late


def test_anothers_pick_does_not_redraw_the_board_of_someone_who_is_still_choosing(seat):
    first, second, *_ = seat()
    drawn = []
    second.view.board.show = lambda *shown, **_: drawn.append(shown)
    first.pick("rock 0")
    assert second.looks()[0] == "Your move."
    assert not drawn


def test_a_bot_waits_for_nobody_and_one_timer_serves_the_whole_round(seat, monkeypatch):
    first, *_ = seat(players=2, timer=10)
    room, now = first.view.room, time.time()
    with acting_as(first.who):
        monkeypatch.setattr(time, "time", lambda: now + 5)
        assert room.tend() and not room.tend()
        assert list(room.match.picks) == [2]
        monkeypatch.setattr(time, "time", lambda: now + 11)
        assert room.tend() and room.tend()
        assert (len(room.match.state.rounds), room.seconds_left) == (1, 10)
