"""A button that saves a file."""

from collections.abc import Callable

import traitlets

from gamekit.widgets.answering import Answering, Request
from gamekit.widgets.kit import plain, script
from gamekit.widgets.transfers import Content, Outgoing


class Download(Answering):
    """A button that saves a file. `make` gives its name and content, once it is pressed."""

    _esm = script("link", "dom", "download")
    text = traitlets.Unicode().tag(sync=True)

    def __init__(self, text: str, make: Callable[[], tuple[str, Content]]) -> None:
        super().__init__(text=text, **plain())
        self._make = make

    def ask_file(self, _request: Request) -> Outgoing:
        return Outgoing(*self._make())
