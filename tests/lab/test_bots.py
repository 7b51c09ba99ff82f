import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.lab.bots import bot_names, make_bot
from tests.support.lab_games import Guess, Nim, Race, TicTacToe


def choice(game, bot, *moves, seed=0):
    match = gk.Match(game)
    for move in moves:
        match.play(move)
    return make_bot(game, bot, match.mover)(match.view(match.mover), match.moves(), Rng(seed))


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_bot_that_looks_ahead_takes_a_win(bot):
    assert {choice(TicTacToe(), bot, 0, 3, 1, 4, seed=seed) for seed in range(5)} == {2}


def test_greedy_takes_the_most_points():
    assert choice(Race(), "greedy") == "stride"


@pytest.mark.parametrize("stones", [5, 6, 7, 9, 10, 11])
def test_search_leaves_a_multiple_of_four_in_nim(stones):
    assert choice(Nim(stones=stones), "search") == stones % 4


def test_search_does_not_lose_tic_tac_toe_to_random_play():
    assert gk.playtest(TicTacToe(), ["search", "random"], 15).win_rates[1] == 0


def test_search_cannot_see_a_hidden_number():
    class Blind(Guess):
        def moves(self, state):
            return range(1, self.most + 1)

    assert gk.playtest(Blind(), "search", 60).win_rates[0] < 0.4


def test_a_bot_is_handed_its_view_and_not_the_state():
    seen = []
    gk.playtest(Guess(), lambda view, moves, rng: seen.append(view) or 1, games=5)
    assert seen == [(None, False, None)] * 5


@pytest.mark.parametrize("bot", ["random", "greedy", "search"])
def test_a_huge_range_is_never_expanded(bot):
    assert 0 <= choice(Guess(most=10**12), bot) <= 10**12


@pytest.mark.parametrize("bot", ["random", "greedy", "search"])
def test_bots_keep_to_the_legal_candidates(bot):
    class Timid(Nim):
        def candidates(self, view):
            return [1, 99]

    assert {choice(Timid(), bot, seed=seed) for seed in range(5)} == {1}


def test_a_games_own_bots_come_last_and_the_last_is_best():
    class Schooled(Nim):
        def bots(self, seat):
            return {"greedy": lambda *_: 3, "master": lambda *_: 2}

    assert bot_names(Schooled()) == ["random", "search", "greedy", "master", "best"]
    assert (choice(Schooled(), "greedy"), choice(Schooled(), "best")) == (3, 2)


def test_a_human_like_bot_slips_at_its_rate():
    bot, rng = make_bot(Nim(), gk.human_like(lambda *_: 1, slip=0.3), 0), Rng(1)
    others = sum(bot((9, 0), [1, 2, 3], rng) != 1 for _ in range(5000))
    assert others / 5000 == pytest.approx(0.3 * 2 / 3, abs=0.02)


def test_bad_bots_are_refused_with_the_fix():
    class Secretive(Nim):
        def view(self, state, player):
            return state[1]

    with pytest.raises(gk.GameError, match='Did you mean "greedy"'):
        gk.playtest(Nim(), "gredy")
    with pytest.raises(gk.GameError, match="2 players, but 3 bots"):
        gk.playtest(Nim(), ["random"] * 3)
    with pytest.raises(gk.GameError, match="def guess"):
        gk.playtest(Secretive(), "search")
    with pytest.raises(gk.GameError, match="from 0 to 1"):
        gk.human_like("best", 10)
