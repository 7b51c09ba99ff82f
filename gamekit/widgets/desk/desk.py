"""What stands around any game being played: its rules, rule controls, playtests and journal."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import DisplayHandle, display

from gamekit.core import Game, Replay
from gamekit.core.errors import FAILURES
from gamekit.core.rng import checked_seed
from gamekit.lab import advice
from gamekit.library import shelf
from gamekit.presenters.desk.bookmark import Bookmark, Kept
from gamekit.presenters.desk.keeper import Keeper, Reason
from gamekit.widgets.desk.rule_panel import RulePanel
from gamekit.widgets.desk.rules_page import RulesPage
from gamekit.widgets.desk.way_back import WayBack
from gamekit.widgets.kit import Note, Tabs, bring_into_view, column, discard, plain, set_class
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.shown import Shown, under_voila

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin

Pages = Mapping[str, Callable[[], Any]]

_SHORT_SEED, _LONGEST_SEED = 7, 40  # digits


class SeedBox(widgets.Text):
    """Shows the seed, and calls `on_seed` with one that a person types."""

    def __init__(
        self, on_seed: Callable[[int], object], on_error: Callable[[BaseException], object]
    ) -> None:
        super().__init__(
            description="Seed",
            placeholder="",
            continuous_update=False,
            _dom_classes=("gk-seed",),
            **plain(),
        )
        self._on_seed, self._on_error = on_seed, on_error
        on_person(self, self._typed)

    def show(self, seed: int | None) -> None:
        """None is a seed that is kept secret."""
        text, placeholder = ("", "secret") if seed is None else (str(seed), "")
        put(self, value=text, placeholder=placeholder)
        set_class(self, "gk-long", len(self.value) > _SHORT_SEED)

    def _typed(self, typed: str) -> None:
        if text := typed.strip():
            try:
                is_number = text.isdecimal() and len(text) < _LONGEST_SEED
                self._on_seed(checked_seed(int(text) if is_number else text))
            except FAILURES as error:
                self._on_error(error)


class Desk(Shown):
    """The game on the left and its tabs on the right, or under it where there is no room.

    A subclass calls `lay_out`, and gives `still` and all that is not implemented here. It tells
    its `keeper` when it is first seen and when play has gone on, and puts `replacing` round
    whatever changes one match for another. `opening` is the game that it was made with.
    """

    def __init__(self, game: Game, css: tuple[str, ...] = (), seed: int | None = None) -> None:
        super().__init__(css=("board", *css))
        self.add_class("gk-desk")
        self.game = self.opening = game
        # Running a cell again asks for a fresh look at its seed, or at a student's new code.
        resumes = under_voila() or (seed is None and shelf.is_shipped(game))
        bookmark = Bookmark(game, "" if seed is None else f"seed {seed}")
        self.keeper = Keeper(self, game, bookmark, resumes)
        self.keeper.follows_links = seed is None
        self._warning, self._warned_of = Note(), game
        self.on_end: list[Callable[[Any], object]] = []
        """Functions to call with the match when it ends."""
        self.note = Note()
        self._journal_stills: list[DisplayHandle] = []

    @property
    def match(self) -> Any:
        """The Match or Run on the board."""
        raise NotImplementedError

    @property
    def people(self) -> Sequence[int]:
        """The seats that people play."""
        raise NotImplementedError

    def lay_out(self, board: Any, tools: Any, pages: Pages) -> None:
        """`tools` is the row under the board, and `pages` are tabs to go before the journal."""
        self.tabs = Tabs(
            {
                "Rules": self._rules_page,
                "Change": self._change_page,
                "Playtest": self._playtest_page,
                **pages,
                "Journal": self._journal_page,
            }
        )
        self._board = board
        self.way_back = WayBack(self.keeper, board)
        parts = (self._warning, *self.main_parts(board, tools), self.note, self.way_back)
        self._main = column(*parts, kind="gk-main")
        self._warn()
        self._halves = column(self._main, self.tabs, kind="gk-halves")
        self.content = [self._halves]
        if "GAMEKIT_JOIN_URL" in os.environ:  # A class server sets it.
            from gamekit.widgets.classes.class_bar import attach

            attach(self)

    def main_parts(self, board: Any, tools: Any) -> list[Any]:
        """What the left half holds, from the top."""
        return [board, tools]

    def put_under_board(self, widget: Any) -> None:
        self._main.children += (widget,)

    def keep_tabs(self, titles: Collection[str], first: Pages) -> None:
        """Keep only the tabs of these titles, and put `first` in front of them."""
        old = self.tabs
        self.tabs = Tabs({**first, **{t: make for t, make in old.makers.items() if t in titles}})
        self._halves.children = (self._main, self.tabs)
        discard(old)

    def keep_as(self, place: str) -> None:
        """Keep this board's match under a name of its own, whatever seed it was made with."""
        self.keeper.bookmark, self.keeper.resumes = Bookmark(self.opening, place), True

    @contextmanager
    def replacing(self, reason: Reason = "changed") -> Iterator[None]:
        """Whatever the block takes off the board is kept, and offered under it."""
        with self.keeper.replacing(reason):
            yield
        if reason == "watching":
            bring_into_view(self._board)

    def keeping_changed(self) -> None:
        self.way_back.follow()

    def snapshot(self) -> Kept:
        """What is on the board."""
        raise NotImplementedError

    def restore(self, kept: Kept) -> None:
        """Put a snapshot back on the board, or raise and change nothing."""
        raise NotImplementedError

    def deal(self, game: Game, seed: int | None) -> None:
        """Start as a board that has just been opened does. With no seed, take a fresh one."""
        raise NotImplementedError

    def change_rules(self, game: Game) -> None:
        """Play under these rules and call `rules_changed`, or raise and change nothing."""
        raise NotImplementedError

    def open_replay(self, replay: Replay) -> None:
        raise NotImplementedError

    def make_pin(self) -> "Pin":
        """The game as it stands, for the journal."""
        raise NotImplementedError

    def rules_changed(self, game: Game) -> None:
        """Tell the open tabs which rules are on the board."""
        self.game = game
        if game != self._warned_of:
            self._warn()
        for page in self.tabs.built.values():
            if hasattr(page, "set_game"):
                page.set_game(game)

    def pin(self, pin: "Pin | None" = None) -> None:
        """Add a pin, by default the game as it stands, to the entry being written."""
        with self.note.catching():
            made = pin or self.make_pin()
            if journal := self.tabs.show("Journal"):
                journal.attach(made)
                bring_into_view(self.tabs)

    def _ipython_display_(self) -> None:
        super()._ipython_display_()
        if not under_voila():
            # An output of their own, so that a move does not send the entries' pictures again.
            empty = {"text/html": '<div class="gk-still"></div>'}
            self._journal_stills.append(display(empty, raw=True, display_id=True))

    def _warn(self) -> None:
        self._warned_of = self.game
        with self._warning.catching():
            self._warning.say(advice.no_way_to_win(self.game), "bad")

    def _open_pin(self, replay: Replay) -> None:
        """A pin is the person's own work, so it stays on the board after a reload."""
        self.open_replay(replay)
        self.keeper.keep(played=True)

    def _rules_page(self) -> Any:
        return RulesPage(self.game, self.opening)

    def _change_page(self) -> Any:
        return RulePanel(self.game, self.change_rules, usual=self.opening)

    def _playtest_page(self) -> Any:
        from gamekit.widgets.lab.playtest_panel import PlaytestPanel

        panel = PlaytestPanel(
            self.opening,
            on_rules=self.change_rules,
            on_pin=self.pin,
            on_replay=self.open_replay,
        )
        panel.set_game(self.game)
        return panel

    def _journal_page(self) -> Any:
        from gamekit.widgets.journal.panel import JournalPanel

        panel = JournalPanel(game=self.game, on_replay=self._open_pin)
        panel.keep_still_in(self._journal_stills)
        return panel
