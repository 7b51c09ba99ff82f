from dataclasses import replace

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.invaders import Invaders, sounds
from gamekit.games.invaders.rules import CANNON_Y, SECOND, SHIELD_Y, Invader, Spot
from gamekit.lab.real_time import play_out

QUIET = Invaders(bombs_a_second=0)


def battle(**changes):
    return replace(QUIET.start(Rng()), **changes)


def after(state, ticks=1, held=(), game=QUIET):
    rng = Rng()
    for _ in range(ticks):
        if not game.outcome(state):
            state = game.step(state, [gk.Input(held)], rng)
    return state


def test_the_game_starts_with_five_rows_of_eleven_four_shields_and_three_lives():
    start = battle()
    assert len({ship.y for ship in start.fleet}) == 5
    assert len({ship.x for ship in start.fleet}) == 11
    assert (len(start.fleet), start.lives) == (55, 3)
    assert len(start.bricks) == 4 * len(Invaders(shields=1).new_shields())


def test_the_fleet_drops_at_the_edge_and_turns_back():
    dropped = after(battle(fleet=(Invader(307, 50, 1),)))
    assert (dropped.fleet, dropped.heading) == ((Invader(307, 57, 1),), -1)


def test_the_fleet_speeds_up_as_it_thins():
    thin = battle(fleet=battle().fleet[:11])
    assert after(thin, 60).strides == 5 * after(battle(), 60).strides
    assert after(thin, 60, game=QUIET.with_rules(speeds_up=False)).strides == 2


@pytest.mark.parametrize(("rank", "points"), [(1, 10), (2, 20), (3, 30)])
def test_a_shot_kills_one_invader_for_its_points(rank, points):
    before = battle(fleet=(Invader(100, 50, rank), Invader(200, 50, 1)), shots=(Spot(100, 56),))
    hit = after(before)
    assert (len(hit.fleet), hit.score, hit.shots) == (1, points, ())
    assert sounds.HIT in QUIET.sounds(before, hit)


def test_only_one_shot_is_in_the_air():
    assert len(after(battle(cannon=Spot(12, CANNON_Y)), 40, ["space"]).shots) == 1


def test_a_shield_stops_bombs_until_it_is_worn_through():
    state, stopped = battle(cannon=Spot(64, CANNON_Y)), -1
    while state.lives == 3:
        state, stopped = after(replace(state, bombs=(Spot(64, SHIELD_Y - 9),)), 30), stopped + 1
    assert 2 <= stopped <= 4


def test_two_bombs_at_once_cost_one_life():
    assert after(battle(bombs=(Spot(158, CANNON_Y), Spot(162, CANNON_Y)))).lives == 2


def test_the_last_life_ends_the_game_once_its_blast_is_seen():
    hit = after(battle(lives=1, bombs=(Spot(160, CANNON_Y),)))
    assert QUIET.outcome(hit) is None
    assert QUIET.outcome(after(hit, SECOND)) == gk.loss()


def test_a_fleet_that_lands_wins_whatever_lives_are_left():
    assert QUIET.outcome(after(battle(fleet=(Invader(307, 208, 1),)), 2 * SECOND)) == gk.loss()


def test_a_bonus_ship_comes_every_twenty_seconds_and_is_worth_150():
    assert after(battle(tick=20 * SECOND - 1)).saucer
    assert after(battle(saucer=Spot(20, 26), shots=(Spot(20, 30),))).score == 150


def test_a_cleared_wave_brings_a_lower_one_and_the_last_one_wins():
    last = {"fleet": (Invader(100, 50, 1),), "shots": (Spot(100, 56),)}
    second = after(battle(**last), SECOND + 2)
    assert (second.wave, len(second.fleet)) == (2, 55)
    assert second.fleet[0].y > battle().fleet[0].y
    assert QUIET.outcome(after(battle(wave=3, **last), 2 * SECOND)) == gk.win()


def test_the_best_bot_clears_a_wave_and_its_replay_repeats():
    run = play_out(Invaders(waves=1), 1, ["best"], Rng(1))
    assert run.outcome == gk.win()
    assert gk.Run.from_replay(run.replay(), Invaders()).state == run.state
