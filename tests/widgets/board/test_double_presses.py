"""A quick second press counts only if it does the same thing again for the same person."""

import gamekit as gk
from gamekit.scene import Scene
from tests.support.small_games import Nim
from tests.widgets.board.test_play import controls, send


def test_a_quick_second_tap_on_a_turntable_turns_it_again():
    play = gk.play("rail_maze", seed=1)
    table, seen = controls(play)["buttons"][0]["key"], controls(play)["turn"]
    for again in (False, True, True):
        send(play, "click", key=table, again=again, turn=seen)
    assert len(play.match.history) == 3


def test_a_double_click_does_not_play_the_card_that_slid_under_it():
    play = gk.play("warm_up_dj", seed=1)
    for again in (False, True):
        send(play, "click", key=controls(play)["buttons"][0]["key"], again=again)
    assert len(play.match.history) == 1


def test_a_double_click_does_not_move_for_the_next_person():
    play = gk.play(Nim(stones=9), seats=["person", "person"])
    for again in (False, True):
        send(play, "click", key="1", again=again)
    assert list(play.match.history) == [1]
    send(play, "click", key="1", again=False)
    assert list(play.match.history) == [1, 1]


def test_a_key_that_was_pressed_on_one_persons_screen_does_not_move_for_the_next():
    class Keyed(Nim):
        def look(self, view):
            return Scene(100, 100, keys={"a": 1, "b": 2})

    play = gk.play(Keyed(stones=9), seats=["person", "person"])
    seen = controls(play)["turn"]
    for key in "ab":
        send(play, "key", key=key, turn=seen)
    assert list(play.match.history) == [1]


def test_enter_pressed_twice_does_not_lift_the_curtain():
    play = gk.play("face_off", 6, players=2, seats=["person", "person"])
    send(play, "key", key="enter")
    send(play, "typed", text="4")
    send(play, "key", key="enter", again=True)
    assert "Your hand" not in controls(play)["text"]
    send(play, "key", key="enter", again=False)
    assert "Your hand" in controls(play)["text"]


def test_the_toolkits_letters_rest_while_a_board_asks_for_text():
    play = gk.play("dinner_party", seed=1)
    send(play, "typed", text="you look awful")
    for key in "ruz":
        send(play, "key", key=key)
    assert len(play.match.history) == 1


def test_a_look_is_told_when_the_player_has_a_finger_and_no_keys():
    class Hinting(Nim):
        def look(self, view, screen):
            return Scene(100, 100, status="Tap" if screen.touch else "Press")

    play = gk.play(Hinting())
    room = {"width": 800, "height": 300, "ratio": 1, "dark": False, "calm": False, "query": ""}
    for touch, hint in ((True, "Tap"), (False, "Press")):
        send(play, "screen", **room, touch=touch)
        assert play.board.status == hint
