"""A button that saves a file."""

from collections.abc import Callable

import traitlets

from gamekit.link.link import Request
from gamekit.link.transfers import Content, Outgoing
from gamekit.widgets.host import Answering
from gamekit.widgets.kit import plain
from gamekit.widgets.modules import module


class Download(Answering):
    """A button that saves a file. `make` gives its name and content, once it is pressed."""

    _esm = module(__file__, "download.js")
    text = traitlets.Unicode().tag(sync=True)

    def __init__(self, text: str, make: Callable[[], tuple[str, Content]]) -> None:
        super().__init__(text=text, **plain())
        self._make = make

    def ask_file(self, _request: Request) -> Outgoing:
        return Outgoing(*self._make())
