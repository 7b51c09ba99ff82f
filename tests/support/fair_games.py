"""Games that are fair by construction: swap the sides, and the rules are the same."""

import gamekit as gk


class Showdown(gk.Game):
    """Hidden picks: each spends the cards 1 to 4, one a round. The higher takes that prize."""

    players = 2
    prizes = (3, 1, 4, 5)
    search_steps = 200

    def start(self, rng):
        return ()

    def mover(self, picks):
        return len(picks) % 2

    def moves(self, picks):
        return [card for card in (1, 2, 3, 4) if card not in picks[len(picks) % 2 :: 2]]

    def apply(self, picks, card, rng):
        return (*picks, card)

    def view(self, picks, player):
        return (*picks[:-1], None) if len(picks) % 2 else picks

    def guess(self, view, player, rng):
        return (*view[:-1], rng.choice(self.moves(view[:-1]))) if None in view else view

    def score(self, picks, player):
        rounds = zip(self.prizes, picks[::2], picks[1::2], strict=False)
        return sum(prize for prize, *cards in rounds if cards[player] > cards[1 - player])

    def outcome(self, picks):
        return most_points(self, picks) if len(picks) == 8 else None


class HighPick(gk.Game):
    """Hidden picks: both choose from 1 to 5, and the higher wins."""

    players = 2
    search_steps = 200

    def start(self, rng):
        return ()

    def mover(self, picks):
        return len(picks)

    def moves(self, picks):
        return [1, 2, 3, 4, 5]

    def apply(self, picks, pick, rng):
        return (*picks, pick)

    def view(self, picks, player):
        return picks if len(picks) == self.players else (None,) * len(picks)

    def guess(self, view, player, rng):
        return tuple(rng.choice(self.moves(view)) if pick is None else pick for pick in view)

    def score(self, picks, player):
        return picks[player] if len(picks) == self.players else 0

    def outcome(self, picks):
        return most_points(self, picks) if len(picks) == self.players else None


class Dice(gk.Game):
    """Each turn shows two dice. Keep the left or the right, and add another roll. A toss starts."""

    players = 3
    turns = 6
    search_steps = 100

    def team(self, seat):
        return seat

    def start(self, rng):
        return (0,) * self.players, rng.randint(0, self.players - 1), 0, self.roll(rng)

    def roll(self, rng):
        return rng.randint(1, 6), rng.randint(1, 6)

    def mover(self, state):
        return (state[1] + state[2]) % self.players

    def moves(self, state):
        return ["left", "right"]

    def apply(self, state, move, rng):
        points, first, turn, dice = state
        gain, team = dice[move == "right"] + rng.randint(1, 6), self.team(self.mover(state))
        points = tuple(had + gain * (self.team(seat) == team) for seat, had in enumerate(points))
        return points, first, turn + 1, self.roll(rng)

    def score(self, state, player):
        return state[0][player]

    def outcome(self, state):
        return most_points(self, state) if state[2] == self.turns else None


class TeamDice(Dice):
    """Partners sit opposite, and share a score."""

    players = 4
    turns = 8

    def team(self, seat):
        return seat % 2


class CoOpDice(Dice):
    """All add to one score, and win together if it reaches the goal."""

    goal: int = gk.rule(45, 1, 100)
    turns = 6

    def team(self, seat):
        return 0

    def outcome(self, state):
        if state[2] < self.turns:
            return None
        return gk.win(*range(self.players)) if state[0][0] >= self.goal else gk.loss()


def most_points(game, state):
    """All who have the most win, unless that is everyone."""
    scores = [game.score(state, seat) for seat in range(game.players)]
    best = [seat for seat, score in enumerate(scores) if score == max(scores)]
    return gk.draw() if len(best) == game.players else gk.win(*best)
