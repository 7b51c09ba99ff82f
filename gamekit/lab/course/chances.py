"""The chance of winning at each turn of one match, found by playing on from there many times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import sqrt
from time import process_time
from typing import Any, NamedTuple

from gamekit.core import Game, GameError, Match, Rng
from gamekit.core.game import can_guess, hides_things
from gamekit.core.moves import in_order
from gamekit.core.steps import Steps, movers_of, moves_of
from gamekit.lab.bots import make_bot
from gamekit.lab.bots.simple import guesser
from gamekit.lab.casting import cast
from gamekit.lab.course.curves import thinned_turns
from gamekit.lab.course.traces import turn_starts
from gamekit.lab.estimates import Estimate, share
from gamekit.lab.measures import UNFINISHED, End, won
from gamekit.lab.plan import Plan, end_of, make_plan

SECONDS = 2.5
_POINTS, _FEWEST_POINTS = 60, 8
_TRIES, _WANTED_TRIES, _FEWEST_TRIES = 400, 60, 8
_SWING = 0.15
_SURE = 3.0
"""Standard errors. A match has many turns, and chance must not make a turning point of one."""
_MOST_TURNING_POINTS = 3
_OTHER_DICE = 0xC0FFEE << 64  # Far from any seed, so that no playout foresees the match's draws.


class TurningPoint(NamedTuple):
    start: int
    end: int
    """How many moves had been made before it, and after it."""
    seat: int
    before: float
    after: float


@dataclass(frozen=True)
class Chances:
    players: int
    moves: Sequence[int]
    """How many moves had been made at each point."""
    ends: Sequence[Sequence[End]]
    """At each point, how each of the tries ended."""
    is_over: bool
    bot: str
    guessed: bool
    """Whether hidden things were guessed at, as they must be while the match goes on."""

    @property
    def tries(self) -> int:
        return len(self.ends[0])

    @cached_property
    def by_seat(self) -> list[list[Estimate]]:
        return [
            [self._chance(seat, point) for point in range(len(self.moves))]
            for seat in range(self.players)
        ]

    def turning_points(self, seats: Sequence[int]) -> list[TurningPoint]:
        """The largest swings that are more than chance, in the order that they came."""
        found = []
        for point, (start, end) in enumerate(pairwise(self.moves)):
            swings = [
                TurningPoint(start, end, seat, *(c.value for c in self.by_seat[seat][point:][:2]))
                for seat in seats
            ]
            # Of two equal swings, as between two players, the first seat given tells the story.
            swing = max(swings, key=lambda one: round(abs(one.after - one.before), 1))
            middle = (swing.before + swing.after) / 2
            noise = _SURE * sqrt(2 * middle * (1 - middle) / self.tries)
            if abs(swing.after - swing.before) >= max(_SWING, noise):
                found.append(swing)
        found.sort(key=lambda one: -abs(one.after - one.before))
        return sorted(found[:_MOST_TURNING_POINTS])

    def _chance(self, seat: int, point: int) -> Estimate:
        ends = self.ends[point]
        found = share(sum(won(end, seat) for end in ends), len(ends))
        is_known = self.is_over and point == len(self.moves) - 1
        return replace(found, low=found.value, high=found.value) if is_known else found


def chances_through(
    match: Match, viewer: int | None, seconds: float = SECONDS, tries: int = _TRIES, seed: int = 0
) -> Chances:
    """Until the match is over, this is worked out from the views of `viewer` and nothing else."""
    game, began = match.game, process_time()
    guessed = hides_things(game) and not match.outcome
    if guessed and not (can_guess(game) and (viewer is not None or type(game).guess is Game.guess)):
        raise GameError("It would give hidden things away, so look again when the game is over.")
    if len(starts := turn_starts(match)) < 2:
        raise GameError("Play a turn or two first, or open a replay.")
    (plan,) = cast([make_plan(game, "random", 0)], 0, seconds)
    deadline = max(began + seconds, process_time() + seconds / 2)

    def source(made: int) -> Callable[[Rng], Any]:
        state = match.positions[made].state
        if guessed:
            return guesser(game, game.view(state, viewer), viewer)  # type: ignore[arg-type]
        return lambda _: Steps(game, state).own(state)

    def play_on(made: int, number: int) -> End:
        if made == match.made and match.outcome:
            return end_of(match)
        # Each point's nth try has the same draws, so that neighbours differ by less noise.
        rng = Rng(_OTHER_DICE + seed * tries + number)
        return _play_on(plan, sources[made](rng), rng, deadline + seconds)

    sources = {0: source(0)}
    took = _seconds_of(lambda number: play_on(0, number), seconds / 20)
    # A try from the middle takes half as long. A slow game gets fewer points, and not fewer tries.
    points = (deadline - process_time()) / (took / 2 * _WANTED_TRIES)
    turns = thinned_turns(len(starts) - 1, int(max(_FEWEST_POINTS, min(_POINTS, points))))
    sources = {starts[turn]: source(starts[turn]) for turn in turns}
    rounds: list[list[End]] = []
    while len(rounds) < tries and (len(rounds) < _FEWEST_TRIES or process_time() < deadline):
        try:
            rounds.append([play_on(made, len(rounds)) for made in sources])
        except _OutOfTime:
            if len(rounds) < _FEWEST_TRIES:
                raise
            break
    ends = list(zip(*rounds, strict=True))
    return Chances(game.players, [*sources], ends, bool(match.outcome), plan.bot_names[0], guessed)


class _OutOfTime(GameError):
    def __init__(self) -> None:
        super().__init__("This game is too slow to be played on many times from each turn.")


def _seconds_of(work: Callable[[int], object], enough: float) -> float:
    began, done = process_time(), 0
    while done < _FEWEST_TRIES and (not done or process_time() - began < enough):
        work(done)
        done += 1
    return max(1e-6, (process_time() - began) / done)


def _play_on(plan: Plan, state: Any, rng: Rng, deadline: float) -> End:
    game = plan.game
    steps = Steps(game, state)
    bots = [] if plan.plain else [make_bot(game, b, seat) for seat, b in enumerate(plan.bots)]
    for made in range(plan.max_moves):
        if outcome := steps.outcome(state):
            return outcome.winners or outcome.kind
        if (bots or not made % 16) and process_time() > deadline:
            raise _OutOfTime
        if not bots:
            state = steps.push_any(state, rng)
        elif steps.at_once:
            picks = {
                seat: bots[seat](game.view(state, seat), list(moves_of(game, state, seat)), rng)
                for seat in movers_of(game, state)
            }
            state = steps.push_all(state, picks, rng)
        else:
            seat, moves = steps.mover(state), in_order(steps.moves(state))
            moves = list(moves) if isinstance(moves, list) else moves
            state = steps.push(state, bots[seat](game.view(state, seat), moves, rng), rng)
    return UNFINISHED
