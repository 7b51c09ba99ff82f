"""How games go, turn by turn: choices, forced moves, the lead, and moves that go unused."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from time import thread_time

from gamekit.core import Match, Move, Replay
from gamekit.lab.bots.simple import worth_thought
from gamekit.lab.estimates import Estimate, mean, ratio, share
from gamekit.lab.plan import Plan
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
        moves += len(match.history)
        if moves > _MOST_MOVES or thread_time() > deadline:
            return


def up_to(replay: Replay, moves: int) -> Replay:
    return replace(replay, moves=replay.moves[:moves], results=replay.results[:moves])


def study_flow(matches: list[Match]) -> Flow:
    game = matches[0].game
    scored = game.players > 1 and hasattr(game, "score")
    choices, forced, changes, comebacks = [], [], [], []
    expected: defaultdict[Move, float] = defaultdict(float)
    made: Counter[Move] = Counter()
    offered: dict[Move, tuple[Match, int]] = {}
    examples: dict[str, Replay] = {}
    for match in matches:
        sizes = [len(position.moves) for position in match.positions[:-1]]
        choices.append((float(sum(sizes)), len(sizes)))
        forced.append((float(sizes.count(1)), len(sizes)))
        made.update(match.history)
        for turn, size in enumerate(sizes):
            if not 1 < size <= FEW_MOVES:
                continue
            state, _, _, seat, moves = match.positions[turn]
            if hasattr(game, "candidates"):
                moves = worth_thought(game, game.view(state, seat), moves)
            for move in moves:
                expected[move] += 1 / len(moves)
                offered.setdefault(move, (match, turn))
        if scored:
            leaders = [_leader(match, turn) for turn in range(len(match.positions))]
            led = [leader for leader in leaders if leader is not None]
            changes.append(float(sum(a != b for a, b in pairwise(led))))
            halfway = leaders[len(leaders) // 2]
            if halfway is not None and match.outcome and match.outcome.winners:
                comebacks.append(halfway not in match.outcome.winners)
                examples.setdefault("comeback" if comebacks[-1] else "runaway", match.replay())
    unused = [move for move, times in expected.items() if times >= SURE and not made[move]]
    return Flow(
        len(matches),
        ratio(choices),
        ratio(forced, "share"),
        mean(changes) if scored else None,
        share(sum(comebacks), len(comebacks)) if comebacks else None,
        {move: up_to(offered[move][0].replay(), offered[move][1]) for move in unused[:8]},
        examples,
    )


def _leader(match: Match, turn: int) -> int | None:
    state, game = match.positions[turn].state, match.game
    scores = [game.score(state, seat) for seat in range(game.players)]  # type: ignore[attr-defined]
    top = max(scores)
    return scores.index(top) if scores.count(top) == 1 else None
