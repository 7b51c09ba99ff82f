"""A game's versions in order: each set of rules that the journal has seen, and its evidence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekit.classroom.journal.entries import Entry, KeptPin, Version


class Change(NamedTuple):
    rule: str
    before: Any
    after: Any


class Remark(NamedTuple):
    """A critique of the version of `game` that has these rules. Its text is Markdown."""

    game: str
    rules: Mapping[str, Any]
    author: str
    text: str
    usual: Mapping[str, Any] = {}


@dataclass
class Stop:
    """One version of a game."""

    number: int
    rules: Mapping[str, Any]
    changes: list[Change]
    """Since the version before it. For the first, since the game's usual rules."""
    entries: list[Entry] = field(default_factory=list)
    evidence: list[KeptPin] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[Change]:
    return [
        Change(n, before[n], value) for n, value in after.items() if before.get(n, value) != value
    ]


def timeline(entries: Iterable[Entry], remarks: Iterable[Remark] = ()) -> dict[str, list[Stop]]:
    """The versions of each game, by its name. Going back to older rules is no new version."""
    games: dict[str, list[Stop]] = {}

    def stop_at(game: str, rules: Mapping[str, Any], usual: Mapping[str, Any]) -> Stop:
        stops = games.setdefault(game, [])
        for stop in stops:
            if not changes(stop.rules, rules):
                return stop
        before = stops[-1].rules if stops else usual
        stops.append(Stop(len(stops) + 1, {**usual, **rules}, changes(before, rules)))
        return stops[-1]

    for entry in entries:
        latest = entry.latest
        sources: list[KeptPin | Version] = [*latest.pins, latest]
        for source in sources:
            if source.game:
                stop = stop_at(source.game, source.rules, source.usual)
                if not stop.entries or stop.entries[-1] is not entry:
                    stop.entries.append(entry)
                if isinstance(source, KeptPin):
                    stop.evidence.append(source)
    for remark in remarks:
        stop_at(remark.game, remark.rules, remark.usual).remarks.append(remark)
    return games
