"""Random play of games written with gk.State, beside hand-written tuples and OpenSpiel.

Run from the repository's root: python benchmarks/table_games.py
"""

import random
import sys
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

import open_spiel.python.games  # noqa: F401
import pyspiel

import gamekit as gk
from gamekit.core import most_points
from gamekit.lab.plan import make_plan
from gamekit.lab.tally import play_games
from tests.support.table_games import POINTS, Draft, Kuhn, Stones

ROUNDS = 5


class TupleKuhn(gk.Game):
    players = 2

    def start(self, rng):
        cards = list("JQK")
        rng.shuffle(cards)
        return tuple(cards), ()

    def mover(self, state):
        return len(state[1]) % 2

    def moves(self, state):
        return ["pass", "bet"]

    def apply(self, state, move, rng):
        return state[0], (*state[1], move)

    def outcome(self, state):
        cards, said = state
        if said[-2:] == ("bet", "pass"):
            return gk.win(self.mover(state))
        if said[-2:] in (("pass", "pass"), ("bet", "bet")):
            first, second = ("JQK".index(card) for card in cards[:2])
            return gk.win(int(second > first))
        return None


class TupleStones(Stones):
    def start(self, rng):
        return self.stones, 0

    def mover(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in (1, 2, 3) if take <= state[0]]

    def apply(self, state, take, rng):
        return state[0] - take, 1 - state[1]

    def outcome(self, state):
        return None if state[0] else gk.win(1 - state[1])


class TupleDraft(Draft):
    def start(self, rng):
        deck = tuple(rng.sample([*POINTS] * 5, 25))
        return tuple(deck[5 * s : 5 * s + 5] for s in range(self.players)), ((),) * self.players

    def moves(self, state, player):
        return state[0][player]

    def apply(self, state, picks, rng):
        hands, kept = list(state[0]), list(state[1])
        for player, card in picks.items():
            at = hands[player].index(card)
            hands[player] = hands[player][:at] + hands[player][at + 1 :]
            kept[player] += (card,)
        return (hands[-1], *hands[:-1]), tuple(kept)

    def score(self, state, player):
        return sum(POINTS[card] for card in state[1][player])

    def outcome(self, state):
        return None if state[0][0] else most_points(self, state)


def playtest(game, games):
    """What a playtest's worker does with every batch after the first."""
    plan = make_plan(game, "random", 0)
    return lambda: play_games(plan, range(32, 32 + games)).games


def openspiel(games):
    game, rng = pyspiel.load_game("python_kuhn_poker"), random.Random(0)

    def play():
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(rng.choice(state.chance_outcomes())[0])
                else:
                    state.apply_action(rng.choice(state.legal_actions()))
            state.returns()
        return games

    return play


def rates(*players):
    """Games a second: the best of several rounds, taken in turn so that noise falls on all."""
    best = [0.0] * len(players)
    for _ in range(ROUNDS):
        for number, play in enumerate(players):
            began = process_time()
            best[number] = max(best[number], play() / (process_time() - began))
    return best


def compare(name, ours, other, theirs, target):
    ours, theirs = rates(ours, theirs)
    verdict = "met" if ours >= target * theirs else "missed"
    print(
        f"{name} with gk.State: {ours:,.0f} games a second; {other}: {theirs:,.0f}. "
        f"{ours / theirs:.2f} times; target {target}: {verdict}"
    )


if __name__ == "__main__":
    for name, game, twin, games in (
        ("Nim", Stones(), TupleStones(), 10_000),
        ("Kuhn poker", Kuhn(), TupleKuhn(), 5_000),
        ("A draft", Draft(), TupleDraft(), 1_000),
    ):
        compare(name, playtest(game, games), "tuples", playtest(twin, games), 0.5)
    compare("Kuhn poker", playtest(Kuhn(), 5_000), "OpenSpiel's Python", openspiel(2_000), 3)
