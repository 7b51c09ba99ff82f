"""Copies the states of one real-time game, whatever they are made of."""

from collections.abc import Iterator
from operator import is_
from typing import Any

from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.rng import Rng
from gamekit.core.states.contents import ATOMS, INEXACT, Path, copy_of, parts_of

_LONG, _DEEPEST, _LIGHT = 16, 3, 1000
_EACH = 16
"""What a list or an object weighs when empty. Each thing that it holds adds one: 8 bytes."""


class Copier:
    def __init__(self, game: Any) -> None:
        self.works = not hook(game, "mutable_world")
        """False once a state has turned out to hold what can't be copied exactly."""
        self.weight = _EACH
        """Of what was new in the last state kept."""
        self._is_a_value = True
        self._constants = {id(constant): constant for constant in _constants_of(game)}
        self._lists: dict[Path, Any] = {}

    @property
    def is_needed(self) -> bool:
        return self.works and not self._is_a_value

    def constants(self) -> dict[int, Any]:
        """A start for `copy_of`'s `made`, with what is to be left as it is."""
        return dict(self._constants)

    def first_state(self, game: Any, rng: Rng) -> Any:
        """A copy, since `start` may have put in a list of the game's own."""
        state = game.start(rng)
        own = self.copy(state, {id(rng): rng})
        self._is_a_value &= own is state
        return own

    def copy(self, value: Any, made: dict[int, Any] | None = None) -> Any:
        """The value itself, if it can't be copied."""
        if not self.works:
            return value
        made = {} if made is None else made
        made.update(self._constants)
        try:
            new = copy_of(value, made)
        except Runaway:
            raise
        except Exception:  # Such as a generator, or an open file.
            made[INEXACT] = value
        self.works = INEXACT not in made
        return new if self.works else value

    def keep(self, state: Any, rng: Rng) -> Any:
        """A copy to put away, which shares with the last one any long list that has not changed."""
        if self._is_a_value and _can_hash(state):
            return state
        self._is_a_value = False
        made: dict[int, Any] = {id(rng): rng}
        used = set()
        for path, own in _long_lists(state, ()) if self._lists else ():
            if len(last := self._lists.get(path, ())) == len(own) and all(map(is_, last, own)):
                # Two lists that were one must not become one again.
                made[id(own)] = list(last) if id(last) in used else last
                used.add(id(last))
        old = len(made) + len(self._constants)
        kept = self.copy(state, made)
        self.weight = sum(_EACH + _size(part) for part in list(made.values())[old:])
        if self._lists or self.weight > _LIGHT:
            self._lists = dict(_long_lists(kept, ()))
        return kept

    def reopen(self, kept: Any, was: Rng, rng: Rng) -> Any:
        """A state to play on with, from one that was put away. A state may hold its `rng`."""
        if self._is_a_value and _can_hash(kept):
            return kept
        self._is_a_value = False
        return self.copy(kept, {id(was): rng})


def _constants_of(game: Any) -> Iterator[Any]:
    """Objects with a name in capitals that only equal themselves: a copy of SWORD is no SWORD."""
    named = [getattr(game.step, "__globals__", {}), *map(vars, type(game).__mro__)]
    for name, value in (pair for names in named for pair in list(names.items())):
        equals: object = type(value).__eq__
        if name.isupper() and equals is object.__eq__:
            yield value


def _long_lists(value: Any, path: Path) -> Iterator[tuple[Path, list[Any]]]:
    """Such as the rows of a level that the state holds."""
    if type(value) is list and len(value) >= _LONG and type(value[0]) is not list:
        if type(value[0]) in ATOMS or type(value[0]) is tuple:
            yield path, value
    elif len(path) < _DEEPEST and not isinstance(value, (set, frozenset)):
        for step, part in parts_of(value):
            if type(part) not in ATOMS:
                yield from _long_lists(part, (*path, step))


def _size(part: Any) -> int:
    if isinstance(part, (dict, set)):
        return 5 * len(part)
    return len(part) if isinstance(part, list) else 5 * len(getattr(part, "__dict__", ()))


def _can_hash(state: Any) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True
