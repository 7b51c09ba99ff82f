"""Luck against skill: ever stronger bots take a seat among random ones, on the same deals."""

from dataclasses import dataclass, replace
from time import thread_time

from gamekit.core import Replay
from gamekit.core.game import is_real_time
from gamekit.lab.bots import Player, can_look_ahead
from gamekit.lab.bots.search import STEPS, Search
from gamekit.lab.estimates import Estimate, change, mean
from gamekit.lab.measures import won
from gamekit.lab.plan import Plan, Played, TooSlow

_FEWEST, _MOST = 60, 400
_MOST_MOVES = 40_000
_MOST_STEPS = 150_000
_SIMULATIONS = 100
_SECONDS = 4.0


@dataclass(frozen=True)
class Rung:
    bot: str
    wins: Estimate
    gain: Estimate
    """Over a random bot in the same seat, with the same deal."""
    replay: Replay


def study_skill(plan: Plan) -> list[Rung]:
    """From the random bot up. It is empty if the game has no other, or is too slow to tell."""
    game = plan.game
    own = [name for name in game.bots(0) if name != "random"]
    shared = [name for name in own if all(name in game.bots(s) for s in range(game.players))]
    if own:
        names = [*shared[:-1][-2:], shared[-1] if own[-1:] == shared[-1:] else "best"]
    else:
        names = ["greedy", "search"] if can_look_ahead(game) else []
    level = replace(plan, bots=("random",) * game.players, measures=(), patience=_SECONDS)
    baseline: list[bool] = []
    rungs = [_climb(level, name, baseline, _SECONDS / len(names), not own) for name in names]
    if not rungs or rungs[-1] is None:
        return []
    random = Rung("random", mean(baseline), change(baseline, baseline), rungs[-1].replay)
    return [random, *filter(None, rungs)]


def _climb(level: Plan, name: str, baseline: list[bool], seconds: float, ours: bool) -> Rung | None:
    game, deadline = level.game, thread_time() + seconds
    wins: list[bool] = []
    shown: Replay | None = None
    moves = steps = 0
    for number in range(_MOST):
        seat = number % game.players
        bot: Player = name
        if ours and name == "search":
            bot = Search(game, seat, _SIMULATIONS, getattr(game, "search_steps", STEPS) // 8 + 1)
        try:
            played = _play(level, number, seat, bot)
            if number == len(baseline):
                baseline.append(won(_play(level, number, seat, "random").end, seat))
        except TooSlow:
            break
        wins.append(won(played.end, seat))
        if shown is None or (wins[-1] and wins.count(True) == 1):
            shown = played.match.replay()
        moves += played.length // (20 if is_real_time(game) else 1)
        steps += getattr(bot, "tried", 0)
        clear = len(wins) % _FEWEST == 0 and change(baseline, wins).low > 0.1
        if clear or moves > _MOST_MOVES or steps > _MOST_STEPS or thread_time() > deadline:
            break
    return Rung(name, mean(wins), change(baseline, wins), shown) if shown else None


def _play(level: Plan, number: int, seat: int, bot: Player) -> Played:
    bots = (*level.bots[:seat], bot, *level.bots[seat + 1 :])
    return replace(level, bots=bots).alone(number)
