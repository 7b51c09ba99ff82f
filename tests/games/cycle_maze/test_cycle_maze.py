"""Cycle Maze's rules and levels."""

from pathlib import Path

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.cycle_maze import GAME
from gamekit.lab.solving import solve

# Two rings of eight. The outer one is open all round, with one way in, just right of the top.
RINGS = "round\n.LLLLLLL\n._______\n"
LEVEL = RINGS + "balls 2 0, 2 2, 2 5"


def played(moves, **rules):
    match = gk.Match(GAME(**rules), 0)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("number", range(1, len(GAME.levels) + 1))
def test_every_level_is_won_in_its_par(number):
    line = gk.solve(GAME(level=number)).line
    assert len(line) == GAME.levels[number - 1].par
    assert played(line, level=number).outcome == gk.win()


def test_the_solver_agrees_with_the_general_search():
    class Plain(GAME):
        def fast_solve(self, balls, budget):
            return NotImplemented

    for number in range(1, 6):
        assert len(solve(Plain(level=number)).line) == GAME.levels[number - 1].par


def test_one_tilt_rolls_every_ball_downhill_and_the_centre_keeps_its_own():
    assert played(["down"], layout=LEVEL).state.cells == ((0, 0), (2, 3), (2, 4))
    assert played(["down", "up"], layout=LEVEL).state.cells == ((0, 0), (2, 0), (2, 7))


def test_a_ball_that_rolls_over_a_hole_loses_unless_the_holes_are_plugged():
    layout = LEVEL + "\nholes 2 1"
    assert played(["up"], layout=layout).outcome == gk.loss()
    assert played(["up"], layout=layout, holes=False).outcome is None


def test_the_last_tilt_may_win_but_otherwise_loses():
    line = gk.solve(GAME()).line
    assert played(line, tilts=len(line)).outcome == gk.win()
    assert played(line[:-1], tilts=len(line) - 1).outcome == gk.loss()
    assert gk.solve(GAME(tilts=len(line) - 1)).solvable is False


def test_a_tilt_that_shifts_nothing_is_not_counted():
    assert played(["down", "down"], layout=LEVEL).state.made == 1


def test_a_spent_budget_is_unknown():
    assert gk.solve(GAME(level=9), budget=3).solvable is None


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ("balls 2 0, 2 2", "line 4, column 1: a level has three balls"),
        ("balls 2 0, 2 2, 2 3, 2 4", "line 4, column 22: a fourth ball"),
        ("balls 2 0, 2 2, 9 9", "line 4, column 17: ring 9, place 9"),
        ("balls 2 0, 2 2, 2", "line 4, column 17: a number is missing"),
    ],
)
def test_a_bad_level_is_named_by_line_and_column(marks, words):
    with pytest.raises(gk.GameError, match=words):
        GAME(layout=RINGS + marks)


def test_a_saved_level_still_opens_and_a_newer_one_is_refused():
    text = (Path(__file__).parents[2] / "samples" / "level-cycle-maze-1.txt").read_text()
    dish = GAME(layout=text).dish()
    assert dish == (GAME(layout=LEVEL).dish().maze, ((2, 0), (2, 2), (2, 5)), ((2, 6),))
    for kind in ("cycle maze", "maze"):
        with pytest.raises(gk.GameError, match=f"line 1: this {kind} is for a newer gamekit"):
            GAME(layout=f"// gamekit {kind}, format 2\n{LEVEL}")


def test_a_holes_line_may_mention_a_ball():
    assert GAME(layout=f"{LEVEL}\nholes 2 1 (by the first ball)").dish().holes == ((2, 1),)


def test_a_level_with_no_maze_is_told_that_it_needs_a_round_one():
    with pytest.raises(gk.GameError, match="must be a round maze"):
        GAME(layout="balls 2 0, 2 2, 2 5")


def test_an_untidy_level_reads_as_the_clean_one():
    untidy = "\ufeff\r\n  " + LEVEL.upper().replace("\n", "\r\n  ") + "\r\n\r\n"
    assert GAME(layout=untidy).dish() == GAME(layout=LEVEL).dish()
    assert GAME(layout=untidy).start(Rng()).cells == ((2, 0), (2, 2), (2, 5))
