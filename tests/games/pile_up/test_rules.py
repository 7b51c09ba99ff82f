import json
from dataclasses import replace

import pytest

import gamekit as gk
from gamekit.core import Replay, Rng
from gamekit.games.pile_up import PileUp
from gamekit.games.pile_up.falling import Placed, let_fall, outlines
from gamekit.games.pile_up.items import ITEMS
from gamekit.games.pile_up.rules import Drops, Table
from gamekit.parts.physics import Pose

POT = ("phone", "wallet", "matchbox", "die", "coin")
STACK = [("phone", 0, 0, 0), ("wallet", 0, 0, 0), ("matchbox", 0, 0, 0)]


def after(drops, pot=POT, **rules):
    game = PileUp(**rules)
    table = Table((pot,), pot, ((),) * game.players, turn=0)
    for drop in drops:
        assert drop in game.moves(table)
        table = game.apply(table, drop, Rng())
    return table, [game.score(table, seat) for seat in range(game.players)], game.outcome(table)


def test_whoever_gave_most_starts_and_a_tie_goes_to_the_best_item():
    assert PileUp().starter([["phone"], ["sweet", "die"], ["key"]]) == 1
    assert PileUp().starter([["sweet", "die"], ["phone"], ["key", "gum"]]) == 2


def test_the_foundation_may_touch_the_surface_and_turns_go_round():
    table, points, _ = after(STACK[:2])
    assert (len(table.pile), table.turn, points) == (2, 2, [0, 0, 0])
    assert table.pile[1].pose.y == pytest.approx(-50 - 28, abs=1)


def test_the_player_before_takes_the_fallen_pile_and_the_feller_sets_the_next():
    table, points, _ = after([*STACK, ("die", 120, 0, 0)])
    assert (points, table.turn, table.pile, table.pot) == ([0, 0, 4], 0, (), ("coin",))


def test_an_item_that_topples_off_the_pile_fells_it():
    assert after([STACK[0], ("wallet", 75, 0, 0)])[1] == [2, 0, 0]


def test_a_foundation_that_slides_over_the_edge_has_fallen():
    assert after([("phone", 0, 0, 0)], slope=25, grip=0.2)[1] == [0, 0, 1]


def test_most_points_wins_when_the_pot_is_empty_and_ties_share():
    beside = [STACK[0], ("wallet", 120, 0, 0), STACK[2], ("die", 120, 0, 0)]
    assert after(beside, POT[:4])[1:] == ([2, 2, 0], gk.win(0, 1))
    assert after(beside[:3], POT[:3])[1:] == ([2, 0, 0], gk.win(0))


def test_a_standing_pile_scores_for_nobody_unless_the_option_gives_it_to_the_last_placer():
    assert after(STACK, POT[:3])[1:] == ([0, 0, 0], gk.draw())
    assert after(STACK, POT[:3], last_placer_scores=True)[1:] == ([0, 0, 3], gk.win(2))


def test_no_drop_lets_an_item_go_inside_another():
    import pymunk

    rng = Rng(1)
    table, world = after([("magnet", 0, 0, 0)], tuple(ITEMS))[0], pymunk.Space()
    world.add(*[pymunk.Poly(world.static_body, piece) for piece in outlines(table.pile)])
    for item in table.pot * 5:
        held = PileUp().held(table, (item, rng.randint(-50, 50), rng.randint(0, 359), 0))
        for piece in outlines((held,)):
            assert not world.shape_query(pymunk.Poly(pymunk.Body(1, 1), piece))
    match = gk.Match(PileUp())
    with pytest.raises(gk.GameError, match="inside another"):
        match.play((match.state.pot[0], 0, 0, -1))


def test_the_drops_are_a_sequence_that_is_never_listed():
    drops = Drops(("key", "pen"))
    assert (drops[0], drops[-1]) == (("key", -160, 0, 0), ("pen", 160, 359, 60))
    assert all(drop in drops for drop in drops[::100_003])
    assert not any(move in drops for move in [("die", 0, 0, 0), ("key", 0, 360, 0), "key", 3])
    assert Rng(1).choice(drops) in drops
    with pytest.raises(gk.GameError, match="too many drops"):
        list(Drops(("key",)))


def test_a_replay_keeps_the_poses_whatever_this_machines_physics_says():
    match = gk.Match(PileUp())
    match.play((match.state.pot[0], 0, 0, 0))
    replay = Replay.from_data(json.loads(match.replay().to_json()))
    assert gk.Match.from_replay(replay, PileUp()).state == match.state
    moved = gk.Match.from_replay(replace(replay, results=(((700, -900, 0),),)), PileUp())
    assert moved.state.pile[0].pose == (7, -9, 0)
    with pytest.raises(gk.GameError, match="damaged"):
        gk.Match.from_replay(replace(replay, results=((("x",),),)), PileUp())


def test_an_item_that_falls_past_the_edge_without_a_touch_fells_the_pile():
    phone, die = Placed.at("phone", Pose(0, -25)), Placed.at("die", Pose(250, -60))
    assert let_fall((phone, die), 0, 1, 5).fell
    assert not let_fall((phone,), 0, 1, 5).fell
