"""How long a check may take, and what it saw."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import thread_time

_NEVER = 2**30


@contextmanager
def no_long_pauses() -> Iterator[None]:
    """Put off any collection of all the garbage in a notebook, which can outlast a whole stage."""
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    try:
        yield
    finally:
        if old != _NEVER:  # Otherwise a check that began earlier puts it back.
            gc.set_threshold(young, middle, old)


@dataclass(frozen=True)
class Budget:
    """Processor time, so that a busy machine checks as much as an idle one."""

    seconds: float
    thorough: bool

    def until(self, share: float) -> "Deadline":
        """A deadline for a stage that starts now and gets this share of the time."""
        return Deadline(thread_time() + self.seconds * share)


@dataclass(frozen=True)
class Deadline:
    at: float

    @property
    def left(self) -> float:
        return self.at - thread_time()

    @property
    def passed(self) -> bool:
        return thread_time() > self.at


@dataclass(repr=False)
class Findings:
    """What was tried on a game that showed no fault."""

    title: str
    unit: str
    games: int = 0
    ended: int = 0
    steps: int = 0
    pictures: int = 0
    notes: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        summary = (
            f"✓ No faults found in {self.title}: {self.steps:,} {self.unit} played, "
            f"{self.ended:,} of {self.games:,} games ended, {self.pictures:,} pictures drawn."
        )
        return "\n".join([summary, *(f"Note: {note}" for note in self.notes)])
