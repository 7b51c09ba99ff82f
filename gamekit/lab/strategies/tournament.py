"""Plays every pair of strategies, and goes on only with the pairs that are still in doubt."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from time import monotonic
from typing import TypeAlias

from gamekit.core import Game, GameError
from gamekit.core.errors import brief, near_miss
from gamekit.core.hooks import hook
from gamekit.lab.bots import Player, name_of
from gamekit.lab.bots.preferring import Prefers, columns_of, is_wished, parts_of
from gamekit.lab.evidence.tournament import Tournament
from gamekit.lab.limits import Usual, checked_count
from gamekit.lab.plan import make_plan
from gamekit.lab.running.crew import Crew, time_allowed
from gamekit.lab.sides import find_sides
from gamekit.lab.strategies.making import MAX_STRATEGIES, choices_seen, usual_strategies
from gamekit.lab.strategies.pairing import Pairing
from gamekit.lab.tally import Tally
from gamekit.parts.words import count

Entrants: TypeAlias = Mapping[str, Player] | Iterable[Player] | None

GAMES = Usual(2000)
_MOST_GAMES = 1_000_000
_SECONDS = 20.0
_FIRST_DEALS = 8
_TRIAL_GAMES = 3
_MOMENT = 0.01
_RISK = 0.05


def tournament(
    game: Game,
    bots: Entrants = None,
    games: int = GAMES,
    seed: int = 0,
    *,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
) -> Tournament:
    """`games` is for each pair. Left at its default, a pair stops once its answer is sure."""
    entrants = _entrants(game, bots)
    deals = (checked_count("games", games, _MOST_GAMES) + 1) // 2
    allowed = time_allowed(games, seconds, _SECONDS)
    pairings = _pairings(game, entrants, seed, max_moves)
    notes, began = list(_never_offered(game, entrants)), monotonic()

    def in_doubt(pairing: Pairing) -> bool:
        return pairing.games < 2 * deals and not (isinstance(games, Usual) and pairing.is_settled())

    def found(now: list[Pairing], stopped: bool = True) -> Tournament:
        return Tournament(game, list(entrants), now, notes, stopped, any(map(in_doubt, now)))

    def with_batch(tallies: list[Tally]) -> list[Pairing]:
        games_of = {key: (plans[key], tally) for key, tally in zip(plans, tallies, strict=True)}
        return [p.with_games(games_of) if p in waiting else p for p in pairings]

    def so_far(tallies: list[Tally]) -> Tournament:
        return found(with_batch(tallies))

    with Crew(workers) as crew:
        while not crew.stopped and (waiting := [p for p in pairings if in_doubt(p)]):
            played, spent = waiting[0].games // 2, monotonic() - began
            if played and spent >= allowed:
                break
            plans = {key: plan for pairing in waiting for key, plan in pairing.next_plans()}
            batch = min(deals - played, max(_FIRST_DEALS, played // 3))
            shares = (max(done / deals, spent / allowed) for done in (played, played + batch))
            stage = next(shares), next(shares), f"{count(len(waiting), 'pair')} still playing"
            left = max(allowed - spent, _MOMENT)
            try:
                tallies = crew.play([*plans.values()], batch, left, so_far, stage)
            except KeyboardInterrupt:
                if not played:
                    raise
                return found(pairings)
            pairings = with_batch(tallies)
    return found(pairings, crew.stopped)


def _entrants(game: Game, bots: Entrants) -> dict[str, Player]:
    if bots is None:
        return usual_strategies(game)
    if isinstance(bots, Mapping):
        named = [(str(name), bot) for name, bot in bots.items()]
    elif isinstance(bots, Iterable) and not isinstance(bots, str):
        named = [(name_of(bot), bot) for bot in bots]
    else:
        named = []
    if not 2 <= len(named) <= 2 * MAX_STRATEGIES:
        raise GameError(
            f"A tournament takes from 2 to {2 * MAX_STRATEGIES} strategies, each with a name: "
            'gk.tournament(game, {"careless": "random", "buyer": gk.prefers("buy")}).'
        )
    if len(dict(named)) < len(named):
        raise GameError('Two strategies have one name. Name them: {"bold": f, "careful": g}.')
    return dict(named)


def _pairings(
    game: Game, entrants: Mapping[str, Player], seed: int, max_moves: int | None
) -> list[Pairing]:
    """With more than two players, the two strategies take every other seat, or team."""
    plan = make_plan(game, "random", seed, max_moves=max_moves)
    trials = range(_TRIAL_GAMES * (game.players > 1))
    sides = find_sides(plan, Counter(plan.alone(number).end for number in trials))
    seats = tuple(seat for side in sides[::2] for seat in side) if len(sides) > 1 else ()
    score = "score" if not seats and hook(game, "score") else None
    pairs, made = list(combinations(entrants, 2)), []
    for names in pairs:
        plans = []
        for first, second in (names, names[::-1]):
            at = range(game.players)
            bots = [entrants[first if seat in seats or not seats else second] for seat in at]
            plans.append(replace(make_plan(game, bots, seed, score, max_moves), rows=_MOST_GAMES))
        made.append(Pairing(names, (plans[0], plans[1]), seats, _RISK / len(pairs)))
    return made


def _never_offered(game: Game, entrants: Mapping[str, Player]) -> Iterator[str]:
    """A misspelt wish would quietly make a strategy play at random."""
    for name, bot in entrants.items():
        for wish in bot.wishes if isinstance(bot, Prefers) else ():
            moves = [move for offer in choices_seen(game) for move in offer]
            words = [*columns_of(game).get("name", ()), *(p for m in moves for p in parts_of(m))]
            if not (callable(wish) or wish in words or any(is_wished(wish, m) for m in moves)):
                meant = near_miss(str(wish), dict.fromkeys(map(str, words)))
                fix = _as_a_column(game, wish) or (f' Did you mean "{meant}"?' if meant else "")
                yield (
                    f'"{name}" prefers {brief(wish)}, which never came up in a few trial games.'
                    + fix
                )


def _as_a_column(game: Game, wish: object) -> str:
    """The fix for a wish that is not a card, but a column or something that a column says."""
    word = str(wish).casefold()
    for column, values in columns_of(game).items():
        texts = [value for value in values.values() if isinstance(value, str)]
        if word == column and not texts:
            return f' For the card with the most, write gk.prefers(most="{column}").'
        for text in texts if column != "name" else ():
            if text.casefold() == word:
                return f' For cards of that {column}, write gk.prefers({column}="{text}").'
    return ""
