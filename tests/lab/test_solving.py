from functools import cache

import pytest

import gamekit as gk
from gamekit.lab.solving import OutOfBudget
from tests.support.lab_games import Guess, Nim, Pig, TicTacToe
from tests.support.sokoban import made_level, sokoban


class Doubling(gk.Game):
    goal: int = gk.rule(21, 0, 10**9)

    def start(self, rng):
        return [1]

    def moves(self, state):
        return ["double", "add", "back"]

    def apply(self, state, move, rng):
        return [min({"double": state[0] * 2, "add": state[0] + 1, "back": 1}[move], self.goal + 1)]

    def outcome(self, state):
        return gk.win() if state[0] == self.goal else None


def played(game, line, seed=0):
    match = gk.Match(game, seed)
    for move in line:
        match.play(move)
    return match


def test_tic_tac_toe_is_a_draw_with_5478_positions():
    solution = gk.solve(TicTacToe())
    assert (solution.solvable, solution.value, solution.positions) == (False, gk.draw(), 5478)
    assert played(TicTacToe(), solution.line).outcome == gk.draw()


@pytest.mark.parametrize("most", [2, 3, 4])
def test_nim_is_lost_from_a_multiple_of_one_more_than_the_biggest_take(most):
    for stones in range(1, 25):
        game = Nim(stones=stones, most=most)
        solution = gk.solve(game)
        assert solution.solvable == (stones % (most + 1) != 0)
        assert played(game, solution.line).outcome == gk.win(0 if solution.solvable else 1)


@pytest.mark.parametrize("goal", [1, 2, 21, 100, 255])
def test_the_line_is_a_shortest_win_even_with_loops_and_lists(goal):
    line = gk.solve(Doubling(goal=goal)).line
    assert len(line) == goal.bit_length() + goal.bit_count() - 2
    assert played(Doubling(goal=goal), line).outcome == gk.win()


def test_a_puzzle_with_no_win_says_so():
    assert gk.solve(Doubling(goal=0)).solvable is False


def test_a_line_through_dice_repeats_in_a_match():
    class Dicey(Doubling):
        def apply(self, state, move, rng):
            return [min(super().apply(state, move, rng)[0] + rng.randint(0, 2), self.goal + 1)]

    for seed in range(10):
        solution = gk.solve(Dicey(), seed)
        assert solution.saw_all
        assert played(Dicey(), solution.line, seed).outcome == gk.win()


def test_dice_between_players_give_exact_chances():
    # To 2 points, any roll but a one wins: p = 5/6 + (1 - p) / 6.
    assert gk.solve(Pig(goal=2, toss=False)).chances == pytest.approx((6 / 7, 1 / 7))


def test_exact_chances_agree_with_a_plain_recursion():
    class Shaky(Nim):
        def apply(self, state, move, rng):
            return max(0, state[0] - move - rng.choices([0, 1], [3, 1])[0]), 1 - state[1]

    @cache
    def chance(stones):
        takes = range(1, min(3, stones) + 1)
        after = (0.75 * chance(stones - n) + 0.25 * chance(max(0, stones - n - 1)) for n in takes)
        return 1 - min(after, default=1)

    assert gk.solve(Shaky()).chances[0] == pytest.approx(chance(12))


@pytest.mark.parametrize("game", [TicTacToe(), Doubling(goal=10**9), Guess(most=10**12)])
def test_a_solver_says_when_its_budget_ran_out(game):
    solution = gk.solve(game, budget=100)
    assert solution.solvable is None
    assert "budget ran out" in str(solution)


def test_a_fast_solver_is_trusted_only_for_the_rules_it_was_written_for():
    class Quick(Doubling):
        def fast_solve(self, state, budget):
            raise OutOfBudget

    class Changed(Quick):
        def moves(self, state):
            return ["add"]

    assert gk.solve(Quick()).out_of_budget
    assert len(gk.solve(Changed()).line) == 20


@pytest.mark.parametrize("guide", ["score", "distance_to_win"])
def test_a_guide_wins_a_sokoban_that_is_too_big_to_search_in_full(guide):
    level = made_level(4, walls=8)
    assert gk.solve(sokoban(level, None), budget=3000).out_of_budget
    solution = gk.solve(game := sokoban(level, guide), budget=3000)
    assert played(game, solution.line).outcome == gk.win()
    assert not solution.shortest
    assert "not known to be the shortest" in repr(solution)


def test_a_guide_does_not_lengthen_a_win_that_the_budget_allows():
    level = made_level(1, 5, 4, boxes=2, walls=2)
    solution = gk.solve(sokoban(level, "score"))
    assert solution.shortest
    assert solution.line == gk.solve(sokoban(level, None)).line != ()


def test_a_guide_that_gives_no_number_is_named():
    class Vague(Doubling):
        def distance_to_win(self, state):
            return "far"

    with pytest.raises(gk.GameError, match='distance_to_win gave "far"'):
        gk.solve(Vague(goal=10**9), budget=10)
