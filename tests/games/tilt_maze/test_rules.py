import math
from dataclasses import replace

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.tilt_maze import TiltMaze, sounds
from gamekit.lab.real_time import play_out
from gamekit.parts import maze
from gamekit.parts.maze.motion import Body

RIGHT = gk.Input(held=["right"])
LANE = "S.........\n#########G"


def played(game, hands, ticks):
    run = gk.Run(game)
    while not run.outcome and run.tick < ticks:
        run.step(hands)
    return run


@pytest.mark.parametrize("level", range(1, len(TiltMaze.levels) + 1))
def test_every_board_is_won_without_losing_a_ball(level):
    run = play_out(TiltMaze(level=level, balls=1), 0, ["careful"], Rng(1))
    assert run.outcome == gk.win()


def test_a_contest_maze_of_16_by_16_can_be_won():
    contest = maze.generate(16, 16, 3, "prim").marked(start=(0, 15), goals=((7, 7), (8, 8)))
    assert play_out(TiltMaze(layout=contest.to_text()), 0, ["best"], Rng()).outcome == gk.win()


@pytest.mark.parametrize("seed", range(6))
def test_a_ball_at_top_speed_never_passes_through_a_wall(seed):
    rng, whole = Rng(seed), maze.generate(6, 5, seed, braid=0.5)
    layout = whole.to_text() if seed % 2 else "S..#....\n.#...#..\n..#.#..#\n#......G"
    game = TiltMaze(layout=layout, top_speed=60, bounce=0.95, pull=40)
    board = game.board()
    walls, ball = board.walls(), game.new_ball()
    for _ in range(400):
        turn = rng.uniform(0, math.tau)
        before = Body(ball.x, ball.y, 60 * math.cos(turn), 60 * math.sin(turn))
        ball = game.rolled(before, (0, 0))
        # It rolls one cell in a tick, which is two cells' borders at most, by the open way.
        assert len(board.shortest_path(before.cell, ball.cell)) <= 3
        for (a, b), (c, d) in walls:
            nearest = (min(max(ball.x, a), c), min(max(ball.y, b), d))
            assert math.dist(ball[:2], nearest) > 0.26


def test_a_walled_in_ball_stays_in_however_long_it_is_pushed():
    cells = "o---o---o\n| S | G |\no---o---o"
    run = played(TiltMaze(layout=cells, top_speed=60, pull=40, friction=0), RIGHT, 300)
    assert run.state.ball.cell == (0, 0)


def test_the_ball_rolls_on_when_the_board_is_level_again():
    run = played(TiltMaze(layout=LANE, response=1, friction=0), RIGHT, 20)
    assert run.state.ball.vx == pytest.approx(9 * 20 / 60)
    run.step()
    assert run.state.ball.vx == pytest.approx(3)


def test_a_wall_gives_back_its_share_of_the_speed():
    game = TiltMaze(layout=LANE, friction=0, bounce=0.5)
    assert game.rolled(Body(0.3, 0.5, -4, 0), (0, 0)).vx == pytest.approx(2)


def test_keys_a_drag_and_the_device_tip_the_board_alike():
    game = TiltMaze(layout=LANE, response=1)
    roll = game.tip(game.start(Rng()), gk.Input(held=["pointer"], pointer=(100, 100)))
    assert roll.slope == (0, 0)
    for hands in (RIGHT, gk.Input(tilt=(45, 0)), gk.Input(held=["pointer"], pointer=(170, 100))):
        assert game.tip(roll, hands).slope == (1, 0)


def test_each_fall_costs_a_ball_and_the_last_one_loses():
    run, heard = gk.Run(TiltMaze(layout="GSO", balls=2)), []
    while not run.outcome:
        before = run.state
        run.step(RIGHT)
        heard += run.game.sounds(before, run.state)
    assert run.outcome == gk.loss()
    assert heard.count(sounds.DROP) == 2
    assert heard.count(sounds.NEW_BALL) == 1


def test_running_out_of_time_loses_and_the_ending_says_so():
    run = played(TiltMaze(time_limit=5), gk.Input(), 1000)
    assert (run.outcome, run.tick) == (gk.loss(), 300)
    assert "Out of time" in run.game.ending(run.state).text
    assert "Down the hole" in run.game.ending(replace(run.state, balls_left=0)).text


def test_the_editors_verdict_is_unknown_when_the_bot_is_stopped_early():
    assert TiltMaze(layout="S#G").judge_level(3000).winnable is False
    assert TiltMaze(layout="S.O.G").judge_level(3000).winnable is True
    assert TiltMaze(layout="S.O.G").judge_level(5).winnable is None
    board = gk.edit(TiltMaze(level=2))
    assert board.editor.verdict.unit == "second"


@pytest.mark.parametrize(
    ("layout", "words"), [("S.X\n..G", "line 1, column 3"), ("S" + "." * 70 + "G", "65 by 65")]
)
def test_a_bad_board_is_refused_with_the_reason(layout, words):
    with pytest.raises(gk.GameError, match=words):
        TiltMaze(layout=layout)
