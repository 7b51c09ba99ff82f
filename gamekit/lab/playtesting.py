"""Playtest one set of rules, compare two, or sweep through many."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, TypeAlias

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.core.game import rule_named
from gamekit.core.rules import Value
from gamekit.lab.balancing.strength import with_strengths
from gamekit.lab.bots import Player
from gamekit.lab.casting import ANY_BOTS, BOTS, cast
from gamekit.lab.course.tracks import Tracked
from gamekit.lab.evidence.base import Evidence
from gamekit.lab.evidence.comparison import Comparison
from gamekit.lab.evidence.course import Course
from gamekit.lab.evidence.report import Report
from gamekit.lab.evidence.sweep import Sweep
from gamekit.lab.limits import Usual, checked_count
from gamekit.lab.measures import Measured, built_in
from gamekit.lab.plan import MAX_GAMES, Plan, make_plan
from gamekit.lab.running.crew import Crew, time_allowed
from gamekit.lab.tally import Tally

Bots: TypeAlias = Player | Iterable[Player]

GAMES = Usual(1000)
MAX_SETTINGS = 400
_MAX_PAIRS = 1_000_000
_SECONDS = 12.0
_SWEEP_SECONDS = 20.0
CURVE_GAMES, CURVE_SECONDS = Usual(300), 8.0


def playtest(
    game: Game,
    bots: Bots = BOTS,
    games: int = GAMES,
    seed: int = 0,
    *,
    measure: Measured = None,
    track: Tracked = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
) -> Report:
    allowed = time_allowed(games, seconds, _SECONDS)
    asked = make_plan(game, bots, seed, measure, max_moves, track)
    (plan,) = with_bots([asked], bots, games, allowed)

    def so_far(tallies: list[Tally]) -> Report:
        return Report(plan, tallies[0], games, stopped=True)

    with Crew(workers) as crew:
        (tally,) = crew.play([plan], games, allowed, so_far)
    return Report(plan, tally, games, crew.stopped)


def compare(
    before: Game,
    after: Game,
    *,
    bots: Bots = BOTS,
    bots_after: Bots | None = None,
    games: int = GAMES,
    seed: int = 0,
    measure: Measured = None,
    track: Tracked = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
    usual: bool = False,
) -> Comparison:
    """With no measure, or with `usual`, it compares wins, length, draws and games cut off."""
    rows = checked_count("games", games, _MAX_PAIRS)
    sides = ((before, bots), (after, bots if bots_after is None else bots_after))
    plans = [replace(make_plan(g, b, seed, measure, max_moves, track), rows=rows) for g, b in sides]
    allowed = time_allowed(games, seconds, _SECONDS)
    if bots_after is None:
        plans = with_bots(plans, bots, games, allowed)
        plans = with_strengths(plans) if usual or not measure else plans

    def comparison(tallies: list[Tally], stopped: bool = True) -> Comparison:
        measures = plans[1].measures
        if usual or not measure:
            ends, known = tallies[0].ends() + tallies[1].ends(), built_in(after)
            names = ["win_rate", "length", *["draws"] * ("draw" in ends)]
            names += ["unfinished"] * ("unfinished" in ends)
            measures += tuple(known[name] for name in names if name in known)
        old, new = _reports(plans, tallies, games, stopped)
        new.course.before = old.course
        return Comparison(old, new, measures)

    with Crew(workers) as crew:
        tallies = crew.play(plans, games, allowed, comparison)
    return comparison(tallies, crew.stopped)


def sweep(
    game: Game,
    ranges: Mapping[str, Iterable[Any] | None],
    *,
    bots: Bots = BOTS,
    games: int = GAMES,
    seed: int = 0,
    measure: Measured = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
) -> Sweep:
    names = list(ranges)
    if len(names) not in (1, 2):
        example = next(iter(game.declared), "size")
        raise GameError(f'A sweep takes one rule or two, as in gk.sweep(game, "{example}").')
    axes = [values_of(game, name, ranges[name], 10 if len(names) == 1 else 5) for name in names]
    if len(settings := list(product(*axes))) > MAX_SETTINGS:
        raise GameError(f"That is {len(settings):,} settings: the limit is {MAX_SETTINGS}.")
    plans, refused = [], []
    for values in settings:
        try:
            variant = game.with_rules(**dict(zip(names, values, strict=True)))
        except GameError as error:
            refused.append(str(error))
        else:
            plan = make_plan(variant, bots, seed, measure or "win_rate", max_moves)
            plans.append(replace(plan, rows=1000))
    if not plans:
        raise GameError(refused[0])
    allowed = time_allowed(games, seconds, _SWEEP_SECONDS)
    plans = with_bots(plans, bots, games, allowed)
    plans = plans if measure else with_strengths(plans)

    def swept(tallies: list[Tally], stopped: bool = True) -> Sweep:
        return Sweep(game, names, _reports(plans, tallies, games, stopped), refused)

    with Crew(workers) as crew:
        tallies = crew.play(plans, games, allowed, swept)
    return swept(tallies, crew.stopped)


def before_and_after(before: Game, after: Game, bot: str, games: int, extra: str) -> list[Evidence]:
    """A report, with a comparison in front of it if the rules have changed.

    With no `bot`, `games` or `extra` measure, the lab chooses.
    """
    bot, games = bot or ANY_BOTS, games or GAMES
    if before.rules == after.rules:
        return [playtest(after, bot, games, measure=extra or None)]
    comparison = compare(before, after, bots=bot, games=games, measure=extra or None, usual=True)
    return [comparison] if comparison.stopped else [comparison, comparison.after]


def over_a_game(before: Game, after: Game, bot: str, games: int, name: str) -> Course:
    """The curve of one of the game's own numbers, or with no `name` of those that stand out.

    If the rules have changed, the old ones are played on the same deals.
    """
    bots, games = bot or ANY_BOTS, games or CURVE_GAMES
    allowed = time_allowed(games, None, CURVE_SECONDS)
    sides = [after] if before.rules == after.rules else [after, before]
    plans = [make_plan(game, bots, 0, track=name or True) for game in sides]
    plans = with_bots(plans, bots, games, allowed)

    def course(tallies: list[Tally], stopped: bool = True) -> Course:
        new, *old = (report.course for report in _reports(plans, tallies, games, stopped))
        new.before = old[0] if old else None
        return new

    with Crew() as crew:
        tallies = crew.play(plans, games, allowed, course)
    return course(tallies, crew.stopped)


def with_bots(plans: Sequence[Plan], bots: Bots, games: int, seconds: float) -> list[Plan]:
    """The plans, with a bot of the lab's choice if none was named and the question is who wins."""
    asked = plans[0].measures[:1]
    if bots is ANY_BOTS or (bots is BOTS and all(measure.counts_wins for measure in asked)):
        return cast(plans, checked_count("games", games, MAX_GAMES), seconds)
    return list(plans)


def values_of(game: Game, name: str, given: Iterable[Any] | None, steps: int) -> list[Value]:
    """The values to try: those given, checked, or else about `steps` across the rule's range."""
    rule = rule_named(game, name)
    if given is None and (values := rule.worth_trying):
        return values[:: (len(values) - 1) // (steps * 2) + 1] if steps > 1 else values
    if given is None:
        if rule.kind in ("choice", "switch"):
            return list(rule.choices or (False, True))
        if rule.least is None or rule.most is None:
            raise GameError(f"{name} has no range of its own, so give values: {name}=[...].")
        span = rule.most - rule.least
        steps = int(span) if rule.kind == "whole" and span <= steps * 1.5 else steps
        spread = (rule.least + span * step / max(steps, 1) for step in range(steps + 1))
        given = [round(v) if rule.kind == "whole" else min(round(v, 9), rule.most) for v in spread]
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise GameError(f"The values of {name} go in a list, such as [{brief(given)}].")
    values = list(islice(given, MAX_SETTINGS + 1))
    if not 1 <= len(values) <= MAX_SETTINGS:
        raise GameError(f"Give from 1 to {MAX_SETTINGS} values of {name}.")
    return list(dict.fromkeys(rule.checked(name, value) for value in values))


def _reports(
    plans: Sequence[Plan], tallies: list[Tally], games: int, stopped: bool
) -> list[Report]:
    return [Report(plan, t, games, stopped) for plan, t in zip(plans, tallies, strict=True)]
