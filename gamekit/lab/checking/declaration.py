"""Faults that show in a game's class, before a move is made."""

import dis
import inspect
import random
from collections.abc import Iterator, Mapping
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.declaring import takes
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time, lacks

SIGNATURES = {
    "start": "rng",
    "mover": "state",
    "moves": "state",
    "apply": "state, move, rng",
    "step": "state, inputs, rng",
    "outcome": "state",
    "view": "state, player",
    "guess": "view, player, rng",
    "look": "view",
    "score": "state, player",
    "candidates": "view",
    "parse": "view, text",
    "refusal": "state, move",
    "label": "move",
    "bots": "seat",
    "fast_solve": "state, budget",
    "check_rules": "",
    "rules_page": "",
    "cover": "",
}
_RULES = ("start", "mover", "moves", "apply", "step", "outcome")


def check_declaration(game: Game, thorough: bool) -> None:
    for name in ("scenarios", "modes"):
        if not isinstance(given := getattr(game, name), Mapping):
            raise GameError(f"{name} is a dict, with a label for each, not {brief(given)}.")
    _check_spelling(game)
    needed = ["start", "outcome"]
    if not is_real_time(game):
        needed[1:1] = ["moves", "apply", *(["mover"] if game.players > 1 else [])]
    for name in needed:
        if getattr(type(game), name) is getattr(Game, name):
            raise lacks(game, _heading(name))
    for name in SIGNATURES:
        if hasattr(type(game), name) and (name != "step" or is_real_time(game)):
            _check_signature(game, name)
            if name in _RULES and _calls_random(getattr(game, name)):
                raise own_random(name)
    if not is_real_time(game):
        _check_outcome_returns(game, thorough)


def own_random(method: str) -> GameError:
    where = "" if "rng" in SIGNATURES.get(method, "") else " in start or apply"
    return GameError(
        f"{method} uses Python's own random, so undo and replays would not repeat: "
        f"use rng{where} in its place, as in rng.randint(1, 6)."
    )


def mentions_sets(method: Any) -> bool:
    return any(
        step.opname == "BUILD_SET"
        or step.argval in ("set", "frozenset")
        or (isinstance(step.argval, frozenset) and following.opname != "CONTAINS_OP")
        for code in _codes(method)
        for step, following in pairwise(dis.get_instructions(code))
    )


def _heading(name: str) -> str:
    return f"{name}({', '.join(filter(None, ['self', SIGNATURES[name]]))})"


def _codes(function: Any) -> Iterator[CodeType]:
    """A function's code, and that of the comprehensions and functions inside it."""
    code = getattr(function, "__code__", function)
    if isinstance(code, CodeType):
        yield code
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from _codes(constant)


def _check_signature(game: Game, name: str) -> None:
    method = inspect.getattr_static(game, name)
    if not isinstance(method, property):
        method = getattr(game, name)
    wanted = SIGNATURES[name].replace(",", "").split()
    if not callable(method):
        if hasattr(Game, name) or (name in ("look", "score") and method is not None):
            raise GameError(
                f'"{name}" must be a method: write def {_heading(name)}, or give yours a new name.'
            )
        return
    if not (takes(method, len(wanted)) or (name == "look" and takes(method, 2))):
        raise GameError(f"{name} has the wrong arguments: write def {_heading(name)}.")
    given = list(inspect.signature(method).parameters) if inspect.ismethod(method) else wanted
    if given != wanted and sorted(given) == sorted(wanted):
        raise GameError(f"{name} has its arguments out of order: write def {_heading(name)}.")


def _check_spelling(game: Game) -> None:
    """Find a name that nothing uses, one slip away from a name that the toolkit would use."""
    family = type(game).__mro__
    for cls in family[: family.index(Game)]:
        if cls.__module__.startswith("gamekit."):
            continue
        inherited = {name for base in cls.__mro__[1:] for name in vars(base)} | set(SIGNATURES)
        for name, value in vars(cls).items():
            if name.startswith("_") or name in inherited or name == "declared":
                continue
            for meant in sorted(inherited - set(vars(cls))):
                if _one_slip(name, meant) and _alike(cls, value, meant) and not _used(game, name):
                    raise GameError(
                        f'{cls.__name__} has "{name}", which nothing uses: rename it to "{meant}".'
                    )


def _one_slip(name: str, meant: str) -> bool:
    if meant.startswith("_") or abs(len(name) - len(meant)) > 2:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(name.lower(), meant) <= (2 if len(meant) > 9 else 1)


def _alike(cls: type, value: Any, meant: str) -> bool:
    original = getattr(cls, meant, None)
    if not isinstance(value, FunctionType):
        return isinstance(value, (int, float, str)) and type(value) is type(original)
    if isinstance(original, FunctionType):
        return takes(value, original.__code__.co_argcount)
    if meant not in SIGNATURES:
        return False
    return takes(value, _heading(meant).count(",") + 1) or (meant == "look" and takes(value, 3))


def _used(game: Game, name: str) -> bool:
    members = [value for cls in type(game).__mro__ for value in vars(cls).values()]
    functions = [
        getattr(member, "fget", None) or getattr(member, "func", None) or inspect.unwrap(member)
        for member in members
    ]
    modules = {id(f.__globals__): f.__globals__ for f in functions if isinstance(f, FunctionType)}
    functions += [
        value
        for module in modules.values()
        if not module.get("__name__", "").startswith("gamekit.core")
        for value in list(module.values())
        if isinstance(value, FunctionType)
    ]
    return any(
        step.argval == name and step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_CONST")
        for function in functions
        for code in _codes(function)
        if name in code.co_names
        for step in dis.get_instructions(code)
    )


def _calls_random(method: Any) -> bool:
    """Whether it names one of random's shared functions, even on a line that is seldom reached."""
    known = getattr(method, "__globals__", {})
    for code in _codes(method):
        for step, following in pairwise(dis.get_instructions(code)):
            if step.opname == "LOAD_GLOBAL":
                value = known.get(step.argval)
                if value is random:
                    value = getattr(random, str(following.argval), None)
                if isinstance(getattr(value, "__self__", None), random.Random):
                    return True
    return False


def _check_outcome_returns(game: Game, thorough: bool) -> None:
    code = next(_codes(game.outcome), None)
    if code is None:
        return
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return
        gives_none = before.opname == "LOAD_CONST" and before.argval is None
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not gives_none):
            return
    # A game that is half written may be played before it has an ending.
    if thorough or {"win", "draw", "loss"} & set(code.co_names):
        raise GameError(
            "The game never ends, because outcome only ever gives None: "
            "make it return gk.win(player), gk.draw() or gk.loss() when the game is over."
        )
