"""A real-time game's leaderboard, which is kept apart for each set of rules."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from gamekit.core import Game, Replay
from gamekit.core.arcade import lowest_is_best, score_words
from gamekit.core.game import changed_rules
from gamekit.core.run import Run
from gamekit.store import scores, shelves, visitor
from gamekit.widgets.kit import Note, button, column, prose, reveal, row

_PLACES = 10
_NO_NAME = "Player"


def board_of(game: Game, places: int = _PLACES) -> list[scores.Score]:
    return scores.leaderboard(game.name, _board_rules(game), lowest_is_best(game), places)


def player_name() -> str:
    return str(visitor.current().name or shelves.recall("stage", "name") or _NO_NAME)


def record(run: Run, score: float) -> int | None:
    """Store a score, and give its place if it is on the leaderboard."""
    sign = -1 if lowest_is_best(run.game) else 1
    place = 1 + sum(sign * other.score >= sign * score for other in board_of(run.game))
    replay = run.replay().to_data() if place <= _PLACES else None
    scores.add_score(run.game.name, _board_rules(run.game), player_name(), score, replay)
    return place if place <= _PLACES else None


def _board_rules(game: Game) -> dict[str, Any]:
    """A new version of a game plays differently, so it starts a board of its own."""
    return changed_rules(game) | ({"(version)": game.version} if game.version != 1 else {})


class ScorePanel(widgets.VBox):
    def __init__(self, game: Game, on_replay: Callable[[Replay], object]) -> None:
        self._on_replay = on_replay
        self.note = Note()
        self._list = column(kind="gk-scores")
        self._rows: list[Any] = []
        self._entries: list[scores.Score] = []
        self._about = prose(kind="gk-muted")
        name = widgets.Text(player_name(), description="Your name", continuous_update=False)
        name.observe(self._named, "value")
        reveal(name, not visitor.current().name)
        super().__init__([name, self._list, self._about, self.note], _dom_classes=("gk-column",))
        self.set_game(game)

    def set_game(self, game: Game) -> None:
        self._game = game
        with self.note.catching():
            self._entries = board_of(game)
            for index, entry in enumerate(self._entries):
                if index == len(self._rows):
                    watch = button("Watch", partial(self._watch, index), "quiet")
                    self._rows.append(row(prose(), watch, kind="gk-score"))
                words, watch = self._rows[index].children
                score = escape(score_words(game, entry.score))
                words.value = f"<i>{index + 1}</i> <span>{escape(entry.name)}</span> <b>{score}</b>"
                reveal(watch, entry.replay_data)
            self._list.children = self._rows[: len(self._entries)]
            empty = "" if self._entries else "No scores under these rules yet. "
            self._about.value = (
                f"{empty}Each set of rules has its own leaderboard. A run counts if you finish it "
                "with no rewind, slow motion or change of rules."
            )

    def _named(self, change: Any) -> None:
        with self.note.catching():
            shelves.remember("stage", "name", change.new.strip()[: scores.MAX_NAME])
            scores.rename_latest(_NO_NAME, player_name())
            self.set_game(self._game)

    def _watch(self, index: int) -> None:
        with self.note.catching():
            self._on_replay(Replay.from_data(self._entries[index].replay_data))
