"""gk.solve on dealt Warm-Up DJ hands, beside a plain tree search over the same rules."""

from time import process_time

import gamekit as gk
from gamekit.core import Rng

GAME = gk.load("warm_up_dj", choose_hand=False)


def plain_search(state):
    if outcome := GAME.outcome(state):
        return outcome.kind == "win"
    return any(plain_search(GAME.apply(state, move, None)) for move in GAME.moves(state))


def deals_a_second(solve, seeds):
    began = process_time()
    won = sum(solve(seed) for seed in seeds)
    return len(seeds) / (process_time() - began), won / len(seeds)


def fast(seed):
    return gk.solve(GAME, seed).solvable


deals_a_second(fast, range(10**6, 10**6 + 50_000))  # Warm, on other deals than those timed.
quick, share = deals_a_second(fast, range(100_000))
slow, _ = deals_a_second(lambda seed: plain_search(GAME.start(Rng(seed))), range(1000))
print(f"gk.solve: {quick:,.0f} deals a second, {share:.1%} winnable")
print(f"plain tree search: {slow:,.0f} deals a second")
print(f"{quick / slow:.0f} times; target 100: {'met' if quick >= 100 * slow else 'missed'}")
