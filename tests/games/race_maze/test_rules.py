import io
import math
from dataclasses import replace

import pytest
from PIL import Image

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.race_maze import RaceMaze, look
from gamekit.games.race_maze.sight import survey
from gamekit.lab.real_time import play_out
from gamekit.parts import maze
from gamekit.scene import Line, Polygon


def played(game, hands, ticks):
    run = gk.Run(game)
    while not run.outcome and run.tick < ticks:
        run.step(hands)
    return run


@pytest.mark.parametrize("level", range(1, len(RaceMaze.levels) + 1))
def test_every_town_is_won_in_time_by_the_shortest_way(level):
    run = play_out(RaceMaze(level=level), 0, ["map_reader"], Rng())
    assert run.outcome == gk.win()
    assert list(run.state.trail) == run.state.town.shortest_path()


@pytest.mark.parametrize("bot", ["left_hand", "explorer"])
def test_a_town_can_be_won_in_time_without_the_map(bot):
    assert play_out(RaceMaze(level=3), 0, [bot], Rng(1)).outcome == gk.win()


def test_a_contest_maze_of_16_by_16_can_be_won():
    contest = maze.generate(16, 16, 3, "prim").marked(start=(0, 15), goals=((7, 7), (8, 8)))
    assert play_out(RaceMaze(layout=contest.to_text()), 0, ["best"], Rng()).outcome == gk.win()


def test_a_wall_stops_the_runner_and_the_clock_then_loses_the_race():
    game = RaceMaze(layout="S.#G", run_speed=8, spare_seconds=2, seconds_a_cell=1)
    run = played(game, gk.Input(held=["up"]), 1000)
    assert (run.outcome, run.tick) == (gk.loss(), (2 + 3) * 60)
    assert run.state.trail == ((0, 0), (1, 0))
    assert "There is no way through" in game.ending(run.state).text
    assert game.judge_level(100).winnable is False


def test_the_pointer_at_the_edge_turns_you_on_the_spot_as_an_arrow_does():
    by_key = played(RaceMaze(), gk.Input(held=["right"]), 30).state
    assert played(RaceMaze(), gk.Input(held=["pointer"], pointer=(720, 9)), 30).state == by_key
    assert by_key.runner[:2] == (0.5, 0.5)


def test_a_level_keeps_its_maze_unless_a_fresh_one_is_asked_for():
    for fresh, towns in ((False, 1), (True, 4)):
        game = RaceMaze(level=2, fresh_maze=fresh)
        assert len({game.start(Rng(seed)).town for seed in range(4)}) == towns


def test_the_editor_opens_the_town_that_is_played():
    game = RaceMaze(level=2)
    editor = gk.edit(game).editor
    assert RaceMaze(layout=editor.text).start(Rng()).town == game.start(Rng()).town
    assert editor.verdict.par == len(game.start(Rng()).town.shortest_path()) - 1


def test_the_ending_draws_your_way_beside_the_shortest():
    game = RaceMaze(layout="..S.G")
    trail = ((2, 0), (1, 0), (2, 0), (3, 0), (4, 0))
    scene = game.ending(replace(game.start(Rng()), trail=trail))
    assert "Your way: 4 steps. Shortest: 2 steps." in scene.text
    drawn = [part for thing in scene.things for part in getattr(thing, "things", ())]
    assert [len(line.points) for line in drawn if isinstance(line, Line)] == [5, 3]


def depth_of_nearest_wall(walls, x, y, heading, slope):
    """One ray against every wall."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    dx, dy = cos - slope * sin, sin + slope * cos
    depths = [
        (a - x) / dx for (a, b), (c, d) in walls if a == c and b <= y + dy * (a - x) / dx <= d
    ]
    depths += [
        (b - y) / dy for (a, b), (c, d) in walls if b == d and a <= x + dx * (b - y) / dy <= c
    ]
    return min(depth for depth in depths if depth > 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_walls_in_sight_fill_the_view_and_are_those_that_a_ray_meets_first(seed):
    rng, town = Rng(seed), maze.generate(7, 7, seed, "braided")
    town = town.thick() if seed % 2 else town
    faces = town.walls()
    for _ in range(25):
        x, y = (n + rng.uniform(0.2, 0.8) for n in rng.choice(town.cells()))
        heading = rng.uniform(0, 360)
        walls, _ = survey(town, x, y, heading, 0.9, 99)
        assert sum(wall.right - wall.left for wall in walls) == pytest.approx(1.8, abs=1e-4)
        for wall in walls:
            expected = depth_of_nearest_wall(faces, x, y, heading, (wall.left + wall.right) / 2)
            assert 2 / (wall.left_nearness + wall.right_nearness) == pytest.approx(expected)


def test_a_frame_is_few_polygons():
    run = gk.Run(RaceMaze(level=6))
    bot, rng = run.game.bots(0)["map_reader"], Rng()
    for tick in range(600):
        run.step(bot(run.state, rng))
        if tick % 20 == 0:
            assert 4 <= sum(isinstance(t, Polygon) for t in run.game.look(run.state).things) < 200


def test_crossed_ground_and_the_court_have_a_mark_as_well_as_a_colour():
    def shapes(colour, **rules):
        game = RaceMaze(layout="S..G", **rules)
        race = replace(game.start(Rng()), trail=((0, 0), (1, 0), (0, 0)))
        return [t for t in game.look(race).things if getattr(t, "fill", None) == colour]

    assert shapes(look.PLUM)
    assert not shapes(look.PLUM, footprints=False)
    assert len(shapes(look.TEAL, footprints=False)) == 1


def test_you_start_by_looking_down_the_longest_street():
    for layout, heading in (("S..G\n.###", 0), ("S.\n.#\n.#\nG#", 90), ("G..S.", 180)):
        assert gk.Run(RaceMaze(layout=layout)).state.heading == heading
    assert gk.Run(RaceMaze()).state.heading == 0


def test_a_wall_that_you_have_run_into_is_not_one_flat_colour():
    race = played(RaceMaze(), gk.Input(held=["up"]), 200).state
    picture = Image.open(io.BytesIO(RaceMaze().look(race).png(180))).convert("RGB")
    below_the_clock = picture.crop((0, 18, 180, 120))
    assert max(below_the_clock.getcolors(20_000))[0] < 0.8 * 180 * 102
