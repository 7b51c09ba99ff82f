"""Solves a draft on a thread of its own, so that painting never waits for it."""

import re
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from gamekit.core import Game, Rng
from gamekit.core.errors import FAILURES, explain
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.core.run import Playback
from gamekit.lab.action.senses import senses_of
from gamekit.lab.action.solving import solve
from gamekit.lab.solving import OutOfBudget, solve_position
from gamekit.parts import maze
from gamekit.parts.action.maps.of_games import map_of
from gamekit.parts.levels import Grid, Verdict, paints_map
from gamekit.parts.words import count

BUDGETS = (3_000, 200_000)
"""Positions. The small search comes first, so that a new stroke seldom waits long."""
_SECONDS = 3.0
_BOT_TICKS, _TICKS_A_DOT = 120_000, 3
_MOST_NAMED = 30
_LACK = re.compile(r"^layout, line \d+, column \d+: the level that starts here")


class Judgement(NamedTuple):
    verdict: Verdict
    words: str
    tone: str = ""
    solution: str = ""
    is_playable: bool = True


def judge(game: Game, grid: Grid, is_stale: Callable[[], bool] = lambda: False) -> Judgement:
    try:
        game = game.with_rules(layout=grid.text)
        if paints_map(game) and is_real_time(game) and not hook(game, "judge_level"):
            return _play_through(game, is_stale)
        for budget in BUDGETS:
            found = _search(game, grid, budget)
            if found.verdict.winnable is not None or is_stale():
                break
    except FAILURES as error:
        words = _LACK.sub("it", explain(error)).removeprefix("layout, ")
        return Judgement(Verdict(None), f"Not ready: {words}", "bad", is_playable=False)
    return found


def _play_through(game: Game, is_stale: Callable[[], bool]) -> Judgement:
    """A walk over the tiles knows nothing of jumps, so a bot plays by the game's own rules."""
    attempt = solve(game, budget=_BOT_TICKS, should_stop=is_stale)
    path: list[Any] = []
    if attempt.replay and not is_stale():
        playback, senses, size = (
            Playback(attempt.replay, game),
            senses_of(game),
            map_of(game).tile_size,
        )
        for tick in range(0, playback.ticks + _TICKS_A_DOT, _TICKS_A_DOT):
            playback.seek(tick)
            if place := senses.place(playback.run.state):
                path.append((place[0] / size, place[1] / size))
    if attempt.solvable:
        words = f"Can be finished. A bot did it in {attempt.seconds:.1f} seconds."
        return Judgement(Verdict(True, path=path), words, "good", "The dashes show its run.")
    words = "A way to finish was not found. There may still be one."
    verdict = Verdict(None, path=_without_loops(path))
    return Judgement(verdict, words, "", "The dashes show how far a bot got.")


def _without_loops(path: list[Any]) -> list[Any]:
    """A bot that is stuck goes round and round, and all of that would hide the level."""
    cells = [(round(x), round(y)) for x, y in path]
    last = {cell: at for at, cell in enumerate(cells)}
    kept, at = [], 0
    while at < len(path):
        kept.append(path[at])
        at = last[cells[at]] + 1
    return kept


def _search(game: Game, grid: Grid, budget: int) -> Judgement:
    moves, luck = "", ""
    if own := hook(game, "judge_level"):
        try:
            verdict: Verdict = own(budget)
        except OutOfBudget:
            verdict = Verdict(None)
    elif is_real_time(game):
        walk = maze.reading.from_grid(grid, game.tiles)  # type: ignore[attr-defined]
        if walk.start is None or not walk.goals:
            return Judgement(Verdict(None), "Unknown: this game has no solver, so play it to see.")
        path = walk.shortest_path()
        verdict = Verdict(True, len(path) - 1, "step", path) if path else Verdict(False)
    else:
        rng = Rng()
        is_last = budget == BUDGETS[-1]
        solution = solve_position(game, game.start(rng), rng, budget, _SECONDS, guided=is_last)
        has_par = solution.solvable and solution.shortest
        verdict = Verdict(solution.solvable, len(solution.line) if has_par else None)
        named = [game.label(move) for move in solution.line[:_MOST_NAMED]]
        if named:
            ending = "…" if len(solution.line) > _MOST_NAMED else "."
            way = "A shortest way" if has_par else "One way, which may not be the shortest"
            moves = f"{way}: {', '.join(named)}{ending}"
        luck = " That is with seed 0, and every roll foreseen." * solution.saw_all
    if verdict.winnable is None:
        return Judgement(verdict, "Unknown: the solver stopped before it could tell.")
    if not verdict.winnable:
        return Judgement(verdict, f"Can't be won.{luck}", "bad")
    par = "" if verdict.par is None else f" Par: {count(verdict.par, verdict.unit)}."
    return Judgement(verdict, f"Can be won.{par}{luck}", "good", moves)


class Judge:
    """Works on the latest draft only. The thread ends whenever there is nothing to do."""

    def __init__(self) -> None:
        self._lock, self._done = threading.Lock(), threading.Event()
        self._asked: tuple[Game, Grid] | None = None
        self._answer: Judgement | None = None
        self._working = False

    def ask(self, game: Game, grid: Grid) -> None:
        with self._lock:
            if self._asked == (game, grid):
                return
            self._asked, self._answer = (game, grid), None
            self._done.clear()
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="level judge", daemon=True).start()

    def rest(self) -> None:
        with self._lock:
            if self._answer is None:
                self._asked = None

    def answer(self, wait: float | None = 0) -> Judgement | None:
        """The judgement of the latest draft, or None if it is not there after so many seconds."""
        self._done.wait(wait)
        return self._answer

    def _work(self) -> None:
        while True:
            with self._lock:
                if not (asked := self._asked):
                    self._working = False
                    return
            found = judge(*asked, is_stale=lambda: self._asked is not asked)
            with self._lock:
                if self._asked is asked:
                    self._answer, self._working = found, False
                    self._done.set()
                    return
