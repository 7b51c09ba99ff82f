"""The games that a class has played, for the lab. People are numbers here, and never names."""

from collections.abc import Iterable
from typing import Any

from gamekit.classroom import access, hand_in_rows, hand_ins
from gamekit.classroom.plays import UNCHECKED
from gamekit.core import Game, GameError, Replay
from gamekit.lab.course.people import Play
from gamekit.store.tables import classroom as tables

MAX_PLAYS = 2_000
"""The newest are taken."""


def plays_under(game: Game) -> list[Play]:
    """Finished games of one of the toolkit's games, under just these rules."""
    with access.reading() as me:
        rows = me.rows(tables.plays, game=game.name)
    return _plays(row for row in rows if row.rules == game.rules and row.outcome != UNCHECKED)


def plays_of(hand_in_id: str, version: int | None = None) -> tuple[Game, list[Play]]:
    """A hand-in's game, and its finished games."""
    game = hand_ins.game(hand_in_id, version)
    with access.reading() as me:
        found = hand_in_rows.one(me, hand_in_id)
        if found.kind == "code":  # Two students' games may have one name, and the same rules.
            number = found.version(version).number
            rows = me.rows(tables.plays, hand_in_id=found.id, version=number)
            # Before it was approved, a browser could name any seat.
            return game, _plays(row for row in rows if max(row.seats, default=0) < game.players)
    return game, plays_under(game)


def _plays(rows: Iterable[Any]) -> list[Play]:
    people: dict[str, int] = {}
    found = []
    for row in [row for row in rows if row.outcome and row.replay and row.seats][-MAX_PLAYS:]:
        try:
            replay = Replay.from_data(row.replay)
        except GameError:  # A newer gamekit wrote it.
            continue
        if not replay.changes:
            found.append(Play(people.setdefault(row.visitor_id, len(people)), row.seats, replay))
    return found
