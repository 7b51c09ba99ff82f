"""Copies a State, and walks through all that it holds."""

from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from copy import deepcopy
from enum import Enum
from typing import Any, TypeAlias

from gamekit.core.states.state import Pile, Secret, State, pile_of

Path: TypeAlias = tuple[Any, ...]
"""The way to a part of a state: `("hands", 1)` is `state.hands[1]`."""

ATOMS = {int, str, bool, float, bytes, range, type(None)}
"""Types with nothing inside to copy. The toolkit's own kinds of text join as they are met."""
_all_atoms = ATOMS.issuperset


def copy_of(value: Any, made: dict[int, Any] | None = None) -> Any:
    """A copy that shares nothing that can change. Two names for one list stay that."""
    kind: Any = type(value)
    if kind in ATOMS:
        return value
    if made is None:
        made = {}
    elif id(value) in made:
        return made[id(value)]
    new: Any
    if kind is list:
        new = made[id(value)] = []
        new += value if _all_atoms(map(type, value)) else [copy_of(v, made) for v in value]
    elif kind is Pile:
        cards = value if _all_atoms(map(type, value)) else [copy_of(v, made) for v in value]
        new = made[id(value)] = pile_of(Pile, cards, value.seen_by, value._notes)
    elif kind is dict:
        new = made[id(value)] = {}
        for key, part in value.items():
            new[key if type(key) in ATOMS else copy_of(key, made)] = copy_of(part, made)
    elif kind is tuple:
        new = value if _all_atoms(map(type, value)) else tuple([copy_of(v, made) for v in value])
    elif isinstance(value, State):
        new = made[id(value)] = kind.__new__(kind)
        new._memory, names = getattr(value, "_memory", None), vars(new)
        for name, part in vars(value).items():
            names[name] = part if type(part) in ATOMS else copy_of(part, made)
    elif kind is Secret:
        new = made[id(value)] = Secret.__new__(Secret)
        new.value, new.among, new.hidden = copy_of(value.value, made), value.among, value.hidden
        new.seen_by = copy_of(value.seen_by, made)
    elif isinstance(value, str) and kind.__module__.startswith("gamekit."):
        ATOMS.add(kind)
        new = value
    else:
        new = value if _never_changes(value) else deepcopy(value, made)
    return new


def shares_parts(one: Any, other: Any) -> bool:
    """Whether two states hold the same list or the like, as when `start` uses a constant."""
    ours: dict[int, Any] = {}
    theirs: dict[int, Any] = {}
    copy_of(one, ours)
    copy_of(other, theirs)
    return not ours.keys().isdisjoint(theirs)


def _is_a_part(kind: type) -> bool:
    """The toolkit's decks, boards and mazes never change, and may be large."""
    return kind.__module__.startswith(("gamekit.parts", "gamekit.api"))


def _never_changes(value: Any) -> bool:
    kind = type(value)
    if isinstance(value, (Enum, type)) or _is_a_part(kind):
        return True
    if isinstance(value, tuple) or getattr(
        getattr(kind, "__dataclass_params__", None), "frozen", False
    ):
        with suppress(TypeError):
            hash(value)
            return all(type(part) in ATOMS for _, part in _parts(value))
    return False


def _parts(value: Any) -> Any:
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, (list, tuple, deque)):
        return zip(getattr(value, "_fields", range(len(value))), value, strict=False)
    if isinstance(value, State):
        return vars(value).items()
    if isinstance(value, (set, frozenset)):
        return enumerate(sorted(value, key=repr))
    if callable(value) or isinstance(value, Enum) or _is_a_part(type(value)):
        return ()
    names = [*getattr(value, "__dict__", ()), *getattr(type(value), "__slots__", ())]
    return [(name, getattr(value, name, None)) for name in names if name[:2] != "__"]


def holders(state: Any) -> list[tuple[Path, Any]]:
    """Every Pile and Secret, once each, with the way to it."""
    found: list[tuple[Path, Any]] = []
    met: set[int] = set()

    def walk(value: Any, path: Path) -> None:
        for step, part in _parts(value):
            if type(part) in ATOMS or id(part) in met:
                continue
            met.add(id(part))
            if isinstance(part, (Pile, Secret)):
                found.append(((*path, step), part))
            if isinstance(part, Secret):
                walk([part.value], (*path, step))
            elif not (isinstance(part, (list, tuple)) and _all_atoms(map(type, part))):
                walk(part, (*path, step))

    walk(state, ())
    return found


def part_at(state: Any, path: Path) -> Any:
    """None if the path leads nowhere."""
    for step in path:
        state = None if type(state) in ATOMS else dict(_parts(state)).get(step)
    return state


def in_the_open(value: Any, depth: int = 4) -> Iterator[Hashable]:
    """The text and tuples that lie outside every pile and secret, any of which may be a card."""
    for _, part in _parts(value):
        if isinstance(part, (str, tuple)):
            yield fingerprint(part)
        if depth and type(part) not in ATOMS and not isinstance(part, (Pile, Secret)):
            yield from in_the_open(part, depth - 1)


def fingerprint(value: Any, inside: tuple[int, ...] = ()) -> Hashable:
    """A key that is equal for equal contents."""
    if type(value) in ATOMS:
        return value  # type: ignore[no-any-return]
    if id(value) in inside:
        return ...
    inside = (*inside, id(value))
    if isinstance(value, (list, tuple, deque)):
        return tuple(
            value if _all_atoms(map(type, value)) else [fingerprint(v, inside) for v in value]
        )
    if parts := _parts(value):
        return tuple([(step, fingerprint(part, inside)) for step, part in parts])
    if hasattr(value, "tolist"):
        return fingerprint(value.tolist())
    return value if isinstance(value, Hashable) else repr(value)
