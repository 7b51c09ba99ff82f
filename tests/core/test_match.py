import pytest

import gamekit as gk
from gamekit.core.errors import explain
from gamekit.core.moves import read_number
from tests.support.small_games import Guess, Nim, Rolls


def test_a_match_is_played_to_its_outcome():
    match = gk.Match(Nim(stones=4))
    match.play(1)
    match.play(3)
    assert (match.outcome.kind, match.outcome.winners, list(match.moves())) == ("win", (1,), [])
    with pytest.raises(gk.GameError, match="over"):
        match.play(1)


@pytest.mark.parametrize("move", [2.0, True, [1], None, 4, "1", (1,)])
def test_an_illegal_move_is_refused_and_changes_nothing(move):
    match = gk.Match(Nim())
    with pytest.raises(gk.GameError, match=r"is not a move|The moves are 1, 2, 3"):
        match.play(move)
    assert (match.state, match.history) == ((12, 0), ())


def test_undo_cannot_reroll_a_die():
    match = gk.Match(Rolls(), seed=9)
    match.play("roll")
    match.play("roll")
    rolled = match.state
    match.undo()
    match.play(("roll", (2, "dice")))
    assert match.state[:2] == rolled


def test_a_fault_in_the_rules_leaves_the_match_and_its_dice_as_they_were():
    class Faulty(Rolls):
        def apply(self, state, move, rng):
            after = super().apply(state, move, rng)
            return after if move == "roll" else 1 / 0

    match, sound = gk.Match(Faulty()), gk.Match(Rolls())
    with pytest.raises(ZeroDivisionError) as fault:
        match.play(("roll", (2, "dice")))
    match.play("roll")
    sound.play("roll")
    assert match.state == sound.state
    assert 'in apply: return after if move == "roll" else 1 / 0' in explain(fault.value)


def test_a_huge_range_of_moves_is_never_walked():
    match = gk.Match(Guess())
    with pytest.raises(gk.GameError, match="must be from 1 to 999,999,999,999,999"):
        match.play("lots")
    match.play(match.read("$1.5k"))
    assert match.outcome == gk.win(0)


@pytest.mark.parametrize("text", ["1500", "1,500", "$1500", "1.5k", " $ 1 500 ", "1500.00", "1.5K"])
def test_numbers_are_read_as_people_type_them(text):
    assert read_number(text) == 1500


@pytest.mark.parametrize("text", ["", "lots", "1,50", "1.5", "2.000", "1e9", "9" * 5000])
def test_what_may_be_another_number_is_not_guessed(text):
    assert read_number(text) is None


@pytest.mark.parametrize("seed", [-1, 1.5, "7", None, True])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(gk.GameError, match="whole number"):
        gk.Match(Nim(), seed=seed)


def test_a_recorded_result_is_taken_as_given_and_a_damaged_one_changes_nothing():
    class Physical(Rolls):
        def apply_result(self, state, move, result):
            return (*state, *result)

    match = gk.Match(Physical())
    match.follow("roll", (7,))
    with pytest.raises(gk.GameError, match="can't have come to 7"):
        match.follow("roll", 7)
    assert (match.state, match.history) == ((7,), ("roll",))
