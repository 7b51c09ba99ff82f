"""Rail Maze's rules, and its solver against a search of every move."""

import random

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.rail_maze import GAME
from gamekit.parts.maze.reading import as_grid


def played(moves, **rules):
    match = gk.Match(GAME(**rules), 0)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("number", range(1, len(GAME.levels) + 1))
def test_every_level_is_won_in_its_par_and_opens_in_the_editor(number):
    level, line = GAME.levels[number - 1], gk.solve(GAME(level=number)).line
    assert len(line) == level.par
    assert played(line, level=number).outcome == gk.win()
    assert as_grid(level.layout, GAME.tiles).rows == tuple(level.layout.split())


def test_the_train_waits_for_the_head_start_and_then_rolls_with_every_move():
    cells = [played(["wait"] * n, layout="S---G").state.engine.cell for n in (3, 4, 5)]
    assert cells == [(0, 0), (1, 0), (2, 0)]


def test_rails_that_do_not_meet_derail_the_train():
    assert played(["wait"], layout="S|G", head_start=0).outcome == gk.loss()
    assert played([(1, 0), "wait"], layout="S|G", head_start=0).outcome == gk.win()


def test_points_send_the_train_one_way_or_the_other():
    rules = {"layout": ".G\nS<\n.#", "head_start": 0}
    assert played(["wait", "wait"], **rules).outcome == gk.win()
    assert played([(1, 1), "wait"], **rules).outcome == gk.loss()


def test_the_train_runs_through_the_station_while_a_passenger_waits():
    assert played(["wait"], layout="SGPG", head_start=0).outcome is None
    assert played(["wait"] * 3, layout="SGPG", head_start=0).outcome == gk.win()


def test_the_train_stops_when_its_coal_is_gone():
    assert played(["wait"] * 2, layout="S--G", head_start=0, coal=2).outcome == gk.loss()
    assert played(["wait"] * 3, layout="S--G", head_start=0, coal=3).outcome == gk.win()


def test_the_piece_under_the_engine_can_not_be_turned():
    assert played(["wait"], layout="S--G", head_start=0).state.engine.cell == (1, 0)
    assert list(played(["wait"], layout="S--G", head_start=0).moves()) == ["wait", (2, 0)]


def fewest_moves(game):
    states = {game.start(Rng())}
    while states:
        states = {game.apply(s, move, Rng()) for s in states for move in game.moves(s)}
        if won := [s for s in states if game.outcome(s) == gk.win()]:
            return won[0].made
        states = {s for s in states if not game.outcome(s)}
    return 0


def test_the_solver_agrees_with_trying_every_move():
    rng, pars = random.Random(1), []
    for _ in range(60):
        cells = [*rng.choices("-|F7JLF7JL<>^VXP", k=4), "G"]
        rng.shuffle(cells)
        layout = "S{}{}\n{}{}{}".format(*cells)
        game = GAME(layout=layout, head_start=rng.randrange(3), coal=7)
        pars.append(fewest_moves(game))
        assert len(gk.solve(game).line) == pars[-1], layout
    assert 10 < pars.count(0) < 50


def test_a_hopeless_level_is_unwinnable_and_a_spent_budget_is_unknown():
    assert gk.solve(GAME(layout="S-#G")).solvable is False
    assert gk.solve(GAME(level=12), budget=3).solvable is None


def test_a_bad_level_is_named_by_line_and_column_and_an_untidy_one_is_read():
    with pytest.raises(gk.GameError, match="line 2, column 2: a second engine"):
        GAME(layout="S-G\n.S.")
    assert GAME(layout="\ufeff\r\n s\t-\tv\r\n .\tg\tj\r\n").land().text == "S-V\n.GJ"
