"""A button that saves a file."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from gamekit.core.errors import explain
from gamekit.widgets.kit import plain, static


class Download(anywidget.AnyWidget):
    """A button that saves a file. `make` gives its name and content, once it is pressed."""

    _esm = static("download.js")
    text = traitlets.Unicode().tag(sync=True)

    def __init__(self, text: str, make: Callable[[], tuple[str, str | bytes]]) -> None:
        super().__init__(text=text, **plain())
        self._make = make
        self.on_msg(self._pressed)

    def _pressed(self, _widget: Any, message: Any, _buffers: Any) -> None:
        try:
            name, content = self._make()
        except Exception as error:
            self.send({"error": explain(error)})
        else:
            self.send({"name": name}, [content.encode() if isinstance(content, str) else content])
