"""A fixed number for every move, and rewards for outcomes, as other toolkits want them."""

from collections.abc import Iterable, Sequence
from itertools import islice

from gamekit.core import Game, GameError, Move, Outcome
from gamekit.core.errors import brief
from gamekit.core.game import as_game, is_real_time
from gamekit.core.hooks import hook
from gamekit.core.moves import in_order
from gamekit.lab.plan import make_plan

MAX_NUMBERED = 1_000_000
_GAMES, _MOVES = 500, 50_000


def rewards(game: Game, outcome: Outcome | None) -> list[float]:
    """1 for a winner, -1 for a loser, and 0 for a draw or a game that goes on."""
    if outcome is None or outcome.kind == "draw":
        return [0.0] * game.players
    return [1.0 if seat in outcome.winners else -1.0 for seat in range(game.players)]


class Numbering:
    """The moves are those given, or the game's `all_moves()`, or those met in a sample of games."""

    def __init__(self, game: Game, moves: Iterable[Move] | None = None) -> None:
        self.game = game = as_game(game)
        if is_real_time(game):
            raise GameError(f"{game.name} is a real-time game: only turn-based ones have moves.")
        plan = make_plan(game, "random", 0)
        self.max_moves, self.has_chance, self.zero_sum = plan.max_moves, False, True
        if moves is None and hook(game, "all_moves"):
            moves = hook(game, "all_moves")()
        met: set[Move] = set()
        spans: set[range] = set()
        turns = 0
        for played in plan.play(range(_GAMES)):
            self.has_chance |= played.match.positions[-1].drawn > 0
            self.zero_sum &= not sum(rewards(game, played.match.outcome))
            for position in played.match.positions if moves is None else ():
                if isinstance(position.moves, range):
                    spans.add(position.moves)
                else:
                    met.update(position.moves)
            if (turns := turns + played.length) > _MOVES:
                break
        if spans := set(filter(None, spans)):
            ends = [end for span in spans for end in (span[0], span[-1])]
            met.update(range(min(ends), max(ends) + 1)[: MAX_NUMBERED + 1])
        listed = in_order(met) if moves is None else islice(moves, MAX_NUMBERED + 1)
        self.moves = list(dict.fromkeys(listed))
        if len(self.moves) > MAX_NUMBERED:
            raise GameError(f"{game.name} has too many moves to number: over {MAX_NUMBERED:,}.")
        self._numbers = {move: number for number, move in enumerate(self.moves)}

    def numbers(self, moves: Sequence[Move]) -> list[int]:
        try:
            return sorted({self._numbers[move] for move in moves})
        except KeyError as error:
            raise GameError(
                f"The move {brief(error.args[0])} has no number. List every move that the game "
                "can have, with moves=[...] or a method all_moves(self)."
            ) from None
