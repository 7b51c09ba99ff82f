"""What stands around any game being played: its rules, rule controls, playtests and journal."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import DisplayHandle, display

from gamekit.core import Game, Replay
from gamekit.core.rng import checked_seed
from gamekit.widgets.kit import Note, Tabs, column, discard, plain, prose, set_class
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.rule_panel import RulePanel
from gamekit.widgets.shown import Shown, under_voila

if TYPE_CHECKING:
    from gamekit.classroom.pins import Pin

Pages = Mapping[str, Callable[[], Any]]

_SHORT_SEED, _LONGEST_SEED = 7, 40  # digits


class SeedBox(widgets.Text):
    """Shows the seed, and calls `on_seed` with one that a person types."""

    def __init__(
        self, on_seed: Callable[[int], object], on_error: Callable[[Exception], object]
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
            except Exception as error:
                self._on_error(error)


class Desk(Shown):
    """The game on the left and its tabs on the right, or under it where there is no room.

    A subclass calls `lay_out`, and gives `still` and all that is not implemented here.
    """

    def __init__(self, game: Game, css: tuple[str, ...] = ()) -> None:
        super().__init__(css=("board", *css))
        self.add_class("gk-desk")
        self.game = self._first_game = game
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
        self._main = column(*self.main_parts(board, tools), self.note, kind="gk-main")
        self._halves = column(self._main, self.tabs, kind="gk-halves")
        self.content = [self._halves]
        if "GAMEKIT_JOIN_URL" in os.environ:  # A class server sets it.
            from gamekit.widgets.class_bar import attach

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
        for page in self.tabs.built.values():
            if hasattr(page, "set_game"):
                page.set_game(game)

    def pin(self, pin: "Pin | None" = None) -> None:
        """Add a pin, by default the game as it stands, to the entry being written."""
        with self.note.catching():
            made = pin or self.make_pin()
            if journal := self.tabs.show("Journal"):
                journal.attach(made)

    def _ipython_display_(self) -> None:
        super()._ipython_display_()
        if not under_voila():
            # An output of their own, so that a move does not send the entries' pictures again.
            empty = {"text/html": '<div class="gk-still"></div>'}
            self._journal_stills.append(display(empty, raw=True, display_id=True))

    def _rules_page(self) -> Any:
        from gamekit.classroom.markup import to_html

        page = (
            self.game.rules_page() or "Write the rules in the class's docstring to see them here."
        )
        return prose(to_html(page, breaks=False))

    def _change_page(self) -> Any:
        return RulePanel(self.game, self.change_rules, usual=self._first_game)

    def _playtest_page(self) -> Any:
        from gamekit.widgets.playtest_panel import PlaytestPanel

        panel = PlaytestPanel(
            self._first_game,
            on_rules=self.change_rules,
            on_pin=self.pin,
            on_replay=self.open_replay,
        )
        panel.set_game(self.game)
        return panel

    def _journal_page(self) -> Any:
        from gamekit.widgets.journal_panel import JournalPanel

        panel = JournalPanel(game=self.game, on_replay=self.open_replay)
        panel.keep_still_in(self._journal_stills)
        return panel
