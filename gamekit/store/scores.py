"""High scores. Each game has a board for each set of rules, and each class has its own boards."""

import math
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from gamekit.core import GameError
from gamekit.store import database, visitor
from gamekit.store.tables import digest
from gamekit.store.tables.play import scores

MAX_NAME = 40


class Score(NamedTuple):
    name: str
    score: float
    replay_data: Any
    created: float


def add_score(
    game_name: str, rules: Mapping[str, Any], name: str, score: float, replay_data: Any = None
) -> None:
    if not math.isfinite(score):
        raise GameError(f"A score must be a number, not {score}.")
    who = visitor.current()
    row = {
        "visitor_id": who.id,
        "class_id": who.class_id,
        "board": digest([game_name, dict(rules)]),
        "game": game_name,
        "name": _tidy(name),
        "score": float(score),
        "replay": replay_data,
        "created": time.time(),
    }
    with database.writing() as db:
        db.execute(scores.insert().values(row))


def rename_latest(old: str, new: str) -> bool:
    """Put a name on the current visitor's newest score, if it stands under the name `old`."""
    mine = scores.c.visitor_id == visitor.current().id
    with database.writing() as db:
        newest = db.scalar(sa.select(sa.func.max(scores.c.id)).where(mine))
        unnamed = (scores.c.id == newest) & (scores.c.name == _tidy(old))
        return bool(db.execute(scores.update().where(unnamed).values(name=_tidy(new))).rowcount)


def _tidy(name: str) -> str:
    return " ".join(name.split())[:MAX_NAME]


def leaderboard(
    game_name: str, rules: Mapping[str, Any], lowest_first: bool = False, limit: int = 10
) -> list[Score]:
    """The best scores, best first. Of two that tie, the earlier is ahead."""
    query = (
        sa.select(scores.c.name, scores.c.score, scores.c.replay, scores.c.created)
        .where(scores.c.board == digest([game_name, dict(rules)]))
        .where(scores.c.class_id == visitor.current().class_id)
        .order_by(scores.c.score if lowest_first else scores.c.score.desc(), scores.c.id)
        .limit(limit)
    )
    with database.reading() as db:
        return [
            Score(name, score if score % 1 else int(score), replay, created)
            for name, score, replay, created in db.execute(query)
        ]
