"""The lab's evidence as JSON and back, for another kernel. Reading it runs no code.

Only the lab's own records can be named. A game is never written: it is one of those asked about.
"""

from array import array
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from importlib import import_module
from types import FunctionType, MethodType
from typing import Any

from gamekit.core import Game, Outcome, Replay
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.lab import measures
from gamekit.lab.casting import Unchosen
from gamekit.lab.course.curves import Curve
from gamekit.lab.evidence.content import Content
from gamekit.lab.evidence.report import Report
from gamekit.lab.limits import Usual

_LAB = "gamekit.lab."
_SINGLE = {kind.__name__: kind for kind in (Usual, Unchosen)}
_LISTS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_TABLES = {kind.__name__: kind for kind in (dict, Counter)}
_CORE = {f"{kind.__module__}:{kind.__name__}": kind for kind in (Outcome, Replay)}


class NotPlain(Exception):
    """It holds something that only code could make again."""


def _is_record(kind: type) -> bool:
    is_data = is_dataclass(kind) or issubclass(kind, (Content, Curve)) or hasattr(kind, "_fields")
    return kind in _CORE.values() or (kind.__module__.startswith(_LAB) and is_data)


class Writer:
    def __init__(self, games: Sequence[Game]) -> None:
        self._games = games
        self._numbers: dict[int, int] = {}

    def write(self, thing: Any) -> Any:
        kind = type(thing)
        if thing is None or kind in (bool, int, float, str):
            return thing
        if kind in _LISTS.values():
            return [kind.__name__, *map(self.write, thing)]
        if kind in _TABLES.values():
            return [kind.__name__, *([self.write(k), self.write(v)] for k, v in thing.items())]
        if kind in _SINGLE.values():
            return [kind.__name__, thing]
        if kind is array:
            return ["array", thing.typecode, *thing]
        if kind is range:
            return ["range", thing.start, thing.stop, thing.step]
        if kind is bytes:
            return ["bytes", b64encode(thing).decode()]
        for number, game in enumerate(self._games):
            if thing is type(game):
                return ["class", number]
            if kind is type(game) and thing.rules == game.rules:
                return ["game", number]
        if (
            kind is MethodType
            and isinstance(thing.__self__, Game)
            and thing == hook(thing.__self__, "score")
        ):
            return ["score", self.write(thing.__self__)]
        if kind is FunctionType and vars(measures).get(name := thing.__name__) == thing:
            return ["measure", name]
        if not _is_record(kind):
            raise NotPlain(kind.__name__)
        name = f"{kind.__module__}:{kind.__name__}"
        if isinstance(thing, tuple):
            return [name, *map(self.write, thing)]
        if id(thing) in self._numbers:
            return ["again", self._numbers[id(thing)]]
        self._numbers[id(thing)] = len(self._numbers)
        held = getattr(thing, "__dict__", None)
        held = {f.name: getattr(thing, f.name) for f in fields(thing)} if held is None else held
        if kind is Report and is_real_time(thing.game):
            # Its maps hold the game's own states. They are drawn again from its replays.
            held = {key: value for key, value in held.items() if key != "places"}
        return [name, {key: self.write(value) for key, value in held.items()}]


class Reader:
    def __init__(self, games: Sequence[Game]) -> None:
        self._games = games
        self._records: list[Any] = []

    def read(self, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        name, *parts = data
        if name in _LISTS:
            return _LISTS[name](map(self.read, parts))
        if name in _TABLES:
            return _TABLES[name]({self.read(key): self.read(value) for key, value in parts})
        if name in _SINGLE:
            return _SINGLE[name](parts[0])
        if name == "array":
            return array(parts[0], parts[1:])
        if name == "range":
            return range(*parts)
        if name == "bytes":
            return b64decode(parts[0])
        if name in ("game", "class"):
            return self._games[parts[0]] if name == "game" else type(self._games[parts[0]])
        if name == "score":
            return hook(self.read(parts[0]), "score")
        if name == "again":
            return self._records[parts[0]]
        if (
            name == "measure"
            and (found := vars(measures)[parts[0]]).__module__ == measures.__name__
        ):
            return found
        kind = _record_named(name)
        if issubclass(kind, tuple):
            return tuple.__new__(kind, map(self.read, parts))
        self._records.append(record := object.__new__(kind))
        for key, value in parts[0].items():
            if key.startswith("__"):
                raise NotPlain(key)
            object.__setattr__(record, key, self.read(value))
        return record


def _record_named(name: str) -> type:
    module, _, last = name.partition(":")
    kind = getattr(import_module(module), last) if module.startswith(_LAB) else _CORE.get(name)
    if not (isinstance(kind, type) and _is_record(kind)):
        raise NotPlain(name)
    return kind
