"""Does gk.balance find planted faults, spare fair decks and keep its intervals? And how fast?

python benchmarks/balance.py [--runs 6] [--coverage 10] [--seed 1000] [--only timing,planted]

Every run makes a new deck from its seed. For the full figures, use --runs 200 --coverage 1000.
"""

import argparse
import random
import sys
import time
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import gamekit as gk
from tests.support.planted import Crown, Draft, deck_of, true_effects, wager

CARDS = 40


def timing(seed, _):
    """The drafting game of the manual, with cards of 1 to 5 and one of 12, or of 10 and 11."""
    chance = random.Random(seed)
    points = [12] + [chance.randint(1, 5) for _ in range(CARDS - 1)]
    for name, column in (
        ("varied", points),
        ("two-valued", [chance.randint(10, 11) for _ in points]),
    ):
        game, began, computing = (
            Draft(cards=deck_of(points=column)),
            time.time(),
            time.process_time(),
        )
        report = gk.balance(game, seed=seed)
        report._repr_html_()
        print(
            f"A {name} drafting deck of {CARDS}: {time.time() - began:.1f} s "
            f"({time.process_time() - computing:.1f} s in this process), {report.games:,} games, "
            f"too strong: {report.too_strong}"
        )


def planted(seed, runs):
    found = alone = 0
    for run in range(seed, seed + runs):
        chance, worths = random.Random(run), [0] * CARDS
        worths[card := chance.randrange(CARDS)] = 10
        costs = [chance.randint(1, 6) for _ in worths]
        report = gk.balance(wager(worths, costs=costs, dice=chance.randint(1, 3)), seed=run, **FULL)
        found += f"c{card}" in report.too_strong
        alone += report.too_strong + report.too_weak == [f"c{card}"]
    print(f"A card worth 10 points among {CARDS}: named in {found} of {runs}, alone in {alone}")


def fair(seed, runs):
    """Cards that are all alike, that differ a little, or that are worth what they cost."""
    alarms = pairs = 0
    for run in range(seed, seed + runs):
        chance = random.Random(run)
        costs = [chance.randint(1, 6) for _ in range(CARDS)]
        little = [chance.randint(-3, 3) for _ in costs]
        worths = ([0] * CARDS, little, [3 * cost - 10 for cost in costs])[run % 3]
        report = gk.balance(wager(worths, costs=costs, dice=chance.randint(1, 3)), seed=run, **FULL)
        alarms += bool(report.too_strong or report.too_weak)
        pairs += bool(report.pairs)
    print(f"A fair deck of {CARDS}: a false alarm in {alarms} of {runs}, a false pair in {pairs}")


def follower(seed, runs):
    """Beside it is what "winners held it" makes of the same card."""
    named = held = won = 0
    for run in range(seed, seed + runs):
        report = gk.balance(Crown, seed=run, **FULL)
        named += "c0" in report.too_strong + report.too_weak
        for deal in range(100):
            match, chance = gk.Match(Crown(), run * 100 + deal), random.Random(f"{run} {deal}")
            while not match.outcome:
                match.play(chance.choice(match.moves()))
            for seat in (s for s in (0, 1) if "c0" in match.history[s::2]):
                held, won = held + 1, won + (seat in match.outcome.winners)
    print(
        f"A costly card that only follows the lead: named in {named} of {runs}, "
        f"though its holders won {won / held:.0%} of their games"
    )


def coverage(way, seed, runs):
    """The card of 7 points is the hard case: when its study stops depends most on its luck."""
    worths = [7, 0, 0, 1, -1, 2, -2, 0, 0]
    inside = dict.fromkeys(truth := true_effects(worths), 0)
    taken = 0
    for run in range(seed, seed + runs):
        game = wager(worths, dice=1 + run % 2)
        asked = {"games": 60} if way == "games=60" else {}
        if "plays" in way:
            asked = {"plays": [recorded(game, run * 100 + deal) for deal in range(25)]}
        report = gk.balance(game, seed=run, **asked, **FULL)
        for card, effect in report.effects.items():
            inside[card] += effect.low <= truth[card] <= effect.high
        taken += report.taken["c0"].low <= 1 / 3 <= report.taken["c0"].high
    print(
        f"Coverage over {runs} runs, {way}: {sum(inside.values()) / runs / len(inside):.1%} of "
        f"all effects, {min(inside.values()) / runs:.1%} for the worst card, "
        f"{inside['c0'] / runs:.1%} for the card of 7, {taken / runs:.1%} of its share taken"
    )


def recorded(game, seed):
    match, chance = gk.Match(game, seed), random.Random(f"a person {seed}")
    while not match.outcome:
        match.play(chance.choice(match.moves()))
    return match


FULL = {"workers": 1, "seconds": 3600}
"""So that a busy machine gives the same figures."""
PARTS = {part.__name__: part for part in (timing, planted, fair, follower)}
WAYS = {"stopping": "until sure", "fixed": "games=60", "people": "25 recorded plays"}
PARTS |= {name: partial(coverage, way) for name, way in WAYS.items()}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=6)
    parser.add_argument("--coverage", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--only", default=",".join(PARTS))
    given = parser.parse_args()
    for name in given.only.split(","):
        began = time.process_time()
        PARTS[name](given.seed, given.coverage if name in WAYS else given.runs)
        print(f"  ({time.process_time() - began:.0f} s of computing)", flush=True)
