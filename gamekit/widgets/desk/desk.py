"""What stands around any game being played: its rules, rule controls, playtests and journal."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import DisplayHandle, display

from gamekit.core import Game, Replay
from gamekit.link.link import Link, Request
from gamekit.widgets.board.surface import Hosting
from gamekit.widgets.desk.rule_panel import RulePanel
from gamekit.widgets.desk.rules_page import RulesPage
from gamekit.widgets.desk.way_back import WayBack
from gamekit.widgets.kit import (
    Note,
    Tabs,
    bring_into_view,
    button,
    column,
    discard,
    plain,
    reveal,
    row,
    set_class,
)
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.shown import Shown, under_voila

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin

Pages = Mapping[str, Callable[[], Any]]

_SHORT_SEED = 7  # digits


class _Port:
    """The desk's link ends in widgets: the event or value "seed" goes to the method `show_seed`."""

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk

    def send(self, content: Request, buffers: Sequence[bytes] | None = None) -> None:
        getattr(self._desk, f"show_{content.pop('type')}")(**content)

    def share(self, name: str, value: Any) -> None:
        getattr(self._desk, f"show_{name}")(value)


class Desk(Hosting, Shown):
    """The game on the left and its tabs on the right, or under it where there is no room.

    A subclass makes a presenter on `link`, and calls `lay_out`.
    """

    def __init__(self, css: tuple[str, ...] = ()) -> None:
        super().__init__(css=("board", *css))
        self.add_class("gk-desk")
        self.link = Link(_Port(self))
        self._warning, self.note = Note(), Note()
        self._journal_stills: list[DisplayHandle] = []
        self._position: Sequence[Any] = (0, 0)

    @property
    def game(self) -> Game:
        return self.presenter.game  # type: ignore[no-any-return]

    @property
    def match(self) -> Any:
        """The Match or Run on the board."""
        return self.presenter.match

    def open_replay(self, replay: Replay) -> None:
        """Put a replay on the board, to be watched."""
        self.presenter.open_replay(replay)

    def lay_out(self, board: Any, pages: Pages) -> None:
        """`pages` are tabs to go before the journal."""
        hear = self.link.receive
        self.seed_box = widgets.Text(
            description="Seed", continuous_update=False, _dom_classes=("gk-seed",), **plain()
        )
        self.seed_box.placeholder = ""
        on_person(self.seed_box, lambda text: hear({"type": "seed", "text": text}))
        self._tools = {
            name: button(tool.text, partial(hear, {"type": "tool", "name": name}), tool.kind)
            for name, tool in self.presenter.tools().items()
        }
        self.publish_button = button("Publish", self._show_publish_page)
        tools = row(
            *self._tools.values(), button("Pin it", self.pin), self.publish_button, self.seed_box
        )
        self.tabs = Tabs(
            {
                "Rules": lambda: RulesPage(self.game, self.opening),
                "Change": lambda: RulePanel(self.game, self.change_rules, usual=self.opening),
                "Playtest": self._playtest_page,
                **pages,
                "Journal": self._journal_page,
            }
        )
        self.tabs.add_unlisted("Publish", self._publish_page)
        self._board = board
        self.way_back = WayBack(self.keeper, board)
        parts = (self._warning, *self.main_parts(board, tools), self.note, self.way_back)
        self._main = column(*parts, kind="gk-main")
        self._halves = column(self._main, self.tabs, kind="gk-halves")
        self.content = [self._halves]
        if "GAMEKIT_JOIN_URL" in os.environ:  # A class server sets it.
            from gamekit.widgets.classes.class_bar import attach

            attach(self)
        self.presenter.start()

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
        reveal(self.publish_button, "Publish" in titles)
        discard(old)

    def still(self) -> str:
        return self.presenter.still()  # type: ignore[no-any-return]

    def show_tools(self, tools: Mapping[str, Request]) -> None:
        for name, tool in tools.items():
            made = self._tools[name]
            made.description, made.disabled = tool["text"], not tool["enabled"]
            reveal(made, tool["shown"])

    def show_seed(self, seed: Request) -> None:
        put(self.seed_box, value=seed["text"], placeholder="" if seed["text"] else "secret")
        set_class(self.seed_box, "gk-long", len(seed["text"]) > _SHORT_SEED)
        reveal(self.seed_box, seed["shown"])

    def show_position(self, position: Sequence[Any]) -> None:
        self._position = position
        if panel := self.tabs.built.get("Replay"):
            panel.follow(*position)

    def show_warning(self, text: str) -> None:
        self._warning.say(text, "bad")

    def show_note(self, text: str, tone: str) -> None:
        self.note.say(text, tone)
        if tone == "bad":
            bring_into_view(self.note, if_asked=True)

    def show_tab(self, title: str) -> None:
        self.tabs.show(title)

    def show_scroll(self) -> None:
        bring_into_view(self._board)

    def show_still(self) -> None:
        self.refresh_still()

    def show_keeping(self) -> None:
        self.way_back.follow()

    def show_rules(self) -> None:
        for page in self.tabs.built.values():
            if hasattr(page, "set_game"):
                page.set_game(self.game)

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

    def _open_pin(self, replay: Replay) -> None:
        """A pin is the person's own work, so it stays on the board after a reload."""
        self.open_replay(replay)
        self.keeper.keep(played=True)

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

    def _show_publish_page(self) -> None:
        self.tabs.show("Publish")
        bring_into_view(self.tabs)

    def _publish_page(self) -> Any:
        from gamekit.widgets.publishing.panel import PublishPanel

        return PublishPanel(self.game, self.opening, self.presenter.chosen_seats)

    def _journal_page(self) -> Any:
        from gamekit.widgets.journal.panel import JournalPanel

        panel = JournalPanel(game=self.game, on_replay=self._open_pin)
        panel.keep_still_in(self._journal_stills)
        return panel
