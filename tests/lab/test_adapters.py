import socket

import pytest
from pettingzoo.test import api_test, seed_test

import gamekit as gk
from gamekit.lab.adapters import dask
from gamekit.lab.adapters.pettingzoo import to_pettingzoo
from tests.support.lab_games import Coin, Guess, Nim, Pig, TicTacToe

GAMES = [TicTacToe(), Pig(goal=8), Guess(), Coin(), gk.load("warm_up_dj")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@each_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_game_passes_pettingzoos_own_tests(game):
    moves = to_pettingzoo(game).moves
    api_test(to_pettingzoo(game, moves), num_cycles=30)
    seed_test(lambda: to_pettingzoo(game, moves), num_cycles=10)


def test_the_winner_is_rewarded_and_a_move_with_no_number_is_named():
    env = to_pettingzoo(Nim(stones=2))
    env.reset()
    env.step(env.moves.index(2))
    assert env.rewards == {"player_0": 1, "player_1": -1}
    with pytest.raises(gk.GameError, match="The move 3 has no number"):
        to_pettingzoo(Nim(), moves=[1, 2]).observe("player_0")


def test_a_cluster_of_two_gives_the_same_report_as_one_process():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        far = gk.playtest(Nim(), games=5000, workers=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 1
    assert far.to_data() == gk.playtest(Nim(), games=5000, workers=1).to_data()


def test_a_cluster_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(dask, "SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(gk.GameError, match="No Dask scheduler answers"):
            gk.playtest(Nim(), workers=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    with pytest.raises(gk.GameError, match="workers is a number, or a Dask address"):
        gk.playtest(Nim(), workers="lots")
