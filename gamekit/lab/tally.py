"""Plays a range of games and counts them. Tallies add up the same however the range was cut."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gamekit.core import Game, Replay, Rng
from gamekit.core.errors import FAILURES
from gamekit.core.game import is_real_time
from gamekit.core.guard import Runaway
from gamekit.core.rng import MAX_SEED
from gamekit.core.states.contents import copy_of, shares_parts
from gamekit.core.steps import Steps, movers_of, moves_of
from gamekit.lab.course.traces import TRACED_GAMES, Trace, trace_of, within_room
from gamekit.lab.estimates import Estimate, Sum
from gamekit.lab.measures import UNFINISHED, End, Measure
from gamekit.lab.plan import Plan

SAMPLE = 200
"""The first games, whose moves are studied turn by turn."""
RUNS = 60
"""The first games of a real-time playtest, which are followed over the level."""


@dataclass
class Tally:
    games: int = 0
    results: Counter[tuple[End, int]] = field(default_factory=Counter)
    """How many games had each ending and length."""
    sums: dict[str, Sum] = field(default_factory=dict)
    firsts: dict[End, int] = field(default_factory=dict)
    """The number of the first game with each ending."""
    replays: dict[int, Replay] = field(default_factory=dict)
    rows: list[tuple[End, int]] = field(default_factory=list)
    values: dict[str, list[float | None]] = field(default_factory=dict)
    traces: list[Trace] = field(default_factory=list)
    """The tracked numbers of the first games."""

    def __add__(self, later: "Tally") -> "Tally":
        firsts = later.firsts | self.firsts
        wanted = set(firsts.values())
        results = self.results.copy()
        results.update(later.results)
        return Tally(
            self.games + later.games,
            results,
            {name: self.sums.get(name, Sum()) + more for name, more in later.sums.items()},
            firsts,
            self.replays | {n: r for n, r in later.replays.items() if n < SAMPLE or n in wanted},
            self.rows + later.rows if later.rows else self.rows,
            {name: self.values.get(name, []) + more for name, more in later.values.items()},
            traces=within_room(self.traces + later.traces) if later.traces else self.traces,
        )

    def ends(self) -> Counter[End]:
        counted: Counter[End] = Counter()
        for (end, _), times in self.results.items():
            counted[end] += times
        return counted

    def replay(self, plan: Plan, number: int) -> Replay:
        return self.replays.get(number) or plan.again(number).match.replay()

    def estimate(self, plan: Plan, measure: Measure) -> Estimate:
        if (read := measure.of_result) is None:
            return self.sums[measure.name].estimate(measure.unit)
        counted = ((read(plan.game, *result), times) for result, times in self.results.items())
        return Sum.of(counted).estimate(measure.unit)

    def column(self, plan: Plan, measure: Measure) -> list[float | None]:
        """A measure's value in each game that has a row."""
        if (read := measure.of_result) is None:
            return self.values[measure.name]
        known = {result: read(plan.game, *result) for result in self.results}
        return [known[row] for row in self.rows]


def play_games(plan: Plan, numbers: range) -> Tally:
    tally = Tally(len(numbers))
    values: dict[str, list[float | None]] = {m.name: [] for m in plan.measures if m.of_match}
    # The first game is always checked in full, which finds most slips in a new game.
    traced = range(TRACED_GAMES if plan.tracks else 0)
    quick = plan.plain and numbers.start and numbers.start not in traced
    rows = _walk(plan, numbers) if quick else None
    if rows is None:
        rows, seen = [], set()
        for number, played in zip(numbers, plan.play(numbers), strict=True):
            rows.append((played.end, played.length))
            if played.end not in seen or number < (RUNS if is_real_time(plan.game) else SAMPLE):
                tally.replays[number] = played.match.replay()
                seen.add(played.end)
            if number in traced:
                tally.traces.append(trace_of(played.match, plan.tracks))
            for measure in plan.measures:
                try:
                    if measure.of_match:
                        values[measure.name].append(measure.read(played.match))
                except FAILURES as error:
                    what, replay = f'The measure "{measure.name}" failed', played.match.replay()
                    raise plan.fault(error, replay.seed, replay, what) from error
    tally.results = Counter(rows)
    for result in tally.results:  # A Counter keeps the order in which it first met things.
        if result[0] not in tally.firsts:
            tally.firsts[result[0]] = numbers.start + rows.index(result)
    kept = max(0, plan.rows - numbers.start)
    tally.rows = rows[:kept]
    tally.sums = {name: Sum.of((v, 1) for v in column) for name, column in values.items()}
    tally.values = {name: column[:kept] for name, column in values.items()}
    return tally


def _walk(plan: Plan, numbers: range) -> list[tuple[End, int]] | None:
    """The very games that `plan.play` gives for random bots, or None if they need its checks."""
    game = plan.game
    start, legal, apply = game.start, game.moves, game.apply
    stream = random.Random(0)
    draw, lengths = stream.random, range(plan.max_moves + 1)
    rows: list[tuple[End, int]] = []
    first_seed, reseed_at = plan.seed_of(0), numbers.start
    try:
        steps = Steps(game, state := start(Rng(first_seed)))
        ending, in_place = steps.outcome, steps.in_place
        if not (steps.at_once or isinstance(legal(state), (list, tuple, range))):
            return None
        if in_place and shares_parts(state, start(Rng(first_seed))):
            start = partial(_started_afresh, game)
        for number in numbers:
            if number == reseed_at:
                stream.seed(plan.bots_seed(number))
                reseed_at = plan.block_of(number).stop
            rng = Rng((first_seed + number) % MAX_SEED)
            state = start(rng)
            if steps.at_once:
                rows.append(_walk_rounds(steps, state, rng, draw, plan.max_moves))
                continue
            for length in lengths:
                if (outcome := ending(state)) is not None:
                    rows.append((outcome.winners or outcome.kind, length))
                    break
                if length == plan.max_moves:
                    rows.append((UNFINISHED, length))
                    break
                moves = legal(state)
                given = apply(state, moves[int(draw() * len(moves))], rng)
                if given is not None or not in_place:
                    state = given
    except Runaway as error:  # Playing up to it again would double the wait.
        seed = plan.seed_of(numbers.start + len(rows))
        raise plan.fault(error, seed, None, "The game went wrong") from error
    except FAILURES:
        return None
    strangers = (end for end, _ in set(rows) if isinstance(end, tuple) and end[-1] >= game.players)
    return None if any(strangers) else rows


def _started_afresh(game: Game, rng: Rng) -> Any:
    return copy_of(game.start(rng))


def _walk_rounds(
    steps: Steps, state: Any, rng: Rng, draw: Callable[[], float], most: int
) -> tuple[End, int]:
    game, length = steps.game, 0
    while (outcome := steps.outcome(state)) is None:
        picks = {}
        for seat in movers_of(game, state):
            if length == most:
                return UNFINISHED, length
            moves = moves_of(game, state, seat)
            picks[seat], length = moves[int(draw() * len(moves))], length + 1
        state = steps.push_all(state, picks, rng)
    return outcome.winners or outcome.kind, length
