"""Luck against skill: ever stronger bots take a side among random ones, on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import thread_time

from gamekit.core import Game, Replay
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.lab.bots import Player, can_look_ahead
from gamekit.lab.bots.search import Search
from gamekit.lab.estimates import Estimate, change, share
from gamekit.lab.measures import won
from gamekit.lab.plan import Plan, Played, TooSlow
from gamekit.lab.sides import Side, wins_of
from gamekit.lab.sure import sure_gap, sure_mean
from gamekit.lab.tally import Tally

SKILL, NO_SKILL = 0.02, 0.12
"""A bot shows skill if it surely gains more than the first, and none if surely under the second."""
_FEWEST, _BATCH, _MOST = 40, 20, 400
_EARLY_RISK = 0.02
"""Small, since a climb that runs to its end takes the usual risk as well."""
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


def stronger_bots(game: Game) -> list[str]:
    """Up to three bots that can take any seat, weakest first."""
    own = [name for name in game.bots(0) if name != "random"]
    if not own:
        return ["greedy", "search"] if can_look_ahead(game) else []
    shared = [name for name in own if all(name in game.bots(s) for s in range(game.players))]
    return [*shared[:-1][-2:], shared[-1] if own[-1:] == shared[-1:] else "best"]


def quick(game: Game, name: str, seat: int) -> Player:
    """That bot, but search is given less thought, so that it can play many games."""
    if name == "search" and name not in game.bots(seat):
        return Search(game, seat, _SIMULATIONS, hook(game, "search_steps") // 8 + 1)
    return name


def same_bot(plan: Plan, name: str) -> bool:
    """Whether the playtest had this bot in every seat, perhaps under the name "best"."""
    strongest = ["random", *stronger_bots(plan.game)][-1]
    return all(bot == name or (bot == "best" and name == strongest) for bot in plan.bots)


def study_skill(plan: Plan, tally: Tally, sides: Sequence[Side]) -> list[Rung]:
    """From the random bot up. It is empty if the game has no other, or is too slow to tell."""
    ladder, names = _Ladder(plan, tally, sides), stronger_bots(plan.game)
    rungs = [ladder.climb(name, _SECONDS / len(names)) for name in names]
    if not rungs or rungs[-1] is None:
        return []
    baseline = ladder.baseline
    wins = ladder.figure("random", baseline, ladder.stopped_early)
    random = Rung("random", wins, change(baseline, baseline), rungs[-1].replay)
    return [random, *filter(None, rungs)]


class _Ladder:
    def __init__(self, plan: Plan, tally: Tally, sides: Sequence[Side]) -> None:
        self.plan, self.tally, self.sides = plan, tally, sides
        self.baseline: list[bool] = []
        """Whether random play won each deal."""
        self.stopped_early = False

    def climb(self, name: str, seconds: float) -> Rung | None:
        game, baseline, deadline = self.plan.game, self.baseline, thread_time() + seconds
        # Such a bot's games are in the playtest already.
        known = self.tally.rows if len(self.sides) == 1 and same_bot(self.plan, name) else []
        wins: list[bool] = []
        shown: Replay | None = None
        moves = steps = 0
        sure = None
        for number in range(min(_MOST, len(known) or _MOST)):
            side = self.sides[number % len(self.sides)]
            bots = {seat: quick(game, name, seat) for seat in side}
            try:
                played = None if known else self._play(number, bots)
                if number == len(baseline):
                    baseline.append(won(self._play(number, {}).end, side[0]))
            except TooSlow:
                break
            end, length = (played.end, played.length) if played else known[number]
            wins.append(won(end, side[0]))
            if shown is None or (wins[-1] and wins.count(True) == 1):
                shown = played.match.replay() if played else self.tally.replay(self.plan, number)
            moves += length // (20 if is_real_time(game) else 1)
            steps += sum(getattr(bot, "tried", 0) for bot in bots.values())
            if len(wins) >= _FEWEST and len(wins) % _BATCH == 0:
                sure = _sure_gain(baseline, wins)
            if (
                sure is not None
                or moves > _MOST_MOVES
                or steps > _MOST_STEPS
                or thread_time() > deadline
            ):
                break
        if shown is None:
            return None
        self.stopped_early |= (early := sure is not None)
        return Rung(name, self.figure(name, wins, early), sure or change(baseline, wins), shown)

    def figure(self, name: str, wins: Sequence[bool], early: bool) -> Estimate:
        """A bot's win rate, which must agree with whatever else the report says of it."""
        plan, tally, sides = self.plan, self.tally, self.sides
        if same_bot(plan, name) and (len(sides) == 1 or name == "random"):
            ends = tally.ends()
            rates = [share(wins_of(side, ends), tally.games) for side in sides]
            value, low, high = (
                sum(getattr(rate, part) for rate in rates) / len(rates)
                for part in ("value", "low", "high")
            )
            return Estimate(value, low, high, tally.games, "share")
        for measure in plan.measures:
            if measure.counts_winnable and plan.game.players == 1:
                winnable = tally.estimate(plan, measure)
                if winnable.games == tally.games:
                    return _among_winnable(winnable, tally.column(plan, measure), wins, early)
        return _rate(wins, early)

    def _play(self, number: int, bots: dict[int, Player]) -> Played:
        seats = tuple(bots.get(seat, "random") for seat in range(self.plan.game.players))
        return replace(self.plan, bots=seats, measures=(), patience=_SECONDS).alone(number)


def _sure_gain(baseline: Sequence[bool], wins: Sequence[bool]) -> Estimate | None:
    """The gain, if more games could not change what it says about skill."""
    pairs = list(zip(baseline, wins, strict=False))
    gain = sure_gap(pairs.count((False, True)), pairs.count((True, False)), len(pairs), _EARLY_RISK)
    return gain if gain.low > SKILL or gain.high < NO_SKILL else None


def _rate(wins: Sequence[bool], early: bool) -> Estimate:
    """Where the results themselves ended the games, only one kind of interval still holds."""
    if early:
        return sure_mean({1: sum(wins), 0: len(wins) - sum(wins)}, unit="share")
    return share(sum(wins), len(wins))


def _among_winnable(
    winnable: Estimate, deals: Sequence[float | None], wins: Sequence[bool], early: bool
) -> Estimate:
    """The share of deals that can be won, times the share of those that the bot won.

    The ladder plays only the first deals. If those were kind, its own count would beat the solver.
    """
    taken = [win for possible, win in zip(deals, wins, strict=False) if possible]
    part = _rate(taken, early)
    ends = winnable.low * part.low, winnable.high * part.high
    return Estimate(winnable.value * part.value, *ends, min(len(deals), len(wins)), "share")
