"""Plays a real-time game by mashing keys.

Its state may hold a physics world that changes in place, and it may be endless. So the tests
are that it steps, repeats and draws.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gamekit.core import Game, GameError, Input, Rng
from gamekit.core.match import checked_outcome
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
        with explained(game, "step"):
            _play(game, seed, Budget(budget.seconds / games, budget.thorough), findings)


def mashing(rng: Rng) -> Iterator[Input]:
    """A seat that holds a few keys and drags the pointer, and changes its mind often."""
    while True:
        held = tuple(key for key in _KEYS if rng.random() < 0.3)
        x, y = rng.randint(0, 600), rng.randint(0, 450)
        for tick in range(rng.randint(1, 30)):
            place = (x + 3 * tick, y + tick)
            yield Input(held, () if tick else held, place, (place,))


def _play(game: Any, seed: int, budget: Budget, findings: Findings) -> None:
    without_random("start", lambda: game.start(Rng(seed)))
    rngs = Rng(seed), Rng(seed)
    states = [_given(game.start(rng), "start") for rng in rngs]
    seats = [mashing(Rng(seed * 100 + seat + 1)) for seat in range(game.players)]

    def stride() -> None:
        for _ in range(_STRIDE):
            if game.outcome(states[0]) is None:
                inputs = tuple(next(seat) for seat in seats)
                for twin, rng in enumerate(rngs):
                    states[twin] = _given(game.step(states[twin], inputs, rng), "step")
                findings.steps += 1

    findings.games += 1
    deadline, seen = budget.until(1), partial(snapshot, objects=False)
    for tick in range(0, _MOST_TICKS, _STRIDE):
        if seen(game.view(states[0], 0)) != seen(game.view(states[1], 0)):
            raise does_not_repeat("step" if tick else "start")
        outcome = game.outcome(states[0])
        if outcome is not None:
            checked_outcome(game, outcome)
            findings.ended += 1
        last = outcome is not None or (tick > 0 and deadline.passed)
        if tick == 0 or (budget.thorough and (last or tick % 300 == 0)):
            for seat, narrow in audiences(game.players, budget.thorough):
                names = default_names(game.players)
                screen = Screen(narrow=narrow, seat=seat, mover=None, outcome=outcome, names=names)
                check_scene(scene_for(game, game.view(states[0], seat), screen))
                findings.pictures += 1
        if last:
            return
        without_random("step", stride)


def _given(state: Any, method: str) -> Any:
    if state is None:
        raise GameError(f"{method} gave nothing back: end it by returning the new state.")
    return state
