"""Runs a function in a process of its own, so that the kernel stays free for play.

The process waits for one of the machine's slots, runs at low priority, and ends with its answer.
A report's closer look takes far longer than its games, so it has a queue of its own: when a class
playtests at once, everyone sees their figures before anyone waits for a second look.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import IO, Any

from gamekit.core import GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.lab.evidence.base import Evidence
from gamekit.lab.evidence.report import Report
from gamekit.lab.running import needs, slots
from gamekit.lab.running.answers import SharedAnswer
from gamekit.lab.running.packing import CannotTravel, WithCells, pack
from gamekit.lab.running.watching import Watch, watched_by
from gamekit.lab.running.worker import ONE_THREAD, settle_in

_GRACE = 2.0
_EVERY = 0.4
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; from gamekit.lab.running.job import serve; serve()"
)


@dataclass(frozen=True)
class Progress:
    share: float
    text: str
    so_far: Any = None


_WAITING = Progress(0, "Waiting for a free core: others are playtesting too")
_FOLLOWING = Progress(0, "Someone else has just asked the same, so you will share the answer")
_STARTING = Progress(0, "Starting")
_WAITING_TO_LOOK = Progress(
    1, "Waiting for a closer look. Press Stop to make do with these figures"
)
_LOOKING = Progress(1, "Looking closer")


@dataclass(frozen=True)
class _Played:
    """An answer whose reports still need their closer look."""

    answer: Any


class _Relay(Watch):
    def __init__(self, tell: Callable[[Progress], None], stop: threading.Event) -> None:
        self.tell, self.stop, self._next = tell, stop, 0.0

    def progress(self, share: float, text: str, so_far: Callable[[], Any] | None = None) -> None:
        if monotonic() >= self._next or share >= 1:
            self.tell(Progress(share, text, so_far and so_far()))
            self._next = monotonic() + _EVERY


def answer_of(function: Callable[[], Any]) -> Any:
    """The function's result, with the slow parts of any evidence in it worked out."""
    return _prepared(function())


def _evidence_in(answer: Any) -> list[Evidence]:
    parts = answer if isinstance(answer, (list, tuple)) else [answer]
    return [part for part in parts if isinstance(part, Evidence)]


def _has_fault(answer: Any) -> bool:
    """Its words quote the cells of one notebook, so it is not for others."""
    return any(f.kind == "fault" for part in _evidence_in(answer) for f in part.findings)


def _prepared(answer: Any) -> Any:
    for part in _evidence_in(answer):
        part.prepare()
    return answer


def _up_to_the_closer_look(function: Callable[[], Any]) -> Any:
    answer = function()
    slow = any(isinstance(part, Report) and not part.stopped for part in _evidence_in(answer))
    return _Played(answer) if slow else _prepared(answer)


def _guarded(function: Callable[[], Any], watch: Watch) -> tuple[Any, GameError | None]:
    try:
        with watched_by(watch):
            return function(), None
    except GameError as error:
        return None, error
    except FAILURES as error:
        return None, GameError(explain(error))


class Job:
    """`on_progress(Progress)`, then `on_done(answer, error)` once; both on the job's own thread.

    Jobs with the same folder of `answers` work out the same question once between them.
    """

    def __init__(
        self,
        function: Callable[[], Any],
        on_progress: Callable[[Progress], None],
        on_done: Callable[[Any, GameError | None], None],
        answers: Path | None = None,
    ) -> None:
        self._answers = answers
        self._needs: set[str] | None = set()
        """The files that the answer rests on, or None once that is not known."""
        self._function, self._on_progress, self._on_done = function, on_progress, on_done
        self._stop = threading.Event()
        self._so_far: Any = None
        self.process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """End early, with whatever has been found."""
        self._stop.set()

    def wait(self, seconds: float | None = None) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _tell(self, progress: Progress) -> None:
        if progress.so_far is not None:
            self._so_far = progress.so_far
        self._on_progress(progress)

    def _run(self) -> None:
        try:
            result = self._share() if self._answers else self._work()
        except Exception as error:
            result = None, GameError(explain(error))
        self._on_done(*result)

    def _share(self) -> tuple[Any, GameError | None]:
        assert self._answers
        if not (shared := SharedAnswer.to(self._function, self._answers)):
            return self._work()
        if not (claim := shared.claim()):
            self._tell(_FOLLOWING)
        while not claim:
            if self._so_far is None and (figures := shared.read("figures")):
                self._tell(replace(_LOOKING, so_far=figures))
            if self._stop.wait(0.2):
                return self._so_far, None
            claim = shared.claim()
        try:
            if (answer := shared.read()) is not None:
                return answer, None
            answer, error = self._work(shared)
            if not self._stop.is_set():
                is_sound = self._is_keepable(shared) and error is None and not _has_fault(answer)
                if not (is_sound and shared.write(answer, self._needs or ())):
                    shared.give_up()
            return answer, error
        finally:
            claim.release()

    def _is_keepable(self, shared: SharedAnswer) -> bool:
        """It is not, if a cell has changed the game since the question was asked."""
        assert self._answers
        return bool(self._needs) and shared == SharedAnswer.to(self._function, self._answers)

    def _work(self, shared: SharedAnswer | None = None) -> tuple[Any, GameError | None]:
        # One place is spare, so that long jobs do not hold back a short one.
        play = partial(_up_to_the_closer_look, self._function)
        answer, error = self._in_turn(play, "job", slots.cores() + 1, _WAITING, _STARTING)
        if not isinstance(answer, _Played):
            return answer, error
        if shared and self._so_far is not None and self._is_keepable(shared):
            shared.write(self._so_far, self._needs or (), "figures")
        study = partial(_prepared, answer.answer)
        return self._in_turn(study, "study", slots.cores(), _WAITING_TO_LOOK, _LOOKING)

    def _in_turn(
        self, work: Callable[[], Any], queue: str, places: int, waiting: Progress, begun: Progress
    ) -> tuple[Any, GameError | None]:
        packed = pack(WithCells(work))
        if not (held := slots.take(queue, places)):
            self._tell(waiting)
        while not held:
            if self._stop.wait(0.2):
                return self._so_far, None
            held = slots.take(queue, places)
        try:
            self._tell(begun)
            if packed is not None:
                with suppress(CannotTravel):
                    return self._work_abroad(packed)
            self._needs = None  # In a kernel, any cell may have changed what the work uses.
            return _guarded(work, _Relay(self._tell, self._stop))
        finally:
            held[0].release()

    def _work_abroad(self, packed: bytes) -> tuple[Any, GameError | None]:
        command = [sys.executable, "-c", _START, str(os.getpid()), *map(str, sys.path)]
        pipe, over = subprocess.PIPE, threading.Event()
        env = os.environ | ONE_THREAD | {"MPLBACKEND": "agg"}
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env) as process:
            assert process.stdin and process.stdout
            self.process = process
            threading.Thread(target=self._pass_on_stop, args=(process, over), daemon=True).start()
            try:
                _send(process.stdin, packed)
                while isinstance(message := pickle.loads(_receive(process.stdout)), Progress):
                    self._tell(message)
            except (EOFError, OSError):
                if self._stop.is_set():
                    return self._so_far, None
                return None, GameError("The playtest's process died, perhaps for lack of memory.")
            finally:
                over.set()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0 if self._stop.is_set() else _GRACE)
                process.kill()
        if isinstance(message, CannotTravel):
            raise message
        if self._needs is not None:
            self._needs |= message[2]
        return message[0], message[1]

    def _pass_on_stop(self, process: "subprocess.Popen[bytes]", over: threading.Event) -> None:
        while not self._stop.wait(0.1):
            if over.is_set():
                return
        with suppress(OSError, ValueError):
            assert process.stdin
            _send(process.stdin, b"stop")
        if not over.wait(_GRACE):
            process.kill()


def _send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    if not size or len(data := pipe.read(size)) < size:
        raise EOFError
    return data


def serve() -> None:
    """The job's own process: read the function, send progress, send the answer."""
    settle_in(int(sys.argv[1]))
    orders, replies = os.fdopen(os.dup(0), "rb", buffering=65536), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # A print in a game must not land among the replies.
        os.dup2(nowhere, stream)
    stop = threading.Event()

    def reply(message: object) -> None:
        lost = GameError("The answer can't be shown: return evidence, a number or text.")
        _send(replies, pack(message) or pickle.dumps((None, lost, set())))

    def await_stop() -> None:
        with suppress(EOFError):
            _receive(orders)
        stop.set()

    try:
        function = pickle.loads(_receive(orders))
        threading.Thread(target=await_stop, daemon=True).start()
        reply((*_guarded(function, _Relay(reply, stop)), needs.read_here()))
    except (Exception, CannotTravel) as error:
        reply(CannotTravel(str(error)))
    gc.collect()  # Frees the locks of any workers, which the abrupt exit would leave behind.
    os._exit(0)
