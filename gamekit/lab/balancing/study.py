"""Runs a study of balance: every row at first, and then only those that are still in doubt."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from numbers import Real
from time import monotonic

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time
from gamekit.lab.balancing.experiment import Experiment, Results, run
from gamekit.lab.balancing.naming import By
from gamekit.lab.balancing.report import Balance
from gamekit.lab.balancing.survey import Survey, survey
from gamekit.lab.balancing.verdicts import LOOKS, likely_pairs
from gamekit.lab.casting import BOTS
from gamekit.lab.limits import checked_count
from gamekit.lab.plan import MAX_GAMES, make_plan
from gamekit.lab.playtesting import GAMES, Bots, with_bots
from gamekit.lab.running.crew import Crew, time_allowed
from gamekit.parts.words import count

SECONDS = 20.0
MOVES = 450_000
"""The usual work. It is counted in moves, so a seed gives the same report on any machine."""

_FIRST_LOOK, _FOR_PAIRS = 0.4, 0.15
_FIRST_GAMES = (20, 600)


def balance(
    game: Game,
    games: int | None = None,
    seed: int = 0,
    *,
    bots: Bots = BOTS,
    by: By | None = None,
    within: float | None = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
) -> Balance:
    if games is not None:
        games = checked_count("games", games, MAX_GAMES // 2)
    allowed = time_allowed(games or GAMES, seconds, SECONDS)
    found = surveyed(game, bots, seed, by, max_moves)
    with Crew(workers) as crew:
        return study(crew, found, games, allowed, checked_margin(within))


def checked_margin(within: object, name: str = "within") -> float | None:
    if within is None:
        return None
    if isinstance(within, bool) or not isinstance(within, Real) or not 0 < float(within) < 1:
        raise GameError(f"{name} is a share of games: write 5 points as 0.05, not {brief(within)}.")
    return float(within)


def surveyed(
    game: Game, bots: Bots, seed: int, by: By | None = None, max_moves: int | None = None
) -> Survey:
    if is_real_time(game):
        raise GameError(
            f"{game.title} is a real-time game, which has no moves to weigh. "
            "Use gk.compare or gk.sweep to see what one of its rules does."
        )
    (cast,) = with_bots([make_plan(game, bots, seed, None, max_moves)], bots, GAMES, SECONDS)
    return survey(cast, by)


def study(
    crew: Crew,
    found: Survey,
    games: int | None,
    seconds: float,
    within: float | None = None,
    stage: tuple[float, float] = (0, 1),
    pairs: bool = True,
) -> Balance:
    """A number of games is played in full for every row. With none, it stops when it is sure."""
    began, plan = monotonic(), found.measuring(None)
    report = Balance(plan, found.rows, Results(), 1 if games else LOOKS, within, games or 0)

    def play(plan: Experiment, games: int, until: float, doing: str) -> Results:
        done = min(report.results.moves / MOVES, until) if report.results.games else 0
        so_far: Callable[[list[Results]], Balance] = partial(_so_far, report)
        low, high = (stage[0] + share * (stage[1] - stage[0]) for share in (done, until))
        (more,) = crew.gather(
            run,
            Results(),
            [replace(plan, skipped=report.results.games)],
            games,
            max(0.01, seconds * until - (monotonic() - began)),
            None if plan.pairs else so_far,
            (low, high, doing),
        )
        return more

    least, most = _FIRST_GAMES
    first = games or min(most, max(least, round(MOVES * _FIRST_LOOK / found.moves_a_game(plan))))
    until = 1 - _FOR_PAIRS if games else 0.5
    report = report.after(play(plan, first, until, f"Trying each {report.noun} against the others"))
    for _ in range(1, report.looks):
        doubted, left = report.verdicts.in_doubt, MOVES - report.results.moves
        plan = found.measuring(frozenset(doubted) or None)
        more = min(report.results.games, int(left / found.moves_a_game(plan)))
        is_late = crew.stopped or monotonic() - began > seconds * 0.9
        if not doubted or is_late or more < min(first, report.games) / 4:
            break
        doing = f"Looking closer at {count(len(doubted), report.noun)}"
        report = report.after(play(plan, more, 0.95, doing))
    tried = likely_pairs(report.results, report.verdicts.effects) if pairs else ()
    if tried and not crew.stopped:
        plan = replace(found.measuring(frozenset(row for _, row in tried)), pairs=tried)
        share = min(1.0, 6 * found.length / found.plan.game.players / plan.kinds)
        cost = found.length + (found.moves_a_game(plan) - found.length) * share / 2
        more = games or min(4 * most, max(least, round(MOVES * _FOR_PAIRS / cost)))
        began = min(monotonic(), max(began, monotonic() - seconds * (1 - _FOR_PAIRS)))
        report = replace(report, tried=tried, paired=play(plan, more, 1, "Looking at pairs"))
    return replace(report, stopped=crew.stopped)


def _so_far(report: Balance, more: list[Results]) -> Balance:
    return replace(report.after(more[0]), stopped=True, is_interim=True)
