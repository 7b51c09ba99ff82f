"""Reads a game's compiled code, for what it would do on a line that play seldom reaches."""

import dis
import inspect
import random
import sys
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any

from gamekit.core import Game
from gamekit.core.errors import place
from gamekit.core.hooks import HOOKS

_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")


def own_members(game: Game) -> Iterator[tuple[type, str, Any]]:
    """The class, name and value of all that the game's author wrote, and not the toolkit."""
    family = type(game).__mro__
    for cls in family[: family.index(Game)]:
        if not cls.__module__.startswith("gamekit."):
            for name, value in vars(cls).items():
                if not name.startswith("_") and name != "declared":
                    yield cls, name, value


def codes(function: Any) -> Iterator[CodeType]:
    """A function's code, and that of the comprehensions and functions inside it."""
    code = getattr(function, "__code__", function)
    if isinstance(code, CodeType):
        yield code
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from codes(constant)


def is_used(game: Game, name: str) -> bool:
    """Whether the game's code, or a function beside it, may read this attribute of the game."""
    # `Game` itself reads only hooks. Where it has another name, that is some other object's.
    classes = [cls for cls in type(game).__mro__ if cls is not Game or name in HOOKS]
    members = [value for cls in classes for value in vars(cls).values()]
    functions = [
        getattr(member, "fget", None) or getattr(member, "func", None) or inspect.unwrap(member)
        for member in members
    ]
    modules = {id(f.__globals__): f.__globals__ for f in functions if isinstance(f, FunctionType)}
    functions += [
        value
        for module in modules.values()
        if not module.get("__name__", "").startswith("gamekit.core")
        if module.get("__name__") not in sys.stdlib_module_names  # A dataclass's methods are there.
        for value in list(module.values())
        if isinstance(value, FunctionType)
    ]
    return any(
        step.argval == name and step.opname in _ATTRIBUTE and not _is_foreign(function, before)
        for function in functions
        for code in codes(function)
        if name in code.co_names
        for before, step in pairwise(dis.get_instructions(code))
    )


def _is_foreign(function: Any, owner: dis.Instruction) -> bool:
    """`gk.draw()` and Pygame Zero's `screen.draw` are no use of a game's own `draw`."""
    known = getattr(function, "__globals__", {})
    is_module = owner.opname == "LOAD_GLOBAL" and isinstance(known.get(owner.argval), ModuleType)
    return is_module or owner.argval == "screen"


def names_set_in(code: CodeType) -> Iterator[str]:
    """From Python 3.13, one instruction may do the work of two, and has both of their names."""
    for step in dis.get_instructions(code):
        if step.opname == "STORE_FAST":
            yield step.argval
        elif step.opname.startswith("STORE_FAST_"):
            yield from step.argval[: step.opname.count("STORE")]


def mentions_sets(method: Any) -> bool:
    return any(
        step.opname == "BUILD_SET"
        or step.argval in ("set", "frozenset")
        or (isinstance(step.argval, frozenset) and following.opname != "CONTAINS_OP")
        for code in codes(method)
        for step, following in pairwise(dis.get_instructions(code))
    )


def calls_random(method: Any) -> bool:
    """Whether it names one of random's shared functions."""
    named = (getattr(value, "__self__", None) for _, value, _ in _globals_in(method, random))
    return any(isinstance(owner, random.Random) for owner in named)


def exit_in(method: Any, with_sys: bool) -> tuple[str, str] | None:
    """The call that would close Python, and where it is. A notebook's `exit()` can't be caught."""
    for name, value, where in _globals_in(method, sys):
        is_builtin = name in ("exit", "quit") and (value is None or "Autocall" in str(type(value)))
        if is_builtin or (with_sys and value is sys.exit):
            return "sys.exit" if name == "sys" else name, place(*where)
    return None


def _globals_in(method: Any, module: ModuleType) -> Iterator[tuple[str, Any, tuple[str, int, str]]]:
    """Each global's name, value and place. `module.thing` counts as the thing."""
    known = getattr(method, "__globals__", {})
    for code in codes(method):
        for step, following in pairwise(dis.get_instructions(code)):
            if step.opname == "LOAD_GLOBAL":
                value = known.get(step.argval)
                if value is module:
                    value = getattr(module, str(following.argval), None)
                line = (step.positions and step.positions.lineno) or code.co_firstlineno
                yield step.argval, value, (code.co_filename, line, code.co_name)
