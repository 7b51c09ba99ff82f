"""How games go, turn by turn: choices, forced moves, the lead, and moves that go unused."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from time import thread_time

from gamekit.core import Match, Move, Replay
from gamekit.core.hooks import hook
from gamekit.lab.bots.simple import worth_thought
from gamekit.lab.estimates import Estimate, mean, ratio, share
from gamekit.lab.plan import Plan
from gamekit.lab.sides import Side
from gamekit.lab.tally import SAMPLE, Tally

_MOST_MOVES = 20_000
_SECONDS = 2.0
FEW_MOVES = 64
"""Moves are followed one by one only where there are this few."""
SURE = 8.0
"""A move that chance alone would have picked this often is missed for a reason."""


@dataclass(frozen=True)
class Flow:
    games: int
    choices: Estimate
    forced: Estimate
    lead_changes: Estimate | None
    comebacks: Estimate | None
    """Of the games with a winner and a leader at halfway, those that the leader did not win."""
    unused: dict[Move, Replay]
    """Moves that were often legal and never made, each with a game up to one such turn."""
    examples: dict[str, Replay]


def sample_of(plan: Plan, tally: Tally, seconds: float = _SECONDS) -> Iterator[Match]:
    """The first games of a playtest again, until there are enough moves to go by."""
    numbers, deadline, moves = range(min(tally.games, SAMPLE)), thread_time() + seconds, 0
    if plan.plain:
        matches = (played.match for played in plan.play(numbers))
    else:
        matches = (Match.from_replay(tally.replays[number], plan.game) for number in numbers)
    for match in matches:
        yield match
        moves += match.made
        if moves > _MOST_MOVES or thread_time() > deadline:
            return


def up_to(replay: Replay, moves: int) -> Replay:
    return replace(replay, moves=replay.moves[:moves], results=replay.results[:moves])


class FlowStudy:
    """Give it each match in turn. It keeps counts and replays, and never a state."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self._sides = sides
        self._choices: list[tuple[float, int]] = []
        self._forced: list[tuple[float, int]] = []
        self._changes: list[float] = []
        self._comebacks: list[bool] = []
        self._anyone_led = False
        self._expected: defaultdict[Move, float] = defaultdict(float)
        self._made: Counter[Move] = Counter()
        self._offered: dict[Move, tuple[Replay, int]] = {}
        self._examples: dict[str, Replay] = {}

    def add(self, match: Match, replay: Replay) -> None:
        game = match.game
        sizes = [len(position.moves) for position in match.positions[:-1]]
        self._choices.append((float(sum(sizes)), len(sizes)))
        self._forced.append((float(sizes.count(1)), len(sizes)))
        self._made.update(match.history)
        for turn, size in enumerate(sizes):
            if not 1 < size <= FEW_MOVES:
                continue
            state, _, _, seat, moves = match.positions[turn]
            if hook(game, "candidates"):
                moves = worth_thought(game, game.view(state, seat), moves)
            for move in moves:
                self._expected[move] += 1 / len(moves)
                self._offered.setdefault(move, (replay, turn))
        if len(self._sides) > 1 and hook(game, "score") and match.outcome:
            self._follow_the_lead(_leaders(match, self._sides), match.outcome.winners, replay)

    def found(self) -> Flow:
        expected, back = self._expected.items(), self._comebacks
        unused = [move for move, times in expected if times >= SURE and not self._made[move]]
        return Flow(
            len(self._choices),
            ratio(self._choices),
            ratio(self._forced, "share"),
            mean(self._changes) if self._anyone_led else None,
            share(sum(back), len(back)) if back else None,
            {move: up_to(*self._offered[move]) for move in unused[:8]},
            self._examples,
        )

    def _follow_the_lead(self, leaders: list[Side], winners: Side, replay: Replay) -> None:
        self._anyone_led |= any(leaders[:-1])
        self._changes.append(float(sum(a != b for a, b in pairwise(filter(None, leaders)))))
        if winners and (halfway := leaders[(len(leaders) - 1) // 2]):
            self._comebacks.append(set(halfway).isdisjoint(winners))
            self._examples.setdefault("comeback" if self._comebacks[-1] else "runaway", replay)


def _leaders(match: Match, sides: Sequence[Side]) -> list[Side]:
    """The seats that lead at each turn, or none while rivals are level.

    A side's score is the average of its seats'. Sides that score alike all game lead as one,
    as partners do when the deal picks them.
    """
    score = hook(match.game, "score")
    runs: dict[tuple[float, ...], Side] = {}
    for side in sides:
        run = tuple(fmean(score(at.state, seat) for seat in side) for at in match.positions)
        runs[run] = runs.get(run, ()) + side
    seats = list(runs.values())
    return [
        seats[scores.index(max(scores))] if scores.count(max(scores)) == 1 < len(seats) else ()
        for scores in zip(*runs, strict=True)
    ]
