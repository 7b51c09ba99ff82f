import subprocess
import sys

import pytest

import gamekit as gk
from tests.lab.test_adapters import each_game
from tests.support.lab_games import Guess, Pig
from tests.support.openspiel import HAS_OPENSPIEL, needs_openspiel

pytestmark = needs_openspiel
if HAS_OPENSPIEL:
    import pyspiel

    from gamekit.lab.adapters.openspiel import from_openspiel, to_openspiel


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
