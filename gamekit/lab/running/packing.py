"""Packs games and functions, a notebook's own included, for a worker that this process starts."""

import io
import linecache
import re
import sys
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any
from weakref import WeakKeyDictionary

import cloudpickle

from gamekit.core import Match
from gamekit.parts.folders import places

_RANDOM = re.compile("[0-9a-f]{32}")
_is_at_home: WeakKeyDictionary[type, bool] = WeakKeyDictionary()


class CannotTravel(BaseException):
    """The work cannot be done in another process. It is no fault of the game, so none catch it."""


class _StandIn:
    """What work may read of a widget: a control's value, and a board's game and match."""

    def __init__(self, known: dict[str, Any]) -> None:
        vars(self).update(known)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name.startswith("__") else CannotTravel(name)

    def __setattr__(self, name: str, value: object) -> None:
        raise CannotTravel(name)


class _Packer(cloudpickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        widgets = sys.modules.get("ipywidgets")
        if widgets and isinstance(thing, widgets.Widget):
            known = {
                name: getattr(thing, name) for name in ("game", "value") if hasattr(thing, name)
            }
            if isinstance(match := getattr(thing, "match", None), Match):
                known["match"] = Match.from_replay(match.replay(), match.game)
            return _StandIn, (known,)
        if isinstance(thing, CodeType):  # cloudpickle drops the file name, which errors point at.
            return _named, (*self.dispatch_table[CodeType](thing), thing.co_filename)
        made = super().reducer_override(thing)
        if isinstance(thing, type) and isinstance(made, tuple) and len(made) == 6:
            _is_at_home.setdefault(thing, True)
            return *made[:5], partial(_fill_in, made[5])
        return made


def _fill_in(fill: Any, kind: type, parts: Any) -> None:
    """A class that comes back in an answer keeps its own methods, which see later cells."""
    if not _is_at_home.setdefault(kind, False):
        fill(kind, parts)


class _Describer(_Packer):
    """Leaves out what differs between two kernels that ran the same cell."""

    def persistent_id(self, thing: Any) -> Any:
        """A set's order is left to chance, and so is whether equal texts are one object."""
        if type(thing) is str:
            return thing.encode(errors="surrogatepass")
        if type(thing) in (set, frozenset) and all(type(part) is str for part in thing):
            return [type(thing).__name__, *sorted(thing)]
        return None

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            return self.dispatch_table[CodeType](thing)
        made = super().reducer_override(thing)
        if isinstance(thing, type) and isinstance(made, tuple):
            # cloudpickle gives each class of a notebook a random number.
            parts = tuple("" if type(p) is str and _RANDOM.fullmatch(p) else p for p in made[1])
            return made[0], parts, *made[2:]
        return made


def _named(build: Any, parts: tuple[Any, ...], filename: str) -> Any:
    return build(*parts).replace(co_filename=filename)


def pack(thing: object, packer: type[_Packer] = _Packer) -> bytes | None:
    """None if it holds what cannot leave this process, such as a lock or a connection."""
    packed = io.BytesIO()
    try:
        packer(packed).dump(thing)
    except Exception:
        return None
    return packed.getvalue()


def likeness_of(thing: object) -> bytes | None:
    """Bytes to compare, never to unpack. If they are equal, so is the work that would be sent."""
    return pack(thing, _Describer)


class WithCells:
    """Unpacks as `thing`, with the notebook's cells, so that errors can quote their lines."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __reduce__(self) -> tuple[Any, ...]:
        cached = list(linecache.cache.items())
        cells = {name: entry for name, entry in cached if len(entry) == 4 and entry[1] is None}
        return _arrive, (self.thing, cells, places.notebook_folder())


def _arrive(thing: object, cells: dict[str, Any], folder: Path) -> object:
    places.told_notebook[:] = [folder]
    linecache.cache.update(cells)
    return thing
