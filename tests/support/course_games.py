"""Tiny games whose curves, strategies and chances are known by arithmetic."""

import gamekit as gk


class Savers(gk.Game):
    """Two players each take 1 or 3 coins a turn, twice. More coins win."""

    players = 2
    interest = gk.rule(0, 0, 5)
    turns = gk.rule(4, 1, 40)

    def start(self, rng):
        return gk.State(coins=[0, 0], turn=0, bank=20, hands=[gk.Pile("ab"), gk.Pile("cd")])

    def mover(self, state):
        return state.turn % 2

    def moves(self, state):
        return [1, 3]

    def apply(self, state, move, rng):
        state.coins[state.turn % 2] += move + self.interest * state.coins[state.turn % 2]
        state.bank -= move
        state.turn += 1

    def score(self, state, player):
        return state.coins[player]

    def outcome(self, state):
        if state.turn == self.turns:
            return gk.most_points(self, state)
        return None


class Hands(gk.Game):
    """Rock, paper, scissors, picked at once. With `well`, a fourth sign beats them all."""

    players = 2
    well = gk.rule(False)

    def start(self, rng):
        return gk.State(shown={}, rounds=0)

    def movers(self, state):
        return [0, 1]

    def moves(self, state, player):
        return ["rock", "paper", "scissors", *["well"] * self.well]

    def apply(self, state, picks, rng):
        state.shown, state.rounds = picks, 1

    def outcome(self, state):
        if not state.rounds:
            return None
        first, second = state.shown.values()
        if first == second:
            return gk.draw()
        beats = {"rock": "scissors", "paper": "rock", "scissors": "paper", "well": second}
        return gk.win(int(beats[first] != second or second == "well"))


class Envelope(gk.Game):
    """The second player holds a hidden card. After three passes, "win" wins for the first."""

    players = 2

    def start(self, rng):
        deck = gk.Pile(rng.sample(["win", "lose"], 2), seen_by=[])
        return gk.State(hand=gk.Pile(deck.draw(1), seen_by=1), deck=deck, passes=0)

    def mover(self, state):
        return state.passes % 2

    def moves(self, state):
        return ["pass"]

    def apply(self, state, move, rng):
        state.passes += 1

    def outcome(self, state):
        if state.passes == 3:
            return gk.win(int("lose" in state.hand))
        return None


class Market(gk.Game):
    """Alone, buy one card. Five points or more are a win."""

    cards = gk.Deck.from_text(
        """name, count, type, cost, points
        Apple, 1, Food, 1, 2
        Pie, 1, Food, 4, 3
        Lamp, 1, Tool, 2, 5"""
    )

    def start(self, rng):
        return gk.State(points=0, done=False)

    def moves(self, state):
        return [*(("buy", card) for card in self.cards), "leave"]

    def apply(self, state, move, rng):
        state.points, state.done = 0 if move == "leave" else self.cards[move[1]].points, True

    def score(self, state, player):
        return state.points

    def outcome(self, state):
        if state.done:
            return gk.win() if state.points >= 5 else gk.loss()
        return None


class Climber(gk.Game):
    """It rises by one a tick, up to a height that the seed picks: 90 or 150."""

    def start(self, rng):
        return gk.State(height=0, top=rng.choice([90, 150]))

    def step(self, state, inputs, rng):
        state.height += 1

    def outcome(self, state):
        if state.height == state.top:
            return gk.win() if state.top == 150 else gk.loss()
        return None
