"""Brings a run to the end of a replay that was made somewhere else."""

import time
from dataclasses import replace
from typing import Any

from gamekit.core import Game, GameError, Replay
from gamekit.core.rules import Value
from gamekit.core.tape import Tape, decode
from gamekit.library.runs import Run

MAX_CHANGES = 1000


def bare_replay(data: Any) -> Replay:
    """Without the files that it names or holds, so that it can bring no code along."""
    if isinstance(data, dict):
        data = {name: part for name, part in data.items() if name not in ("files", "contents")}
    return Replay.from_data(data)


def caught_up(run: Run | None, replay: Replay, game: Game, seconds: float) -> Run:
    """`run` itself, if the two begin alike: only the ticks that it lacks are played.

    It gives up after `seconds` of processor time.
    """
    if len(replay.changes) > MAX_CHANGES:
        raise GameError(f"A run's rules can change {MAX_CHANGES:,} times at most.")
    first = replay.fit(game)
    tape, deadline = Tape.of(replay.moves, first.players), time.process_time() + seconds
    changes: dict[int, dict[str, Value]] = {}
    for tick, name, value in replay.changes:
        changes.setdefault(tick, {})[name] = value
    shared = _ticks_in_common(run.replay(), replace(replay, rules=first.rules)) if run else 0
    if run is None or shared < 0 or (run.tick and not shared):
        run = Run(first, replay.seed)
    elif shared:
        if run.tick > shared:
            run.rewind(run.tick - shared)
        so_far = {name: value for tick, name, value in replay.changes if tick <= shared}
        run.change_rules(**{**first.rules, **so_far})
    while run.tick < len(tape):
        if run.outcome:
            raise GameError(f"It ends at tick {run.tick:,}, and not at {len(tape):,}.")
        run.step(decode(tape[run.tick]))
        if run.tick in changes:
            run.change_rules(**changes[run.tick])
        if not run.tick % 16 and time.process_time() > deadline:
            raise GameError(f"It takes over {seconds:g} seconds to play again.")
    return run


def _ticks_in_common(one: Replay, other: Replay) -> int:
    """-1 if they do not even start alike."""
    if (one.seed, one.version, one.rules) != (other.seed, other.version, other.rules):
        return -1
    shared = 0
    stretches: Any = zip(one.moves, other.moves, strict=False)
    for mine, theirs in stretches:
        (ticks, code), (their_ticks, their_code) = mine, theirs
        shared += min(ticks, their_ticks) if code == their_code else 0
        if mine != theirs:
            break
    differing = (change[0] for change in set(one.changes) ^ set(other.changes))
    return max(0, min([shared, *differing]))
