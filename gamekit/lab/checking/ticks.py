"""Plays a real-time game by mashing keys.

Its state may hold a physics world that changes in place, and it may be endless. So the tests
are that it steps, repeats, rewinds and draws.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from gamekit.core import Game, GameError, Input, Rng
from gamekit.core.run import Run
from gamekit.lab.checking.findings import Budget, Findings
from gamekit.lab.checking.pictures import audiences, check_scene
from gamekit.lab.checking.snapshots import snapshot
from gamekit.lab.checking.watching import does_not_repeat, explained, without_random
from gamekit.scene.looking import default_names, scene_for
from gamekit.scene.scene import Screen

_KEYS = ("up", "down", "left", "right", "space", "enter", "pointer")
_STRIDE, _MOST_TICKS, _GAMES = 10, 3_600, 3


def check_ticks(game: Game, budget: Budget, findings: Findings) -> None:
    games = _GAMES if budget.thorough else 1
    for seed in range(games):
        with explained("step"):
            _play(game, seed, Budget(budget.seconds / games, budget.thorough), findings)


def mashing(rng: Rng) -> Iterator[Input]:
    """A seat that holds a few keys and drags the pointer, and changes its mind often."""
    while True:
        held = tuple(key for key in _KEYS if rng.random() < 0.3)
        x, y = rng.randint(0, 600), rng.randint(0, 450)
        for tick in range(rng.randint(1, 30)):
            place = (x + 3 * tick, y + tick)
            yield Input(held, () if tick else held, place, (place,))


def _play(game: Game, seed: int, budget: Budget, findings: Findings) -> None:
    without_random("start", lambda: game.start(Rng(seed)))
    run, twin = Run(game, seed), Run(game, seed)
    seats = [mashing(Rng(seed * 100 + seat + 1)) for seat in range(game.players)]

    def stride() -> None:
        for _ in range(_STRIDE):
            if run.outcome or twin.outcome:
                return
            inputs = tuple(next(seat) for seat in seats)
            run.step(inputs)
            twin.step(inputs)

    deadline = budget.until(0.7)
    past: dict[int, Any] = {}
    for strides in count():
        past[run.tick] = _seen(run)
        if past[run.tick] != _seen(twin) or run.outcome != twin.outcome:
            raise does_not_repeat("step" if run.tick else "start")
        last = run.outcome or run.tick >= _MOST_TICKS or (run.tick and deadline.passed)
        if not run.tick or (budget.thorough and (last or strides % 30 == 0)):
            _draw(run, budget, findings)
        if last:
            break
        without_random("step", stride)
    findings.games += 1
    findings.ended += bool(run.outcome)
    findings.steps += run.tick
    if budget.thorough:
        earlier = list(past)[len(past) // 2]
        run.rewind(run.tick - earlier)
        if _seen(run) != past[earlier]:
            raise GameError(
                "step changed an old state in place, which breaks rewinding: "
                "return a new state, or set mutable_world = True in the game."
            )


def _seen(run: Run) -> Any:
    return snapshot(run.view(0), objects=False)


def _draw(run: Run, budget: Budget, findings: Findings) -> None:
    names = default_names(run.game.players)
    for seat, narrow in audiences(run.game.players, budget.thorough):
        screen = Screen(narrow=narrow, seat=seat, mover=None, outcome=run.outcome, names=names)
        check_scene(scene_for(run.game, run.view(seat), screen))
        findings.pictures += 1
