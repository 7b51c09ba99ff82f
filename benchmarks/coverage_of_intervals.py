"""How often each kind of interval that the lab prints holds the true figure.

    python benchmarks/coverage_of_intervals.py [RUNS] [WORD ...]

Each study below plays a tiny game whose answer is known by arithmetic, and gives its rows as
`{name: (estimate, truth)}`. To add one, write a function of the seed under `@study`. The target
is 93% over 1,000 runs. With WORDs, only the studies whose names hold one of them are run.
"""

import sys
import time
from collections import Counter
from functools import cache
from math import comb
from pathlib import Path

import gamekit as gk
from gamekit.core import Match, Rng
from gamekit.lab.course.chances import chances_through
from gamekit.lab.course.curves import apart
from gamekit.lab.course.people import Play, read_plays
from gamekit.lab.evidence.people import People
from gamekit.lab.study.flow import FlowStudy, sample_of
from gamekit.lab.study.seats import second_opinions, widest_edge
from gamekit.lab.study.skill import study_skill

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.planted import true_effects, wager

TARGET = 0.93
STUDIES = []


def study(function):
    STUDIES.append(function)
    return function


class Toss(gk.Game):
    """One move. The toss is won with `chance`, and a win pays `prize` on top of a die."""

    chance = gk.rule(0.3, 0.0, 1.0)
    prize = gk.rule(100, 0, 1000)

    def start(self, rng):
        return None, 0

    def moves(self, state):
        return ["toss"]

    def apply(self, state, move, rng):
        won = rng.random() < self.chance
        return won, self.prize * won + rng.randint(1, 6)

    def score(self, state, player):
        return state[1]

    def outcome(self, state):
        return None if state[0] is None else gk.win() if state[0] else gk.loss()


class Duel(gk.Game):
    """Each player names a strength. The first wins with 0.5, plus `edge`, plus their difference."""

    players = 2
    edge = gk.rule(0.0, 0.0, 0.4)

    def start(self, rng):
        return (), None

    def mover(self, state):
        return len(state[0])

    def moves(self, state):
        return [0, 5, 20]

    def apply(self, state, move, rng):
        named = (*state[0], move)
        if len(named) < 2:
            return named, None
        return named, int(rng.random() >= 0.5 + self.edge + (named[0] - named[1]) / 100)

    def outcome(self, state):
        return None if state[1] is None else gk.win(state[1])

    def bots(self, seat):
        return {"strong": gk.prefers(20)}


class Dig(gk.Game):
    """Each dig finds 0 or 2 coins, as the player chooses, and ends the game with chance 0.4.

    After the first dig, one turn in two has only the move 2. Four coins or more are a win.
    """

    def start(self, rng):
        return 0, False, False

    def moves(self, state):
        return [2] if state[1] else [0, 2]

    def apply(self, state, move, rng):
        return state[0] + move, rng.random() < 0.5, rng.random() < 0.4

    def outcome(self, state):
        return None if not state[2] else gk.win() if state[0] >= 4 else gk.loss()


class Race(gk.Game):
    """In each of three turns, a toss gives one of the two players a point."""

    players = 2

    def start(self, rng):
        return 0, 0

    def mover(self, state):
        return 0

    def moves(self, state):
        return ["toss"]

    def apply(self, state, move, rng):
        first = rng.random() < 0.5
        return state[0] + first, state[1] + (not first)

    def score(self, state, player):
        return state[player]

    def outcome(self, state):
        return gk.most_points(self, state) if sum(state) == 3 else None


class Gather(gk.Game):
    """Two players each take 0 or 1 coin, twice. More coins win, and so does the first in a tie."""

    players = 2

    def start(self, rng):
        return 0, 0, 0

    def mover(self, state):
        return state[2] % 2

    def moves(self, state):
        return [0, 1]

    def apply(self, state, move, rng):
        first = state[2] % 2 == 0
        return state[0] + move * first, state[1] + move * (not first), state[2] + 1

    def score(self, state, player):
        return state[player]

    def outcome(self, state):
        return gk.win(int(state[1] > state[0])) if state[2] == 4 else None


def playtest(game, games, seed, **options):
    return gk.playtest(game, "random", games, seed, workers=1, **options)


@study
def win_rates(seed):
    usual, rare = playtest(Toss(), 100, seed), playtest(Toss(chance=0.01), 200, seed)
    seats = playtest(Duel(edge=0.1), 100, seed, measure="edge")
    gap = widest_edge(seats.plan, seats.tally.ends(), [(0,), (1,)])
    return {
        "win rate of 30%, 100 games": (usual.wins[0], 0.3),
        "win rate of 1%, 200 games": (rare.wins[0], 0.01),
        "first player's edge": (seats.measures["edge"], 0.2),
        "gap between seats": (gap.lead, 0.2 if gap.top == (0,) else -0.2),
    }


@study
def averages(seed):
    lengths, prize = playtest(Dig(), 30, seed), Toss(chance=0.05)
    flow, lead = FlowStudy([(0,)]), FlowStudy([(0,), (1,)])
    for found, report in ((flow, lengths), (lead, playtest(Race(), 40, seed))):
        for match in sample_of(report.plan, report.tally):
            found.add(match, match.replay())
    return {
        "average length, 30 games": (lengths.length, 2.5),
        "average with a rare prize": (
            playtest(prize, 100, seed, measure="score").measures["score"],
            8.5,
        ),
        # A game has 2.5 turns, and half of the 1.5 after the first are forced.
        "forced turns": (flow.found().forced, 0.3),
        "choices per turn": (flow.found().choices, 1.7),
        # The first leader is overtaken only by losing both of the other tosses.
        "lead changes": (lead.found().lead_changes, 0.25),
        "comebacks": (lead.found().comebacks, 0.25),
    }


@study
def differences(seed):
    options = {"bots": "random", "games": 80, "seed": seed, "workers": 1}
    found = gk.compare(Toss(), chance=0.4, measure=["win_rate", "score"], **options).differences
    return {
        "change in a win rate": (found["win_rate"], 0.1),
        "change in an average": (found["score"], 10),
    }


@study
def sweeps(seed):
    found = gk.sweep(Toss(), chance=[0.1, 0.5], bots="random", games=100, seed=seed, workers=1)
    return {f"sweep, at {chance:.0%}": (cell, chance) for chance, cell in found.results.items()}


@study
def skill_ladder(seed):
    report = playtest(Duel(), 100, seed)
    strong = study_skill(report.plan, report.tally, [(0,), (1,)])[-1]
    gain = (20 - 25 / 3) / 100
    return {
        "skill: a bot's wins, stopped early": (strong.wins, 0.5 + gain),
        "skill: its gain, stopped early": (strong.gain, gain),
    }


class Stroll(Toss):
    """A careful step adds `care` to the chance of winning."""

    care = gk.rule(0.0, 0.0, 0.7)

    def moves(self, state):
        return ["careless", "careful"]

    def apply(self, state, move, rng):
        return rng.random() < self.chance + self.care * (move == "careful"), 0

    def bots(self, seat):
        return {"careful": gk.prefers("careful")}


@study
def skill_ladder_stops(seed):
    """Gains that stop the ladder at once, midway, and on the border between skill and luck."""
    found = {}
    for care in (0.6, 0.3, 0.1):
        report = playtest(Stroll(care=care), 20, seed)
        careful = study_skill(report.plan, report.tally, [(0,)])[-1]
        found[f"skill: wins, for a gain of {care / 2:.0%}"] = careful.wins, 0.3 + care
        found[f"skill: a gain of {care / 2:.0%}"] = careful.gain, care / 2
    return found


@study
def second_opinion(seed):
    report = playtest(Duel(edge=0.3), 100, 0)
    edge = widest_edge(report.plan, report.tally.ends(), [(0,), (1,)])
    (opinion,) = second_opinions(playtest(Duel(edge=0.1), 1, 2 * seed).plan, edge)
    return {"seats by a second bot, stopped early": (opinion.lead, 0.2)}


@cache
def dug():
    """The average coins of Dig at the end, for its winners and for its losers."""
    totals, chances = Counter(), Counter()
    for later in range(80):
        for first in (0, 2):
            for twos in range(later + 1):
                chance = (
                    0.4 * 0.6**later / 2 * comb(later, twos) * 0.75**twos * 0.25 ** (later - twos)
                )
                coins = first + 2 * twos
                totals[coins >= 4] += chance * coins
                chances[coins >= 4] += chance
    return totals[True] / chances[True], totals[False] / chances[False]


@study
def curves(seed):
    coins = playtest(Dig(), 50, seed, track={"coins": lambda state, _: state[0]}).curves["coins"]
    points = playtest(Race(), 50, seed, track="score").curves["score"]
    winners, losers = dug()
    return {
        # The second dig comes in 6 games of 10, and finds 1.5 coins on average.
        "curve at turn 2, some games ended": (coins[2], 1.9),
        "curve at its end": (coins[-1], 3.25),
        "curve of winners": (coins.mean(len(coins) - 1, "winners"), winners),
        "winners' lead, alone": (coins.lead(len(coins) - 1), winners - losers),
        "winners' lead, between rivals": (points.lead(3), 1.5),
    }


@study
def chance_of_winning(seed):
    match = Match(Toss(), 0)
    match.play("toss")
    found = chances_through(match, 0, tries=60, seed=seed).by_seat[0][0]
    return {"chance of winning in a replay": (found, 0.3)}


@study
def tournaments(seed):
    def named(strength):
        return lambda view, moves, rng: strength

    bots = {"weak": named(0), "strong": named(20)}
    table = gk.tournament(Duel(edge=0.1), bots, seed=seed, workers=1).table
    return {"tournament cell, stopped early": (table["strong"]["weak"], 0.7)}


@cache
def bots_gathering():
    return playtest(Gather(), 4000, 0, track="score")


def a_class(seed, size, together):
    """Each student takes a coin with a chance of their own, and some play far more than others."""
    rng, plays = Rng(seed), []
    for student in range(0, size, 1 + together):
        habits = [rng.random(), rng.random() if together else 0.5]
        for _ in range(rng.choice([1, 1, 2, 3, 12])):
            match = Match(Gather(), rng.randint(0, 10**9))
            while not match.outcome:
                match.play(int(rng.random() < habits[match.mover]))
            plays += [Play(student + seat, [seat], match.replay()) for seat in range(1 + together)]
    return read_plays(Gather(), plays, bots_gathering().plan.tracks)


@study
def people(seed):
    bots, found = bots_gathering(), {}
    few = type(bots.tally)(traces=bots.tally.traces[seed % 40 * 100 :][:100])
    for size, together in ((6, False), (20, False), (16, True)):
        pairs = People(a_class(seed, size, together), bots.plan, few, False).pairs
        who = f"{size} people{' in pairs' * together}"
        found[f"curve of {who}"] = pairs["Score at the end"][0], 1
        if not together:
            # A student ends with 0, 1 or 2 coins equally often, and wins a tie.
            found[f"wins of {who}"] = pairs["Wins"][0], (0.25 + 0.75 + 1) / 3
            found[f"{who} less bots"] = apart(*pairs["Score at the end"]), 0
    return found


@study
def cards(seed):
    """benchmarks/balance.py has the effects under early stopping, and from people's games."""
    worths = [7, 0, 0, 1, -1, 2, -2, 0, 0]
    game, truth = wager(worths), true_effects(worths)["c0"]
    change = gk.compare(game, {"c0.worth": 0}, games=60, seed=seed, workers=1).differences["c0"]
    return {
        "a card's effect": (gk.balance(game, 60, seed, workers=1).effects["c0"], truth),
        "change in a card's effect": (change, -0.07),
    }


def main(runs, words):
    missed = 0
    print(f"{'Interval':<42}{'covered':>8}{'of':>7}{'width':>9}   none given")
    for function in STUDIES:
        if words and not any(word in function.__name__ for word in words):
            continue
        began, rows = time.process_time(), {}
        for seed in range(runs):
            for name, pair in function(seed).items():
                rows.setdefault(name, []).append(pair)
        for name, pairs in rows.items():
            given = [(found, truth) for found, truth in pairs if found and found.has_interval]
            covered = sum(f.low - 1e-9 <= truth <= f.high + 1e-9 for f, truth in given) / len(given)
            width = sum(found.high - found.low for found, _ in given) / len(given)
            note = "   under the target" * (covered < TARGET)
            missed += covered < TARGET
            print(
                f"{name:<42}{covered:>8.1%}{len(given):>7}{width:>9.3g}{runs - len(given):>7}{note}"
            )
        print(f"  ({function.__name__}: {time.process_time() - began:.1f} s)", flush=True)
    return missed


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdecimal()]
    words = [word for word in sys.argv[1:] if not word.isdecimal()]
    sys.exit(bool(main(numbers[0] if numbers else 200, words)))
