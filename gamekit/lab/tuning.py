"""Searches with Optuna for rules that meet a target."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from math import hypot, prod
from numbers import Real
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.core.game import rule_named
from gamekit.core.rng import MAX_SEED, checked_seed
from gamekit.core.rules import Value
from gamekit.lab.casting import BOTS
from gamekit.lab.estimates import Z
from gamekit.lab.evidence.report import Report
from gamekit.lab.evidence.tuning import Tuning, figure_of
from gamekit.lab.limits import checked_count
from gamekit.lab.measures import Measured, is_figure
from gamekit.lab.plan import make_plan
from gamekit.lab.playtesting import GAMES, Bots, values_of, with_bots
from gamekit.lab.running.crew import Crew, time_allowed
from gamekit.lab.words import rules_in_words

TRIALS = 30
_SECONDS = 30.0
_CHECK = 0.2
"""The share of the time that is kept for the check on fresh seeds."""


def tune(
    game: Game,
    ranges: Mapping[str, Iterable[Any] | None],
    target: float | str,
    *,
    bots: Bots = BOTS,
    games: int = GAMES,
    seed: int = 0,
    measure: Measured = None,
    trials: int = TRIALS,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
) -> Tuning:
    if not ranges:
        example = next(iter(game.declared), "size")
        raise GameError(f'Name the rules to tune, as in gk.tune(game, "{example}", target=0.4).')
    goal, names = read_target(target), list(ranges)
    spaces = {name: _space(game, name, given) for name, given in ranges.items()}
    size = prod(choices for choices, _ in spaces.values())
    trials = int(min(checked_count("trials", trials, 1000), size))
    allowed = time_allowed(games, seconds, _SECONDS)
    tried: dict[tuple[Value, ...], Report] = {}
    refusals = ["No game gave a figure for the measure."]
    measure = measure or "win_rate"
    (first,) = with_bots([make_plan(game, bots, seed, measure, max_moves)], bots, games, allowed)
    bots = first.bots if first.casting else bots

    def play(variant: Game, seed: int, share: float, stage: tuple[float, float, str]) -> Report:
        plan = make_plan(variant, bots, seed, measure, max_moves)
        plan = replace(plan, rows=200, casting=first.casting)
        (tally,) = crew.play([plan], games, allowed * share, stage=stage)
        return Report(plan, tally, games, crew.stopped)

    def miss(report: Report) -> float:
        """How far off it may be: a setting that had time for few games must not win by luck."""
        figure = figure_of(report)
        if figure.unit == "share" and not 0 <= goal <= 1:
            raise GameError(f'That measure is a share: write 40% as 0.4 or "40%", not {goal:g}.')
        low, high = figure.ends
        return hypot(figure.value - goal, (high - low) / (2 * Z))

    def attempt(trial: Any, number: int) -> float | None:
        rules = {name: pick(trial) for name, (_, pick) in spaces.items()}
        key, step = tuple(rules.values()), (1 - _CHECK) / trials
        try:
            variant = game.with_rules(**rules)
        except GameError as error:
            refusals.append(str(error))
            return None
        if key not in tried:
            doing = f"Trying {rules_in_words(variant, names)}"
            tried[key] = play(variant, seed, step, (number * step, (number + 1) * step, doing))
        return miss(tried[key]) if figure_of(tried[key]).games else None

    with Crew(workers) as crew, _study(checked_seed(seed), exhaustive=size == trials) as study:
        try:
            for number in range(trials):
                trial = study.ask()
                _tell(study, trial, attempt(trial, number))
                if crew.stopped:
                    break
        except KeyboardInterrupt:
            if not tried:
                raise
            crew.stopped = True
        if not (reports := [report for report in tried.values() if figure_of(report).games]):
            raise GameError(f"No setting could be measured. {refusals[-1]}")
        best, stage = min(reports, key=miss), (1 - _CHECK, 1, "Checking the best on fresh deals")
        check = best if crew.stopped else play(best.game, (seed + 1) % MAX_SEED, _CHECK, stage)
    return Tuning(names, goal, reports, check)


def read_target(target: object) -> float:
    try:
        if isinstance(target, str):
            target = float(target.strip().removesuffix("%")) / (100 if "%" in target else 1)
    except ValueError:
        pass
    if isinstance(target, bool) or not isinstance(target, Real) or not is_figure(target):
        raise GameError(f'target is a number, such as 0.4 or "40%", not {brief(target)}.')
    return float(target)


def _space(game: Game, name: str, given: Any) -> tuple[float, Callable[[Any], Value]]:
    """How many values a rule may take, and how a trial picks one. A pair of numbers is a span."""
    rule = rule_named(game, name)
    spans = given is None or (isinstance(given, tuple) and len(given) == 2)
    values = values_of(game, name, given, 1)
    if rule.kind in ("whole", "number"):
        values.sort()
        least, most = values[0], values[-1]
        if spans and rule.kind == "whole":
            return int(most) - int(least) + 1, lambda trial: trial.suggest_int(name, least, most)
        if spans:
            return float("inf"), lambda trial: rule.checked(
                name, min(max(float(f"{trial.suggest_float(name, least, most):.3g}"), least), most)
            )
        return len(values), lambda trial: values[trial.suggest_int(name, 0, len(values) - 1)]
    return len(values), lambda trial: trial.suggest_categorical(name, values)


@contextmanager
def _study(seed: int, exhaustive: bool) -> Iterator[Any]:
    import warnings

    import optuna

    loudness = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings(
            category=optuna.exceptions.ExperimentalWarning, action="ignore"
        ):
            kind = optuna.samplers.BruteForceSampler if exhaustive else optuna.samplers.TPESampler
            sampler = kind(seed=seed % 2**32)
        study = optuna.create_study(sampler=sampler)
        # The exhaustive sampler stops its study when done, which only `optimize` allows.
        study.stop = lambda: None  # type: ignore[method-assign]
        yield study
    finally:
        optuna.logging.set_verbosity(loudness)


def _tell(study: Any, trial: Any, miss: float | None) -> None:
    from optuna.trial import TrialState

    study.tell(trial, miss, TrialState.PRUNED if miss is None else TrialState.COMPLETE)
