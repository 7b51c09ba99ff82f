"""Copies a State, and walks through all that it holds."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from enum import Enum
from functools import lru_cache
from operator import is_
from types import FunctionType, MemberDescriptorType, MethodType, SimpleNamespace
from typing import Any, TypeAlias

from gamekit.core.states.state import Pile, Secret, State, pile_of

Path: TypeAlias = tuple[Any, ...]
"""The way to a part of a state: `("hands", 1)` is `state.hands[1]`."""

ATOMS = {int, str, bool, float, bytes, range, type(None)}
"""Types with nothing inside to copy. The toolkit's own kinds of text join as they are met."""
_all_atoms = ATOMS.issuperset
INEXACT = 0
"""A key that `copy_of` leaves in `made` if the copy may not play on as the original would."""
_WRITTEN_IN_PYTHON = 1 << 9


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
        new = value if _all_atoms(map(type, value)) else _copy_of_fixed(value, made)
    elif isinstance(value, State):
        new = made[id(value)] = kind.__new__(kind)
        new._memory = getattr(value, "_memory", None)
        _copy_names(value, new, made)
    elif kind is Secret:
        new = made[id(value)] = Secret.__new__(Secret)
        new.value, new.among, new.hidden = copy_of(value.value, made), value.among, value.hidden
        new.seen_by = copy_of(value.seen_by, made)
    elif isinstance(value, str) and kind.__module__.startswith("gamekit."):
        ATOMS.add(kind)
        new = value
    else:
        new = _way_to_copy(kind)(value, made)
    return new


@lru_cache(maxsize=512)
def _way_to_copy(kind: Any) -> Callable[[Any, dict[int, Any]], Any]:
    """`deepcopy` is the last resort: it is slow, and would copy any map or sound inside."""
    if is_shared(kind):
        return lambda value, _: value
    if kind.__module__.startswith("pymunk"):
        return _inexact_copy
    if kind is frozenset or (issubclass(kind, tuple) and hasattr(kind, "_make")):
        return _copy_of_fixed
    if kind in (set, deque, defaultdict, Counter, OrderedDict):
        return _copy_of_collection
    if kind in (FunctionType, MethodType):
        return _copy_of_function
    if kind is not SimpleNamespace and not _is_plain(kind):
        return deepcopy
    members = [part for cls in kind.__mro__ for part in vars(cls).values()]
    slots = [m for m in members if type(m) is MemberDescriptorType and m.__name__[:2] != "__"]
    is_frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)

    def copy_of_object(value: Any, made: dict[int, Any]) -> Any:
        if is_frozen and all(copy_of(part, made) is part for _, part in parts_of(value)):
            return value
        new = made[id(value)] = kind.__new__(kind)
        if hasattr(value, "__dict__"):
            _copy_names(value, new, made)
        for slot in slots:
            with suppress(AttributeError):  # A slot may be empty.
                slot.__set__(new, copy_of(slot.__get__(value), made))
        return new

    return copy_of_object


def _is_plain(kind: Any) -> bool:
    """Whether an object of this class is its attributes and nothing more."""
    own_way = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__new__")
    return all(
        cls.__flags__ & _WRITTEN_IN_PYTHON and vars(cls).keys().isdisjoint(own_way)
        for cls in kind.__mro__[:-1]
    ) and (hasattr(kind, "__dataclass_params__") or not hasattr(kind, "__setstate__"))


def _copy_names(value: Any, new: Any, made: dict[int, Any]) -> None:
    old, names = vars(value), vars(new)
    names.update(old)
    if not _all_atoms(map(type, old.values())):
        for name, part in old.items():
            if type(part) not in ATOMS:
                names[name] = copy_of(part, made)


def _copy_of_fixed(value: Any, made: dict[int, Any]) -> Any:
    if _all_atoms(map(type, value)):
        return value
    parts = [copy_of(part, made) for part in value]
    kind = type(value)
    return value if all(map(is_, parts, value)) else getattr(kind, "_make", kind)(parts)


def _copy_of_collection(value: Any, made: dict[int, Any]) -> Any:
    new = made[id(value)] = copy(value)
    old = list(value.items() if isinstance(value, dict) else value)
    parts = [copy_of(part, made) for part in old]
    if not all(map(is_, parts, old)):
        new.clear()
        if isinstance(new, dict):
            for key, part in parts:
                new[key] = part
        else:
            (new.update if isinstance(new, set) else new.extend)(parts)
    return new


def _copy_of_function(value: Any, made: dict[int, Any]) -> Any:
    if isinstance(value, MethodType):
        owner = copy_of(value.__self__, made)
        return value if owner is value.__self__ else MethodType(value.__func__, owner)
    for cell in value.__closure__ or ():  # It would go on using the original's parts.
        with suppress(ValueError):
            if type(cell.cell_contents) not in ATOMS and not is_shared(type(cell.cell_contents)):
                made[INEXACT] = value
    return value


def _inexact_copy(value: Any, made: dict[int, Any]) -> Any:
    if isinstance(value, tuple):  # A vector.
        return value
    made[INEXACT] = value
    return deepcopy(value, made)


def shares_parts(one: Any, other: Any) -> bool:
    """Whether two states hold the same list or the like, as when `start` uses a constant."""
    ours: dict[int, Any] = {}
    theirs: dict[int, Any] = {}
    copy_of(one, ours)
    copy_of(other, theirs)
    return not ours.keys().isdisjoint(theirs)


def can_change(value: Any) -> bool:
    """Whether the value itself, and not only something inside it, can be changed in place."""
    frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
    return not (type(value) in ATOMS or frozen or isinstance(value, (tuple, frozenset, Enum)))


def is_shared(kind: type) -> bool:
    """Games, and the toolkit's decks, maps, pictures and sounds, never change and may be large."""
    return not issubclass(kind, State) and (
        issubclass(kind, (Enum, type))
        or kind.__module__.startswith(("gamekit.parts", "gamekit.scene", "gamekit.api"))
        or type(kind).__module__ == "gamekit.core.declaring"
    )


def parts_of(value: Any) -> Any:
    """Pairs of a name, key or index, and what the value holds there."""
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, (list, tuple, deque)):
        return zip(getattr(value, "_fields", range(len(value))), value, strict=False)
    if isinstance(value, State):
        return vars(value).items()
    if isinstance(value, (set, frozenset)):
        return enumerate(sorted(value, key=repr))
    if callable(value) or is_shared(type(value)):
        return ()
    names = [*getattr(value, "__dict__", ()), *getattr(type(value), "__slots__", ())]
    return [(name, getattr(value, name, None)) for name in names if name[:2] != "__"]


def holders(state: Any) -> list[tuple[Path, Any]]:
    """Every Pile and Secret, once each, with the way to it."""
    found: list[tuple[Path, Any]] = []
    met: set[int] = set()

    def walk(value: Any, path: Path) -> None:
        for step, part in parts_of(value):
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
        state = None if type(state) in ATOMS else dict(parts_of(state)).get(step)
    return state


def in_the_open(value: Any, depth: int = 4) -> Iterator[Hashable]:
    """The text and tuples that lie outside every pile and secret, any of which may be a card."""
    for _, part in parts_of(value):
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
    if parts := parts_of(value):
        return tuple([(step, fingerprint(part, inside)) for step, part in parts])
    if hasattr(value, "tolist"):
        return fingerprint(value.tolist())
    return value if isinstance(value, Hashable) else repr(value)
