"""The tracked numbers of one game, turn by turn."""

import sys
from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

from gamekit.core import GameError, Match, Replay, guard
from gamekit.core.errors import FAILURES, brief, explain, is_users, place
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.run import Playback, Run
from gamekit.core.steps import movers_of, picks_at_once
from gamekit.lab.course.tracks import Track
from gamekit.lab.measures import End, is_figure
from gamekit.lab.plan import Fault, end_of

TRACED_GAMES = 10_000
_MOST_NUMBERS = 4_000_000


@dataclass(frozen=True)
class Trace:
    end: End
    turns: int
    values: dict[str, Sequence[Sequence[float]]]
    """By name, then seat, then turn. Turn 0 is the start."""
    seats: Sequence[int]
    """Those that count. Of a recorded game, they are the seats that people took."""
    group: Hashable = None
    """Games of one group are not independent. Each game of bots has none, and stands alone."""

    @property
    def size(self) -> int:
        return (self.turns + 1) * len(self.values) * len(self.seats)


def within_room(traces: list[Trace]) -> list[Trace]:
    """The first games, as many as memory should hold."""
    size = 0
    for number, trace in enumerate(traces):
        if size > _MOST_NUMBERS:
            return traces[:number]
        size += trace.size
    return traces


def turn_starts(match: Match) -> list[int]:
    """How many moves had been made at the start of each turn. Picks made at once are one turn."""
    if not picks_at_once(match.game):
        return list(range(match.made + 1))
    starts = [0]
    while starts[-1] < match.made:
        starts.append(starts[-1] + len(movers_of(match.game, match.positions[starts[-1]].state)))
    return [start for start in starts if start <= match.made]


def trace_of(match: Match | Run, tracks: Sequence[Track]) -> Trace:
    """A real-time game is read once a second, and at its end."""
    seats = range(match.game.players)
    lines = {t.name: [array("d") for _ in ((0,) if t.shared else seats)] for t in tracks}
    for track in tracks:
        guard.watch(track.read, "A tracked function", searches=True)
    turn = 0
    for turn, (state, so_far) in enumerate(_moments(match)):
        for track in tracks:
            for seat, line in enumerate(lines.get(track.name, ())):
                try:
                    line.append(_read(track, (state,) if track.shared else (state, seat)))
                except FAILURES as error:
                    if track.offered:
                        del lines[track.name]
                        break
                    when = f"second {turn}" if isinstance(match, Run) else f"turn {turn}"
                    whose = f", for player={seat}" * (not track.shared and len(seats) > 1)
                    raise Fault(
                        f'Tracking "{track.name}" failed at {when}{whose}, in the game with seed '
                        f"{match.seed}. {explain(error)}",
                        match.game,
                        match.seed,
                        so_far(),
                    ) from error
    by_seat = {name: own * (len(seats) // len(own)) for name, own in lines.items()}
    return Trace(end_of(match), turn, dict(by_seat), seats)


def _moments(match: Match | Run) -> Iterator[tuple[Any, Callable[[], Replay]]]:
    """Each turn's state, with a way to get the game up to there."""
    if isinstance(match, Run):
        playback = Playback(match.replay(), match.game)
        for tick in range(0, match.tick + TICKS_PER_SECOND, TICKS_PER_SECOND):
            playback.seek(tick)
            yield playback.run.state, playback.run.replay
        return

    def so_far() -> Replay:
        whole = match.replay()
        return replace(whole, moves=whole.moves[:made], results=whole.results[:made])

    for made in turn_starts(match):
        yield match.positions[made].state, so_far


def _read(track: Track, given: tuple[Any, ...]) -> float:
    value = track.read(*given)
    if type(value) is int and -(2**63) < value < 2**63:
        return value
    if is_figure(value):
        return float(value)
    what = "nothing back" if value is None else brief(value)
    line = "" if track.offered else _line_of_return(track.read, given)
    raise GameError(f"It gave {what}: make it return a number. {line}".strip())


def _line_of_return(function: Callable[..., Any], given: tuple[Any, ...]) -> str:
    """Calls it again to see where it returns, since a wrong value leaves no traceback."""
    found = ""

    def note(frame: FrameType, event: str, _: Any) -> None:
        nonlocal found
        if event == "return" and is_users(frame.f_code.co_filename):
            found = place(frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name)

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        with suppress(*FAILURES):
            function(*given)
    finally:
        sys.setprofile(before)
    return found
