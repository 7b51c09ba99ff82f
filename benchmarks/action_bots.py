"""Rewinding a ten-minute run, and the general bot, each beside the plain way to do it.

python benchmarks/action_bots.py [MINUTES] [SEEDS]
"""

import sys
import tracemalloc
from pathlib import Path
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

import gamekit as gk
from gamekit.core import Rng
from gamekit.core.run import Playback
from gamekit.lab.real_time import play_out, real_time_bot
from tests.support.action_games import Cellar, Duel, Hills

MINUTES = float(sys.argv[1]) if len(sys.argv) > 1 else 10
SEEDS = int(sys.argv[2]) if len(sys.argv) > 2 else 3


class Bee:
    def __init__(self, x):
        self.x, self.y = x, 0.0


class Swarm(gk.Game):
    """100 objects that each draw from rng on every tick, and a level of 500 by 100 in lists."""

    def start(self, rng):
        rows = [[0] * 500 for _ in range(100)]
        return gk.State(bees=[Bee(x) for x in range(100)], rows=rows, tick=0)

    def step(self, state, inputs, rng):
        state.tick += 1
        state.rows[state.tick // 60 % 100][state.tick % 500] = inputs[0].x
        for bee in state.bees:
            bee.y += rng.random() - 0.5

    def outcome(self, state):
        return None


def timed(action, *arguments):
    began = process_time()
    action(*arguments)
    return (process_time() - began) * 1000


def rewinding():
    run, ticks, rng = gk.Run(Swarm), int(MINUTES * 3600), Rng(1)
    for tick in range(ticks):
        run.step(gk.Input(held=["right"] * (tick // 20 % 2)))
    playback = Playback.of(run)
    seeks = [timed(playback.seek, rng.randint(0, ticks)) for _ in range(40)]
    fresh = Playback(run.replay(), run.game)
    tracemalloc.start()
    fresh.seek(ticks // 10)
    megabytes = tracemalloc.get_traced_memory()[0] / 2**20
    tracemalloc.stop()
    plain = timed(Playback(run.replay(), run.game).seek, ticks // 2)
    print(f"A run of {MINUTES:g} minutes, with 100 moving objects and 50,000 tiles in its state")
    print(f"  scrub to any tick: {median(seeks):.0f} ms, {max(seeks):.0f} at worst")
    print(f"  rewind two seconds: {timed(run.rewind, 120):.0f} ms")
    print(f"  plain: playing again to the middle: {plain:,.0f} ms")
    print(f"  memory for a tenth of the run: {megabytes:.1f} MB")


def solving():
    print("gk.solve, beside random keys with as many ticks")
    for game, seeds in ((Hills(), SEEDS), (Cellar(), SEEDS), (Hills(gap=8), 1)):
        began = process_time()
        found = [gk.solve(game, seed) for seed in range(seeds)]
        seconds, ticks = (process_time() - began) / seeds, median(a.positions for a in found)
        played = wins = 0
        while played < ticks:
            run = play_out(game, played, ["random"], Rng(played), 10_800)
            played, wins = played + run.tick, wins + (run.outcome == gk.win())
        print(
            f"  {game!r}: finished {sum(map(bool, found))} of {seeds}, in {seconds:.1f} s and "
            f"{ticks:,.0f} ticks; random keys won {wins} times"
        )


def playing():
    print("The bot that plays as it goes, for up to a minute; a frame has 16.7 ms")
    for game in (Hills(), Cellar(), Duel()):
        costs, wins = [], 0
        for seed in range(SEEDS):
            run, rng = gk.Run(game, seed), Rng(seed)
            bot, rival = real_time_bot(game, "search"), real_time_bot(game, "random")
            while not run.outcome and run.tick < 3600:
                began = process_time()
                keys = bot(run.view(0), rng)
                costs.append((process_time() - began) * 1000)
                run.step([keys, rival(None, rng)][: game.players])
            wins += run.outcome == gk.win(0)
        costs.sort()
        print(
            f"  {game.title}: won {wins} of {SEEDS}; a tick takes {median(costs):.1f} ms, "
            f"{costs[len(costs) * 99 // 100]:.1f} at the 99th percentile, {costs[-1]:.0f} at worst"
        )


rewinding()
solving()
playing()
