import math
from dataclasses import replace
from itertools import pairwise

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.steady_hand import SteadyHand, art, sounds
from gamekit.lab.real_time import play_out
from gamekit.scene import Screen

HAIRPIN = "S..\n##.\nG.."


def whole(place):
    return round(place[0]), round(place[1])


def taken_up(game):
    """A run whose firefly is following the mouse."""
    run = gk.Run(game)
    for _ in range(20):
        run.step(gk.Input(pointer=whole(run.state.place)))
    return run


def stroke(*places, held=()):
    return gk.Input(held, pointer=whole(places[-1]), stroke=tuple(map(whole, places)))


def finish(run):
    while not run.outcome:
        run.step()
    return run.outcome


@pytest.mark.parametrize("level", range(1, len(SteadyHand.levels) + 1))
def test_every_path_narrows_and_can_be_won(level):
    game = SteadyHand(level=level)
    assert all(a.room > b.room for a, b in pairwise(game.corridor().stones))
    assert play_out(game, 0, ["careful"], Rng(1)).outcome == gk.win()


def test_a_flick_across_a_wall_loses_though_both_its_ends_are_on_the_path():
    run = taken_up(SteadyHand(layout=HAIRPIN))
    run.step(stroke(run.game.corridor().goal))
    assert finish(run) == gk.loss()


def test_a_stroke_that_follows_the_path_wins_however_fast_it_is():
    run = taken_up(SteadyHand(layout=HAIRPIN))
    run.step(stroke(*run.game.corridor().stones))
    assert finish(run) == gk.win()


def test_a_stroke_out_through_the_wall_and_back_within_a_tick_loses():
    run = taken_up(SteadyHand(layout=HAIRPIN))
    run.step(stroke((0, 0), run.state.place))
    assert finish(run) == gk.loss()


def test_a_stroke_loses_just_when_some_point_of_it_is_off_the_path():
    game, rng, verdicts = SteadyHand(level=5), Rng(5), []
    stones = game.corridor().stones
    # The plain way: discs set closely along the whole path, against points along the stroke.
    discs = [
        [a + (b - a) * n / 12 for a, b in zip(*pair, strict=True)]
        for pair in pairwise(stones[:45])
        for n in range(12)
    ]
    for _ in range(60):
        at = rng.randint(0, 20)
        (x, y, _), (to_x, to_y, _) = stones[at], stones[at + rng.randint(1, 14)]
        points = [(x + (to_x - x) * n / 40, y + (to_y - y) * n / 40) for n in range(41)]
        slack = min(max(r - math.hypot(px - a, py - b) for a, b, r in discs) for px, py in points)
        if abs(slack - game.firefly_size) > 1:
            flight = replace(game.start(Rng()), place=(x, y), stretch=at)
            verdicts.append(game.fly(flight, (to_x, to_y)).end == "wall")
            assert verdicts[-1] == (slack < game.firefly_size)
    assert 10 < sum(verdicts) < len(verdicts) - 10


def test_a_finger_that_lands_on_the_lantern_does_not_carry_the_firefly_there():
    run = taken_up(SteadyHand(layout=HAIRPIN))
    start, (x, y) = run.state.place, run.game.corridor().goal
    run.step(replace(stroke((x, y), held=["pointer"]), pressed=["pointer"]))
    assert (run.state.place, run.state.end) == (start, "")
    run.step(stroke((x + 20, y), held=["pointer"]))
    assert run.state.place == pytest.approx((start[0] + 20, start[1]))


def test_a_pointer_that_only_passes_by_or_moved_in_a_pause_does_no_harm():
    passing, paused = gk.Run(SteadyHand()), taken_up(SteadyHand())
    passing.step(stroke(passing.state.place))
    paused.step(gk.Input(pointer=(700, 470)))
    for run in (passing, paused):
        run.step(stroke((0, 0)))
        assert (run.state.end, run.state.clock) == ("", 0)


def test_the_arrows_alone_can_win():
    run = gk.Run(SteadyHand(layout="S.G"))
    while not run.outcome:
        run.step(gk.Input(held=["right"]))
    assert run.outcome == gk.win()


def test_the_clock_starts_with_the_first_move_and_can_run_out():
    run = taken_up(SteadyHand(time_limit=2))
    assert run.state.clock == 0
    run.step(gk.Input(held=["right"]))
    assert (finish(run), run.state.end, run.state.clock) == (gk.loss(), "late", 120)


@pytest.mark.parametrize(("rules", "scares"), [({}, False), ({"scare": True}, True)])
def test_the_scare_is_off_unless_chosen(rules, scares):
    game = SteadyHand(**rules)
    run = taken_up(game)
    before = run.state
    run.step(stroke((0, 0)))
    assert (sounds.SCREAM in game.sounds(before, run.state)) == scares
    assert ("scare is on" in game.title_screen(before).text) == scares
    for scene in (game.look(run.state, Screen()), game.ending(run.state)):
        assert any(art.GHOST in getattr(thing, "things", ()) for thing in scene.things) == scares


@pytest.mark.parametrize("layout", ["S..#G", "S#G"])
def test_a_lantern_that_is_walled_off_is_reported_and_is_no_error(layout):
    game = SteadyHand(layout=layout)
    assert gk.edit(game).editor.verdict.winnable is False
    assert game.fly(game.start(Rng()), game.corridor().goal).end == "wall"
