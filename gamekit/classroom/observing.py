"""Watching a classmate's match in silence, and taking notes that attach to its moves."""

import time
from dataclasses import dataclass
from typing import Any

from gamekit.classroom import access, checks, classes, critiques, hand_ins, people
from gamekit.classroom.access import Member, NotAllowed
from gamekit.classroom.forms import Answer
from gamekit.core import Game, GameError, Match, Replay
from gamekit.core.game import hides_things
from gamekit.library import shelf
from gamekit.store.tables import classroom as tables

LIVE_FOR = 600
"""Seconds since its last move, within which a match is listed."""


@dataclass(frozen=True)
class Live:
    id: str
    player: str
    game: str


@dataclass(frozen=True)
class Note:
    id: str
    observer: str
    player: str
    move: int
    text: str
    hidden: bool
    mine: bool


def live(me: Member) -> list[Live]:
    """The latest match of each other player, if it is under way and open to watchers."""
    names, table = people.names(me), tables.plays
    query = (
        table.select()
        .with_only_columns(table.c.id, table.c.visitor_id, table.c.game, table.c.outcome)
        .filter_by(class_id=me.class_id)
        .where(table.c.changed > time.time() - LIVE_FOR, table.c.visitor_id != me.id)
    )
    latest = {row.visitor_id: row for row in me.db.execute(query.order_by(table.c.changed))}
    found = [Live(r.id, names.get(who, ""), r.game) for who, r in latest.items() if not r.outcome]
    return sorted(found, key=lambda match: match.player)


def close(*play_ids: str) -> None:
    """The player shuts these matches to watchers."""
    with access.writing(news=False) as me:
        me.update(tables.plays, {"changed": 0}, id=set(play_ids), visitor_id=me.id)


def watch(play_id: str) -> Match:
    """The match so far. Show only a spectator's view of it."""
    with access.reading() as me:
        row = _open_play(me, play_id)
    return Match.from_replay(Replay.from_data(row.replay), _game(row))


def note(play_id: str, move: int, text: str, uid: str | None = None) -> None:
    text = checks.paragraph(text, "a note", 2000)
    if not text:
        raise GameError("This note is empty. Write what you saw.")
    with access.writing() as me:
        replay = Replay.from_data(_open_play(me, play_id).replay)
        # The note keeps the moves as they were, since the player may undo them.
        at = checks.whole(move, "The move", 0, 10_000_000)
        place = critiques.pointer(None, replay, min(at, len(replay.moves)))
        critiques.put(me, me.id, uid, "note", play_id, [Answer("note", "", text)], **place)


def notes(me: Member) -> list[Note]:
    """Those that the visitor took, or that are about their playing or their hand-ins."""
    rows = me.rows(tables.comments, "replay", kind="note")
    played = {p.id: p for p in me.rows(tables.plays, "replay", id={row.about for row in rows})}
    own = {(row.hand_in_id, row.version) for row in me.rows(tables.authors, visitor_id=me.id)}
    names, blind = people.names(me), classes.lesson_of(me).blind and not me.teaches

    def named(id_: str) -> str:
        return "A classmate" if blind and id_ != me.id else names.get(id_, "")

    found = []
    for row in rows:
        if (play := played.get(row.about)) is None:
            continue
        made_it = (play.hand_in_id, play.version) in own
        concerned = made_it or me.id in (row.visitor_id, play.visitor_id)
        if me.teaches or (concerned and not row.hidden):
            who = named(row.visitor_id), named(play.visitor_id)
            mine = row.visitor_id == me.id
            found.append(Note(row.id, *who, row.move, row.answers[0][2], row.hidden, mine))
    return found


def moment(note_id: str) -> tuple[Game, Replay, int]:
    """The game, replay and move that a note points at."""
    with access.reading() as me:
        if not any(found.id == note_id for found in notes(me)):
            raise NotAllowed("That note is not open to you.")
        row = me.row(tables.comments, "note", id=note_id)
        play = me.row(tables.plays, "game", "replay", id=row.about)
    game = _game(play)
    if hides_things(game) and game.players > 1 and not play.outcome:
        raise NotAllowed("A replay gives the hidden cards away, so open it when that game is over.")
    return game, Replay.from_data(row.replay), row.move


def _open_play(me: Member, play_id: str) -> Any:
    row = me.row(tables.plays, "game", id=play_id)
    if not row.changed or row.replay is None:
        raise NotAllowed("The player has closed this game to watchers.")
    return row


def _game(play: Any) -> Game:
    if play.hand_in_id:
        return hand_ins.game(play.hand_in_id, play.version)
    return shelf.load(play.game, **play.rules)
