from functools import partial

import pytest

import gamekit as gk
from gamekit.lab.course.chances import chances_through
from gamekit.presenters.board import turning_points
from gamekit.presenters.board.turning_points import TurningPoints
from tests.support.course_games import Envelope, Hands, Savers
from tests.support.presenting import Page


@pytest.fixture(autouse=True)
def few_tries(monkeypatch):
    quick = partial(chances_through, seconds=60, tries=100)
    monkeypatch.setattr(turning_points, "chances_through", quick)


def played(game, moves, seed=0):
    match = gk.Match(game, seed)
    for move in moves:
        match.play(move)
    return match


def test_the_chances_are_those_of_playing_on_at_random():
    found = chances_through(played(Savers(), [3, 1, 1, 1]), 0, seconds=60, tries=300)
    # Of the ways on from each turn, those in which the first player ends with more.
    for chance, truth in zip(found.by_seat[0], [5 / 16, 4 / 8, 3 / 4, 1 / 2, 1], strict=True):
        assert chance.value == pytest.approx(truth, abs=0.09)


def test_a_match_in_play_gives_the_same_chances_whatever_is_hidden():
    seeds = {gk.Match(Envelope(), seed).state.hand[0]: seed for seed in range(9)}
    good, bad = (played(Envelope(), ["pass"] * 2, seeds[card]) for card in ("win", "lose"))
    chances = partial(chances_through, seconds=60, tries=50)
    assert chances(good, 0) == chances(bad, 0)
    assert chances(good, None) == chances(bad, None)
    assert chances(good, 1).by_seat[0][0].value == 1, "the holder knows"
    good.play("pass")
    assert chances(good, 0).by_seat[0][0].value == 1, "and at the end so does everyone"


def test_a_pick_that_waits_for_the_others_is_no_point_on_the_curve():
    with pytest.raises(gk.GameError, match="Play a turn"):
        chances_through(played(Hands(), ["rock"]), 1)


def test_a_game_that_hides_things_and_cannot_guess_waits_for_the_end():
    class Blind(Savers):
        def view(self, state, player):
            return state.turn

    with pytest.raises(gk.GameError, match="when the game is over"):
        chances_through(played(Blind(), [1]), 0)


def test_people_at_one_screen_get_only_what_all_of_them_know():
    play = Page(Envelope(), seats=["person", "person"]).presenter
    play.match.play("pass")
    play.seats.holder = 1
    (points := TurningPoints(play)).work_out()
    assert 0.3 < points.chances.by_seat[0][-1].value < 0.7


def test_a_turning_point_names_its_move_and_goes_when_the_match_changes():
    play = Page(Savers(turns=2), seats=["person", "person"]).presenter
    for move in (1, 3):
        play.match.play(move)
    (points := TurningPoints(play)).work_out()
    moves, words = points.turns[-1]
    assert moves == 2
    assert words.startswith("Move 2 (Player 2: 3): Player 2's chance rises from ")
    assert words.endswith(" to 100%.")
    assert "Player 1: from" in points.scene(1).text
    play.undo()
    assert (points.scene(1), points.turns) == (None, [])
