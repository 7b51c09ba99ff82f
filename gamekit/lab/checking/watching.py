"""Runs a game's own code, and turns what goes wrong in it into a sentence with the fix."""

import dataclasses
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from gamekit import scene
from gamekit.core import GameError, Rng
from gamekit.core.errors import FAILURES, explain
from gamekit.lab.checking.declaration import SIGNATURES, own_random

T = TypeVar("T")
_IN_PLACE = re.compile(
    r"'(tuple|str)' object (does not support item|doesn't support item|"
    r"has no attribute '(append|pop|remove|extend|insert|sort)')|can't set attribute"
)
_COLOURED = re.compile(r"(\w+)\.__init__\(\) got an unexpected keyword argument '(colou?r)'")


def changed_in_place(method: str) -> GameError:
    if method != "apply":
        return GameError(f"{method} changed the state in place: work on a copy, as in list(cards).")
    return GameError(
        "apply changed the old state in place, which breaks undo and bots: build and return a "
        "new one, copying each list first, as in board = list(state.board)."
    )


def does_not_repeat(method: str) -> GameError:
    return GameError(
        f"{method} gave two different results from the same seed and moves: take all chance from "
        "rng, not from random or the clock, and keep all that changes in the state."
    )


@contextmanager
def explained(method: str, when: Callable[[], str] = str) -> Iterator[None]:
    """Any error inside becomes a GameError. `when` tells how the position was reached."""
    try:
        yield
    except GameError:
        raise
    except FAILURES as error:
        frames = [frame.name for frame in traceback.extract_tb(error.__traceback__)]
        method = next((name for name in frames if name in SIGNATURES), method)
        raise GameError(
            _known_slip(method, error) or f"{method} failed{when()}. {explain(error)}"
        ) from error


def _known_slip(method: str, error: BaseException) -> str | None:
    text = str(error)
    if isinstance(error, dataclasses.FrozenInstanceError):
        return (
            f"{method} tries to change a state in place: "
            "return a new one, as in dataclasses.replace(state, turn=1)."
        )
    if _IN_PLACE.search(text):
        return (
            f"{method} tries to change a state in place ({text}): "
            "change a copy, as in board = list(board), and return a new state."
        )
    if isinstance(error, AttributeError) and isinstance(error.obj, Rng):
        draws = [name for name, value in vars(Rng).items() if callable(value) and name[0] != "_"]
        return f"{method} uses rng.{error.name}, but rng has only these: {', '.join(draws)}."
    if (coloured := _COLOURED.match(text)) and coloured[1] in scene.__all__:
        return f"{method} gives a {coloured[1]} {coloured[2]}=: use fill=, or stroke= for a line."
    if bare := re.fullmatch(r"(\w+)\(\) takes no arguments", text):
        return f"{bare[1]} lacks its decorator: put @dataclass(frozen=True) above class {bare[1]}."
    return None


def without_random(method: str, action: Callable[[], T]) -> T:
    """Do something that can be done twice, and refuse it if it draws from a shared generator."""
    for _ in range(3):  # Another thread may have drawn, but not during every try.
        before = _shared_generators()
        result = action()
        if _shared_generators() == before:
            return result
    raise own_random(method)


def _shared_generators() -> Any:
    numpy = sys.modules.get("numpy.random")
    state = numpy.get_state() if numpy else None
    return random.getstate(), state and (state[1].tobytes(), state[2])
