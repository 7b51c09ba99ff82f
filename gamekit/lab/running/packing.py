"""Packs games and functions, a notebook's own included, for a worker that this process starts."""

import io
import linecache
import sys
from typing import Any

import cloudpickle


class _Packer(cloudpickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        widgets = sys.modules.get("ipywidgets")
        if widgets and isinstance(thing, widgets.Widget):
            raise TypeError("a widget belongs to its kernel")
        return super().reducer_override(thing)


def pack(thing: object) -> bytes | None:
    """None if it holds what cannot leave this process, such as a widget or an open file."""
    packed = io.BytesIO()
    try:
        _Packer(packed).dump(thing)
    except Exception:
        return None
    return packed.getvalue()


class WithCells:
    """Unpacks as `thing`, and brings the notebook's cells along, so errors can quote their lines."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __reduce__(self) -> tuple[Any, ...]:
        cached = list(linecache.cache.items())
        cells = {name: entry for name, entry in cached if len(entry) == 4 and entry[1] is None}
        return _arrive, (self.thing, cells)


def _arrive(thing: object, cells: dict[str, Any]) -> object:
    linecache.cache.update(cells)
    return thing
