"""A plan fixes every game of a playtest by its number, so any process can play any of them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf
from time import thread_time
from typing import Any

from gamekit.core import Game, GameError, IllegalMove, Match, Move, Replay, Rng
from gamekit.core.errors import FAILURES, explain
from gamekit.core.game import is_real_time
from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.rng import MAX_SEED, checked_seed
from gamekit.core.run import Run
from gamekit.lab.bots import Player, check_bot, make_bot, name_of
from gamekit.lab.course.tracks import Track, Tracked, tracks_of
from gamekit.lab.limits import checked_count
from gamekit.lab.measures import UNFINISHED, End, Measure, Measured, chosen
from gamekit.lab.words import seat_name
from gamekit.parts.words import count

MAX_GAMES = 10_000_000
MAX_MOVES = 3_000
MAX_TICKS = 180 * TICKS_PER_SECOND
ROWS_KEPT = 10_000
_SINGLES, _BLOCK = 32, 16


class Fault(GameError):
    """A game or a bot went wrong in a playtest. `replay` leads up to it, where there is one."""

    def __init__(self, message: str, game: Game, seed: int, replay: Replay | None) -> None:
        super().__init__(message)
        self.game, self.seed, self.replay = game, seed, replay

    def __reduce__(self) -> tuple[Any, ...]:
        return Fault, (str(self), self.game, self.seed, self.replay)


class TooSlow(GameError):
    """One game outlasted the time allowed."""


@dataclass(frozen=True)
class Played:
    end: End
    length: int
    match: Any
    """The Match, or the Run of a real-time game."""


@dataclass(frozen=True)
class Plan:
    game: Game
    bots: tuple[Player, ...]
    seed: int
    measures: tuple[Measure, ...]
    max_moves: int
    rows: int = ROWS_KEPT
    """How many games keep a row of their own. The rest are only counted."""
    patience: float = inf
    """Seconds of computing that one game may take."""
    casting: str = ""
    """What the lab found when it chose the bots itself, if that is worth saying."""
    tracks: tuple[Track, ...] = ()
    skipped: int = 0
    """Deals that come before game 0, for a study that plays on in batches."""

    @cached_property
    def plain(self) -> bool:
        """Whether the games are random walks, which need no Match, views or bots."""
        game = self.game
        return (
            all(bot == "random" for bot in self.bots)
            and not is_real_time(game)
            and not hook(game, "candidates")
            and not any(measure.of_match for measure in self.measures)
            and not any("random" in game.bots(seat) for seat in range(game.players))
        )

    @property
    def bot_names(self) -> list[str]:
        return [name_of(bot) for bot in self.bots]

    def seed_of(self, number: int) -> int:
        """The seed that deals this game in gk.Match."""
        return (self.seed * MAX_GAMES + self.skipped + number) % MAX_SEED

    def block_of(self, number: int) -> range:
        """The games that share a stream of bots' draws. Seeding one costs half a quick game."""
        if number < _SINGLES or not self.plain:
            return range(number, number + 1)
        first = number - number % _BLOCK
        return range(first, first + _BLOCK)

    def bots_seed(self, first: int) -> int:
        return MAX_SEED + 1 + self.seed_of(first)  # Past every seed that a deal can have.

    def play(self, numbers: range) -> Iterator[Played]:
        """Play with every move checked, from the first game of a block."""
        for number in numbers:
            if number == self.block_of(number).start:
                rng = Rng(self.bots_seed(number))
            yield self._play_one(self.seed_of(number), rng)

    def again(self, number: int) -> Played:
        *_, last = self.play(range(self.block_of(number).start, number + 1))
        return last

    def alone(self, number: int) -> Played:
        """That game's deal, with a stream of bots' draws all its own."""
        return self._play_one(self.seed_of(number), Rng(self.bots_seed(number)))

    def fault(self, error: BaseException, seed: int, replay: Replay | None, what: str) -> Fault:
        if replay is None:
            return Fault(f"{what} with seed {seed}. {explain(error)}", self.game, seed, None)
        after = "" if is_real_time(self.game) else f", after {count(len(replay.moves), 'move')}"
        return Fault(f"{what} with seed {seed}{after}. {explain(error)}", self.game, seed, replay)

    def _play_one(self, seed: int, rng: Rng) -> Played:
        game = self.game
        if is_real_time(game):
            return self._run_one(seed, rng)
        match, what, deadline = None, "The game went wrong", thread_time() + self.patience
        try:
            match = Match(game, seed)
            bots = [make_bot(game, bot, seat) for seat, bot in enumerate(self.bots)]
            for _ in range(self.max_moves):
                state, _, _, seat, moves = match.positions[-1]
                if seat is None:
                    break
                if thread_time() > deadline:
                    raise TooSlow(
                        f"One game with these bots takes over {self.patience:g} seconds. Use "
                        "quicker bots, or ask for a number of games, such as games=10, and wait."
                    )
                view, move = game.view(state, seat), None
                try:
                    move = bots[seat](view, _guarded(moves), rng)
                    match.play(move)
                except FAILURES as error:
                    # What goes wrong while one of the toolkit's bots looks ahead is the game's.
                    is_own = self.bots[seat] not in ("random", "greedy", "search", "best")
                    if isinstance(error, IllegalMove) or (move is None and is_own):
                        deed = "moved illegally" if isinstance(error, IllegalMove) else "failed"
                        what = f"The bot of {seat_name(seat)} ({name_of(self.bots[seat])}) {deed}"
                    raise
        except TooSlow:
            raise
        except FAILURES as error:
            raise self.fault(error, seed, match.replay() if match else None, what) from error
        return Played(end_of(match), match.made, match)

    def _run_one(self, seed: int, rng: Rng) -> Played:
        from gamekit.lab.real_time import play_out

        bots = [make_bot(self.game, bot, seat) for seat, bot in enumerate(self.bots)]
        try:
            run = play_out(self.game, seed, bots, rng, self.max_moves)
        except FAILURES as error:
            # Playing up to an endless loop again would double the wait.
            replay = None if isinstance(error, Runaway) else self._run_to_fault(seed, Rng(rng.seed))
            raise self.fault(error, seed, replay, "The game went wrong") from error
        return Played(end_of(run), run.tick, run)

    def _run_to_fault(self, seed: int, rng: Rng) -> Replay | None:
        run = None
        with suppress(*FAILURES):
            run = Run(self.game, seed)
            bots = [make_bot(self.game, bot, seat) for seat, bot in enumerate(self.bots)]
            while not run.outcome and run.tick < self.max_moves:
                run.step([bot(run.view(seat), rng) for seat, bot in enumerate(bots)])
        return run.replay() if run else None


def _guarded(moves: Sequence[Move]) -> Sequence[Move]:
    """A bot may sort or empty its list without changing what is legal."""
    return list(moves) if isinstance(moves, list) else moves


def end_of(match: Any) -> End:
    outcome = match.outcome
    return UNFINISHED if outcome is None else outcome.winners or outcome.kind


def aligned(number: int, plans: Iterable[Plan]) -> int:
    """The first game from `number` on that starts a block in every plan."""
    return max(plan.block_of(number - 1).stop for plan in plans)


def make_plan(
    game: Game,
    bots: Player | Iterable[Player],
    seed: int,
    measure: Measured = None,
    max_moves: int | None = None,
    track: Tracked = None,
) -> Plan:
    """A plan from what a user typed, with every part checked."""
    seats = tuple(bots) if isinstance(bots, Iterable) and not isinstance(bots, str) else (bots,)
    if len(seats) == 1:
        seats *= game.players
    if len(seats) != game.players:
        raise GameError(
            f"{game.name} has {count(game.players, 'player')}, but {count(len(seats), 'bot')} "
            "were given. Give one for all, or one for each seat."
        )
    for seat, bot in enumerate(seats):
        check_bot(game, bot, seat)
    if max_moves is None:
        max_moves = hook(game, "max_moves")
    if max_moves is None:
        max_moves = MAX_TICKS if is_real_time(game) else MAX_MOVES
    most = checked_count("max_moves", max_moves, 1_000_000)
    measures, tracks = chosen(game, measure), tracks_of(game, track)
    return Plan(game, seats, checked_seed(seed), measures, most, tracks=tracks)
