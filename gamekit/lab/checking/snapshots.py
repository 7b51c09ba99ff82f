"""A copy of a value that can be compared later, whatever the value is made of."""

import dataclasses
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property
from typing import Any

from gamekit.core import Secret, State
from gamekit.core.errors import brief
from gamekit.core.states.contents import is_shared

_ATOMS = frozenset({int, str, bool, bytes, range, type(None)})
_DEEPEST = 40


def snapshot(
    value: Any, *, objects: bool = True, every_field: bool = False, assets: bool = True
) -> Any:
    """Nested tuples that are equal for equal contents, and read the same in any process.

    Without `objects`, only the type of a plain object counts. With `every_field`, so do the
    fields that a dataclass leaves out of its comparisons. Without `assets`, only the type of a
    map or a sound counts.
    """
    inside: set[int] = set()

    def copy(part: Any) -> Any:
        kind = type(part)
        if kind in _ATOMS:
            return part
        if isinstance(part, float):
            return float(part) if part == part else "nan"
        if id(part) in inside or len(inside) > _DEEPEST:
            return ...
        inside.add(id(part))
        copied = contents(part, kind)
        inside.remove(id(part))
        return copied

    def contents(part: Any, kind: type) -> Any:
        if isinstance(part, State):
            return copy(vars(part))
        if isinstance(part, Secret):
            return copy(part.value), part.hidden
        if isinstance(part, (tuple, list, deque, bytearray)):
            return tuple([item if type(item) in _ATOMS else copy(item) for item in part])
        if isinstance(part, (set, frozenset)):
            return tuple(sorted(map(copy, part), key=repr))
        if isinstance(part, Mapping):
            return tuple(sorted(map(copy, part.items()), key=repr))
        if isinstance(part, (int, str)) and not isinstance(part, Enum):
            return str(part) if isinstance(part, str) else int(part)
        if isinstance(part, Enum):
            return repr(part)
        if not assets and is_shared(kind):
            return kind.__name__
        if dataclasses.is_dataclass(kind):
            return tuple([copy(getattr(part, name, None)) for name in _fields(kind, every_field)])
        if kind.__module__ == "numpy":
            return copy(part.tolist()) if hasattr(part, "tolist") else kind.__name__
        if not objects or callable(part) or kind.__module__.startswith("pymunk"):
            return kind.__name__
        names = [*getattr(part, "__dict__", ()), *getattr(kind, "__slots__", ())]
        return kind.__name__, *(
            (name, copy(getattr(part, name, None)))
            for name in sorted(names)
            if not isinstance(getattr(kind, name, None), cached_property)
        )

    return copy(value)


def difference(one: Any, other: Any) -> str:
    """The way to the first named part in which two values differ, such as `.hands[1]`."""
    ours, theirs = _parts(one), _parts(other)
    if isinstance(one, (list, tuple)) and len(ours) != len(theirs):
        return ""
    for way in ours | theirs:
        if way not in ours or way not in theirs:
            return way
        if snapshot(ours[way], every_field=True) != snapshot(theirs[way], every_field=True):
            with suppress(RecursionError):  # A value may hold itself.
                return way + difference(ours[way], theirs[way])
    return ""


def _parts(value: Any) -> dict[str, Any]:
    if isinstance(value, Mapping):
        return {f"[{brief(key)}]": part for key, part in value.items()}
    kind: Any = type(value)
    if dataclasses.is_dataclass(kind):
        names = tuple(field.name for field in dataclasses.fields(kind))
    elif isinstance(value, (list, tuple)) and not hasattr(value, "_fields"):
        return {f"[{index}]": part for index, part in enumerate(value)}
    else:
        names = getattr(value, "_fields", None) or tuple(getattr(value, "__dict__", ()))
    parts = {f".{name}": getattr(value, name, None) for name in names if name[0] != "_"}
    return {way: part for way, part in parts.items() if part is not value}


@cache
def _fields(kind: Any, every_field: bool) -> tuple[str, ...]:
    return tuple(f.name for f in dataclasses.fields(kind) if f.compare or every_field)
