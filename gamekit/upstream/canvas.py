"""ipycanvas as a painter's canvas, through its private manager and its wire format.

Its own methods cost a trait check and a list for each call, so commands are written here as text.
"""

import json
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import ipycanvas
import ipywidgets
from ipycanvas.canvas import COMMANDS, LinearGradient, RadialGradient, _CanvasManager

from gamekit.presenters.painting.canvas import Wire
from gamekit.presenters.painting.draw_commands import written

_DTYPES = {"h": "int16", "i": "int32", "B": "uint8", "f": "float32"}


class _Batch(str):
    """A command, with the arrays that it reads."""

    buffers: list[bytes]


class _Wire:
    def __init__(self) -> None:
        self.SAVE, self.RESTORE, self.BEGIN = map(self.command, ("save", "restore", "beginPath"))
        self.ROUND = f"{self.setting('line_cap', 'round')},{self.setting('line_join', 'round')}"

    @staticmethod
    def command(name: str, *arguments: Any, digits: int = 2) -> str:
        return f"[{COMMANDS[name]},[{','.join([written(a, digits) for a in arguments])}]]"

    @staticmethod
    @lru_cache(maxsize=2048)
    def setting(name: str, value: Any) -> str:
        return _Wire.command("set", ipycanvas.Canvas.ATTRS[name], value)

    @staticmethod
    def batch(name: str, arguments: Sequence[Any]) -> str:
        listed, buffers = list(arguments), list[bytes]()
        for at, value in enumerate(arguments):
            if isinstance(value, array):
                listed[at] = {"dtype": _DTYPES[value.typecode], "idx": len(buffers)}
                buffers.append(value.tobytes())
        known = COMMANDS.get(name, name)  # static/canvas.js takes those that ipycanvas lacks.
        made = _Batch(json.dumps([known, listed, len(buffers)], separators=(",", ":")))
        made.buffers = buffers
        return made


class WidgetCanvas:
    """`layers` are the two widgets to show. `looks` are keywords for each widget that is made."""

    wire: Wire = _Wire()

    def __init__(self, **looks: Any) -> None:
        # A manager of its own: the shared one remembers a canvas that the browser may not know.
        self.manager, self._looks = _CanvasManager(), looks
        self._models: dict[str, Any] = {}
        self._buffers: list[bytes] = []
        self.layers = [self._new_layer(1, 1), self._new_layer(1, 1)]
        self.back, self.front = map(self._named, self.layers)

    def resize(self, width: int, height: int) -> None:
        for layer in self.layers:
            with layer.hold_sync():
                layer.width, layer.height = width, height

    def layer(self, width: int, height: int) -> str:
        return self._named(self._new_layer(width, height, _send_client_ready_event=False))

    def picture(self, data: bytes, kind: str) -> str:
        return self._named(ipywidgets.Image(value=data, format=kind, **self._looks))

    def gradient(self, place: Sequence[float], start: str, end: str) -> str:
        kind = LinearGradient if len(place) == 4 else RadialGradient
        return self._named(kind(*place, [(0, start), (1, end)]))

    def free(self, name: str) -> None:
        self._models.pop(name).close()

    def send(self, commands: Sequence[str], tags: dict[str, Any], whole: bool) -> None:
        payload = f"[{','.join(commands)}]".encode()
        buffers = [payload, *(b for c in commands if type(c) is _Batch for b in c.buffers)]
        # The browser takes an empty buffer to mean the one in that place in the last frame.
        last, self._buffers = {} if whole else dict(enumerate(self._buffers)), buffers
        changed = [b"" if last.get(at) == data else data for at, data in enumerate(buffers)]
        self.manager.send({"dtype": "uint8", **tags}, changed)

    def close(self) -> None:
        for model in (*self._models.values(), self.manager):
            model.close()

    def _new_layer(self, width: int, height: int, **more: Any) -> Any:
        more |= self._looks
        return ipycanvas.Canvas(width=width, height=height, _canvas_manager=self.manager, **more)

    def _named(self, model: Any) -> str:
        self._models[name := f"IPY_MODEL_{model.model_id}"] = model
        return name
