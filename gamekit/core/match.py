"""One playing of a turn-based game, with every move checked and every position kept."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Self

from gamekit.core.errors import ESCAPES, GameError, IllegalMove, brief, callers_line, explain
from gamekit.core.game import Game, as_game, is_real_time
from gamekit.core.hooks import hook
from gamekit.core.moves import Move, allows, in_order, is_move, read_number
from gamekit.core.outcome import Outcome
from gamekit.core.replay import Replay
from gamekit.core.rng import Rewindable, Rng, checked_seed
from gamekit.core.states.memory import watched
from gamekit.core.states.state import Pile, State
from gamekit.core.states.survey import starts_with_state
from gamekit.core.steps import changed, movers_of, moves_of, picks_at_once
from gamekit.core.teams import shared, teams_of

_MOVES_LISTED = 12
_EARLY = "picked by"
"""A replay has `(_EARLY, player, move)` for a pick that came before the first mover's."""


class Position(NamedTuple):
    """One moment of a match."""

    state: Any
    drawn: int
    """Draws made so far. Undo goes back to the same draws, so it cannot re-roll a die."""
    outcome: Outcome | None
    mover: int | None
    moves: Sequence[Move]


class _Round(NamedTuple):
    """Where players pick at once: each mover's moves, and the picks that are in."""

    moves: dict[int, Sequence[Move]]
    picks: dict[int, Move]

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.moves if seat not in self.picks)


class Match:
    """A move that fails, for any reason, leaves the match as it was.

    Where players pick at once, each pick is a move, and the state changes with the last of them.
    The mover of an earlier position is whoever moved from it.
    """

    def __init__(self, game: Game, seed: int = 0) -> None:
        self.game = as_game(game)
        if is_real_time(self.game):
            raise GameError(
                f"{self.game.name} is a real-time game, so it has a gk.Run, not a Match."
            )
        self.seed = checked_seed(seed)
        self._rng = Rng(self.seed)
        self._moves: list[Move] = []
        self._history: tuple[Move, ...] | None = ()
        self._rounds: list[_Round] | None = [] if picks_at_once(self.game) else None
        try:
            self.positions = [self._reach(self.game.start(self._rng), "start")]
            """Every position so far, from the start."""
        except ESCAPES as error:
            raise GameError(explain(error)) from None
        starts_with_state[type(self.game)] = isinstance(self.state, State)

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far. It is a copy, so `len(positions) - 1` counts a long match sooner."""
        if self._history is None:
            self._history = tuple(self._moves)
        return self._history

    @property
    def made(self) -> int:
        """How many moves have been made."""
        return len(self._moves)

    @property
    def state(self) -> Any:
        """Where everything is now, hidden cards included."""
        return self.positions[-1].state

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, with a `kind` and `winners`, or None while it goes on."""
        return self.positions[-1].outcome

    @property
    def mover(self) -> int | None:
        """Whose turn it is, or None once the game is over."""
        return self.positions[-1].mover

    @property
    def movers(self) -> tuple[int, ...]:
        """Everyone who may move now. The first of them is the `mover`."""
        if self._rounds:
            return self._rounds[-1].waiting
        return () if self.mover is None else (self.mover,)

    @property
    def picks(self) -> dict[int, Move]:
        """The picks of an unfinished round, which no other player may learn."""
        return dict(self._rounds[-1].picks) if self._rounds else {}

    def moves(self, player: int | None = None) -> Sequence[Move]:
        """The mover's legal moves, or a player's. Someone who may not move now has none."""
        moves = self.positions[-1].moves
        if player is not None and player != self.mover:
            waiting = checked_player(self.game, player) in self.movers
            moves = self._rounds[-1].moves[player] if self._rounds and waiting else []
        return list(moves) if isinstance(moves, list) else moves

    def view(self, player: int | None) -> Any:
        """What one player may see. Player None is a spectator."""
        return self.game.view(self.state, checked_player(self.game, player))

    def play(self, move: Move, player: int | None = None) -> None:
        """Make a move, or raise IllegalMove with the reason. It is the mover's, or `player`'s."""
        self._admit(move, player)
        try:
            if self._rounds:
                self._pick(self._rounds, move, self.movers[0] if player is None else int(player))
            else:
                self._record(move, self._after(self.game.apply, move, self._rng))
        except ESCAPES as error:
            raise GameError(explain(error)) from None

    def follow(self, move: Move, result: Move | None, player: int | None = None) -> None:
        """Make a recorded move, and take its recorded result as given, if it has one.

        A game whose physics repeats only on one platform has two more hooks: `result(state)` is
        what the last move came to, and `apply_result(state, move, result)` takes that as given.
        """
        apply_result = hook(self.game, "apply_result")
        if result is None or apply_result is None or self._rounds:
            # A subclass's play may take only the move.
            self.play(move) if player in (None, self.mover) else Match.play(self, move, player)
            return
        self._admit(move, player)
        try:
            state = self._after(apply_result, move, result)
        except (TypeError, ValueError, LookupError):
            raise IllegalMove(f"{brief(move)} can't have come to {brief(result)}.") from None
        self._record(move, state)

    def undo(self) -> None:
        """Take back the last move. The dice will fall as they did before."""
        if not self._moves:
            raise GameError("There is no move to undo.")
        self._moves.pop()
        self._history = None
        self.positions.pop()
        if self._rounds:
            self._rounds.pop()
            self._give_turn(self.movers[0])

    def read(self, text: str, player: int | None = None) -> Move:
        """The move that typed text stands for. It may still be illegal."""
        text = text.strip()
        move = self.game.parse(self.view(self.mover if player is None else player), text)
        if move is not None:
            return move
        moves = self.moves(player)
        if not isinstance(moves, range):
            for legal in moves[:10_000]:
                if text.lower() in (self.game.label(legal).lower(), str(legal).lower()):
                    return legal
        number = read_number(text)
        if number is None and isinstance(moves, range):
            raise IllegalMove(f"{brief(text)} is not a whole number. Type one like 12 or 1,500.")
        return text if number is None else number

    def replay(self) -> Replay:
        game = self.game
        results: tuple[Move, ...] = ()
        if result := hook(game, "result"):
            results = tuple(result(position.state) for position in self.positions[1:])
        moves = self.history
        if self._rounds:
            moves = tuple(
                move if at.mover == picking.waiting[0] else (_EARLY, at.mover or 0, move)
                for move, at, picking in zip(moves, self.positions, self._rounds, strict=False)
            )
        return Replay(game.name, game.rules, self.seed, moves, game.version, (), results)

    @classmethod
    def from_replay(cls, replay: Replay, game: Game) -> Self:
        """The match at the end of a replay."""
        match = cls(replay.fit(as_game(game)), replay.seed)
        for index, move in enumerate(replay.moves):
            result = replay.results[index] if index < len(replay.results) else None
            try:
                match move:
                    case (mark, int(player), pick) if mark == _EARLY and match._rounds:
                        match.follow(pick, result, player)
                    case _:
                        match.follow(move, result)
            except IllegalMove as error:
                raise GameError(
                    f"Move {index + 1} of this replay does not fit the rules. {error}"
                ) from None
        return match

    def __repr__(self) -> str:
        return f"<Match of {self.game.name}, {self.made} moves played>"

    def _admit(self, move: Move, player: int | None) -> None:
        if self.outcome:
            raise IllegalMove("The game is over. Undo a move, or start a new game.")
        if not is_move(move):
            raise IllegalMove(
                f"{brief(move)} is not a move: a move is text, a whole number, or a tuple of them."
            )
        if player is not None and player not in self.movers:
            raise IllegalMove(f"{self._not_yours(player)} {callers_line()}".strip())
        moves = self.positions[-1].moves if player is None else self.moves(player)
        if not allows(moves, move):
            raise IllegalMove(self._reason(move, moves))
        drawn = self.positions[-1].drawn
        if self._rng.drawn != drawn:  # A move was undone, or failed after it drew.
            if not isinstance(self._rng, Rewindable):
                self._rng = Rewindable(Rng(self.seed))
            self._rng.drawn = drawn

    def _not_yours(self, player: int) -> str:
        movers = " or ".join(f"player={seat}" for seat in self.movers)
        if player not in range(self.game.players):
            return f"There is no player {brief(player)}: they count from 0. Play for {movers}."
        if player in self.picks:
            return f"Player {player} has picked already. Play for {movers}, or undo first."
        return f"It is not player {player}'s turn. Play for {movers}."

    def _reason(self, move: Move, moves: Sequence[Move]) -> str:
        try:
            if reason := self.game.refusal(self.state, move):
                return reason
        except (TypeError, ValueError, LookupError):
            pass  # A game's reasons need only cover moves of the shape that it uses.
        if isinstance(moves, range):
            return f"You can't play {brief(move)}: it must be from {moves[0]:,} to {moves[-1]:,}."
        listed = ", ".join(map(self._quoted, moves[:_MOVES_LISTED]))
        more = " and more" if len(moves) > _MOVES_LISTED else ""
        return f"You can't play {self._quoted(move)} now. The moves are {listed}{more}."

    def _quoted(self, move: Move) -> str:
        if isinstance(move, tuple):
            with suppress(TypeError, ValueError, LookupError, AttributeError):
                return brief(self.game.label(move))
        return brief(move)

    def _after(self, method: Callable[..., Any], *given: Any) -> Any:
        state = self.positions[-1].state
        if not isinstance(state, State):
            return method(state, *given)
        change = partial(_changed_by, method, given)
        return watched(state, self.game.players, self._rng, change)

    def _pick(self, rounds: list[_Round], move: Move, player: int) -> None:
        now = _Round(rounds[-1].moves, rounds[-1].picks | {player: move})
        before = self.positions[-1]._replace(mover=player, moves=now.moves[player])
        if now.waiting:
            rounds.append(now)
            self.positions.append(before)
            self._give_turn(now.waiting[0])
            self._moves.append(move)
            self._history = None
        else:  # In the order of the movers, so that who was quickest changes nothing.
            picks = {seat: now.picks[seat] for seat in now.moves}
            self._record(move, self._after(self.game.apply, picks, self._rng))
        self.positions[-2] = before

    def _give_turn(self, seat: int) -> None:
        assert self._rounds
        moves = self._rounds[-1].moves[seat]
        self.positions[-1] = self.positions[-1]._replace(mover=seat, moves=moves)

    def _record(self, move: Move, state: Any) -> None:
        self.positions.append(self._reach(state, "apply"))
        self._moves.append(move)
        self._history = None

    def _reach(self, state: Any, method: str) -> Position:
        game = self.game
        if state is None:
            raise no_state(method)
        outcome = game.outcome(state)
        if outcome is not None:
            outcome = checked_outcome(game, outcome)
            if self._rounds is not None:
                self._rounds.append(_Round({}, {}))
            return Position(state, self._rng.drawn, outcome, None, ())
        if self._rounds is not None:
            offers = {seat: _kept(moves_of(game, state, seat)) for seat in movers_of(game, state)}
            self._rounds.append(_Round(offers, {}))
            return Position(state, self._rng.drawn, None, *next(iter(offers.items())))
        moves, mover = _kept(in_order(game.moves(state), game.moves)), game.mover(state)
        if not moves:
            raise stuck()
        if mover not in range(game.players):
            raise GameError(
                f"mover gave {brief(mover)}, but players count from 0 to {game.players - 1}: "
                "return one of those, or set players."
            )
        return Position(state, self._rng.drawn, None, int(mover), moves)


def _changed_by(method: Callable[..., Any], given: tuple[Any, ...], state: State) -> State:
    return changed(state, method(state, *given))


def _kept(moves: Sequence[Move]) -> Sequence[Move]:
    """A pile also holds what others know of its cards."""
    return list(moves) if type(moves) is Pile else moves


def no_state(method: str) -> GameError:
    return GameError(f"{method} gave nothing back: end it by returning the new state.")


def stuck() -> GameError:
    return GameError(
        "The game is stuck, with no moves and no outcome: make outcome return gk.win, "
        "gk.draw() or gk.loss() when nobody can move."
    )


def checked_player(game: Game, player: int | None) -> int | None:
    if player is not None and player not in range(game.players):
        raise GameError(
            f"There is no player {brief(player)}: they count from 0 to {game.players - 1}."
        )
    return player


def checked_outcome(game: Game, outcome: object) -> Outcome:
    if not isinstance(outcome, Outcome):
        raise GameError(
            f"outcome gave {brief(outcome)}: return gk.win(player), gk.draw() or gk.loss(), "
            "or None while the game goes on."
        )
    if outcome.winners and outcome.winners[-1] >= game.players:
        raise GameError(
            f"outcome says that player {outcome.winners[-1]} won, but players count from 0 to "
            f"{game.players - 1}: name one of those, or set players."
        )
    return shared(outcome, teams_of(game))
