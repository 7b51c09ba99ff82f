"""Playtests and tree search on tic-tac-toe, beside OpenSpiel, PettingZoo and a bare loop.

Run from the repository's root: python benchmarks/playtest.py
--quick leaves out the long runs, --search measures only search, and --guard only the loop guard
and a match's growth.
"""

import random
import subprocess
import sys
import time
from pathlib import Path

ROOT = str(Path(__file__).parents[1])
sys.path.insert(0, ROOT)

import numpy  # noqa: E402
import open_spiel.python.games  # noqa: E402, F401
import pyspiel  # noqa: E402
from open_spiel.python.algorithms import mcts  # noqa: E402
from pettingzoo.classic.tictactoe import tictactoe  # noqa: E402

import gamekit as gk  # noqa: E402
from gamekit.core import Rng  # noqa: E402
from gamekit.lab.bots.positions import shared_positions  # noqa: E402
from gamekit.lab.bots.search import Search  # noqa: E402
from gamekit.lab.estimates import mean  # noqa: E402
from tests.support.lab_games import TicTacToe  # noqa: E402

GAME = TicTacToe()
SIMULATIONS = 1000
MEMORY = """
import resource, sys, gamekit as gk
from tests.support.lab_games import TicTacToe
gk.playtest(TicTacToe(), games=int(sys.argv[1]), workers=1)
if sys.platform == "linux":  # Its ru_maxrss starts from the parent's size.
    print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""
GUARDED = """
import sys, threading
from gamekit.core import guard
if sys.argv[1] == "off":
    guard.start = lambda: None
from benchmarks.playtest import bare_loop, playtest, rates
assert any(t.name == "gamekit guard" for t in threading.enumerate()) == (sys.argv[1] == "on")
print(*rates(3, ours=lambda: playtest(30_000), bare=lambda: bare_loop(30_000)).values())
"""


class Walk(gk.Game):
    def start(self, rng):
        return 0

    def moves(self, state):
        return ["roll"]

    def apply(self, state, move, rng):
        return state + rng.randint(1, 6)

    def outcome(self, state):
        return None


class FourInARow(gk.Game):
    """Far too big for its positions to be remembered. Each player's discs are bits."""

    players = 2

    def start(self, rng):
        return 0, 0, 0, None

    def mover(self, state):
        return state[2]

    def moves(self, state):
        return [column for column in range(7) if not state[1] >> (7 * column + 5) & 1]

    def apply(self, state, column, rng):
        own, both, player, _ = state
        after = both | (both + (1 << 7 * column))
        own |= after ^ both
        for way in (1, 6, 7, 8):
            if (pairs := own & own >> way) & pairs >> 2 * way:
                return after ^ own, after, 1 - player, player
        return after ^ own, after, 1 - player, None

    def outcome(self, state):
        if state[3] is not None:
            return gk.win(state[3])
        return gk.draw() if state[1].bit_count() == 42 else None


def rates(rounds=5, **contenders):
    """Each one's best work per second of CPU, over rounds taken in turn."""
    best = dict.fromkeys(contenders, 0.0)
    for _ in range(rounds):
        for name, work in contenders.items():
            began = time.process_time()
            done = work()
            best[name] = max(best[name], done / (time.process_time() - began))
    return best


def show(what, figure, target="", met=None):
    print(
        f"{what:<58}{figure:>22}  {target:<14}{'' if met is None else 'met' if met else 'MISSED'}"
    )


def bare_loop(games=10_000):
    draw = random.Random(0).random
    for _ in range(games):
        state = GAME.start(None)
        while GAME.outcome(state) is None:
            moves = GAME.moves(state)
            state = GAME.apply(state, moves[int(draw() * len(moves))], None)
    return games


def playtest(games=10_000):
    report = gk.playtest(GAME, games=games, workers=1)
    assert 0.5 < report.win_rates[0] < 0.7
    return games


def openspiel_playouts(name, games):
    game, choose = pyspiel.load_game(name), random.Random(0).choice
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))
    return games


def pettingzoo_playouts(games=200):
    env, choose = tictactoe.env(), random.Random(0).choice
    for _ in range(games):
        env.reset()
        for _ in env.agent_iter():
            seen, _, over, cut, _ = env.last()
            env.step(None if over or cut else choose(numpy.flatnonzero(seen["action_mask"])))
    return games


def our_search(game=GAME, seeds=range(5)):
    """A new bot's first move, so many times. It starts with no position remembered."""
    search, state = Search(game, 0, SIMULATIONS, steps=10**9), game.start(None)
    for seed in seeds:
        search(state, game.moves(state), Rng(seed))
    return search.simulated


def our_search_in_a_playtest(games=50):
    """A new bot for each game, and one memory between them, which starts empty."""
    with shared_positions():
        return sum(our_search(GAME, [seed]) for seed in range(games))


def python_bot(game, simulations, seed=0):
    draws = numpy.random.RandomState(seed)
    return mcts.MCTSBot(
        game, 2, simulations, mcts.RandomRolloutEvaluator(1, draws), random_state=draws
    )


def their_search():
    game = pyspiel.load_game("python_tic_tac_toe")
    return python_bot(game, SIMULATIONS).mcts_search(game.new_initial_state()).explore_count


def their_compiled_search(name="tic_tac_toe"):
    game, rollouts = pyspiel.load_game(name), pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(game, rollouts, 2, SIMULATIONS, 1000, True, 0, False)
    return sum(bot.mcts_search(game.new_initial_state()).explore_count for _ in range(10))


def duel(number, simulations):
    """Our score in one game against OpenSpiel's bot: 1, a half or 0. Seats alternate."""
    game, seat, rng = pyspiel.load_game("tic_tac_toe"), number % 2, Rng(number)
    ours, theirs = Search(GAME, seat, simulations, 10**9), python_bot(game, simulations, number)
    match, state = gk.Match(GAME), game.new_initial_state()
    while not match.outcome:
        move = ours(match.state, match.moves(), rng) if match.mover == seat else theirs.step(state)
        match.play(int(move))
        state.apply_action(move)
    return (state.returns()[seat] + 1) / 2


def wall_seconds(games, workers):
    began = time.perf_counter()
    gk.playtest(GAME, games=games, workers=workers)
    return time.perf_counter() - began


def peak_megabytes(games):
    command = [sys.executable, "-c", MEMORY, str(games)]
    return float(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)


def one_core():
    found = rates(
        gamekit=playtest,
        default=lambda: sum(playtest(1000) for _ in range(10)),
        bare=bare_loop,
        python=lambda: openspiel_playouts("python_tic_tac_toe", 500),
        zoo=pettingzoo_playouts,
        compiled=lambda: openspiel_playouts("tic_tac_toe", 10_000),
    )
    ours = found["gamekit"]
    show("Random games a second", f"{ours:,.0f}")
    for size, name in (("10,000", "gamekit"), ("1,000", "default")):
        cost = found["bare"] / found[name]
        show(f"  cost against a bare loop, {size} games", f"{cost:.2f}", "at most 1.3", cost <= 1.3)
    for what, name, target in (
        ("OpenSpiel's Python game", "python", 10),
        ("PettingZoo", "zoo", 20),
    ):
        times = ours / found[name]
        show(f"  times {what}", f"{times:.1f}", f"at least {target}", times >= target)
    show("  times OpenSpiel's C++ game, driven from Python", f"{ours / found['compiled']:.2f}")


def search():
    found = rates(
        3,
        gamekit=our_search,
        playtest=our_search_in_a_playtest,
        once=lambda: our_search(GAME, [0]),
        python=their_search,
        compiled=their_compiled_search,
        big=lambda: our_search(FourInARow()),
        big_compiled=lambda: their_compiled_search("connect_four"),
    )
    times = found["gamekit"] / found["python"]
    show("Search simulations a second", f"{found['gamekit']:,.0f}")
    show("  times OpenSpiel's Python bot and game", f"{times:.1f}", "at least 5", times >= 5)
    for what, name in (("1 search", "once"), ("5", "gamekit"), ("a playtest's 50", "playtest")):
        times = found[name] / found["compiled"]
        show(
            f"  times OpenSpiel's C++, over {what}", f"{times:.3f}", "at least 0.15", times >= 0.15
        )
    show("  times OpenSpiel's C++ on four in a row", f"{found['big'] / found['big_compiled']:.3f}")
    for simulations, games in ((25, 400), (100, 200)):
        score = mean(duel(number, simulations) for number in range(games))
        what = f"  score against its bot, {simulations} simulations each"
        show(what, repr(score), "not under 0.5", score.high >= 0.5)


def guard_cost():
    """A game of the user's own starts the guard, so each figure comes from a fresh process."""
    best = {"on": [0.0, 0.0], "off": [0.0, 0.0]}
    for _ in range(5):
        for mode, known in best.items():
            command = [sys.executable, "-c", GUARDED, mode]
            said = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
            known[:] = map(max, known, map(float, said.split()))
    for mode, (ours, bare) in best.items():
        show(f"Games a second with the loop guard {mode}, and bare", f"{ours:,.0f} and {bare:,.0f}")
    cost = best["off"][0] / best["on"][0] - 1
    show("  cost of the guard", f"{cost:.1%}", "under 5%", cost < 0.05)


def match_growth():
    def seconds(moves):
        began = time.process_time()
        match = gk.Match(Walk())
        for _ in range(moves):
            match.play("roll")
            match.undo()
            match.play("roll")
        gk.Match.from_replay(match.replay(), match.game)
        return time.process_time() - began

    times = min(seconds(50_000) for _ in range(3)) / min(seconds(5_000) for _ in range(3))
    show("Ten times the moves, played, undone and opened", f"{times:.1f}", "under 15", times < 15)


def long_runs():
    gain = wall_seconds(1_000_000, 1) / wall_seconds(1_000_000, 2)
    show("Two cores against one, a million games", f"{gain:.2f}", "at least 1.7", gain >= 1.7)
    small, large = peak_megabytes(100_000), peak_megabytes(1_000_000)
    figure = f"{small:.1f} and {large:.1f}"
    show("Peak MB at 100,000 games and a million", figure, "within 5%", large <= small * 1.05)


if __name__ == "__main__":
    if "--search" in sys.argv:
        sys.exit(search())
    if "--guard" not in sys.argv:
        one_core()
        search()
    guard_cost()
    match_growth()
    if not {"--quick", "--guard"} & set(sys.argv):
        long_runs()
