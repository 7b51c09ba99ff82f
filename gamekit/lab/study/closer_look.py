"""Runs each study that a game allows. Each is bounded, and one that fails spares the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from gamekit.core import Match, Replay, Rng
from gamekit.core.errors import FAILURES, explain
from gamekit.core.game import hides_things, is_real_time
from gamekit.core.guard import Runaway
from gamekit.lab.bots import can_look_ahead
from gamekit.lab.bots.positions import shared_positions
from gamekit.lab.plan import Plan
from gamekit.lab.running import watching
from gamekit.lab.sides import Side
from gamekit.lab.solving import Solution, solve_position
from gamekit.lab.study.flow import Flow, FlowStudy, sample_of
from gamekit.lab.study.moves import TurnSample, Verdict, study_moves
from gamekit.lab.study.seats import Opinion, second_opinions, widest_edge
from gamekit.lab.study.skill import Rung, study_skill
from gamekit.lab.tally import Tally

_POSITIONS = 20_000
_ROOM = 20_000_000
"""The solver keeps each position, so it gets fewer large ones. Their size is judged as text."""
_SECONDS = 1.5


@dataclass
class CloserLook:
    finished: bool = False
    flow: Flow | None = None
    always_best: Sequence[Verdict] = ()
    never_best: Sequence[Verdict] = ()
    ladder: Sequence[Rung] = ()
    opinions: Sequence[Opinion] = ()
    """What other bots made of an edge that looked unfair."""
    best_play: tuple[Solution, Replay] | None = None
    """For a game between players with one start and nothing hidden, if it is small enough."""
    faults: list[tuple[str, Replay | None]] = field(default_factory=list)
    hung: bool = False
    """A study met an endless loop, which the others would only wait for again."""


@shared_positions()
def look_closer(plan: Plan, tally: Tally, sides: Sequence[Side]) -> CloserLook:
    found, game, watch = CloserLook(), plan.game, watching.current() or watching.Watch()

    @contextmanager
    def step(doing: str) -> Iterator[None]:
        watch.progress(1, doing)
        try:
            yield
        except KeyboardInterrupt:
            watch.stop.set()
        except FAILURES as error:
            found.faults.append((explain(error), getattr(error, "replay", None)))
            found.hung = isinstance(error.__cause__ or error, Runaway)

    def going() -> bool:
        return not watch.stop.is_set() and not found.hung

    if (edge := widest_edge(plan, tally.ends(), sides)) and edge.unfair:
        with step("Asking other bots about the seats"):
            found.opinions = second_opinions(plan, edge)
    if not is_real_time(game) and going():
        with step("Studying the turns"):
            flow, sample = FlowStudy(sides), TurnSample()
            for match in sample_of(plan, tally):
                flow.add(match, replay := match.replay())
                sample.add(match, replay)
            found.flow = flow.found()
            if can_look_ahead(game) and going():
                found.always_best, found.never_best = study_moves(game, sample.turns)
        # The solver takes every other seat for a rival, which a partner is not.
        if 1 < game.players == len(sides) and not hides_things(game) and going():
            with step("Looking for best play"):
                found.best_play = _best_play(plan)
    if going():
        with step("Weighing luck against skill"):
            found.ladder, found.finished = study_skill(plan, tally, sides), True
    return found


def _best_play(plan: Plan) -> tuple[Solution, Replay] | None:
    match = Match(plan.game, plan.seed_of(0))
    if match.positions[0].drawn:
        return None
    positions = max(1, min(_POSITIONS, _ROOM // len(repr(match.state))))
    solution = solve_position(plan.game, match.state, Rng(match.seed), positions, _SECONDS)
    if solution.out_of_budget or solution.saw_all:
        return None
    for move in solution.line:
        match.play(move)
    return solution, match.replay()
