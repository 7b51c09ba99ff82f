"""The card engine's figures, and what the numbers were tuned for."""

from functools import cache
from math import sqrt
from statistics import mean

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.gridiron.football import pairs

GAME = gk.load("gridiron")


@cache
def played(bot, games, game=GAME):
    """Each match's last state, with its count of moves."""
    choose, ends = game.bots(0)[bot], []
    for seed in range(games):
        dice, whims, moves = Rng(seed), Rng(seed + 10**6), 0
        match = game.start(dice)
        while not game.outcome(match):
            move = choose(game.view(match, 0), game.moves(match), whims)
            match, moves = game.apply(match, move, dice), moves + 1
        ends.append((match, moves))
    return ends


def wins(*how):
    """The share won, and half the width of its 95% interval."""
    won = [match.scores[0] > match.scores[1] for match, _ in played(*how)]
    return mean(won), 1.96 * sqrt(mean(won) * (1 - mean(won)) / len(won))


@pytest.mark.parametrize(("slots", "matches", "blanks"), [(6, 2.90, 0.21), (7, 5.16, 0.12)])
def test_matches_per_down_with_a_random_pair_each_time_and_wilds_last(slots, matches, blanks):
    game = GAME.with_rules(slots_if_read=slots, slots_if_fooled=slots, first_ball="you")
    rng, counts = Rng(2), []
    start = game.start(rng)
    for _ in range(4000):
        play = game.apply(start, "run", rng).play
        while found := pairs(play.table):
            plain = [pair for pair in found if "W1" not in pair and "W2" not in pair]
            play = game.take(play, rng.choice(plain or found))
        counts.append(play.matches)
    assert mean(counts) == pytest.approx(matches, rel=0.05)
    assert counts.count(0) / len(counts) == pytest.approx(blanks, abs=0.02)


def test_a_competent_bot_wins_45_to_65_per_cent_with_35_to_55_points_scored():
    assert 0.45 <= wins("competent", 200)[0] <= 0.65
    assert 35 <= mean(sum(match.scores) for match, _ in played("competent", 200)) <= 55


def test_calling_well_clearly_beats_calling_at_random():
    (good, doubt), (poor, more_doubt) = wins("competent", 200), wins("random_calls", 80)
    assert good - doubt > poor + more_doubt


def test_the_best_bot_clearly_beats_the_random_one():
    best, random = (
        gk.playtest(GAME, bot, 30, workers=1).win_rates[0] for bot in ("best", "random")
    )
    assert best - random > 2 * 1.96 * sqrt(0.25 / 30)


def test_good_calls_can_stop_a_drive_with_no_big_play():
    drive = GAME.with_rules(**GAME.scenarios["One drive on defence"], defence_big_plays=0)
    (good, doubt), (poor, more_doubt) = (wins(b, 400, drive) for b in ("competent", "random_calls"))
    assert good - doubt > poor + more_doubt


def test_a_match_takes_15_to_20_minutes_at_the_pace_on_the_rules_page():
    moves = mean(moves for _, moves in played("competent", 200))
    assert "about 280 moves" in GAME.rules_page()
    assert "3.5 seconds a move" in GAME.rules_page()
    assert moves == pytest.approx(280, abs=10)
    assert 15 <= moves * 3.5 / 60 <= 20


def test_the_log_accounts_for_every_point_and_every_second():
    for match, _ in played("competent", 200):
        points = [sum(r.points for r in match.log if r.side == side) for side in (0, 1)]
        assert tuple(points) == match.scores
        assert sum(r.seconds for r in match.log) == 300 * match.period - match.clock
        assert all(0 < r.spot < r.marker <= 100 and 1 <= r.down <= 4 for r in match.log)


@pytest.mark.parametrize(
    ("name", "side"), [("One drive on offence", 0), ("One drive on defence", 1)]
)
def test_a_one_drive_scenario_ends_with_that_drive(name, side):
    for match, _ in played("competent", 20, GAME.with_rules(**GAME.scenarios[name])):
        assert {result.side for result in match.log} == {side}


def test_the_two_minute_drill_lasts_two_minutes_unless_it_is_tied():
    drill = GAME.with_rules(**GAME.scenarios["Two-minute drill"])
    for match, _ in played("competent", 20, drill):
        assert sum(r.seconds for r in match.log if r.period == 1) == 120
