"""Diggers who know which blocks to clear, and differ in how well they choose the moment."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from gamekit.core import Input, Replay, Rng
from gamekit.core.game import changed_rules, still_knows
from gamekit.core.run import Run
from gamekit.games.block_game.levels import Cell, read
from gamekit.games.block_game.rules import SECOND, Dig, Mine, Rules, holding, middle

MOMENTS = 18  # Tried in each cycle of the spin.
SETTLED = 10  # Ticks of stillness.
LONGEST_ROLL = 8 * SECOND
_IDLE = (Input(),)


class Digger:
    """Follows the plan, but is early or late by up to `slip` ticks at each dig."""

    def __init__(self, game: Rules, slip: int) -> None:
        self.game, self.slip = game, slip
        self._due: dict[int, int] = {}

    def __call__(self, mine: Mine, rng: Rng) -> Input:
        digs, done = plan(self.game), len(mine.digs)
        if done >= len(digs):
            return Input()
        if done not in self._due:
            if mine.still_for < SETTLED:
                return Input()
            due = digs[done].tick + rng.randint(-self.slip, self.slip)
            # The same moment comes round in every cycle.
            self._due[done] = mine.tick + 1 + (due - mine.tick - 1) % (2 * self.game.turn_ticks)
        return click(digs[done].cell) if mine.tick + 1 >= self._due[done] else Input()


def click(cell: Cell) -> Input:
    x, y = middle(cell)
    return Input(("pointer",), ("pointer",), (int(x), int(y)))


def shipped_replay(level: int) -> Replay:
    file = Path(__file__).with_name("replays") / f"level_{level:02}.json"
    return Replay.from_json(file.read_text("utf-8"))


def run_of(game: Rules, digs: Sequence[Dig], most_ticks: int = 120 * SECOND) -> Run:
    """The game played with these digs and nothing else."""
    run, cells = Run(game), dict(digs)
    while not run.outcome and run.tick < most_ticks:
        run.step(click(cells[run.tick + 1]) if run.tick + 1 in cells else Input())
    return run


@lru_cache(maxsize=64)
def plan(game: Rules) -> tuple[Dig, ...]:
    """The digs of the shipped replay, or under other rules the best that a search finds."""
    if set(changed_rules(game)) <= {"level"} and still_knows(game, "winning_replay"):
        replay: Any = shipped_replay(game.level)
        if (replay.game, replay.version) == (game.name, game.version):
            return tuple(Run.from_replay(replay, game).state.digs)
    return search(game)


def search(game: Rules) -> tuple[Dig, ...]:
    """Make each dig of the route in the middle of the longest stretch of moments that work."""
    level = game.layout()
    route = level.route or tuple(cell for cell, mark in read(level.map).items() if mark == "%")
    digs: tuple[Dig, ...] = ()
    for done, cell in enumerate(route):
        ready = _roll_out(game, digs).tick + SETTLED
        ticks = [ready + 2 * game.turn_ticks * n // MOMENTS for n in range(MOMENTS)]
        tries = [_roll_out(game, (*digs, Dig(tick, cell))) for tick in ticks]
        works = [_on_course(mine, route[done + 1 :]) for mine in tries]
        digs += (Dig(ticks[_middle_of_longest(works)], cell),)
        if not any(works):
            break
    return digs


def _roll_out(game: Rules, digs: tuple[Dig, ...]) -> Mine:
    """The mine once these digs are made and the ball has stopped."""
    rng, cells = Rng(), dict(digs)
    mine, last = game.start(rng), max(cells, default=0)
    while not mine.fate and mine.tick < last + LONGEST_ROLL:
        if mine.tick > last and mine.still_for >= SETTLED:
            break
        cell = cells.get(mine.tick + 1)
        game.step(mine, (click(cell),) if cell else _IDLE, rng)
    return mine


def _on_course(mine: Mine, rest_of_route: Sequence[Cell]) -> bool:
    return mine.fate == "home" if mine.fate else bool(holding(mine.ball, list(rest_of_route)))


def _middle_of_longest(works: list[bool]) -> int:
    if all(works) or not any(works):
        return 0
    first = works.index(False)  # The moments form a ring, so start it at one that fails.
    ring = [(first + n) % len(works) for n in range(len(works))]
    stretches = [list(run) for good, run in groupby(ring, works.__getitem__) if good]
    longest = max(stretches, key=len)
    return longest[len(longest) // 2]
