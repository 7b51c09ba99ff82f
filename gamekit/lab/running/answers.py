"""Answers that kernels share, so that what a whole class asks is worked out once.

An answer is made in a fresh process, so it can depend only on what that process was sent and on
what it read. The first is its key, made before any of the game's code runs there. The second is
kept with it, and checked each time that it is read.
"""

import hashlib
import json
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from gamekit.core import Game, GameError
from gamekit.lab.running import slots
from gamekit.lab.running.needs import stamps_of
from gamekit.lab.running.packing import likeness_of
from gamekit.lab.running.plain_data import NotPlain, Reader, Writer
from gamekit.parts.files import MB, write_own
from gamekit.parts.folders import places

FORMAT = 1
LARGEST, ROOM = 4 * MB, 50 * MB
_KEPT_SECONDS = 3600
_SETTINGS = ("GAMEKIT_PATIENCE", "GAMEKIT_READABLE")


@dataclass
class SharedAnswer:
    """The answer to one question. Whatever goes wrong with its file, the question is asked anew."""

    _folder: Path
    _key: str
    _games: list[Game] = field(compare=False)
    _began: int = field(default_factory=time.time_ns, compare=False)

    @classmethod
    def to(cls, question: Callable[[], Any], folder: Path) -> "SharedAnswer | None":
        if not isinstance(question, partial) or (sent := likeness_of(question)) is None:
            return None
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            around = [FORMAT, sys.version, sys.path, os.getcwd(), str(places.notebook_folder())]
        except OSError:
            return None
        around += [os.environ.get(name) for name in _SETTINGS]
        key = hashlib.sha256(repr(around).encode() + sent).hexdigest()
        return cls(folder, key, [given for given in question.args if isinstance(given, Game)])

    def claim(self) -> slots.Slot | None:
        """The right to work it out, unless somebody is at it."""
        if self._is_fresh(self._file("alone")):
            return slots.Slot(None)
        held = slots.take(self._key, 1, folder=self._folder)
        self._began = time.time_ns()
        return held[0] if held else None

    def read(self, part: str = "whole") -> Any:
        """None if there is none, or if anything that it rests on has changed."""
        with suppress(Exception):
            if self._is_fresh(file := self._file(part)) and file.stat().st_size <= LARGEST:
                kept = json.loads(file.read_bytes())
                if kept["key"] == self._key and stamps_of(kept["needs"]) == kept["needs"]:
                    return Reader(self._games).read(kept["answer"])
        return None

    def write(self, answer: Any, needs: Iterable[str], part: str = "whole") -> bool:
        stamps = stamps_of(needs)
        if any(stamp and _may_be_since(self._began, stamp) for stamp in stamps.values()):
            return False
        with suppress(NotPlain, RecursionError, OSError, GameError):
            data = Writer(self._games).write(answer)
            text = json.dumps({"format": FORMAT, "key": self._key, "needs": stamps, "answer": data})
            if len(text) <= LARGEST:
                self._make_room(len(text))
                write_own(self._file(part), text)
                return True
        return False

    def give_up(self) -> None:
        """It can't be shared, so those who wait for it should each work it out."""
        with suppress(OSError):
            self._make_room(0)
            self._file("alone").touch()

    def _file(self, part: str) -> Path:
        return self._folder / f"{self._key}.{part}"

    def _is_fresh(self, file: Path) -> bool:
        with suppress(OSError):
            return abs(time.time() - file.stat().st_mtime) < _KEPT_SECONDS
        return False

    def _make_room(self, size: int) -> None:
        files = []
        for file in self._folder.iterdir():
            with suppress(OSError):  # Another kernel may be clearing up too.
                files.append((file.stat(), file))
        for facts, file in sorted(files, key=lambda pair: -pair[0].st_mtime):
            size += facts.st_size
            if (facts.st_size and size > ROOM) or not self._is_fresh(file):
                with suppress(OSError):
                    file.unlink()


def _may_be_since(began: int, stamp: list[int]) -> bool:
    """A file that changed during the work may have been read as it was before."""
    changed = max(stamp[:2])
    tick = 0.05 if changed % 10**9 else 2  # Some disks keep only even seconds.
    return changed > began - tick * 10**9
