"""The Playtest tab: move a slider, press the button, and see before and after."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from gamekit.core import Game, Replay
from gamekit.lab import playtesting
from gamekit.lab.measures import built_in
from gamekit.presenters.desk.playtest_choices import AMOUNTS, bots_of, comparing
from gamekit.widgets.desk.rule_panel import RulePanel
from gamekit.widgets.kit import Frame, button, column, prose, reveal, row
from gamekit.widgets.lab.evidence_view import EvidenceView
from gamekit.widgets.quiet import put

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin


class PlaytestPanel(Frame):
    def __init__(
        self,
        game: Game,
        *,
        on_rules: Callable[[Game], object],
        on_pin: Callable[["Pin"], object],
        on_replay: Callable[[Replay], object],
    ) -> None:
        self.game = self.before = game
        self._on_rules = on_rules
        self.rules = RulePanel(game, self._rules_moved)
        extras = [(m.label, m.name) for m in built_in(game).values() if m.of_match]
        self.bots = widgets.Dropdown(description="Bots", options=bots_of(game))
        self.games = widgets.Dropdown(description="Games", options=list(AMOUNTS.items()))
        self.extra = widgets.Dropdown(
            description="Also find", options=[("Nothing more", ""), *extras]
        )
        reveal(self.extra, extras)
        self.view = EvidenceView(
            button("Playtest it", lambda: self.view.run(), "primary"),
            self._work,
            on_pin=on_pin,
            on_replay=lambda _, replay: on_replay(replay),
        )
        self._plan = prose(kind="gk-muted")
        self._adopt = button("Keep these as “before”", self._adopt_rules)
        self._setup = column(
            column(self.bots, self.games, self.extra, kind="gk-options"),
            self.rules,
            row(self._adopt),
        )
        self._unfold = button("Change rules or bots", partial(self._fold, False))
        top = row(self.view.start, self.view.stop, self._unfold)
        super().__init__([self._plan, top, self._setup, self.view], css=("evidence",))
        self._fold(False)
        self.set_game(game)

    def set_game(self, game: Game) -> None:
        self.game = game
        if self.rules.game is not game:
            self.rules.set_game(game)
        put(self.bots, options=bots_of(game))
        self.view.rules_are(game)
        changes = comparing(self.before, game)
        self._plan.value = (
            changes
            or "Bots play the game and report back. Change a rule below to see before and after."
        )
        reveal(self._adopt, changes)

    def _rules_moved(self, game: Game) -> None:
        self._on_rules(game)
        self.set_game(game)

    def _adopt_rules(self) -> None:
        self.before = self.game
        self.set_game(self.game)

    def _fold(self, folded: bool) -> None:
        """The controls make way for the evidence, which would otherwise be out of sight."""
        reveal(self._setup, not folded)
        reveal(self._unfold, folded)

    def _work(self) -> Callable[[], Any]:
        self._fold(True)
        chosen = self.bots.value, self.games.value, self.extra.value
        return partial(playtesting.before_and_after, self.before, self.game, *chosen)
