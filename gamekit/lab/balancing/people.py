"""The table of cards from people's recorded games: what they took, and what that was worth."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from gamekit.core import Game, GameError, Match, Replay
from gamekit.core.errors import FAILURES, brief
from gamekit.lab.balancing.experiment import Play, Results, run, takes_by_person
from gamekit.lab.balancing.naming import By
from gamekit.lab.balancing.report import Balance
from gamekit.lab.balancing.study import MOVES, SECONDS, checked_margin, surveyed
from gamekit.lab.casting import BOTS
from gamekit.lab.playtesting import GAMES, Bots
from gamekit.lab.running.crew import Crew, time_allowed
from gamekit.parts.words import count

MAX_PLAYS = 5_000
_MOST_REPEATS = 20


def balance_of_plays(
    game: Game,
    plays: Iterable[Any],
    seed: int = 0,
    *,
    bots: Bots = BOTS,
    by: By | None = None,
    within: float | None = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
) -> Balance:
    """Each play is a Match, a Replay, or `(person, seats, replay)` to count only some seats."""
    margin, allowed = checked_margin(within), time_allowed(GAMES, seconds, SECONDS)
    found = surveyed(game, bots, seed, by, max_moves)
    usable, notes = _sorted_out(game, plays)
    # People's games are few, so each of their positions is played on many times.
    times = MOVES / 2 / len(usable) / found.trials / (1 if found.plan.plain else 50)
    repeats = max(1, min(_MOST_REPEATS, int(times)))
    plan = replace(found.plan, plays=usable, rate=min(1.0, times), repeats=repeats)
    report = Balance(plan, found.rows, Results(), 1, margin, len(usable), notes=notes)
    with Crew(workers) as crew:
        stage = (0, 1, "Playing on from people's positions")
        (results,) = crew.gather(run, Results(), [plan], len(usable), allowed, None, stage)
    results.takes = takes_by_person(plan, results.games)
    return replace(report.after(results), stopped=crew.stopped)


def _sorted_out(game: Game, plays: Iterable[Any]) -> tuple[tuple[Play, ...], tuple[str, ...]]:
    """Each game once, though each of its players recorded it. Then what to say of the rest."""
    if isinstance(plays, str) or not isinstance(plays, Iterable):
        raise GameError(f"plays is a list of matches or replays, not {brief(plays)}.")
    if len(plays := list(plays)) > MAX_PLAYS:
        raise GameError(f"That is {len(plays):,} plays: the limit is {MAX_PLAYS:,}.")
    usable: dict[Any, Play] = {}
    people, unfit, has_chance = set(), 0, False
    for given in plays:
        person, seats, replay = _read(game, given)
        try:
            match = Match.from_replay(replay, game)
        except FAILURES:
            match = None
        if match is None or match.game.rules != game.rules:
            unfit += 1
            continue
        has_chance |= match.positions[0].drawn > 0
        people |= {person} - {None}
        play = usable.setdefault(key := (replay.seed, replay.moves), Play(replay, {}))
        play.seats.update(dict.fromkeys(seats, key if person is None else person))
    if not usable:
        why = f"None of the {unfit:,} was played under these rules" if unfit else "There are none"
        raise GameError(f"The table needs recorded games of {game.title}. {why}.")
    notes = [f"That leaves out {count(unfit, 'game')} played under other rules."] * bool(unfit)
    deals = len({seed for seed, _ in usable})
    if has_chance and deals < len(usable) / 2:
        notes += [f"They had only {count(deals, 'deal')}, and other deals may differ."]
    if people:
        who = count(len(people), "person", "people")
        notes += [f"The shares taken are of {who}, and allow for each having their own habits."]
    return tuple(usable.values()), tuple(notes)


def _read(game: Game, play: Any) -> tuple[Any, Sequence[int], Replay]:
    person, seats = None, range(game.players)
    if isinstance(play, tuple) and len(play) == 3:
        person, seats, play = play
    play = getattr(play, "match", play)  # A board from gk.play.
    if not isinstance(replay := play.replay() if isinstance(play, Match) else play, Replay):
        raise GameError(
            f"{brief(play)} is not a match or a replay. Open a file with gk.Match.open."
        )
    return person, seats, replay
