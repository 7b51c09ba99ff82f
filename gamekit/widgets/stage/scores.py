"""The Scores tab."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.core import Game, Replay
from gamekit.core.arcade import score_words
from gamekit.presenters.desk.saves import Score
from gamekit.presenters.stage.leaderboard import NO_NAME, about, board_of, player_name
from gamekit.store import scores, shelves, visitor
from gamekit.widgets.kit import Note, button, column, prose, reveal, row
from gamekit.widgets.quiet import on_person


class ScorePanel(widgets.VBox):
    """`claim` says, once for each run, whether a score has just been set on this stage."""

    def __init__(
        self, game: Game, on_replay: Callable[[Replay], object], claim: Callable[[], bool]
    ) -> None:
        self._on_replay, self._claim = on_replay, claim
        self._renamed = ("", "")
        self._give_back = button("", self._rename_back, "quiet")
        reveal(self._give_back, False)
        self.note = Note()
        self._list = column(kind="gk-scores")
        self._rows: list[Any] = []
        self._entries: list[Score] = []
        self._about = prose(kind="gk-muted")
        known = player_name()
        name = widgets.Text(
            "" if known == NO_NAME else known,
            placeholder=NO_NAME,
            description="Your name",
            continuous_update=False,
        )
        on_person(name, self._named)
        reveal(name, not visitor.current().name)
        parts = [name, self._list, self._about, self.note, row(self._give_back)]
        super().__init__(parts, _dom_classes=("gk-column",))
        self.set_game(game)

    def set_game(self, game: Game) -> None:
        self._game = game
        reveal(self._give_back, False)
        with self.note.catching():
            self._entries = board_of(game)
            for index, entry in enumerate(self._entries):
                if index == len(self._rows):
                    watch = button("Watch", partial(self._watch, index), "quiet")
                    self._rows.append(row(prose(), watch, kind="gk-score"))
                words, watch = self._rows[index].children
                line = Markup("<i>{}</i> <span>{}</span> <b>{}</b>")
                words.value = line.format(index + 1, entry.name, score_words(game, entry.score))
                reveal(watch, entry.replay_data)
            self._list.children = self._rows[: len(self._entries)]
            self._about.value = about(self._entries)

    def _named(self, typed: str) -> None:
        with self.note.catching():
            old = player_name() if self._claim() else NO_NAME
            shelves.remember("stage", "name", typed.strip()[: scores.MAX_NAME])
            new = player_name()
            renamed = old != new and scores.rename_latest(old, new)
            self.set_game(self._game)
            self.note.say(
                f"{'The last run and the next go' if renamed else 'The next run goes'} under {new}."
            )
            # At a shared laptop, the next player may type their name before their own run.
            if renamed and old != NO_NAME:
                self._renamed = (new, old)
                self._give_back.description = f"The last run was {old}'s"
                reveal(self._give_back, True)

    def _rename_back(self) -> None:
        with self.note.catching():
            scores.rename_latest(*self._renamed)
            self.set_game(self._game)

    def _watch(self, index: int) -> None:
        with self.note.catching():
            self._on_replay(Replay.from_data(self._entries[index].replay_data))
