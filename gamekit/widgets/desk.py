"""What stands around any game being played: its rules, rule controls, playtests and journal."""

import os
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import DisplayHandle, display

from gamekit.core import Game, Replay
from gamekit.core.rng import checked_seed
from gamekit.widgets.kit import Note, Tabs, column, prose, styled
from gamekit.widgets.rule_panel import RulePanel
from gamekit.widgets.shown import Shown, under_voila

if TYPE_CHECKING:
    from gamekit.classroom.pins import Pin


def fresh_seed(secret: bool = False) -> int:
    """Short enough to say aloud, unless a player could search the seeds for the one dealt."""
    return secrets.randbelow(2**53) if secret else 1 + secrets.randbelow(99_999)


def seed_box(on_seed: Callable[[int], object], on_error: Callable[[Exception], object]) -> Any:
    box = widgets.Text(description="Seed", continuous_update=False)

    def typed(change: Any) -> None:
        text = change.new.strip()
        if text and not box.disabled:
            try:
                on_seed(checked_seed(int(text) if text.isdecimal() and len(text) < 40 else text))
            except Exception as error:
                on_error(error)

    box.observe(typed, "value")
    return styled(box, "gk-seed")


class Desk(Shown):
    """The game on the left and its tabs on the right, or under it where there is no room.

    A subclass calls `lay_out`, and gives `use_rules`, `open_replay`, `make_pin` and `still`.
    """

    def __init__(self, game: Game, css: tuple[str, ...] = ()) -> None:
        super().__init__(css=("board", *css))
        self.add_class("gk-desk")
        self.game = self._first_game = game
        self.note = Note()
        self._journal_stills: list[DisplayHandle] = []

    def lay_out(self, *main: Any, pages: dict[str, Callable[[], Any]] | None = None) -> None:
        """`pages` are further tabs, which go before the journal."""
        self.tabs = Tabs(
            {
                "Rules": self._rules_page,
                "Change": self._change_page,
                "Playtest": self._playtest_page,
                **(pages or {}),
                "Journal": self._journal_page,
            }
        )
        self.content = [
            column(column(*main, self.note, kind="gk-main"), self.tabs, kind="gk-halves")
        ]
        if "GAMEKIT_JOIN_URL" in os.environ:  # A class server sets it.
            from gamekit.widgets.class_bar import attach

            attach(self)

    def use_rules(self, game: Game) -> None:
        """Play under these rules, or raise and change nothing."""
        raise NotImplementedError

    def open_replay(self, replay: Replay) -> None:
        raise NotImplementedError

    def make_pin(self) -> "Pin":
        """The game as it stands, for the journal."""
        raise NotImplementedError

    def change_rules(self, game: Game) -> None:
        self.use_rules(game)
        self.rules_changed(game)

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
        return prose(to_html(page).replace("<br>", ""))  # Its lines break where its source did.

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
