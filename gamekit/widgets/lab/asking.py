"""A question with a button. A page runs every cell for every visitor, so slow work waits here."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from gamekit.core import Game, GameError, Replay
from gamekit.lab.running.job import answer_of
from gamekit.lab.running.watching import Watch, watched_by
from gamekit.widgets.kit import bring_into_view, button, column, prose, refill, reveal, row
from gamekit.widgets.lab.evidence_view import EvidenceView, html_of, parts_of
from gamekit.widgets.shown import Shown

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin


class Question(Shown):
    """`answer` is what the function gave. `play(game, seed)` makes a board for replays."""

    def __init__(
        self, question: str, function: Callable[[], Any], play: Callable[[Game, int], Any]
    ) -> None:
        if not callable(function):
            raise GameError(
                "gk.ask needs a function to run later. Put lambda: in front, as in "
                'gk.ask("Is it fair?", lambda: gk.playtest(game)).'
            )
        self.question, self._play = str(question), play
        self._function = function
        self._journal: Any = None
        self._start = button("Find out", lambda: self.view.run(), "primary")
        words = prose(Markup("<p>{}</p>").format(self.question))
        self._asking = row(words, self._start, kind="gk-question")
        super().__init__([self._asking], css=("evidence",))
        if os.environ.get("GAMEKIT_ASK") == "now":
            with watched_by(Watch()):  # No progress bar is left in the saved notebook.
                self.view.show(answer_of(function))

    @cached_property
    def view(self) -> EvidenceView:
        """Built at the first press, since every widget made sooner delays the page's board."""
        view = EvidenceView(
            self._start,
            lambda: self._function,
            on_pin=self._pin,
            on_replay=self._watch,
            on_answer=self.refresh_still,
        )
        self._below, self._viewer = column(), column()
        for box in (self._viewer, self._below):
            reveal(box, False)
        self._asking.children += (view.stop,)
        self.content = [self._asking, view, self._viewer, self._below]
        return view

    @property
    def answer(self) -> Any:
        return self.view.answer if "view" in vars(self) else None

    def still(self) -> str:
        found = Markup().join(map(html_of, parts_of(self.answer)))
        waiting = Markup("<p>Run this cell and press its button to find out.</p>")
        return Markup("<p><b>{}</b></p>{}").format(self.question, found or waiting)

    def __repr__(self) -> str:
        return "\n".join([self.question, *map(str, parts_of(self.answer))])

    def _pin(self, pin: "Pin") -> None:
        from gamekit.widgets.journal.panel import JournalPanel

        game = next(part.game for part in parts_of(self.answer) if hasattr(part, "game"))
        if self._journal is None:
            self._journal = JournalPanel(
                game=game, on_replay=lambda found: self._watch(game, found)
            )
            self._below.children = [self._journal]
        self._journal.attach(pin)
        reveal(self._below, True)
        bring_into_view(self._below)

    def _watch(self, game: Game, replay: Replay) -> None:
        board = self._play(replay.fit(game), replay.seed)
        board.open_replay(replay)
        self._close_viewer()
        close = button("Close the replay", self._close_viewer)
        self._viewer.children = [row(close), board]
        reveal(self._viewer, True)
        bring_into_view(self._viewer)

    def _close_viewer(self) -> None:
        refill(self._viewer)
        reveal(self._viewer, False)
