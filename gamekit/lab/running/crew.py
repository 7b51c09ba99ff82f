"""Plays the games of a playtest: here at first, and on every free core once that is worth it."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from math import inf
from numbers import Real
from time import monotonic
from typing import Any, Protocol, Self, TypeVar

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.lab.bots.positions import shared_positions
from gamekit.lab.limits import Usual, checked_count
from gamekit.lab.plan import MAX_GAMES, Plan, aligned
from gamekit.lab.running import needs, slots, watching
from gamekit.lab.running.packing import CannotTravel
from gamekit.lab.running.worker import ONE_THREAD, Packed, play_packed, settle_in
from gamekit.lab.tally import Tally, play_games
from gamekit.parts.words import count

_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 20_000
_WORTH_WORKERS = 3.0
_PATIENCE = 30.0
_BAR_AFTER = 20.0


class Summed(Protocol):
    games: int

    def __add__(self, later: Any, /) -> Any: ...


P = TypeVar("P", bound=Plan)
T = TypeVar("T", bound=Summed)


def time_allowed(games: int, seconds: float | None, usual: float) -> float:
    """A default number of games gives way to the clock. A number asked for is played in full."""
    if seconds is None:
        return usual if isinstance(games, Usual) else inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise GameError(f"seconds must be a number above 0, not {brief(seconds)}.")
    return float(seconds)


class Crew:
    """Use it in a `with`: its workers last no longer than that.

    `workers` is None for as many as are free and useful, a number, or a Dask cluster's address.
    """

    def __init__(self, workers: int | str | None = None) -> None:
        if workers is not None and not isinstance(workers, str):
            checked_count("workers", workers, 256)
        self._wanted = workers
        self._submit: Callable[..., Any] | None = None
        self._size = 1
        self._exits = ExitStack()
        self._watch = watching.current()
        self._began = monotonic()
        self.stopped = False
        """Whether an interrupt or the Stop button ended the work early."""

    def __enter__(self) -> Self:
        self._exits.enter_context(shared_positions())
        return self

    def __exit__(self, *error: object) -> None:
        self._exits.close()

    def play(
        self,
        plans: Sequence[Plan],
        games: int,
        seconds: float = inf,
        so_far: Callable[[list[Tally]], Any] | None = None,
        stage: tuple[float, float, str] = (0, 1, ""),
    ) -> list[Tally]:
        """A tally per plan, all of games 0 to n. Time or a stop may leave n short of `games`.

        `stage` places this among other work: the shares done before and after it, and its name.
        """
        return self.gather(play_games, Tally(), plans, games, seconds, so_far, stage)

    def gather(
        self,
        work: Callable[[P, range], T],
        nothing: T,
        plans: Sequence[P],
        games: int,
        seconds: float = inf,
        so_far: Callable[[list[T]], Any] | None = None,
        stage: tuple[float, float, str] = (0, 1, ""),
    ) -> list[T]:
        """As `play`, for any work on a range of games whose results add up."""
        games = checked_count("games", games, MAX_GAMES)
        if seconds < inf:
            plans = [replace(plan, patience=max(seconds, _PATIENCE)) for plan in plans]
        tallies, began = [nothing] * len(plans), monotonic()
        try:
            for parts in self._chunks(work, plans, games, began + seconds):
                tallies = [tally + part for tally, part in zip(tallies, parts, strict=True)]
                done, spent = tallies[0].games, monotonic() - began
                if watch := self._watching():
                    share = min(1, max(done / games, spent / seconds))
                    watch.progress(
                        stage[0] + share * (stage[1] - stage[0]),
                        stage[2] or f"Played {done:,} of {count(games, 'game')}",
                        partial(so_far, tallies) if so_far else None,
                    )
                    self.stopped = watch.stop.is_set()
                if self.stopped or spent > seconds:
                    break
        except KeyboardInterrupt:
            self.stopped = True
            if not tallies[0].games:
                raise
        return tallies

    def _watching(self) -> watching.Watch | None:
        late = self._watch is None and monotonic() - self._began > _BAR_AFTER
        if late and (sys.stderr.isatty() or "ipykernel" in sys.modules):
            bar = self._watch = watching.Bar(0)
            self._exits.callback(bar.bar.close)
        return self._watch

    def _chunks(
        self, work: Callable[[P, range], T], plans: Sequence[P], games: int, deadline: float
    ) -> Iterator[list[T]]:
        """The games in order. Their cuts follow the clock, but no result depends on the cuts."""
        done, size, left, travels = 0, 1, 0.0, self._wanted != 1
        while done < games:
            if travels and done and self._hire(left):
                try:
                    for parts in self._chunks_abroad(work, plans, range(done, games), size):
                        done += parts[0].games
                        yield parts
                except CannotTravel as error:
                    if isinstance(self._wanted, str):
                        raise GameError(
                            f"The cluster can't load this game or its bots ({error}). "
                            "Install the same packages there as here."
                        ) from None
                travels = False
                continue
            began = monotonic()
            numbers = range(done, min(games, aligned(done + size, plans)))
            yield [work(plan, numbers) for plan in plans]
            done, took = numbers.stop, monotonic() - began
            size = _next_size(len(numbers), took)
            # The first games pay for imports and cold caches, so they foretell little.
            if took > _CHUNK_SECONDS / 4 and done > 1:
                left = min(took / len(numbers) * (games - done), deadline - monotonic())

    def _chunks_abroad(
        self, work: Callable[[P, range], T], plans: Sequence[P], numbers: range, size: int
    ) -> Iterator[list[T]]:
        from gamekit.lab.running.packing import WithCells, pack

        assert self._submit
        if (packed := pack(WithCells((work, plans)))) is None:
            raise CannotTravel("they cannot be packed")
        pending: deque[Any] = deque()
        sent = numbers.start
        try:
            while pending or sent < numbers.stop:
                while sent < numbers.stop and len(pending) < 3 * self._size:
                    even = max(1, (numbers.stop - sent) // (2 * self._size))
                    stop = min(numbers.stop, aligned(sent + min(size, even), plans))
                    pending.append(self._submit(play_packed, packed, range(sent, stop)))
                    sent = stop
                parts, took, read = pending.popleft().result()
                needs.add(read)
                size = _next_size(parts[0].games, took)
                yield parts
        except Packed as fault:
            raise pickle.loads(fault.args[0]) from None
        except BrokenExecutor:
            raise GameError(
                "A worker process died, perhaps for lack of memory. Try again with workers=1."
            ) from None

    def _hire(self, seconds_left: float) -> bool:
        if self._submit:
            return True
        if isinstance(self._wanted, str):
            from gamekit.lab.adapters.dask import cluster

            self._submit, self._size = self._exits.enter_context(cluster(self._wanted))
            return True
        if self._wanted:
            self._size = self._wanted
        else:
            if seconds_left < _WORTH_WORKERS or sys.platform == "emscripten":
                return False
            free = slots.take("core", slots.cores(), slots.cores())
            if len(free) < 2:
                for slot in free:
                    slot.release()
                return False
            for slot in free:
                self._exits.callback(slot.release)
            self._size = len(free)
        from joblib.externals.loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(
            self._size, initializer=settle_in, initargs=(os.getpid(),), env=ONE_THREAD
        )
        self._exits.callback(pool.shutdown, kill_workers=True)
        self._submit = pool.submit
        return True


def _next_size(games: int, took: float) -> int:
    return max(1, min(int(games * _CHUNK_SECONDS / max(took, 1e-6)), games * 32, _LARGEST_CHUNK))
