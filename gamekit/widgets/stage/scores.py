"""A real-time game's leaderboard, which is kept apart for each set of rules."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from gamekit.core import Game, Replay
from gamekit.core.arcade import lowest_is_best, score_words
from gamekit.core.game import changed_rules
from gamekit.core.hooks import hook
from gamekit.core.run import Run
from gamekit.store import scores, shelves, visitor
from gamekit.widgets.kit import Note, button, column, prose, reveal, row
from gamekit.widgets.quiet import on_person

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
    """A new version starts a board of its own, unless the old one's replays still play."""
    apart = game.version != 1 and not hook(game, "playing_as_version")
    return changed_rules(game) | ({"(version)": game.version} if apart else {})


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
        self._entries: list[scores.Score] = []
        self._about = prose(kind="gk-muted")
        known = player_name()
        name = widgets.Text(
            "" if known == _NO_NAME else known,
            placeholder=_NO_NAME,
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
                score = escape(score_words(game, entry.score))
                words.value = f"<i>{index + 1}</i> <span>{escape(entry.name)}</span> <b>{score}</b>"
                reveal(watch, entry.replay_data)
            self._list.children = self._rows[: len(self._entries)]
            empty = "" if self._entries else "No scores under these rules yet. "
            self._about.value = (
                f"{empty}Each set of rules has its own leaderboard. A run counts if you finish it "
                "with no rewind, slow motion or change of rules."
            )

    def _named(self, typed: str) -> None:
        with self.note.catching():
            old = player_name() if self._claim() else _NO_NAME
            shelves.remember("stage", "name", typed.strip()[: scores.MAX_NAME])
            new = player_name()
            renamed = old != new and scores.rename_latest(old, new)
            self.set_game(self._game)
            self.note.say(
                f"{'The last run and the next go' if renamed else 'The next run goes'} under {new}."
            )
            # At a shared laptop, the next player may type their name before their own run.
            if renamed and old != _NO_NAME:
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
