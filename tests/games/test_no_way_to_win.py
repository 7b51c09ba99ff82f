"""A puzzle that its rules have made impossible says so, and no other does."""

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.lab.advice import no_way_to_win
from gamekit.lab.real_time import play_out

WALLED = "S.#G"


@pytest.mark.parametrize(
    ("name", "rules", "why"),
    [
        ("cycle_maze", {"tilts": 1}, "with tilts at 1"),
        ("rail_maze", {"coal": 1}, "with coal at 1"),
        ("yin_yang", {"layout": "B#W"}, "with your layout"),
        ("block_game", {"dig_cost": 3}, "at least 2 digs at 3 shovels a dig, and you have 3"),
        ("race_maze", {"seconds_a_cell": 0, "spare_seconds": 1}, "and you have 1"),
        ("race_maze", {"layout": WALLED}, "walls cut the goal off"),
        ("tilt_maze", {"level": 8, "top_speed": 1, "time_limit": 5}, "and you have 5"),
        ("steady_hand", {"layout": WALLED}, "walls cut the lantern off"),
    ],
)
def test_an_impossible_puzzle_says_why(name, rules, why):
    words = no_way_to_win(gk.load(name, **rules))
    assert "can't be won" in words
    assert why in words


def test_cycle_maze_is_impossible_just_under_its_par():
    par = gk.load("cycle_maze").levels[0].par
    assert no_way_to_win(gk.load("cycle_maze", tilts=par - 1))
    assert not no_way_to_win(gk.load("cycle_maze", tilts=par))


@pytest.mark.parametrize("level", range(1, 11))
def test_a_block_game_level_with_the_shovels_for_its_recorded_win_is_not_called_impossible(level):
    assert not no_way_to_win(gk.load("block_game", level=level, patience=11))


@pytest.mark.parametrize("level", range(1, 5))
def test_a_race_that_a_bot_wins_in_time_is_not_called_impossible(level):
    run = play_out(gk.load("race_maze", level=level), 0, ["map_reader"], Rng(), max_ticks=9000)
    just_enough = {"seconds_a_cell": 0, "spare_seconds": run.tick // 60 + 1}
    assert not no_way_to_win(gk.load("race_maze", level=level, **just_enough))


def test_a_game_of_chance_gets_no_verdict():
    assert not no_way_to_win(gk.load("warm_up_dj", hand_size=1, choose_hand=False))
    assert not no_way_to_win(gk.load("minotaur", lives=1, minotaur=12))
