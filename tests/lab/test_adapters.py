import socket
import subprocess
import sys

import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import gamekit as gk
from gamekit.lab.adapters import dask
from gamekit.lab.adapters.openspiel import from_openspiel, to_openspiel
from gamekit.lab.adapters.pettingzoo import to_pettingzoo
from tests.support.lab_games import Coin, Guess, Nim, Pig, TicTacToe

GAMES = [TicTacToe(), Pig(goal=8), Guess(), Coin(), gk.load("warm_up_dj")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@each_game
def test_a_game_passes_openspiels_own_test(game):
    pyspiel.random_sim_test(to_openspiel(game), num_sims=3, serialize=True, verbose=False)


def test_a_die_is_a_chance_node_with_six_even_faces():
    theirs = to_openspiel(Pig(toss=False))
    state = theirs.new_initial_state()
    state.apply_action(theirs.numbering.moves.index("roll"))
    assert state.chance_outcomes() == [(face, 1 / 6) for face in range(6)]
    assert [state.child(face).current_player() for face in range(6)] == [1, 0, 0, 0, 0, 0]


def test_openspiel_is_not_told_the_hidden_number():
    deal = to_openspiel(Guess()).new_initial_state()
    assert len({deal.child(face).information_state_string(0) for face in range(5)}) == 1


def test_python_exits_cleanly_after_registering_a_game():
    code = (
        "from gamekit.lab.adapters.openspiel import to_openspiel\n"
        "from tests.support.lab_games import Nim\n"
        "to_openspiel(Nim()).new_initial_state()"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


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


def test_openspiels_tic_tac_toe_has_the_known_odds():
    report = gk.playtest(from_openspiel("tic_tac_toe"), games=3000)
    assert report.win_rates == pytest.approx([0.585, 0.288], abs=0.03)


@pytest.mark.parametrize("name", ["kuhn_poker", "pig(winscore=10)", "matrix_rps"])
def test_a_borrowed_game_replays_from_its_seed(name):
    game = from_openspiel(name)
    report = gk.playtest(game, games=40)
    match = gk.Match.from_replay(report.replay(39), game)
    assert match.outcome.winners == report.game_rows()[39]["winners"]


def test_an_unknown_openspiel_game_suggests_the_near_miss():
    with pytest.raises(gk.GameError, match='Did you mean "connect_four"'):
        from_openspiel("conect_four")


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
