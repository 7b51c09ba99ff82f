"""A room's heartbeat must not run into the same fault again and again."""

import pytest

import gamekit as gk
from gamekit.classroom.rooms.choices import Choice
from gamekit.classroom.rooms.room import Room
from gamekit.widgets.rooms.view import RoomView


class Race(gk.Game):
    players = 2

    def start(self, rng):
        return 0

    def mover(self, state):
        return state % 2

    def moves(self, state):
        return ["run"]

    def apply(self, state, move, rng):
        return state + 1

    def outcome(self, state):
        return gk.draw() if state == 4 else None


def loops():
    while True:
        pass


@pytest.fixture
def bots_alone(monkeypatch):
    def started(game):
        monkeypatch.setenv("GAMEKIT_PATIENCE", "0.1")
        monkeypatch.setattr(Choice, "load", lambda _: game)
        room = Room.open(Choice("Race", "race"), bot=[*game.bots(0), "random"][0])
        room.start()
        room.stand()
        return room

    return started


@pytest.mark.parametrize(
    ("fault", "why"),
    [(loops, "loop"), (lambda: 1 / 0, "division by zero"), (lambda: "fly", "not one of the moves")],
)
def test_a_bot_that_fails_is_reported_and_never_asked_again_and_the_game_ends(
    bots_alone, fault, why
):
    asked = []

    class Faulty(Race):
        def bots(self, seat):
            return {"own": lambda view, moves, rng: asked.append(seat) or fault()}

    room = bots_alone(Faulty())
    room.tend()
    reloaded = Room(room.id)
    while reloaded.tend():
        pass
    assert (asked, reloaded.match.made) == ([0], 4)
    said = RoomView(reloaded, print).bot_trouble.text
    assert "move at random" in said and why in said


def test_a_bots_error_is_kept_back_while_it_might_give_a_card_away(bots_alone):
    class Hidden(Race):
        def view(self, state, player):
            return None

        def bots(self, seat):
            return {"own": lambda view, moves, rng: {}["the ace"]}

    room = bots_alone(Hidden())
    while room.tend():
        assert ("the ace" in room.bot_trouble) == bool(room.match.outcome)
    assert room.match.outcome


def test_rules_that_hang_on_a_bots_move_are_not_run_at_each_heartbeat(bots_alone):
    applied = []

    class Hanging(Race):
        def apply(self, state, move, rng):
            applied.append(move)
            loops()

    room = bots_alone(Hanging())
    for _ in range(3):
        with pytest.raises(gk.GameError, match="apply"):
            room.tend()
    assert applied == ["run"]
