"""Games that people played, read again for their numbers.

One person's many games are alike, and so are the numbers of two people at one table. So people
who played each other are one group, and each group counts once, however much it played.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gamekit.core import Game, GameError, Match, Replay
from gamekit.core.game import is_real_time
from gamekit.core.run import Run
from gamekit.lab.course.traces import Trace, trace_of
from gamekit.lab.course.tracks import Track
from gamekit.lab.running import watching


class Play(NamedTuple):
    """A match between several devices is a play for each of its people."""

    person: Hashable
    seats: Sequence[int]
    replay: Replay


@dataclass(frozen=True)
class Read:
    traces: list[Trace]
    """One for each match."""
    people: int
    deals: int
    unfit: int
    """Plays that today's rules can't repeat to an end."""


def read_plays(game: Game, plays: Sequence[Play], tracks: Sequence[Track]) -> Read:
    tables, watch = _tables(plays), watching.current() or watching.Watch()
    groups = groups_of(tables)
    traces, read, unfit = [], [], 0
    for number, table in enumerate(tables):
        watch.progress(0, f"Reading game {number + 1:,} of {len(tables):,}")
        if watch.stop.is_set():
            break
        if match := _again(game, table[0].replay):
            seats = sorted({seat for play in table for seat in play.seats})
            group = groups[table[0].person]
            traces.append(replace(trace_of(match, tracks), seats=seats, group=group))
            read += table
        else:
            unfit += 1
    people, deals = {play.person for play in read}, {play.replay.seed for play in read}
    return Read(traces, len(people), len(deals), unfit)


def _again(game: Game, replay: Replay) -> Match | Run | None:
    try:
        match = (Run if is_real_time(game) else Match).from_replay(replay, game)
    except GameError:
        return None
    return match if match.outcome else None


def _tables(plays: Sequence[Play]) -> list[list[Play]]:
    """The plays of each match. Two people who solved one deal alike played two matches."""
    tables: dict[str, list[list[Play]]] = {}
    for play in plays:
        alike = tables.setdefault(play.replay.to_json(), [])
        free = (t for t in alike if all(set(play.seats).isdisjoint(p.seats) for p in t))
        if table := next(free, None):
            table.append(play)
        else:
            alike.append([play])
    return [table for alike in tables.values() for table in alike]


def groups_of(tables: Sequence[Sequence[Play]]) -> dict[Hashable, int]:
    groups: dict[Hashable, int] = {}
    for number, table in enumerate(tables):
        met = {groups.get(play.person) for play in table}
        groups |= {person: number for person, group in groups.items() if group in met}
        groups |= {play.person: number for play in table}
    return groups
