"""Runs a game's own code, and turns what goes wrong in it into a sentence with the fix."""

import dataclasses
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from gamekit import scene
from gamekit.core import GameError, Rng
from gamekit.core.errors import FAILURES, explain, is_toolkit, is_users, users_line
from gamekit.core.hooks import HOOKS
from gamekit.lab.checking.declaration import own_random

T = TypeVar("T")
_IN_PLACE = re.compile(r"'(tuple|str)' object (does not|doesn't) support item")
_LIST_METHOD = re.compile(
    r"'(tuple|str)' object has no attribute '(append|pop|remove|extend|insert|sort|reverse)'"
)
_COLOURED = re.compile(r"(\w+)\.__init__\(\) got an unexpected keyword argument '(colou?r)'")


def is_authors(function: Any) -> bool:
    """Whether there is such a function, and it did not come with the toolkit."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    if code is None:
        return function is not None and not type(function).__module__.startswith("gamekit.")
    return not is_toolkit(code.co_filename)


def changed_in_place(method: str, part: str = "") -> GameError:
    """`part` is the way to what changed, such as `["hand"]`."""
    where = f", at state{part}" if part else ""
    if method != "apply":
        return GameError(
            f"{method} changed the state in place{where}: work on a copy, as in list(cards)."
        )
    return GameError(
        f"apply changed the old state in place{where}, which breaks undo and bots. Build a new "
        "one, copying each list that you change: a plain .copy() of the state still shares the "
        "lists inside it. Or import copy, and start apply with state = copy.deepcopy(state). "
        "A gk.State may be changed in place."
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
        frames = traceback.extract_tb(error.__traceback__)
        if method in HOOKS:
            hooks = (f.name for f in frames if f.name in HOOKS and _is_a_games(f.filename))
            method = next(hooks, method)
        if slip := _known_slip(method, error):
            raise GameError(f"{slip} {users_line(error)}".strip()) from error
        raise GameError(f"{method} failed{when()}. {explain(error)}") from error


def _is_a_games(filename: str) -> bool:
    return is_users(filename) or Path(filename).parent.parent.name == "games"


def _known_slip(method: str, error: BaseException) -> str | None:
    text = str(error)
    if isinstance(error, dataclasses.FrozenInstanceError):
        return (
            f"{method} tries to change a frozen dataclass in place: "
            "make a new one, as in dataclasses.replace(state, turn=1)."
        )
    if _IN_PLACE.search(text) and method != "start" and not _LIST_METHOD.search(text):
        return (
            f"{method} tries to change a state in place ({text}): "
            "change a copy, as in board = list(board), and return a new state."
        )
    if found := _LIST_METHOD.search(text) or _IN_PLACE.search(text):
        kind = "text" if found[1] == "str" else "a tuple"
        return (
            f"{method} treats {kind} as a list ({text}), but {kind} can't be changed: "
            "make a list of it first, as in cards = list(cards)."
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
