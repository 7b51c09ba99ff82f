"""One playing of a real-time game: its state now, and the inputs that led there."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self, cast

from gamekit.core.bookmarks import Bookmarks
from gamekit.core.errors import ESCAPES, GameError, brief, explain
from gamekit.core.game import Game, as_game, is_real_time
from gamekit.core.inputs import TICKS_PER_SECOND, Input
from gamekit.core.match import checked_outcome, checked_player, no_state
from gamekit.core.outcome import Outcome
from gamekit.core.replay import Replay
from gamekit.core.rng import Rng, checked_seed
from gamekit.core.rules import Value
from gamekit.core.states.copier import Copier
from gamekit.core.states.hiding import view_of
from gamekit.core.states.state import State
from gamekit.core.steps import stepped
from gamekit.core.tape import MAX_TICKS, Tape, decode, encode


class _Past(NamedTuple):
    tape: Tape
    games: dict[int, Game]
    bookmarks: Bookmarks

    def copy(self) -> "_Past":
        return _Past(self.tape.copy(), dict(self.games), self.bookmarks.copy())


class Run:
    """A step that fails, for any reason, leaves the run as it was.

    Only the inputs are kept for good. A rewind plays on from the nearest bookmark, or for a
    mutable world from the start.
    """

    state: Any
    outcome: Outcome | None
    tick: int
    """How many ticks have been played. There are 60 in a second."""

    def __init__(self, game: Game, seed: int = 0) -> None:
        self.game = as_game(game)
        if not is_real_time(self.game):
            raise GameError(
                f"{self.game.name} is played in turns, so it has a gk.Match, not a Run."
            )
        self.seed = checked_seed(seed)
        self._games = {0: self.game}  # By the tick from which each set of rules holds.
        self._tape = Tape()
        self._bookmarks, self._copier = Bookmarks(), Copier(self.game)
        self._last: tuple[tuple[Input, ...], str] = ((), "")
        self._begin()

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def rules_changed(self) -> bool:
        """Whether more than one set of rules has had a part in this run."""
        return len(self._games) > 1

    @property
    def can_copy(self) -> bool:
        """False for a mutable world, such as a physics engine's."""
        return self._copier.works

    def view(self, player: int | None) -> Any:
        """What a seat sees now. Later ticks leave it as it is, unless the world is mutable."""
        game, player = self.game, checked_player(self.game, player)
        if type(game).view is Game.view and isinstance(self.state, State) and self._copier.works:
            return view_of(self.state, player, self._copier.constants())
        view = game.view(self.state, player)
        return self._copier.copy(view) if self._copier.is_needed else view

    def step(self, inputs: Input | Sequence[Input] = ()) -> None:
        """Play one tick, given an Input for each seat. Seats left out do nothing."""
        if self.outcome:
            raise GameError("The game is over. Rewind, or start a new run.")
        if self.tick >= MAX_TICKS:
            raise GameError("A run lasts three hours at most. Start a new one.")
        given = tuple(inputs) if isinstance(inputs, (list, tuple)) else (inputs,)
        # The game gets what a replay will give it: the inputs as they are read back.
        seats, code = self._last
        if not seats or given != seats:
            players = self.game.players
            if len(given) > players:
                raise GameError(f"step takes one input a seat: {players}, not {len(given)}.")
            code = encode((*given, *[Input()] * (players - len(given))))
            seats, code = self._last = decode(code), code
        try:
            self._advance(seats)
        except BaseException:
            self.rewind(0)
            raise
        self._tape.add(code)

    def change_rules(self, /, **rules: Value) -> None:
        """Play on under other rules. Before the first tick, this starts again under them."""
        game = self.game.with_rules(**rules)
        if game.players != self.game.players and self.tick:
            raise GameError("The number of players can't change during a run. Start a new one.")
        if game.rules == self.game.rules:
            return
        before, self.game = self.game, game
        if not self.tick:
            try:
                self._begin()
            except BaseException:
                self.game = before
                raise
            self._last = ((), "")
        self._games[self.tick] = game

    def rewind(self, ticks: int = TICKS_PER_SECOND) -> None:
        """Go back, to the state and the rules of that moment. What came after is forgotten."""
        if not hasattr(ticks, "__index__"):
            raise GameError(
                f"rewind takes a whole number of ticks, {TICKS_PER_SECOND} to a second, "
                f"not {brief(ticks)}."
            )
        target = max(0, self.tick - max(0, int(ticks)))
        self._return_to(target, _Past(self._tape, self._games, self._bookmarks))

    def replay(self) -> Replay:
        games = list(self._games.items())
        first = games[0][1]
        changes = tuple(
            (tick, name, value)
            for (_, before), (tick, after) in pairwise(games)
            for name, value in after.rules.items()
            if value != before.rules[name]
        )
        moves = tuple(self._tape.entries())
        return Replay(first.name, first.rules, self.seed, moves, first.version, changes)

    @classmethod
    def from_replay(cls, replay: Replay, game: Game) -> Self:
        """The run at the end of a replay."""
        playback = Playback(replay, game, cls)
        playback.seek(playback.ticks)
        run = cast(Self, playback.run)
        if run.tick < playback.ticks:
            raise GameError(
                f"This replay does not fit the rules: the game ends at tick {run.tick:,} "
                f"of its {playback.ticks:,}."
            )
        return run

    def __repr__(self) -> str:
        return f"<Run of {self.game.name}, {self.tick} ticks played>"

    def _past(self) -> _Past:
        return _Past(self._tape, self._games, self._bookmarks).copy()

    def _return_to(self, target: int, past: _Past) -> None:
        self._tape, self._bookmarks = past.tape, past.bookmarks
        self._tape.cut(target)
        self._bookmarks.cut(target)
        self._games = {tick: game for tick, game in past.games.items() if tick <= target}
        if self._copier.works and (mark := self._bookmarks.latest(target)):
            self.tick = mark.tick
            self.game = self._games[max(tick for tick in self._games if tick <= self.tick)]
            state, self._rng = mark.open(self._copier)
            self._reach(state, "step")
        else:
            self.game = self._games[0]
            self._begin()
        while self.tick < target:
            self._advance(decode(self._tape[self.tick]))
            self.game = self._games.get(self.tick, self.game)

    def _begin(self) -> None:
        rng = Rng(self.seed)
        try:
            self._reach(self._copier.first_state(self.game, rng), "start")
        except ESCAPES as error:
            raise GameError(explain(error)) from None
        self._rng, self.tick = rng, 0

    def _advance(self, inputs: tuple[Input, ...]) -> None:
        try:
            self._reach(stepped(self.game, self.state, inputs, self._rng), "step")
        except ESCAPES as error:
            raise GameError(explain(error)) from None
        self.tick += 1
        if not self.tick % TICKS_PER_SECOND:
            self._bookmarks.add(self.tick, self.state, self._rng, self._copier)

    def _reach(self, state: Any, method: str) -> None:
        if state is None:
            raise no_state(method)
        outcome = self.game.outcome(state)
        self.outcome = None if outcome is None else checked_outcome(self.game, outcome)
        self.state = state


class Playback:
    """Plays a replay on `.run`, to any tick, forward or back."""

    def __init__(self, replay: Replay, game: Game, kind: type[Run] = Run) -> None:
        self.run = kind(replay.fit(as_game(game)), replay.seed)
        self._tape = Tape.of(replay.moves, self.run.game.players)
        self.ticks = len(self._tape)
        self._changes: dict[int, dict[str, Value]] = {}
        for tick, name, value in replay.changes:
            self._changes.setdefault(tick, {})[name] = value
        self._furthest = self.run._past()

    @classmethod
    def of(cls, run: Run) -> Self:
        """A run's replay, which starts with the run's bookmarks and so is quick to go anywhere."""
        first = run._games[0]
        playback = cls(
            Replay(first.name, first.rules, run.seed, (), first.version), first, type(run)
        )
        playback._furthest = run._past()
        playback._tape, playback.ticks = playback._furthest.tape, run.tick
        playback._changes = {tick: game.rules for tick, game in run._games.items()}
        return playback

    def seek(self, tick: int) -> None:
        run, tick = self.run, max(0, min(tick, self.ticks))
        if not run.tick <= tick <= run.tick + TICKS_PER_SECOND:
            if run.tick > len(self._furthest.tape):
                self._furthest = run._past()
            known = min(tick, len(self._furthest.tape))
            mark = self._furthest.bookmarks.latest(known)
            if tick < run.tick or (mark and mark.tick > run.tick):
                run._return_to(known, self._furthest.copy())
        while run.tick < tick and not run.outcome:
            run.step(decode(self._tape[run.tick]))
            if run.tick in self._changes:
                run.change_rules(**self._changes[run.tick])
