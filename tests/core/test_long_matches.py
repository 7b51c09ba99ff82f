"""A move costs the same however many came before it."""

import random
import tracemalloc

import gamekit as gk


class Walk(gk.Game):
    def start(self, rng):
        return 0

    def moves(self, state):
        return ["roll", "stay"]

    def apply(self, state, move, rng):
        return state + (rng.randint(1, 6) if move == "roll" else 0)

    def outcome(self, state):
        return None


def test_a_late_move_does_not_copy_the_moves_before_it():
    match = gk.Match(Walk())
    for _ in range(10_000):
        match.play("stay")
    match.undo()
    tracemalloc.start()
    match.play("stay")
    match.undo()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 10_000
    assert match.history == ("stay",) * 9_999


def test_undo_does_not_roll_every_die_again(monkeypatch):
    rolled = []

    class Counted(random.Random):
        def random(self):
            rolled.append(1)
            return super().random()

    monkeypatch.setattr(random, "Random", Counted)
    match, plain = gk.Match(Walk(), 7), gk.Match(Walk(), 7)
    for _ in range(300):
        match.play("roll")
        match.undo()
        match.play("roll")
        plain.play("roll")
    assert match.positions == plain.positions
    assert 600 <= len(rolled) < 700


def test_a_history_that_was_read_stays_as_it_was():
    match = gk.Match(Walk())
    match.play("roll")
    before = match.history
    match.undo()
    match.play("stay")
    assert (before, match.history, match.made) == (("roll",), ("stay",), 1)
