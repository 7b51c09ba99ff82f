"""Saved games and scores, held in the worker. The page is told of each change, and stores it."""

import json
import math
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from gamekit.core import GameError
from gamekit.core.formats import Format
from gamekit.parts.files import MB
from gamekit.player.inside.wires import Post, as_json

SCORES = Format("list of scores", 1)
_MAX_BYTES = 5 * MB
_KEPT_AT_EACH_END = 10


class Score(NamedTuple):
    name: str
    score: float
    replay_data: Any


class BrowserSaves:
    """`texts` is what the page had stored, by key."""

    def __init__(self, post: Post, texts: Mapping[str, str]) -> None:
        self._post, self.texts = post, dict(texts)

    def recall(self, kind: str, key: str) -> Any:
        try:
            return json.loads(self.texts.get(_key(kind, key)) or "null")
        except ValueError:
            return None

    def remember(self, kind: str, key: str, value: Any) -> None:
        if len(text := as_json(value)) > _MAX_BYTES:
            raise GameError(f"Not saved: this {kind} is over the limit of {_MAX_BYTES // MB} MB.")
        self.texts[name := _key(kind, key)] = text
        self._post("saves", as_json([name, text]), [])

    def add_score(
        self, game_name: str, rules: Mapping[str, Any], name: str, score: float, replay_data: Any
    ) -> None:
        if not math.isfinite(score):
            raise GameError(f"A score must be a number, not {score}.")
        rows = [*self._scores(game_name, rules), Score(name, score, replay_data)]
        # Whether low or high is best is not known here.
        ends = [_best_first(rows, lowest)[:_KEPT_AT_EACH_END] for lowest in (True, False)]
        kept = [row for row in rows if any(row is other for end in ends for other in end)]
        value = {"format": SCORES.number, "scores": kept}
        self.remember("scores", _board(game_name, rules), value)

    def leaderboard(
        self, game_name: str, rules: Mapping[str, Any], lowest_first: bool, limit: int
    ) -> list[Score]:
        return _best_first(self._scores(game_name, rules), lowest_first)[:limit]

    def visitor_name(self) -> str:
        return ""

    def _scores(self, game_name: str, rules: Mapping[str, Any]) -> list[Score]:
        if not (kept := self.recall("scores", _board(game_name, rules))):
            return []
        SCORES.check(kept["format"])
        return [Score(*row) for row in kept["scores"]]


def _best_first(rows: list[Score], lowest: bool) -> list[Score]:
    return sorted(rows, key=lambda row: row.score if lowest else -row.score)


def _board(game_name: str, rules: Mapping[str, Any]) -> str:
    return json.dumps([game_name, rules], sort_keys=True)


def _key(kind: str, key: str) -> str:
    return f"{kind}/{sha256(key.encode()).hexdigest()[:32]}"
