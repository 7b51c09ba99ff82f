import math
from dataclasses import replace

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.core.arcade import record_of
from gamekit.games.past_selves import PastSelves, look, sounds
from gamekit.games.past_selves.art import RUST, TEAL
from gamekit.games.past_selves.rules import SECOND, Pose, Shot, Spot, Town
from gamekit.lab.real_time import play_out
from gamekit.scene import Group, Line, Screen, Text

GAME = PastSelves()
FAR_STAR = (Spot(690, 450),)


def town(**changes):
    return replace(Town(Pose(100, 200), FAR_STAR, frozen_until=0), **changes)


def with_stranger(*recording, **changes):
    return town(recordings=(recording,), walked=(0,), **changes)


def after(state, ticks=1, game=GAME, **hands):
    rng = Rng()
    for _ in range(ticks):
        if not game.outcome(state):
            state = game.step(state, [gk.Input(**hands)], rng)
    return state


def everything(things, kind):
    for thing in things:
        if isinstance(thing, kind):
            yield thing
        if isinstance(thing, Group):
            yield from everything(thing.things, kind)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_strangers_steps_and_shots_equal_the_players_tick_for_tick(seed):
    """The test keeps its own record, of where the hero stood and where new shots appeared."""
    game = PastSelves(levels=4, safe_seconds=5.0, stars=2, dropped_stars=0)
    run, rng, bot = gk.Run(game, seed), Rng(seed), game.bots(0)["pacifist"]
    diary, compared, looped, echoed = {}, 0, 0, 0
    while not run.outcome:
        before = run.state
        held = (*bot(before, rng).held, *["pointer"] * (run.tick % 50 == 0))
        run.step(gk.Input(held, pointer=(rng.randint(0, 720), 0)))
        now = run.state
        if before.fate or now.tick <= before.frozen_until:
            continue
        flashes = [(e.kind, e.x, e.y) for e in now.events if e.tick == now.tick]
        mine = [(x, y) for kind, x, y in flashes if kind == "shot"]
        today = diary.setdefault(now.level, [])
        today.append(((now.hero.x, now.hero.y), mine))
        assert len(now.strangers) + len(now.fallen) == now.level - 1
        expected = []
        for number, pose in before.strangers.items():
            past = diary[number + 1]
            place, shots = past[(len(today) - 1) % len(past)]
            pose = now.strangers.get(number)
            assert pose is None or (pose.x, pose.y) == place
            expected += shots
            compared, looped = compared + 1, looped + (len(today) > len(past))
        assert [(x, y) for kind, x, y in flashes if kind == "reply"] == expected
        echoed += len(expected)
    assert compared > 500
    assert looped
    assert echoed
    assert gk.Run.from_replay(run.replay(), game).state == run.state


def test_a_diagonal_is_no_faster_than_a_straight_line():
    hero = after(town(), 10, held=["right", "down"]).hero
    assert math.dist(hero[:2], (100, 200)) == pytest.approx(30, abs=0.1)
    assert after(town(), 10, held=["d"]).hero[:2] == (130, 200)


def test_a_click_shoots_toward_the_pointer_and_space_shoots_ahead():
    clicked = after(town(), held=["pointer"], pressed=["pointer"], pointer=(100, 400))
    assert clicked.shots == (Shot(100, 225, 90, None),)
    assert GAME.sounds(town(), clicked) == [sounds.EFFECTS["shot"]]
    assert after(town(), held=["space", "left"], pointer=(100, 400)).shots[0].aim == 180


def test_dragging_the_hero_walks_without_shooting():
    gripped = after(town(), held=["pointer"], pressed=["pointer"], pointer=(101, 200))
    led = after(gripped, 20, held=["pointer"], pointer=(400, 200))
    assert (led.hero[:2], led.shots) == ((160, 200), ())


def test_a_strangers_shot_kills_but_not_in_the_first_second():
    state = with_stranger(Pose(130, 200, 180, True))
    assert not after(state, SECOND).fate
    assert after(state, SECOND + 1).fate == "shot"
    assert GAME.outcome(after(state, 3 * SECOND)) == gk.loss()
    assert not after(state, 3 * SECOND, PastSelves(shots_return=False)).fate


def test_a_shot_stranger_drops_one_more_star():
    hit = after(with_stranger(Pose(200, 200)), 20, held=["space"])
    assert (hit.strangers, hit.stars, hit.score) == ({}, (*FAR_STAR, Spot(200, 200)), 300)


def test_the_timer_ends_a_level_that_lacks_its_stars():
    game = PastSelves(seconds=3)
    assert not after(town(), 3 * SECOND - 1, game).fate
    late = after(town(), 5 * SECOND, game)
    assert (late.fate, game.outcome(late)) == ("late", gk.loss())
    assert "would have been you" in game.ending(late).text


def test_the_last_star_brings_a_new_place_new_stars_and_one_more_stranger():
    second = after(town(stars=(Spot(100, 200),), gathered=3), SECOND)
    assert (second.level, len(second.stars), len(second.strangers)) == (2, 5, 1)
    assert math.dist(second.hero[:2], (100, 200)) > 100
    assert second.score == 100 + 13 * 20


def test_stars_lie_where_the_seed_puts_them():
    assert GAME.start(Rng(4)).stars == GAME.start(Rng(4)).stars != GAME.start(Rng(5)).stars


def test_only_the_end_screen_shows_the_trick_with_each_path_beside_the_players():
    game = PastSelves(levels=4, stars=2)
    run = play_out(game, 3, ["best"], Rng())
    assert (run.outcome, record_of(run)) == (gk.win(), run.state.score)
    assert look.OPENING in game.title_screen(run.state).text
    assert "you" not in game.look(run.state, Screen()).text.lower()
    end = game.ending(run.state)
    assert "Every stranger was you" in end.text
    captions = {text.text for text in everything(end.things, Text)}
    assert captions >= {f"{who} {n}" for who in ("You, level", "Stranger") for n in (1, 2, 3)}
    paths = [
        line for line in everything(end.things, Line) if len(line.points) > 3 and not line.dash
    ]
    mine, theirs = ([p.points for p in paths if p.stroke == colour] for colour in (TEAL, RUST))
    assert len(mine) == 3
    assert all(own[: len(copy)] == copy for own, copy in zip(mine, theirs, strict=True))


def test_the_end_screen_names_the_level_that_fired_the_fatal_shot():
    dead = after(with_stranger(Pose(130, 200, 180, True)), 3 * SECOND)
    assert "You fired that shot yourself, in level 1." in GAME.ending(dead).text
