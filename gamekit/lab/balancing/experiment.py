"""The experiment: at a real position, play the game on once for each thing that could be taken.

Every way on gets the same dice and the same whims of the bots, so that what differs is the
choice. A row's result is whether it won, less the share of wins among the other legal moves.
"""

from collections import Counter
from collections.abc import Container, Hashable, Iterator
from dataclasses import dataclass, field
from time import thread_time
from typing import Any, NamedTuple, TypeAlias

from gamekit.core import Match, Move, Replay, Rng
from gamekit.core.errors import FAILURES
from gamekit.core.guard import Runaway
from gamekit.core.rng import Rewindable
from gamekit.core.steps import movers_of, picks_at_once
from gamekit.lab.balancing.naming import Naming, Row
from gamekit.lab.balancing.walking import Turn, Walker
from gamekit.lab.bots.simple import thinned
from gamekit.lab.measures import UNFINISHED, won
from gamekit.lab.plan import Plan, TooSlow

Parts: TypeAlias = Counter[tuple[float, int]]
"""How many games had each total, from so many turns. A game's turns are not independent."""
Pair: TypeAlias = tuple[Row, Row]
"""What a player has taken already, and what they take now."""

_STAND_INS = 2
"""How many moves stand for all those on offer that are not being measured."""
_REMEMBERED = 12
_GAMES_FOR_A_FAULT = 300


class Holding(NamedTuple):
    """The key of a row's results for a player who has taken its partner before, or has not."""

    pair: Pair
    has_it: bool


class Play(NamedTuple):
    """A recorded game, with the seats that people had."""

    replay: Replay
    seats: dict[int, Hashable]
    """Who sat in each."""


@dataclass
class Results:
    """They add up the same however the games were cut."""

    games: int = 0
    moves: int = 0
    """The work done."""
    trials: int = 0
    wins: int = 0
    cut_off: int = 0
    effects: dict[Row, Parts] = field(default_factory=dict)
    takes: dict[Row, Parts] = field(default_factory=dict)
    """The times taken, of the times offered."""
    holding: dict[Holding, Parts] = field(default_factory=dict)
    hints: Counter[tuple[Pair, float]] = field(default_factory=Counter)
    """Each result again, under all that its player had taken: where to look for pairs."""

    def __add__(self, later: "Results") -> "Results":
        sums: dict[str, Any] = {}
        for name, mine in vars(self).items():
            more = getattr(later, name)
            if type(mine) is dict:
                sums[name] = mine | {k: mine[k] + v if k in mine else v for k, v in more.items()}
            else:
                sums[name] = mine + more
        return Results(**sums)


@dataclass(frozen=True)
class Experiment(Plan):
    naming: Naming = field(default_factory=Naming)
    rate: float = 1.0
    """The share of positions that are tried. A long game has too many."""
    repeats: int = 1
    only: frozenset[Row] | None = None
    """The rows to measure, if not all."""
    pairs: tuple[Pair, ...] = ()
    """Pairs to measure instead."""
    kinds: int = 1
    """About how many rows there are."""
    plays: tuple[Play, ...] = ()
    """Recorded games, to take the positions from."""

    def block_of(self, number: int) -> range:
        return range(number, number + 1)

    def deal(self, number: int) -> tuple[Walker, Iterator[Turn], Rng]:
        """A game by the bots, and the chance that it draws on."""
        state = self.game.start(chance := Rng(self.seed_of(number)))
        walker = Walker(self, state)
        return walker, walker.turns(state, chance, Rng(self.bots_seed(number))), chance

    def trouble(self, error: BaseException, number: int) -> BaseException:
        """A fault with a replay that leads to it, if checked games soon meet one."""
        if not isinstance(error, Runaway):
            deadline = thread_time() + 2
            for other in range(number, number + _GAMES_FOR_A_FAULT):
                self.alone(other)
                if thread_time() > deadline:
                    break
        what = "The game went wrong when another move was tried in the game"
        return self.fault(error, self.seed_of(number), None, what)


def run(plan: Experiment, numbers: range) -> Results:
    results = Results(len(numbers))
    for number in numbers:
        try:
            if plan.plays:
                play = plan.plays[number]
                match = Match.from_replay(play.replay, plan.game)
                try_match(plan, match, play.seats, plan.bots_seed(number), results)
            else:
                walker, turns, _ = plan.deal(number)
                _Trials(plan, walker, plan.bots_seed(number), results).of(turns)
        except TooSlow:
            raise
        except FAILURES as error:
            raise plan.trouble(error, number) from error
    return results


def try_match(
    plan: Experiment, match: Match, seats: Container[int], seed: int, results: Results
) -> None:
    """Add the results of a match that has been played already."""
    _Trials(plan, Walker(plan, match.state), seed, results).of(_turns_of(match), seats)


def takes_by_person(plan: Experiment, games: int) -> dict[Row, Parts]:
    """One person's choices are alike, so each person counts once, however often they played."""
    people: dict[Hashable, dict[Row, list[Any]]] = {}
    for play in plan.plays[:games]:
        for turn in _turns_of(Match.from_replay(play.replay, plan.game)):
            for seat in filter(play.seats.__contains__, turn.offers):
                _offer(plan.naming, turn, seat, people.setdefault(play.seats[seat], {}))
    found: dict[Row, Parts] = {}
    for takes in people.values():
        _keep(found, takes)
    return found


def _offer(
    naming: Naming, turn: Turn, seat: int, takes: dict[Row, list[Any]]
) -> tuple[dict[Row, list[Move]], Row]:
    """A player's choices and the one that they took, which are counted in `takes`."""
    choices = naming.choices(turn.state, moves := turn.offers[seat])
    pick = naming.row(turn.state, turn.picks[seat], thinned(moves))
    for row in choices if len(choices) > 1 else ():
        _add(takes, row, row == pick)
    return choices, pick


def _turns_of(match: Match) -> Iterator[Turn]:
    """Picks made at once are one turn. A round that was never finished is none."""
    at_once, positions = picks_at_once(match.game), match.positions
    turn = None
    for made, move in enumerate(match.history):
        state, _, _, seat, moves = positions[made]
        assert seat is not None
        turn = turn or Turn(state, {}, {}, made)
        turn.offers[seat], turn.picks[seat] = moves, move
        if not at_once or len(turn.picks) == len(movers := movers_of(match.game, state)):
            yield turn._replace(picks={s: turn.picks[s] for s in movers}) if at_once else turn
            turn = None


class _Trials:
    """All that is tried in one game."""

    def __init__(self, plan: Experiment, walker: Walker, seed: int, results: Results) -> None:
        self._plan, self._walker, self._results = plan, walker, results
        # Far past the seeds of deals and of bots, so no trial knows how the real game goes on.
        self._chance, self._whims = (Rewindable(Rng(seed + (n << 65))) for n in (1, 2))
        self._deadline = thread_time() + plan.patience

    def of(self, turns: Iterator[Turn], seats: Container[int] | None = None) -> None:
        plan, results = self._plan, self._results
        taken: dict[int, dict[Row, None]] = {}
        takes: dict[Row, list[Any]] = {}
        effects: dict[Row, list[Any]] = {}
        holding: dict[Holding, list[Any]] = {}
        for turn in turns:
            for seat in turn.offers:
                if seats is not None and seat not in seats:
                    continue
                choices, pick = _offer(plan.naming, turn, seat, takes)
                held = taken.setdefault(seat, {})
                if len(choices) > 1 and (plan.rate >= 1 or self._whims.random() < plan.rate):
                    if plan.pairs:
                        keys = self._pairs_on_offer(choices, held)
                        found = self._compare(turn, seat, choices, [key.pair[1] for key in keys])
                        for key in keys:
                            _add(holding, key, found[key.pair[1]])
                    else:
                        wanted = [row for row in choices if plan.only is None or row in plan.only]
                        for row, effect in self._compare(turn, seat, choices, wanted).items():
                            _add(effects, row, effect)
                            if plan.only is None and len(held) <= _REMEMBERED:
                                results.hints.update([((had, row), effect) for had in held])
                held[pick] = None
        results.moves += self._walker.moves
        _keep(results.takes, takes)
        _keep(results.effects, effects)
        _keep(results.holding, holding)

    def _pairs_on_offer(self, choices: dict[Row, Any], held: dict[Row, None]) -> list[Holding]:
        """Players without the partner are many. Those tried are as far on as those who have it."""
        share = 2 * len(held) / self._plan.kinds
        return [
            Holding(pair, pair[0] in held)
            for pair in self._plan.pairs
            if pair[1] in choices and (pair[0] in held or self._whims.random() < share)
        ]

    def _compare(
        self, turn: Turn, seat: int, choices: dict[Row, list[Move]], wanted: list[Row]
    ) -> dict[Row, float]:
        """How much more often each wanted row wins than the other moves do."""
        if not wanted:
            return {}
        whims, found = self._whims, dict.fromkeys(wanted, 0.0)
        others = [row for row in choices if row not in found]
        spare = [move for row in others for move in choices[row]]
        for _ in range(self._plan.repeats):
            rows = list(choices) if len(others) <= _STAND_INS else list(found)
            moves = [whims.choice(choices[row]) for row in rows]
            weights: list[float] = [len(choices[row]) for row in rows]
            if len(rows) < len(choices):
                moves += whims.sample(spare, _STAND_INS)
                weights += [len(spare) / _STAND_INS] * _STAND_INS
            wins = self._wins(turn, seat, moves)
            total, weight = (
                sum(w for w, win in zip(weights, wins, strict=True) if win),
                sum(weights),
            )
            for row, own, win in zip(rows, weights, wins, strict=False):
                if row in found:
                    found[row] += win - (total - own * win) / (weight - own)
        return {row: round(sum_ / self._plan.repeats, 6) for row, sum_ in found.items()}

    def _wins(self, turn: Turn, seat: int, moves: list[Move]) -> list[bool]:
        chance, whims, results = self._chance, self._whims, self._results
        start = furthest = chance.drawn, whims.drawn
        wins = []
        for move in moves:
            chance.drawn, whims.drawn = start
            end = self._walker.end_after(turn, turn.picks | {seat: move}, chance, whims)
            furthest = max(furthest[0], chance.drawn), max(furthest[1], whims.drawn)
            wins.append(won(end, seat))
            results.cut_off += end == UNFINISHED
        chance.drawn, whims.drawn = furthest
        results.trials, results.wins = results.trials + len(wins), results.wins + sum(wins)
        if not self._plan.plain and thread_time() > self._deadline:
            raise TooSlow(
                "These bots are too slow to play each position on many times. Use quicker bots, "
                "or ask for a number of games, such as games=50, and wait."
            )
        return wins


def _add(sums: dict[Any, list[Any]], key: Hashable, value: float) -> None:
    part = sums.setdefault(key, [0, 0])
    part[0] += value
    part[1] += 1


def _keep(kept: dict[Any, Parts], sums: dict[Any, list[Any]]) -> None:
    for key, (total, turns) in sums.items():
        if key not in kept:
            kept[key] = Counter()
        kept[key][round(total, 6), turns] += 1
