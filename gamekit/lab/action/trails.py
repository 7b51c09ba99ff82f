"""Plays recorded runs again, and notes where their players went and where they died."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekit.core import Game, Replay
from gamekit.core.errors import FAILURES
from gamekit.core.guard import Runaway
from gamekit.core.run import Playback, Run
from gamekit.core.states.contents import copy_of, parts_of
from gamekit.lab.action.sandbox import STRIDE
from gamekit.lab.action.senses import Point, Senses, senses_of

MOST_RUNS = 100
_MOST_WORK = 600_000
"""Ticks, each counted by its cost, after which no further run is begun."""
_AREAS = ("level", "room", "stage", "area", "screen", "floor")
_MOST_AREAS = 12


class Death(NamedTuple):
    place: Point
    replay: Replay


@dataclass
class Area:
    """One level or room. `state` is how it first looked."""

    name: str
    game: Game
    state: Any
    senses: Senses
    ticks: Counter[Point] = field(default_factory=Counter)
    """How long players spent at each place, to about one tick's walk."""
    deaths: list[Death] = field(default_factory=list)
    example: Replay | None = None


@dataclass
class Trails:
    runs: int = 0
    left_out: int = 0
    """Runs that no longer fit the rules."""
    areas: dict[Hashable, Area] = field(default_factory=dict)


def trails_of(game: Game, runs: Iterable[tuple[Replay, Sequence[int]]]) -> Trails:
    """`runs` pairs each replay with the seats that are to be followed in it."""
    trails, work = Trails(), 0.0
    for replay, seats in runs:
        try:
            work += _follow(trails, Playback(replay, game), replay, seats)
            trails.runs += 1
        except Runaway:
            raise
        except FAILURES:
            trails.left_out += 1
        if work > _MOST_WORK or trails.runs >= MOST_RUNS:
            break
    return trails


def _follow(trails: Trails, playback: Playback, replay: Replay, seats: Sequence[int]) -> float:
    run = playback.run
    senses = {seat: senses_of(run.game, seat) for seat in seats}
    sights = {seat: own.see(run.state) for seat, own in senses.items()}
    if not any(sight.place for sight in sights.values()):
        return 0
    lead = senses[seats[0]]
    names = [name for name, part in parts_of(run.state) if name in _AREAS and _is_a_name(part)]
    area, grain = _area_of(trails, run, names, lead), lead.cell / STRIDE
    while run.tick < playback.ticks and not run.outcome:
        playback.seek(run.tick + 1)
        here = _area_of(trails, run, names, lead) if names else area
        for seat, own in senses.items():
            before, sight = sights[seat], own.see(run.state)
            sights[seat], outcome = sight, run.outcome
            if not (area and before.place):
                continue
            area.ticks[
                round(before.place[0] / grain) * grain, round(before.place[1] / grain) * grain
            ] += 1
            area.example = area.example or replay
            # In a race or a match of points, to lose is not to die.
            has_lost = outcome and outcome.kind == "loss"
            if (
                has_lost
                or own.has_died(before, sight)
                or (here is area and own.was_sent_home(before, sight))
            ):
                area.deaths.append(Death(before.place, replay))
        area = here
    return run.tick * (2 + lead.cost)


def _is_a_name(part: Any) -> bool:
    return type(part) in (int, str) or (type(part) is tuple and len(part) == 2)


def _area_of(trails: Trails, run: Run, names: list[str], senses: Senses) -> Area | None:
    parts, rules = dict(parts_of(run.state)) if names else {}, run.game.rules
    named = {"level": rules["level"]} if "level" in rules else {}
    named |= {name: parts.get(name) for name in names}  # type: ignore[misc]
    key = (rules.get("layout"), *map(str, named.values()))
    if key not in trails.areas and len(trails.areas) < _MOST_AREAS:
        title = ", ".join(f"{name} {value}" for name, value in named.items())
        state = copy_of(run.state) if run.can_copy else Run(run.game, run.seed).state
        trails.areas[key] = Area(title, run.game, state, senses)
    return trails.areas.get(key)
