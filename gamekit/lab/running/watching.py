"""How long work tells whoever started it how far it has got, and learns that it should stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import Any


class Watch:
    """The plain one tells nobody."""

    def __init__(self) -> None:
        self.stop = Event()

    def progress(self, share: float, text: str, so_far: Callable[[], Any] | None = None) -> None:
        """`so_far` builds the evidence as it stands, for a watch that wants to show it."""


class Bar(Watch):
    """A progress bar on the terminal or under the cell, once the work has taken `delay` seconds."""

    def __init__(self, delay: float) -> None:
        from tqdm import tqdm

        super().__init__()
        shape = "{desc} {bar} {remaining} left"
        self.bar = tqdm(total=1000, delay=delay, leave=False, bar_format=shape)

    def progress(self, share: float, text: str, so_far: Callable[[], Any] | None = None) -> None:
        self.bar.set_description_str(text, refresh=False)
        self.bar.update(round(share * 1000) - self.bar.n)


_current: ContextVar[Watch | None] = ContextVar("watch", default=None)


def current() -> Watch | None:
    return _current.get()


@contextmanager
def watched_by(watch: Watch) -> Iterator[None]:
    token = _current.set(watch)
    try:
        yield
    finally:
        _current.reset(token)
