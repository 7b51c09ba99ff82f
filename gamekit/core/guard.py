"""Stops a call into a game's code that would never come back, and names the line.

Nothing is wrapped or traced, so a call costs nothing. A thread looks at every other thread's stack
ten times a second. When one call of a hook is still there after seconds of processor time, or has
taken much memory, that thread is sent an exception. Waiting for a busy machine counts for nothing.

Python delivers the exception between two of its own steps, so a loop inside one built-in call,
such as `list(itertools.count())`, is beyond it.
"""

import ast
import builtins
import gc
import inspect
import linecache
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from gamekit.core.errors import GameError, is_toolkit, is_users, place

SECONDS = 6.0
"""Of processor time, for one call. GAMEKIT_PATIENCE sets another."""
_SEARCHING, _TOOLKIT = 5, 10
"""How many times as long a search may take, and the toolkit's own code."""
_MEGABYTES = 400
_PRINTS_SHOWN, _MOST_PRINTS = 1_000, 500_000
_PAUSE = 0.1


class Runaway(GameError):
    """A call into a game's code was stopped, since it showed no sign of ending."""


class _Watched(NamedTuple):
    code: CodeType
    """Kept, so that no other code can come to have its id."""
    name: str
    patience: int


@dataclass
class _Call:
    """A frame at or under a hook, and what it has spent since it was first seen."""

    hook: _Watched
    megabytes: float | None = None
    seconds: float = 0.0
    looks: int = 0
    prints: int = 0
    stopped: bool = False
    lines: set[int] = field(default_factory=set)


_watched: dict[int, _Watched] = {}
_starting = threading.Lock()
_watchdog: "_Watchdog | None" = None


def watch(function: Any, name: str, *, searches: bool = False) -> None:
    """Guard every call of this function or code, on any thread. `name` is for the message."""
    code = getattr(function, "__code__", None)
    if code is not None and id(code) in _watched:
        return
    for code in _codes_of(function):
        _watched[id(code)] = _Watched(code, name, _SEARCHING if searches else 1)
        if not is_toolkit(code.co_filename):
            start()


def start() -> None:
    """Start looking. A process that runs only the toolkit's own games has no need to."""
    global _watchdog
    if sys.platform == "emscripten":  # It has no threads: its host ends a runaway worker.
        return
    with _starting:
        if _watchdog is None:
            _watchdog = _Watchdog()
            threading.Thread(target=_watchdog.run, name="gamekit guard", daemon=True).start()


def _start_again() -> None:
    """A forked process inherits no threads."""
    global _watchdog, _starting
    before, _watchdog, _starting = _watchdog, None, threading.Lock()
    if before:
        start()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_again)


def _codes_of(function: Any) -> Iterator[CodeType]:
    """Its code, under any decorator, and that of the generators that it may hand back."""
    if isinstance(code := getattr(function, "__code__", function), CodeType):
        yield code
        inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
        yield from (code for code in inner if code.co_flags & inspect.CO_GENERATOR)
    elif callable(function) and inspect.isfunction(call := type(function).__call__):
        yield call.__code__
    for link in ("__wrapped__", "func"):
        if inspect.isroutine(wrapped := getattr(function, link, None)):
            yield from _codes_of(wrapped)


def _seconds_allowed() -> float:
    with suppress(ValueError):
        if (seconds := float(os.environ.get("GAMEKIT_PATIENCE", SECONDS))) > 0:
            return seconds
    return SECONDS


class _Watchdog:
    def __init__(self) -> None:
        # Imported here, since beside a runaway loop an import takes seconds.
        import ctypes

        import psutil

        self._process = psutil.Process()
        signature = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)
        self._send = signature(("PyThreadState_SetAsyncExc", ctypes.pythonapi))
        self._stacks: dict[int, dict[FrameType, _Call]] = {}
        self._print: Callable[..., None] = builtins.print

    def run(self) -> None:
        # Taken now, since a test may put its own clock in their place.
        sleep, processor, clock = time.sleep, time.process_time, time.monotonic
        worked, now = processor(), clock()
        while True:
            sleep(_PAUSE)
            before, (worked, now) = (worked, now), (processor(), clock())
            # Another thread's frame can end while it is read. That must cost one look, not all.
            with suppress(Exception):
                self._look(min(worked - before[0], now - before[1]))

    def _look(self, worked: float) -> None:
        found = {thread: self._calls_in(thread, stack) for thread, stack in _all_frames().items()}
        self._stacks = {thread: calls for thread, calls in found.items() if calls}
        lasting = {
            thread: old
            for thread, calls in self._stacks.items()
            if (old := {frame: call for frame, call in calls.items() if call.looks > 1})
        }
        self._count_prints(bool(lasting))
        megabytes = self._process.memory_info().rss / 2**20 if lasting else 0.0
        for thread, calls in lasting.items():
            # Not every system times a thread, so those in a game share the process's time.
            spent = worked / len(self._stacks)
            if "sleep" in next(reversed(calls)).f_code.co_names:
                spent = max(spent, _PAUSE)
            for frame, call in calls.items():
                call.seconds += spent
                call.megabytes = call.megabytes or megabytes
                call.lines.add(frame.f_lineno or frame.f_code.co_firstlineno)
            for frame, call in reversed(calls.items()):
                if deed := _excess(frame, call, megabytes):
                    self._stop(thread, frame, _message(deed, call, calls))
                    break

    def _calls_in(self, thread: int, frames: list[FrameType]) -> dict[FrameType, _Call]:
        """The frames from a thread's outermost hook inward."""
        known, calls, hook = self._stacks.get(thread, {}), {}, None
        for frame in reversed(frames):
            if own := _watched.get(id(frame.f_code)):
                is_generator = bool(frame.f_code.co_flags & inspect.CO_GENERATOR)
                hook = (hook or own) if is_generator else own
            if hook and (own or is_users(frame.f_code.co_filename)):
                calls[frame] = known.get(frame) or _Call(hook)
                calls[frame].looks += 1
        return calls

    def _stop(self, thread: int, frame: FrameType, message: str) -> None:
        call = self._stacks[thread][frame]
        was_caught, call.stopped = call.stopped, True

        def escape(_frame: FrameType, event: str, _value: object) -> Any:
            if event == "exception":  # From Python 3.12 this comes first, still inside the `try`.
                return escape
            raise Runaway(message)

        class Stopped(Runaway):
            """Only a class can be sent. The thread that gets it makes the exception."""

            def __init__(self, *_: object) -> None:
                super().__init__(message)
                if was_caught:  # By the loop's own `except`, so raise again from inside that.
                    frame.f_trace = escape
                    sys.settrace(sys.gettrace() or (lambda *_: None))

            def __reduce__(self) -> tuple[Any, ...]:
                return Runaway, (message,)

        Stopped.__name__ = Stopped.__qualname__ = Runaway.__name__
        if frame in self._calls_in(thread, _all_frames().get(thread, [])):
            self._send(thread, Stopped)

    def _count_prints(self, wanted: bool) -> None:
        """Seconds of printing would freeze a browser, so `print` is counted while a call lasts."""
        if wanted and inspect.isbuiltin(builtins.print):
            builtins.print = self._counted_print
        elif not wanted and builtins.print == self._counted_print:
            builtins.print = self._print

    def _counted_print(self, *values: Any, **options: Any) -> None:
        calls = self._stacks.get(threading.get_ident(), {})
        caller: FrameType | None = sys._getframe(1)
        while caller and not (caller in calls and calls[caller].looks > 1):
            caller = caller.f_back
        if caller and options.get("file") in (None, sys.stdout, sys.stderr):
            call = calls[caller]
            call.prints += 1
            if call.prints == _PRINTS_SHOWN:
                self._print(f"({call.hook.name} keeps printing, so the rest is left out.)")
            if call.prints >= _PRINTS_SHOWN:
                return
        self._print(*values, **options)


def _all_frames() -> dict[int, list[FrameType]]:
    """Each thread's frames, the innermost first."""
    # Python 3.11 may collect garbage while it makes a frame's object, and let that frame's thread
    # run on meanwhile. It can even deadlock: CPython's gh-106883.
    pause = sys.version_info < (3, 12) and gc.isenabled()
    if pause:
        gc.disable()
    try:
        return {thread: list(_outward(top)) for thread, top in sys._current_frames().items()}
    finally:
        if pause:
            gc.enable()


def _outward(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _excess(frame: FrameType, call: _Call, megabytes: float) -> str:
    """What a call has done too much of, if anything."""
    seconds = _seconds_allowed()
    patience = _TOOLKIT if is_toolkit(frame.f_code.co_filename) else call.hook.patience
    if call.prints > _MOST_PRINTS:
        return "kept printing"
    if call.seconds > (limit := seconds * patience):
        return f"was still running after {limit:g} second{'s' * (limit != 1)}"
    most = _MEGABYTES * patience * max(1, seconds / SECONDS)
    if megabytes - (call.megabytes or megabytes) > most:
        return f"was still running after it took {most:,.0f} MB of memory"
    return ""


def _message(deed: str, stopped: _Call, calls: dict[FrameType, _Call]) -> str:
    """The loop is in the innermost of the user's frames that has been there all along."""
    frames = [frame for frame, call in calls.items() if call.looks * 2 > stopped.looks]
    frame = ([f for f in frames if is_users(f.f_code.co_filename)] or frames)[-1]
    code = frame.f_code
    line = _loop_around(code.co_filename, calls[frame].lines)
    return (
        f"{stopped.hook.name} {deed}, so it was stopped. Look for a loop that never ends: "
        "something inside it must make its condition false. "
        + place(code.co_filename, line, code.co_name)
    )


def _loop_around(filename: str, lines: set[int]) -> int:
    """The innermost loop that holds all these lines: a `while`, if there is one."""
    first, last = min(lines), max(lines)
    try:
        tree = ast.parse("".join(linecache.getlines(filename)))
    except (SyntaxError, ValueError):
        return first
    loops = [
        (isinstance(node, ast.While), node.lineno)
        for node in ast.walk(tree)
        if isinstance(node, (ast.While, ast.For))
        and node.lineno <= first <= last <= (node.end_lineno or 0)
    ]
    return max(loops, default=(False, first))[1]
