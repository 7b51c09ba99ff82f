"""The Playtest tab: choose a question, change a rule if you like, and press the button."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from gamekit.core import Game, Replay
from gamekit.parts.decks.deck_rule import decks_of
from gamekit.presenters.desk.playtest_choices import comparing
from gamekit.presenters.desk.playtest_questions import Choices, can_level, levelling, questions_for
from gamekit.widgets.desk.rule_panel import RulePanel
from gamekit.widgets.kit import Frame, Note, button, column, prose, reveal, row, set_class
from gamekit.widgets.lab.evidence_view import EvidenceView
from gamekit.widgets.lab.playtest_options import PlaytestOptions

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin


class PlaytestPanel(Frame):
    """Each question keeps its own answer, and may go on working while another is looked at."""

    def __init__(
        self,
        game: Game,
        *,
        on_rules: Callable[[Game], object],
        on_pin: Callable[["Pin"], object],
        on_replay: Callable[[Replay], object],
    ) -> None:
        self.game = self.before = game
        self._on_rules, self._on_pin, self._on_replay = on_rules, on_pin, on_replay
        self._questions = questions_for(game, in_class="GAMEKIT_JOIN_URL" in os.environ)
        self._asks = {
            name: button(question.text, partial(self.ask, name), "ask")
            for name, question in self._questions.items()
        }
        self.views: dict[str, EvidenceView] = {}
        self._parts: dict[str, list[Any]] = {}
        self._folded: set[str] = set()
        self.rules, self.options = RulePanel(game, self._rules_moved), PlaytestOptions(game)
        self._plan, self._note = prose(kind="gk-muted"), Note()
        self._adopt = button("Keep these as “before”", self._adopt_rules)
        self._setup = column(self.options, self.rules, row(self._adopt))
        self._unfold = button("Change rules or bots", partial(self._fold, False))
        self._top, self._answers = row(self._unfold), column()
        asks = row(*self._asks.values(), kind="gk-asks")
        parts = [asks, self._plan, self._top, self._note, self._setup, self._answers]
        super().__init__(parts, css=("evidence",))
        self.ask("fair")

    @property
    def view(self) -> EvidenceView:
        return self.views[self.asked]

    def ask(self, name: str) -> None:
        """Turn to a question. Nothing is played until its button is pressed."""
        self.asked = name
        if name not in self.views:
            self._add(name)
        for other, parts in self._parts.items():
            for part in parts:
                reveal(part, other == name)
        for other, ask in self._asks.items():
            set_class(ask, "gk-current", other == name)
        self._fold(name in self._folded)
        self.set_game(self.game)

    def set_game(self, game: Game) -> None:
        self.game, question = game, self._questions[self.asked]
        if self.rules.game is not game:
            self.rules.set_game(game)
        for view in self.views.values():
            view.rules_are(game)
        changes = "before" in question.choices and comparing(self.before, game)
        self._plan.value = changes or question.about
        reveal(self._adopt, changes)
        with self._note.catching():
            self.options.offer(game, question.choices)

    def _add(self, name: str) -> None:
        view = self._view(name, "Playtest it", self._questions[name].work)
        buttons, answer = row(view.start, view.stop), column(view)
        if name == "balance":
            fix = self._view("levelling", "Level the deck", levelling)
            answer.children += (fix,)
            buttons.children += (offer := row(fix.start, fix.stop),)
            for first, second in ((view, fix), (fix, view)):  # The newer answer goes on top.
                first.start.on_click(partial(_reorder, answer, (first, second)))
            reveal(offer, False)
            view.on_answer = lambda: reveal(offer, can_level(view.answer))
        self._parts[name] = [buttons, answer]
        self._top.children = (buttons, *self._top.children)
        self._answers.children += (answer,)

    def _view(
        self, name: str, label: str, work: Callable[[Choices], Callable[[], Any]]
    ) -> EvidenceView:
        def begin() -> Callable[[], Any]:
            function = work(self.options.chosen(self.before, self.game))
            self._fold(True)
            return function

        view = self.views[name] = EvidenceView(
            button(label, lambda: view.run(), "primary"),
            begin,
            on_pin=self._on_pin,
            on_replay=lambda _, replay: self._on_replay(replay),
            on_use=self._use,
            shares=name != "people",  # People's games stay in the database.
        )
        return view

    def _use(self, levelled: Game) -> Game:
        """Only the deck is taken, since other rules may have changed since it was levelled."""
        self._rules_moved(self.game.with_rules(**decks_of(levelled)))
        return self.game

    def _rules_moved(self, game: Game) -> None:
        self._on_rules(game)
        self.set_game(game)

    def _adopt_rules(self) -> None:
        self.before = self.game
        self.set_game(self.game)

    def _fold(self, folded: bool) -> None:
        """The controls make way for the evidence, which would otherwise be out of sight."""
        (self._folded.add if folded else self._folded.discard)(self.asked)
        reveal(self._setup, not folded)
        reveal(self._unfold, folded)


def _reorder(box: Any, children: tuple[Any, ...], _button: object) -> None:
    box.children = children
