"""What any game being played has: rules in force, a seed, tools, and a match that is kept.

Its link leads to whatever stands around the picture. It shares "tools", "seed", "position",
"warning" and "editing". It tells of a "note", a "tab" to open, a wish to "scroll" to the board, and
changes of "rules", "keeping", "scores" and the "still" picture. It hears "tool" and "seed".
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from gamekit.core import Game, Replay
from gamekit.core.errors import FAILURES, explain
from gamekit.core.rng import checked_seed
from gamekit.lab import advice
from gamekit.library import shelf
from gamekit.link.link import Link, Request
from gamekit.presenters.desk.bookmark import Bookmark, Kept
from gamekit.presenters.desk.keeper import Keeper, Reason

_LONGEST_SEED = 40  # digits


class Tool(NamedTuple):
    """A button under the board."""

    action: Callable[[], object]
    text: str
    kind: str = ""
    enabled: bool = True
    shown: bool = True


class DeskPresenter(ABC):
    """Nothing is sent before `start`. `opening` is the game that it was made with.

    A subclass tells its `keeper` when it is first seen and when play has gone on, and puts
    `replacing` round whatever changes one match for another. `on_page` is false in a notebook.
    """

    def __init__(self, link: Link, game: Game, seed: int | None, on_page: bool) -> None:
        self.link, link.hear = link, self._heard
        self.game = self.opening = self._warned_of = game
        # Running a cell again asks for a fresh look at its seed, or at a student's new code.
        resumes = on_page or (seed is None and shelf.is_shipped(game))
        bookmark = Bookmark(game, "" if seed is None else f"seed {seed}")
        self.keeper = Keeper(self, game, bookmark, resumes)
        self.keeper.follows_links = seed is None
        self.editing = False
        """The level editor stands in the board's place."""
        self.on_end: list[Callable[[Any], object]] = []
        """Functions to call with the match when it ends."""

    @abstractmethod
    def refresh(self) -> None: ...

    @abstractmethod
    def chosen_seats(self) -> Sequence[str] | None:
        """Who sits where, if a person plays and the game would not seat them so by itself."""

    @abstractmethod
    def complain(self, error: BaseException) -> None: ...

    @abstractmethod
    def deal(self, game: Game, seed: int | None) -> None:
        """Start as a board that has just been opened does. With no seed, take a fresh one."""

    @abstractmethod
    def choose_seed(self, seed: int) -> None: ...

    @abstractmethod
    def _snapshot(self) -> Kept: ...

    @abstractmethod
    def _restore(self, kept: Kept) -> None: ...

    @abstractmethod
    def _watch(self, replay: Replay) -> None: ...

    def start(self) -> None:
        self._warn()
        self.attempt(self.refresh)

    def tools(self) -> dict[str, Tool]:
        return {}

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except FAILURES as error:
            self.complain(error)

    def snapshot(self) -> Kept:
        kept = self._snapshot()
        return replace(kept, extra={**kept.extra, "editing": True}) if self.editing else kept

    def restore(self, kept: Kept) -> None:
        """Put a snapshot back on the board, or raise and change nothing."""
        self._restore(kept)
        if kept is not self.keeper.left:
            self.stop_editing()

    def open_replay(self, replay: Replay) -> None:
        self.stop_editing()
        kind = type(self.game)
        with self.replacing("watching"):
            self._watch(replay)
        self.link.tell("tab", title="Replay")
        if changed := self.match.changed_files:  # type: ignore[attr-defined]
            way_back = " To go back, run the cell again or reload." * (type(self.game) is not kind)
            self._note(changed + way_back)

    def set_editing(self, editing: bool) -> None:
        self.editing = editing
        self.link.share(editing=editing)
        self.keeper.keep()

    def stop_editing(self) -> None:
        if self.editing:
            self.set_editing(False)

    def keep_as(self, place: str) -> None:
        """Keep this board's match under a name of its own, whatever seed it was made with."""
        self.keeper.bookmark, self.keeper.resumes = Bookmark(self.opening, place), True

    def keeping_changed(self) -> None:
        self.link.tell("keeping")

    @contextmanager
    def replacing(self, reason: Reason = "changed") -> Iterator[None]:
        """Whatever the block takes off the board is kept, and offered under it."""
        with self.keeper.replacing(reason):
            yield
        if reason == "watching":
            self.link.tell("scroll")

    def _rules_changed(self, game: Game) -> None:
        self.game = game
        if game != self._warned_of:
            self._warn()
        self.link.tell("rules")

    def _note(self, text: str = "", tone: str = "") -> None:
        self.link.tell("note", text=text, tone=tone)

    def _announce_end(self, match: Any, *first: Callable[[Any], object]) -> None:
        self._note()
        for listener in (*first, *self.on_end):
            try:
                listener(match)
            except FAILURES as error:
                self._note(explain(error), "bad")

    def _warn(self) -> None:
        self._warned_of = self.game
        try:
            self.link.share(warning=advice.no_way_to_win(self.game))
        except FAILURES as error:
            self.link.share(warning=explain(error))

    def _heard(self, event: Request) -> None:
        if event["type"] == "tool":
            self.attempt(lambda: self.tools()[event["name"]].action())
        elif event["type"] == "seed" and (text := event["text"].strip()):
            seed = int(text) if text.isdecimal() and len(text) < _LONGEST_SEED else text
            self.attempt(lambda: self.choose_seed(checked_seed(seed)))
