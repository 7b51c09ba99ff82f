"""Who this kernel works for. Every stored row belongs to a visitor."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Visitor:
    id: str
    name: str = ""
    role: str = "local"
    """One of "local", "student" and "teacher"."""
    class_id: str | None = None


LOCAL = Visitor("local")

_of_process: Visitor | Callable[[], Visitor] = LOCAL
_of_block: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def current() -> Visitor:
    """The one local user, unless a class server has said otherwise."""
    return _of_block.get() or (_of_process() if callable(_of_process) else _of_process)


def become(visitor: Visitor | Callable[[], Visitor]) -> None:
    """Work for this visitor from now on, in every thread. A function is asked at each use."""
    global _of_process
    _of_process = visitor


@contextmanager
def acting_as(visitor: Visitor) -> Iterator[None]:
    """Work for another visitor inside one block, in this thread or task alone."""
    token = _of_block.set(visitor)
    try:
        yield
    finally:
        _of_block.reset(token)
