"""Tiny games for the tests of the core and the board."""

from dataclasses import dataclass

import gamekit as gk


@dataclass(frozen=True)
class Nim(gk.Game):
    """Take the last stone."""

    stones: int = gk.rule(12, 1, 50)
    players = 2

    def start(self, rng):
        return (self.stones, 0)

    def mover(self, state):
        return state[1]

    def moves(self, state):
        return [n for n in (1, 2, 3) if n <= state[0]]

    def apply(self, state, move, rng):
        return (state[0] - move, 1 - state[1])

    def outcome(self, state):
        return gk.win(1 - state[1]) if state[0] == 0 else None


class Rolls(gk.Game):
    """Roll a few dice, with moves of every kind."""

    def start(self, rng):
        return ()

    def moves(self, state):
        return ["roll", ("roll", (2, "dice"))]

    def apply(self, state, move, rng):
        return state + tuple(rng.randint(1, 1000) for _ in range(1 if move == "roll" else 2))

    def outcome(self, state):
        return gk.draw() if len(state) > 8 else None


class Guess(gk.Game):
    def start(self, rng):
        return 0

    def moves(self, state):
        return range(1, 10**15)

    def apply(self, state, move, rng):
        return move

    def outcome(self, state):
        return gk.win() if state == 1500 else None
