"""One playing of a turn-based game, with every move checked and every position kept."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from gamekit.core.errors import ESCAPES, GameError, IllegalMove, brief, explain
from gamekit.core.game import Game, as_game, is_real_time
from gamekit.core.hooks import hook
from gamekit.core.moves import Move, allows, in_order, is_move, read_number
from gamekit.core.outcome import Outcome
from gamekit.core.replay import Replay
from gamekit.core.rng import Rewindable, Rng, checked_seed

_MOVES_LISTED = 12


class Position(NamedTuple):
    state: Any
    drawn: int
    """Draws made so far. Undo goes back to the same draws, so it cannot re-roll a die."""
    outcome: Outcome | None
    mover: int | None
    moves: Sequence[Move]


class Match:
    """A move that fails, for any reason, leaves the match as it was."""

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
        try:
            self.positions = [self._reach(self.game.start(self._rng), "start")]
        except ESCAPES as error:
            raise GameError(explain(error)) from None

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far. It is a copy, so code that runs at every move counts with `made`."""
        if self._history is None:
            self._history = tuple(self._moves)
        return self._history

    @property
    def made(self) -> int:
        """How many moves have been made."""
        return len(self._moves)

    @property
    def state(self) -> Any:
        return self.positions[-1].state

    @property
    def outcome(self) -> Outcome | None:
        return self.positions[-1].outcome

    @property
    def mover(self) -> int | None:
        """Whose turn it is, or None once the game is over."""
        return self.positions[-1].mover

    def moves(self) -> Sequence[Move]:
        moves = self.positions[-1].moves
        return list(moves) if isinstance(moves, list) else moves

    def view(self, player: int | None) -> Any:
        return self.game.view(self.state, checked_player(self.game, player))

    def play(self, move: Move) -> None:
        """Make a move, or raise IllegalMove with the reason."""
        self._admit(move)
        try:
            self._record(move, self.game.apply(self.state, move, self._rng))
        except ESCAPES as error:
            raise GameError(explain(error)) from None

    def follow(self, move: Move, result: Move | None) -> None:
        """Make a recorded move, and take its recorded result as given, if it has one.

        A game whose physics repeats only on one platform has two more hooks: `result(state)` is
        what the last move came to, and `apply_result(state, move, result)` takes that as given.
        """
        apply_result = hook(self.game, "apply_result")
        if result is None or apply_result is None:
            self.play(move)
            return
        self._admit(move)
        try:
            state = apply_result(self.state, move, result)
        except (TypeError, ValueError, LookupError):
            raise IllegalMove(f"{brief(move)} can't have come to {brief(result)}.") from None
        self._record(move, state)

    def undo(self) -> None:
        if not self._moves:
            raise GameError("There is no move to undo.")
        self._moves.pop()
        self._history = None
        self.positions.pop()

    def read(self, text: str) -> Move:
        """The move that typed text stands for. It may still be illegal."""
        text = text.strip()
        move = self.game.parse(self.view(self.mover), text)
        if move is not None:
            return move
        moves = self.positions[-1].moves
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
        return Replay(game.name, game.rules, self.seed, self.history, game.version, (), results)

    @classmethod
    def from_replay(cls, replay: Replay, game: Game) -> Self:
        """The match at the end of a replay."""
        match = cls(replay.fit(as_game(game)), replay.seed)
        for index, move in enumerate(replay.moves):
            try:
                match.follow(move, replay.results[index] if index < len(replay.results) else None)
            except IllegalMove as error:
                raise GameError(
                    f"Move {index + 1} of this replay does not fit the rules. {error}"
                ) from None
        return match

    def __repr__(self) -> str:
        return f"<Match of {self.game.name}, {self.made} moves played>"

    def _admit(self, move: Move) -> None:
        if self.outcome:
            raise IllegalMove("The game is over. Undo a move, or start a new game.")
        if not is_move(move):
            raise IllegalMove(
                f"{brief(move)} is not a move: a move is text, a whole number, or a tuple of them."
            )
        if not allows(self.positions[-1].moves, move):
            raise IllegalMove(self._reason(move))
        drawn = self.positions[-1].drawn
        if self._rng.drawn != drawn:  # A move was undone, or failed after it drew.
            if not isinstance(self._rng, Rewindable):
                self._rng = Rewindable(Rng(self.seed))
            self._rng.drawn = drawn

    def _reason(self, move: Move) -> str:
        moves = self.positions[-1].moves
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
            return Position(state, self._rng.drawn, checked_outcome(game, outcome), None, ())
        moves, mover = in_order(game.moves(state), game.moves), game.mover(state)
        if not moves:
            raise stuck()
        if mover not in range(game.players):
            raise GameError(
                f"mover gave {brief(mover)}, but players count from 0 to {game.players - 1}: "
                "return one of those, or set players."
            )
        return Position(state, self._rng.drawn, None, int(mover), moves)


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
    return outcome
