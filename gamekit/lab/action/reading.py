"""Reads a state that it knows nothing about: its numbers, and the facts that seldom change."""

from collections import Counter, deque
from collections.abc import Container, Hashable, Iterator
from copy import copy
from typing import Any

from gamekit.core.states.contents import ATOMS, Path, is_shared, parts_of

_DEEPEST, _FIRST_FEW = 4, 4
_NUMBERS = (int, float)
_SIZE = "(how many)"
_MOTION = frozenset({"vx", "vy", "on_ground", "on_ceiling", "on_wall"})
"""What a Body notes about its last move. A bump into a wall is no progress."""


def numbers_in(value: Any, path: Path = ()) -> dict[Path, float]:
    """Of a long list, only the first few things count: a player would be among them."""
    if type(value) in _NUMBERS:
        return {path: value} if abs(value) < 1e12 else {}
    found: dict[Path, float] = {}
    if (
        len(path) < _DEEPEST
        and type(value) not in ATOMS
        and not isinstance(value, (set, frozenset))
    ):
        for at, (step, part) in enumerate(parts_of(value)):
            if at >= _FIRST_FEW and not isinstance(step, str):
                break
            found |= numbers_in(part, (*path, step))
    return found


def number_at(value: Any, path: Path) -> float | None:
    """None if the state has no number there just now."""
    try:
        for step in path:
            by_name = type(step) is str and not isinstance(value, dict)
            value = getattr(value, step) if by_name else value[step]
    except (AttributeError, LookupError, TypeError):
        return None
    return value if type(value) in _NUMBERS and abs(value) < 1e12 else None


def with_number(value: Any, path: Path, number: float) -> Any:
    """The state with one number changed, and the original left as it is."""
    if not path:
        return number
    step, parts = path[0], dict(parts_of(value))
    parts[step] = with_number(parts[step], path[1:], number)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(parts.values())
    new = copy(value)
    if isinstance(new, (dict, list, deque)):
        new[step] = parts[step]
    else:
        object.__setattr__(new, step, parts[step])
    return new


def facts_in(state: Any, skip: Container[Path]) -> dict[Path, Hashable]:
    """Switches, words, whole numbers and sizes. The things in a list are summed up together."""
    facts: dict[Path, Hashable] = {}

    def read(value: Any, path: Path) -> None:
        kind = type(value)
        if kind in ATOMS:
            facts[path] = value
        elif _is_a_collection(value):
            if (size := (*path, _SIZE)) not in skip:
                facts[size] = len(value)
            sum_up(list(value.values() if isinstance(value, dict) else value), path)
        elif not isinstance(value, tuple) and is_shared(kind):
            if isinstance(value, Hashable) and not hasattr(kind, "__dataclass_fields__"):
                facts[path] = value  # Such as which map it is, and what has been dug out of it.
        elif len(path) < _DEEPEST:
            for step, part in parts_of(value):
                if _may_be_a_fact(step, part) and (way := (*path, step)) not in skip:
                    read(part, way)

    def sum_up(things: list[Any], path: Path) -> None:
        if not things or (way := (*path, "")) in skip:
            return
        first = things[0]
        if type(first) is list and first and type(first[0]) in ATOMS:  # The rows of a grid.
            things = [cell for row in things if type(row) is list for cell in row]
        if type(things[0]) in ATOMS:
            facts[way] = _tally(things)
        elif not _is_a_collection(first):
            for name, part in parts_of(first):
                if type(part) in ATOMS and _may_be_a_fact(name, part) and (*path, name) not in skip:
                    facts[*path, name] = _tally([_named(thing, name) for thing in things])

    if type(state) is not float:
        read(state, ())
    return facts


def objects_in(value: Any, depth: int = 0) -> Iterator[tuple[Any, ...]]:
    """The plain values of each list and object in a state."""
    if type(value) not in ATOMS and depth <= _DEEPEST:
        parts = [part for _, part in parts_of(value)]
        yield tuple([part for part in parts if type(part) in ATOMS])
        for part in parts:
            if type(part) not in ATOMS:
                yield from objects_in(part, depth + 1)


def _may_be_a_fact(name: Hashable, value: Any) -> bool:
    return type(value) is not float and name not in _MOTION


def _named(thing: Any, name: str) -> Any:
    return thing.get(name) if isinstance(thing, dict) else getattr(thing, name, None)


def _tally(values: list[Any]) -> Hashable:
    kept = [value for value in values if type(value) in ATOMS and type(value) is not float]
    return frozenset(Counter(kept).items())


def _is_a_collection(value: Any) -> bool:
    if isinstance(value, dict):
        return not isinstance(next(iter(value), None), str)
    return isinstance(value, (list, tuple, deque, set, frozenset)) and not hasattr(value, "_fields")
