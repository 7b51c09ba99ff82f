"""Small games with known answers, and games with a planted flaw."""

import gamekit as gk
from tests.support import small_games

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
THROUGH = [[line for line in LINES if cell in line] for cell in range(9)]


class TicTacToe(gk.Game):
    players = 2

    def start(self, rng):
        return (None,) * 9, 0, None

    def mover(self, state):
        return state[1]

    def moves(self, state):
        return [cell for cell, mark in enumerate(state[0]) if mark is None]

    def apply(self, state, move, rng):
        board, player, _ = state
        board = (*board[:move], player, *board[move + 1 :])
        for a, b, c in THROUGH[move]:
            if board[a] == board[b] == board[c]:
                return board, 1 - player, player
        return board, 1 - player, None

    def outcome(self, state):
        if state[2] is not None:
            return gk.win(state[2])
        return None if None in state[0] else gk.draw()


class Nim(small_games.Nim):
    most: int = gk.rule(3, 1, 6)

    def moves(self, state):
        return [n for n in range(1, self.most + 1) if n <= state[0]]


class Pig(gk.Game):
    """Roll or hold; a one loses the turn's points. A coin says who starts."""

    goal: int = gk.rule(20, 2, 100)
    toss: bool = gk.rule(True)
    players = 2

    def start(self, rng):
        return (0, 0), rng.randint(0, 1) if self.toss else 0, 0

    def mover(self, state):
        return state[1]

    def moves(self, state):
        return ["roll", "hold"] if state[2] else ["roll"]

    def apply(self, state, move, rng):
        banks, player, pot = state
        if move == "roll":
            die = rng.randint(1, 6)
            if die == 1:
                return banks, 1 - player, 0
            pot += die
            if banks[player] + pot < self.goal:
                return banks, player, pot
        return tuple(bank + pot * (p == player) for p, bank in enumerate(banks)), 1 - player, 0

    def outcome(self, state):
        return next((gk.win(p) for p in (0, 1) if state[0][p] >= self.goal), None)

    def score(self, state, player):
        return state[0][player]


class Coin(gk.Game):
    """Pure luck: whatever is called, the player wins `chance` of the time."""

    chance: float = gk.rule(0.3, 0.0, 1.0)

    def start(self, rng):
        return "calling"

    def moves(self, state):
        return ["heads", "tails"]

    def apply(self, state, move, rng):
        return "won" if rng.random() < self.chance else "lost"

    def outcome(self, state):
        return {"won": gk.win(), "lost": gk.loss()}.get(state)


class Race(gk.Game):
    """First to the goal, from a tossed start. "stride" is always best, and "trip" never is."""

    players = 2
    steps = {"walk": 2, "jog": 2, "stride": 5, "trip": -3}

    def start(self, rng):
        return (0, 0), rng.randint(0, 1)

    def mover(self, state):
        return state[1]

    def moves(self, state):
        return list(self.steps)

    def apply(self, state, move, rng):
        places, player = state
        gain = self.steps[move] + rng.randint(0, 2)
        return tuple(place + gain * (p == player) for p, place in enumerate(places)), 1 - player

    def outcome(self, state):
        return next((gk.win(p) for p in (0, 1) if state[0][p] >= 15), None)

    def score(self, state, player):
        return state[0][player]


class Whirlpool(gk.Game):
    """A loop with no end: after "dive" there is no way out."""

    def start(self, rng):
        return "shore"

    def moves(self, state):
        return ["dive", "leave"] if state == "shore" else ["swim"]

    def apply(self, state, move, rng):
        return "home" if move == "leave" else "water"

    def outcome(self, state):
        return gk.win() if state == "home" else None


class Guess(gk.Game):
    """Name a hidden number. A peek, which costs nothing, shows it."""

    most: int = gk.rule(5, 2, 10**12)

    def start(self, rng):
        return rng.randint(1, self.most), False, None

    def moves(self, state):
        return range(1 if state[1] else 0, self.most + 1)

    def apply(self, state, move, rng):
        return (state[0], True, None) if move == 0 else (*state[:2], move)

    def outcome(self, state):
        if state[2] is None:
            return None
        return gk.win() if state[2] == state[0] else gk.loss()

    def view(self, state, player):
        return state[0] if state[1] else None, *state[1:]

    def guess(self, view, player, rng):
        return view[0] or rng.randint(1, self.most), *view[1:]
