"""What happened when people played, beside what happened when bots did."""

import json
import time
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from gamekit.classroom import access, checks, classes, critiques, hand_in_rows, hand_ins
from gamekit.classroom.access import Member, NotAllowed
from gamekit.classroom.works import HandIn
from gamekit.core import Game, GameError, Match, Replay
from gamekit.core.run import Run
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

BOT_GAMES = 200
BOT_SECONDS = 2.0
UNCHECKED = "unchecked"
"""The outcome of a game that only a browser has seen."""
MAX_UNCHECKED, MAX_UNCHECKED_BYTES = 200, 100_000
"""Games for each person and version, and the size of a replay that is kept with one."""


@dataclass(frozen=True)
class Results:
    games: int = 0
    wins: tuple[int, ...] = ()
    """By seat, as far as the last seat that has won."""
    length: float | None = None
    """In moves, or in seconds for a real-time game."""
    ratings: int = 0
    fun: float | None = None
    confusion: float | None = None
    unchecked: int = 0
    """How many of the games are known only by a browser's word."""


def record(
    match: Match | Run,
    seats: Sequence[int] = (0,),
    play_id: str | None = None,
    hand_in: tuple[str, int] | None = None,
) -> str:
    """Keep a game that the visitor played in those seats. One under way can then be watched.

    `play_id` is the id that this gave before, or any key of the caller's for this match.
    """
    data, outcome = match.replay().to_data(), match.outcome
    row = {
        "game": match.game.name,
        "rules": match.game.rules,
        "seats": list(seats),
        "outcome": outcome and outcome.kind,
        "winners": list(outcome.winners if outcome else ()),
        "length": round(match.seconds) if isinstance(match, Run) else len(match.history),
    }
    return _put(row | _with_replay(data, critiques.MAX_REPLAY), play_id, hand_in)


def record_unchecked(
    hand_in: tuple[str, int], replay: Replay, seats: list[int], winners: list[int], length: int
) -> str:
    """Keep what a browser says of a finished game, whose code the server may not run."""
    data = replay.to_data()
    with access.reading() as me:
        edition = hand_in_rows.one(me, hand_in[0]).version(hand_in[1])
        place = {"visitor_id": me.id, "hand_in_id": hand_in[0], "version": hand_in[1]}
        if len(me.rows(tables.plays, "replay", **place)) >= MAX_UNCHECKED:
            raise GameError(f"The limit is {MAX_UNCHECKED} games each of one version.")
    row: dict[str, Any] = {"game": edition.game, "rules": dict(edition.rules), "outcome": UNCHECKED}
    row |= {"seats": seats, "winners": winners, "length": length}
    return _put(row | _with_replay(data, MAX_UNCHECKED_BYTES), digest([hand_in, data]), hand_in)


def _with_replay(data: Mapping[str, Any], limit: int) -> dict[str, Any]:
    kept = data if len(json.dumps(data)) <= limit else None
    return {"fingerprint": digest(data), "changed": time.time(), "replay": kept}


def _put(row: dict[str, Any], play_id: str | None, hand_in: tuple[str, int] | None) -> str:
    with access.writing(news=bool(row["outcome"])) as me:
        if hand_in:
            me.row(tables.versions, "version", "content", hand_in_id=hand_in[0], number=hand_in[1])
            row |= {"hand_in_id": hand_in[0], "version": hand_in[1]}
        made = digest([me.class_id, me.id, play_id or access.new_id()])
        if known := me.rows(tables.plays, "replay", id={play_id or "", made}, visitor_id=me.id):
            me.update(tables.plays, row, id=known[0].id)
            return str(known[0].id)
        me.insert(tables.plays, id=made, visitor_id=me.id, **row)
        return made


def rate(play_id: str, fun: int | None = None, confusion: int | None = None) -> None:
    """Each is from 1, none, to 5, a great deal."""
    taps = {"fun": fun, "confusion": confusion}.items()
    given = {name: checks.whole(tap, "A rating", 1, 5) for name, tap in taps if tap is not None}
    with access.writing() as me:
        me.row(tables.plays, "game", "replay", id=play_id, visitor_id=me.id)
        if given:
            me.update(tables.plays, given, id=play_id)


def ratings(play_id: str) -> dict[str, int | None]:
    """What the visitor has said of one of their games."""
    with access.reading() as me:
        own = me.rows(tables.plays, "replay", id=play_id, visitor_id=me.id)
    return {"fun": own[0].fun, "confusion": own[0].confusion} if own else {}


class Played:
    """A class's finished games, or those of one hand-in's game, sorted once by what was played."""

    def __init__(self, me: Member, only: HandIn | None = None) -> None:
        match: dict[str, Any] = {}
        if only:
            games = {edition.game for edition in only.versions}
            match = {"hand_in_id": only.id} if only.kind == "code" else {"game": games}
        self._rows: dict[Hashable, list[Any]] = {}
        self._sums: dict[Hashable, Results] = {}
        for row in me.rows(tables.plays, "replay", **match):
            if row.outcome:
                keys = [(row.hand_in_id, row.version), (row.game, _frozen(row.rules))]
                # Unchecked code may have given itself the name of one of the toolkit's games.
                for key in keys[:1] if row.outcome == UNCHECKED else keys:
                    self._rows.setdefault(key, []).append(row)

    def of(self, found: HandIn, number: int | None = None) -> Results:
        edition = found.version(number)
        if found.kind == "code":  # Two students' games may have one name, and the same rules.
            return self._at((found.id, edition.number))
        return self.under(edition.game, edition.rules)

    def under(self, game: str, rules: Mapping[str, Any]) -> Results:
        return self._at((game, _frozen(rules)))

    def _at(self, key: Hashable) -> Results:
        if key not in self._sums:
            self._sums[key] = _summed(self._rows.get(key, ()))
        return self._sums[key]


def results(hand_in_id: str, version: int | None = None) -> Results:
    with access.reading() as me:
        found = hand_in_rows.one(me, hand_in_id)
        return Played(me, found).of(found, version)


def run_bots(hand_in_id: str | None = None, version: int | None = None) -> None:
    """Playtest a version, or else today's game, and keep the figures for the whole class."""
    if hand_in_id is None:
        with access.reading(teacher=True) as me:
            lesson = classes.lesson_of(me)
        figures = _playtest(lesson.load())
        if classes.lesson().started == lesson.started:
            classes.set_lesson(bots=figures)
        return
    with access.reading() as me:
        found = hand_in_rows.one(me, hand_in_id)
    edition = found.version(version)
    if not (found.mine or me.teaches):
        raise NotAllowed("Only its authors and the teacher can set the bots on a hand-in.")
    if edition.bots is None:
        figures = _playtest(hand_ins.game(found.id, edition.number))
        with access.writing() as me:
            me.update(
                tables.versions, {"bots": figures}, hand_in_id=found.id, number=edition.number
            )


def _playtest(game: Game) -> dict[str, Any]:
    from gamekit.lab.playtesting import playtest

    # The general "best" searches, which is too slow to give many games in the time.
    bots = "best" if game.bots(0) else "random"
    report = playtest(game, bots, BOT_GAMES, seconds=BOT_SECONDS, workers=1)
    return {
        "bots": bots,
        "games": report.games,
        "wins": [round(rate * report.games) for rate in report.win_rates] if report.games else [],
        "length": report.length.value if report.games and report.length.games else None,
    }


def _frozen(rules: Mapping[str, Any]) -> Hashable:
    try:
        return frozenset(rules.items())
    except TypeError:  # A rule is a number or a text, but a file may claim that it is a list.
        return digest(dict(rules))


def _summed(played: Sequence[Any]) -> Results:
    # A match between several devices was recorded by each, for a seat of its own.
    first_seats: dict[str, Any] = {}
    matches = [p for p in played if first_seats.setdefault(p.fingerprint, p.seats) == p.seats]
    winners = [seat for p in matches for seat in p.winners]
    fun, confusion = ([t for p in played if (t := getattr(p, n))] for n in ("fun", "confusion"))
    return Results(
        len(matches),
        tuple(map(winners.count, range(max(winners, default=-1) + 1))),
        fmean(p.length for p in matches) if matches else None,
        max(len(fun), len(confusion)),
        fmean(fun) if fun else None,
        fmean(confusion) if confusion else None,
        sum(p.outcome == UNCHECKED for p in matches),
    )
