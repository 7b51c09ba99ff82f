"""Finds a key that a real-time game waits for and will never be sent, such as "SPACE"."""

import re
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gamekit.core import Game, GameError, Input, Rng
from gamekit.core.arcade import controls_of
from gamekit.core.errors import brief, is_toolkit, place
from gamekit.core.states.copier import Copier
from gamekit.core.steps import stepped
from gamekit.core.tape import KEYS
from gamekit.lab.checking.findings import Deadline

_USUAL = ("up", "down", "left", "right", "space", "enter", "pointer")
_OTHER_NAMES = {" ": "space", "spacebar": "space", "return": "enter"}
_OTHER_NAMES |= dict.fromkeys(("mouse", "click"), "pointer")
_MOST_TICKS, _FEWEST_TICKS = 1_200, 10


def mashing(rng: Rng, more_keys: Collection[str] = ()) -> Iterator[Input]:
    """A seat that holds a few keys and drags the pointer, and changes its mind often."""
    keys = [key for key in dict.fromkeys((*_USUAL, *more_keys)) if key != "tilt"]
    while True:
        held = tuple(key for key in keys if rng.random() < 0.3)
        x, y = rng.randint(0, 600), rng.randint(0, 450)
        tilt = (x // 10 - 30, y // 10 - 22) if "tilt" in more_keys else (0, 0)
        for tick in range(rng.randint(1, 30)):
            spot = (x + 3 * tick, y + tick)
            yield Input(held, () if tick else held, spot, (spot,), tilt)


def newcomer(game: Game, rng: Rng) -> Iterator[Input]:
    """Mashes the game's own keys too, after a tick in which the pointer has not yet been seen."""
    yield Input()
    yield from mashing(rng, [key for control in controls_of(game) for key in control.keys])


def check_keys(game: Any, deadline: Deadline, thorough: bool) -> None:
    """Play with inputs that note what they are asked."""
    asked: dict[object, str] = {}
    misplaced: dict[object, str] = {}

    def note(into: dict[object, str], key: object) -> None:
        asker = sys._getframe(2)
        code = asker.f_code
        if isinstance(key, (str, int)) and key not in into and not is_toolkit(code.co_filename):
            into[key] = place(code.co_filename, asker.f_lineno, code.co_name)

    class Key(str):
        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            if type(other) is str and _meant(other):
                note(asked, other)
            return super().__eq__(other)

    class Keys(tuple[str, ...]):
        def __contains__(self, key: object) -> bool:
            note(asked, str(key) if isinstance(key, str) else key)
            return super().__contains__(key)

    class Seats(tuple[Input, ...]):
        def __contains__(self, key: object) -> bool:
            note(misplaced, key)
            return super().__contains__(key)

    def noting(keys: Iterable[str]) -> Keys:
        return Keys(map(Key, sorted(keys)))

    rng = Rng()
    state = Copier(game).first_state(game, rng)
    for tick, given in enumerate(islice(newcomer(game, Rng(1)), _MOST_TICKS)):
        if game.outcome(state) or (tick > _FEWEST_TICKS and deadline.passed):
            break
        seat = replace(given, held=noting(given.held), pressed=noting(given.pressed))
        state = stepped(game, state, Seats([seat] * game.players), rng)
    for key, where in misplaced.items():
        raise GameError(
            f"step looks for {brief(key)} in inputs, which has an Input for each player: "
            f"look in inputs[0].held or inputs[0].pressed. {where}"
        )
    for key, where in asked.items():
        meant = _meant(key)
        if key in KEYS or meant in asked or not (meant or thorough):
            continue
        fix = (
            f'write "{meant}".'
            if meant
            else f"the keys are {', '.join(map(brief, _USUAL))}, small letters and digits."
        )
        raise GameError(f"step waits for the key {brief(key)}, which never comes: {fix} {where}")


def _meant(key: object) -> str:
    """The key that "SPACE", "ArrowLeft", "K_a" or the number 1 stands for, or ""."""
    plain = re.sub(r"^(k_|keys?[._]?|arrow[ _]?|digit)(?=.)|[ _]?arrow$", "", str(key).lower())
    return plain if plain in KEYS else _OTHER_NAMES.get(plain, "")
