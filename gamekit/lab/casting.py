"""Chooses the bot when nobody did. One that never wins cannot show what a rule does."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from statistics import fmean
from time import thread_time

from gamekit.core import GameError
from gamekit.core.game import is_real_time
from gamekit.lab.bots import bot_names
from gamekit.lab.plan import Fault, Plan, TooSlow
from gamekit.lab.words import bot_name
from gamekit.parts.words import count, joined


class Unchosen(str):
    """The default bot, which gives way to a stronger one if it hardly ever wins."""


BOTS = Unchosen("random")
"""It stays random if the question is about another measure than wins."""
ANY_BOTS = Unchosen("random")
"""It gives way whatever is measured."""

_RANDOM_GAMES, _ENOUGH_WINS = 200, 2
_TRIAL_GAMES = 20
_FEWEST_WINS = 0.1
_SECONDS = 0.75
_MOST_SLOW_GAMES = 200


def cast(plans: Sequence[Plan], games: int, seconds: float) -> list[Plan]:
    """These plans for random bots, or the same for a bot that wins some of their games.

    The choice takes a small part of the `seconds` that the whole playtest has.
    """
    tried = [replace(plans[at], measures=()) for at in sorted({0, len(plans) // 2, len(plans) - 1})]
    can_wait = seconds < inf or games * len(plans) <= _MOST_SLOW_GAMES
    seconds = min(_SECONDS, seconds / 8)
    wins, played = _random_wins(tried, games, seconds)
    if not played or wins >= _ENOUGH_WINS or wins / played >= _FEWEST_WINS:
        return list(plans)
    if _is_for_the_general_bot(plans) and can_wait:
        why = f"Random play won {wins or 'none'} of {count(played, 'trial game')}, "
        why += "so a bot that looks ahead took its place."
        return [replace(plan, bots=("greedy",) * plan.game.players, casting=why) for plan in plans]
    trials = {name: won for name in _rivals(plans) if (won := _trial(tried, name, seconds))}
    able = {name: fmean(won) for name, won in trials.items() if fmean(won) >= _FEWEST_WINS}
    if not able:
        others = joined(f"{bot_name(n)} won {sum(won)} of {len(won)}" for n, won in trials.items())
        why = others and f"In a short trial of other bots, {others}."
        return [replace(plan, casting=why) for plan in plans]
    # A rate near a half has the most room to rise and to fall.
    name = min(able, key=lambda name: abs(able[name] - 0.5))
    why = (
        f"Random play won {wins or 'none'} of {count(played, 'trial game')}, "
        "so a stronger bot took its place."
    )
    return [replace(plan, bots=(name,) * plan.game.players, casting=why) for plan in plans]


def _is_for_the_general_bot(plans: Sequence[Plan]) -> bool:
    """A real-time game with no bots of its own. A trial would take as long as the playtest."""
    return all(
        is_real_time(plan.game) and not plan.game.bots(0) and "greedy" in bot_names(plan.game)
        for plan in plans
    )


def _rivals(plans: Sequence[Plan]) -> list[str]:
    """The bots that can take every seat: the game's own, or else greedy. Search is too slow."""
    seats = [(plan.game, seat) for plan in plans for seat in range(plan.game.players)]
    own = [name for name in plans[0].game.bots(0) if name != "random"]
    if is_real_time(plans[0].game) and not own:
        return []
    return [n for n in own or ["greedy"] if all(n in bot_names(*seat) for seat in seats)]


def _random_wins(plans: Sequence[Plan], games: int, seconds: float) -> tuple[int, int]:
    """Games that somebody won, and games played. Most games settle it in two."""
    deadline, wins, played = thread_time() + seconds, 0, 0
    for number in range(_RANDOM_GAMES):
        for plan in plans:
            try:
                end = replace(plan, patience=max(1.0, seconds)).alone(number).end
            except TooSlow:
                return 0, 0
            except Fault:
                if number < games:
                    raise
                return 0, 0
            wins, played = wins + isinstance(end, tuple), played + 1
        if wins >= _ENOUGH_WINS or thread_time() > deadline:
            break
    return wins, played


def _trial(plans: Sequence[Plan], name: str, seconds: float) -> list[bool]:
    """Whether each of a few games was won. There are none if the bot is too slow, or fails."""
    began, won = thread_time(), []
    trials = [replace(p, bots=(name,) * p.game.players, patience=2 * _SECONDS) for p in plans]
    try:
        for number in range(_TRIAL_GAMES):
            won += [isinstance(trial.alone(number).end, tuple) for trial in trials]
            # One or two games say too little, so a slow game gets longer.
            if thread_time() - began > seconds * (3 if len(won) < 4 else 1):
                break
    except GameError:
        return []
    return won
