"""A link's port and a painter's canvas, over the worker's one way out. See page/line.js."""

import json
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from gamekit.link.link import Request
from gamekit.presenters.painting.canvas import Wire
from gamekit.presenters.painting.draw_commands import written

Post = Callable[[str, str, list[bytes]], object]
"""Takes whom a message is for, its JSON, and its buffers."""


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=list)


class WorkerPort:
    def __init__(self, post: Post, name: str) -> None:
        self._post, self._name = post, name
        self._shared: dict[str, str] = {}

    def send(self, content: Request, buffers: Sequence[bytes] | None = None) -> None:
        self._post(self._name, as_json({"message": content}), [*map(bytes, buffers or ())])

    def share(self, name: str, value: Any) -> None:
        if (text := as_json({"share": name, "value": value})) != self._shared.get(name):
            self._shared[name] = text
            self._post(self._name, text, [])


class _Wire:
    """A command is a list: the name of a canvas's method, and its arguments."""

    SAVE, RESTORE, BEGIN = '["save"]', '["restore"]', '["beginPath"]'
    ROUND = '["set","line_cap","round"],["set","line_join","round"]'

    @staticmethod
    def command(name: str, *arguments: Any, digits: int = 2) -> str:
        return f'["{name}"{"".join(["," + written(a, digits) for a in arguments])}]'

    @staticmethod
    @lru_cache(maxsize=2048, typed=True)
    def setting(name: str, value: Any) -> str:
        return _Wire.command("set", name, value)

    @staticmethod
    def batch(name: str, arguments: Sequence[Any]) -> str:
        return as_json([name, *(a.tolist() if isinstance(a, array) else a for a in arguments)])


class WorkerCanvas:
    """What is made, resized or freed travels with the next frame, so nothing can overtake it."""

    wire: Wire = _Wire()
    back, front = "back", "front"

    def __init__(self, post: Post) -> None:
        self._post, self._names = post, map(str, count())
        self._steps: list[list[Any]] = []
        self._pictures: list[bytes] = []

    def resize(self, width: int, height: int) -> None:
        self._steps.append(["resize", "", width, height])

    def layer(self, width: int, height: int) -> str:
        return self._make("layer", width, height)

    def picture(self, data: bytes, kind: str) -> str:
        self._pictures.append(bytes(data))
        return self._make("picture", len(self._pictures) - 1)

    def gradient(self, place: Sequence[float], start: str, end: str) -> str:
        return self._make("gradient", place, start, end)

    def free(self, name: str) -> None:
        self._steps.append(["free", name])

    def send(self, commands: Sequence[str], tags: dict[str, Any], whole: bool) -> None:
        frame = f"[{as_json(tags)},{as_json(self._steps)},[{','.join(commands)}]]"
        pictures, self._steps, self._pictures = self._pictures, [], []
        self._post("canvas", frame, pictures)

    def _make(self, kind: str, *details: Any) -> str:
        self._steps.append([kind, name := next(self._names), *details])
        return name
