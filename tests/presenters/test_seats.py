"""People and bots in a stage's seats."""

import pytest

import gamekit as gk
from gamekit.presenters.stage.leaderboard import board_of
from tests.support.duel import Duel
from tests.support.presenting import StagePage

TWO = ["person", "person"]


def playing(game=None, **options):
    page = StagePage(game or Duel(wall=30), **options)
    page.ask("play")
    return page


def sitters(page):
    return [seat["person"] for seat in page.controls["seats"]]


def test_with_no_word_of_seats_one_person_meets_the_best_bot():
    page = playing()
    page.beat("left", 10)
    assert (sitters(page), page.controls["card"]["title"]) == ([True, False], "Computer wins!")


def test_a_games_first_mode_fills_its_seats():
    class Party(Duel):
        modes = {"Friends": ("person", "person", "idle")}

    assert sitters(StagePage(Party(players=4))) == [True, True, False, False]


def test_each_persons_input_goes_to_their_own_seat():
    page = playing(Duel(players=3), seats=["person", "walker", "person"])
    page.beat("up|left space +space")
    assert page.presenter.match.state.held == ["up", "right", "left space"]
    assert page.presenter.surface.scene.text == "Player 1, Computer, Player 3"


@pytest.mark.parametrize(
    ("seats", "code", "title", "scores"),
    [
        (TWO, "|right", "Player 2 wins!", "Player 1: 20. Player 2: 30."),
        (["idle", "person"], "right", "You win!", "Score: 30."),
        (["idle", "walker"], "", "Bot 2 wins!", "Bot 1: 20. Bot 2: 30."),
        (["person", "idle"], "right", "You win!", "Score: 30."),
    ],
)
def test_an_ending_names_the_winner_and_other_seats_set_no_record(seats, code, title, scores):
    page = playing(seats=seats)
    page.beat(code, 10)
    card = page.controls["card"]
    assert (card["title"], card["lines"][0]) == (title, scores)
    assert card["lines"][1].startswith("Not for the leaderboard")
    assert board_of(Duel(wall=30)) == []


def test_one_person_among_the_best_bots_sets_a_record():
    playing().beat("right space +space")
    assert [entry.score for entry in board_of(Duel(wall=30))] == [31]


def test_a_friend_who_holds_the_bot_back_for_a_while_sets_no_record_even_after_a_reload():
    page = playing(seats=TWO)
    page.beat("right|left", 5)
    page.ask("seat", seat=1, person=False)
    again = playing()
    again.beat("right", 5)
    assert again.controls["card"]["lines"][1].endswith("the seats changed on the way.")
    assert board_of(Duel(wall=30)) == []


@pytest.mark.parametrize("ticks", [0, 3, 10])
@pytest.mark.parametrize("on_page", [True, False])
def test_seats_outlast_a_reload_before_during_and_after_a_game(ticks, on_page):
    page = StagePage(Duel(wall=30), on_page=on_page)
    page.ask("seat", seat=1, person=True)
    page.ask("play"), page.beat("|right", ticks), page.ask("pause")
    for _ in range(2):
        assert sitters(StagePage(Duel(wall=30), on_page=on_page)) == [True, True]


def test_seats_written_in_a_cell_come_before_those_that_were_left():
    StagePage(Duel(), on_page=False).ask("seat", seat=1, person=True)
    assert sitters(StagePage(Duel(), on_page=False, seats=["person", "idle"])) == [True, False]


def test_a_change_of_seats_does_not_rename_a_winner():
    page = playing()
    page.beat("", 10)
    page.ask("seat", seat=1, person=True)
    assert (page.controls["phase"], sitters(page)) == ("title", [True, True])


def test_a_replay_does_not_take_a_friend_for_a_bot():
    page = playing(seats=TWO)
    page.beat("|right", 10)
    other = StagePage(Duel(wall=31))
    other.presenter.open_replay(page.presenter.match.replay())
    other.beat("", 10)
    assert other.controls["card"]["title"] == "Player 2 wins!"


def test_taking_over_from_bots_alone_gives_the_first_seat():
    page = playing(Duel(), seats=["walker"])
    page.beat("up")
    page.ask("take"), page.ask("play"), page.beat("up")
    assert page.presenter.match.state.places == [[21, 59], [22, 110]]


def test_a_fifth_seat_is_left_to_a_bot():
    assert sitters(StagePage(Duel(players=5), seats=["person"])) == [True] * 4 + [False]


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        (["person"] * 5, "room for 4 people"),
        (["person", "walkr"], 'Did you mean "walker"'),
        ("person", "one entry for each seat"),
    ],
)
def test_bad_seats_are_named(seats, words):
    with pytest.raises(gk.GameError, match=words):
        gk.play(Duel(players=5), seats=seats)
