"""The board with no browser: messages go in as the bridge would send them."""

import json
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances as open_widgets

import gamekit as gk
from gamekit.presenters.board.sitting import Sitting
from gamekit.presenters.desk.bookmark import Kept
from gamekit.scene import Rect, Scene
from gamekit.store import shelves
from gamekit.widgets.board.play import Play
from gamekit.widgets.kit import discard
from tests.support.small_games import Guess, Nim

EASY = {"dancer_cards": "6H 4D KD 10H 8C QH KS 2C 2D 2H", "hand_cards": "6D KC QS QC 6C"}


def controls(play):
    return play.board.surface.bridge.controls


def send(play, kind, **message):
    turn = controls(play).get("turn")
    play.board.surface.receive({"type": kind, "turn": turn, **message})


def click(play, label):
    [key] = [button["key"] for button in controls(play)["buttons"] if button["label"] == label]
    send(play, "click", key=key, again=False)


def test_a_game_with_no_look_has_a_button_per_move():
    play = gk.play(Nim(stones=4))
    assert [button["label"] for button in controls(play)["buttons"]] == ["1", "2", "3"]
    click(play, "1")
    click(play, "3")
    assert play.board.status == "Player 2 wins!"


def test_a_huge_range_of_moves_is_typed():
    play = Play(Guess())
    assert controls(play)["prompt"].startswith("Type a move, from 1 to")
    send(play, "typed", text="1,500")
    assert play.match.outcome == gk.win(0)


def test_a_move_made_from_a_cell_shows_on_the_board():
    play = gk.play(Nim(stones=3))
    play.match.play(3)
    assert play.board.status == "Player 1 wins!"


class BadRules(Nim):
    def apply(self, state, move, rng):
        return (state[0] - move, [][0]) if move == 2 else super().apply(state, move, rng)


class BadLook(Nim):
    def look(self, view):
        return Scene(100, 100, [Rect(0, 0, 9, 9 / (view[0] - 10))])


@pytest.mark.parametrize(("game", "line"), [(BadRules, "[][0]"), (BadLook, "9 / (view[0] - 10)")])
def test_a_students_exception_points_at_their_line_and_the_game_stays(game, line):
    play = Play(game())
    click(play, "2")
    assert line in play.board.status
    assert (play.match.state, play.match.history) == ((12, 0), ())
    click(play, "1")
    assert play.match.state == (11, 1)


def test_picks_add_up_to_a_move_in_either_order():
    class Pairs(Guess):
        def moves(self, state):
            return [("a", "b")]

        def look(self, view):
            return Scene(99, 99, [Rect(0, 0, 9, 9, pick=part) for part in "abc"])

    play = Play(Pairs())
    for part in "ac":
        click(play, part)
    assert "You can't play" in play.board.status
    for part in "ccba":
        click(play, part)
    assert play.match.history == (("a", "b"),)


def test_undo_takes_back_the_bots_reply_too():
    play = gk.play(Nim(), seats=["person", "random"])
    click(play, "1")
    play.match.play(play.seats.bot_move(play.match))
    play.undo()
    assert play.match.history == ()


def test_the_hint_and_the_lamp_follow_the_solver():
    play = gk.play(gk.load("warm_up_dj", **EASY))
    assert controls(play)["lamp"]["text"] == "Can still be won"
    while not play.match.outcome:
        play.hint()
        [marked] = [button for button in controls(play)["buttons"] if button["marked"]]
        click(play, marked["label"])
    assert (play.match.outcome, len(play.match.history)) == (gk.win(0), 3)
    lost = gk.play(gk.load("warm_up_dj", dancer_cards="KS 2H", hand_cards="3H 4H"))
    assert controls(lost)["lamp"]["tone"] == "bad"


def test_nothing_on_the_board_tells_of_face_down_dancers():
    def shown(dancers):
        play = gk.play(gk.load("warm_up_dj", dancer_cards=dancers), seed=1)
        play.hint()
        return controls(play), play.board.surface.scene.svg()

    assert shown("2C 9H KS") == shown("KS 2C 9H")
    assert shown("2C 9H KS")[0]["lamp"] is None


def test_a_rule_control_restarts_the_same_deal_and_a_refused_one_changes_nothing():
    play = gk.play("warm_up_dj", seed=8)
    panel = play.tabs.show("Change")
    panel.controls["hand_size"].value = 6
    assert (play.match.game.hand_size, play.match.seed) == (6, 8)
    panel.show_all()
    panel.controls["crate_size"].value = 2
    assert "Raise “Crate size”" in panel.note.text
    assert play.match.game.crate_size == panel.controls["crate_size"].value == 21


def test_scrubbing_loses_no_move_until_someone_plays_on():
    play = gk.play(Nim())
    for move in (1, 2, 3):
        play.match.play(move)
    panel = play.tabs.show("Replay")
    panel.slider.value = 1
    assert (play.board.status, play.match.history) == ("Replay: move 1 of 3.", (1, 2, 3))
    panel._resume.click()
    assert play.match.history == (1,)


def test_a_typed_seed_deals_that_game_and_a_bad_one_says_why():
    play = gk.play("warm_up_dj")
    play.seed_box.value = "123456"
    assert play.match.state == gk.Match(gk.load("warm_up_dj"), 123456).state
    play.seed_box.value = "lucky"
    assert "A seed is a whole number" in play.board.status


def test_a_match_left_half_played_by_the_first_release_is_resumed():
    sample = json.loads((Path(__file__).parents[2] / "samples" / "bookmark-1.json").read_text())
    shelves.remember("match", sample["key"], sample["value"])
    play = gk.play("warm_up_dj")
    send(play, "screen", width=800, height=600, ratio=1, dark=False, calm=True, query="")
    assert (play.match.seed, len(play.match.history)) == (4, 2)


def test_a_bookmark_outlives_a_rule_being_added_to_its_game():
    class Later(Nim):
        name = "nim"
        heaps = gk.rule(1, 1, 3)

    match = gk.Match(Nim(stones=9))
    match.play(2)
    assert Sitting.of(Kept(match.replay()), Later(stones=9)).match.state == (7, 1)


def test_skipping_ahead_plays_the_bots_moves_to_the_end():
    play = gk.play(Nim(), seats=["random"])
    play.skip()
    assert play.match.outcome.kind == "win"


def test_a_person_who_takes_a_bots_seat_gets_a_seed_too_long_to_search():
    play = gk.play("face_off", seats=["random"])
    [first, *_] = play.tabs.show("Set-up").children[-1].children
    first.value = "person"
    assert play.match.seed > 100_000  # One secret seed in ninety billion is so short.


def test_the_open_tabs_hear_of_a_rule_change_once():
    play, heard = gk.play(Nim()), []
    play.tabs.show("Set-up").set_game = heard.append
    play.change_rules(Nim(stones=5))
    assert heard == [Nim(stones=5)]


def test_a_move_is_announced_as_it_is_made_and_not_when_undo_comes_back_to_it():
    play = gk.play(Nim())
    click(play, "1")
    click(play, "2")
    assert controls(play)["said"] == "Player 2: 2."
    play.undo()
    assert controls(play)["said"] == ""


def test_discarding_a_board_closes_its_widgets_and_spares_what_others_share():
    other = gk.play(Nim())
    other.tabs.show("Change")
    before = set(open_widgets)
    play = gk.play(Nim())
    play.tabs.show("Change")
    discard(play)
    assert set(open_widgets) == before
