"""Plays a game on at random for a search, and says what its end is worth to each player."""

from collections.abc import Callable, Sequence
from math import floor
from time import thread_time
from typing import Any, TypeAlias

from gamekit.core import Game, Move, Outcome, Rng
from gamekit.core.hooks import hook
from gamekit.core.match import stuck
from gamekit.core.moves import in_order
from gamekit.core.steps import Steps, movers_of, moves_of
from gamekit.core.teams import sides_of, teams_of
from gamekit.lab.bots.positions import Position, Positions
from gamekit.lab.bots.simple import thinned, worth_thought

Rewards: TypeAlias = Sequence[float]
Draw: TypeAlias = Callable[[], float]

EXPLORE = 0.75
_ROLLOUT = 80
_MOST_MOVES = 48
_SECONDS = 1.0
_MOVES_A_PAUSE = 400


class Effort:
    """What one decision may spend: so many simulations, so many moves, and a second."""

    def __init__(self, simulations: int, steps: int) -> None:
        self.allowed = self.left = simulations
        self._steps, self._deadline = steps, thread_time() + _SECONDS

    def spare(self, simulations: int) -> None:
        """These were made on earlier turns."""
        self.allowed = self.left = max(1, self.left - simulations)

    def next_pause(self, spent: int) -> int:
        """The moves after which to ask again, or 0 to stop. A look at the clock is not free."""
        if spent >= self._steps or thread_time() > self._deadline:
            return 0
        return min(self._steps, spent + min(1 + spent // 2, _MOVES_A_PAUSE))


class Playouts:
    def __init__(self, game: Game, steps: int) -> None:
        self.game, self.rules = game, Steps(game, None)
        self.narrows = bool(hook(game, "candidates"))
        self.spent = 0
        """Moves tried for this decision, remembered or not."""
        self.start = 0.0
        """The score where the search began, for players who have no rival to be measured by."""
        self._rewards: dict[tuple[int, ...] | str, Rewards] = {}
        self._depth = max(2, min(_ROLLOUT, steps // 20))
        self._score, self._sides = hook(game, "score"), sides_of(game)
        self._may_share = not teams_of(game)
        """Players who declare no teams are taken to share a score until theirs differ."""

    def options(self, state: Any, mover: int) -> Sequence[Move]:
        if self.rules.at_once:
            moves = moves_of(self.game, state, mover)
        elif not (moves := in_order(self.game.moves(state), self.game.moves)):
            raise stuck()
        if self.narrows:
            moves = worth_thought(self.game, self.game.view(state, mover), moves)
        return thinned(moves)

    def note_start(self, state: Any) -> None:
        if self._score and (len(self._sides) == 1 or self._may_share):
            self.start = self._scores(state)[0]

    def _scores(self, state: Any) -> list[float]:
        scores = [sum([self._score(state, seat) for seat in side]) for side in self._sides]
        self._may_share = self._may_share and min(scores) == max(scores)
        return scores

    def roll_out(self, state: Any, rng: Rng, draw: Draw, made: int = 0) -> Rewards:
        """Play on at random. `made` counts the moves that this playout has behind it."""
        game = self.game
        ending, legal, apply = self.rules.outcome, game.moves, self.rules.push
        if self.rules.at_once:
            return self._roll_out_rounds(state, rng)
        for step in range(made, self._depth):
            if outcome := ending(state):
                self.spent += step
                return self.final(outcome, state)
            moves = self.options(state, game.mover(state)) if self.narrows else legal(state)
            if type(moves) is not list:
                moves = in_order(moves, legal)
            if not moves:
                raise stuck()
            state = apply(state, moves[floor(draw() * len(moves))], rng)
        self.spent += self._depth
        outcome = ending(state)
        return self.final(outcome, state) if outcome else self._standing(state)

    def roll_through(self, known: Positions, position: Position, rng: Rng, draw: Draw) -> Rewards:
        """The very playout that `roll_out` gives, through positions that are remembered."""
        if not known.remembers:
            return self.roll_out(position.state, rng, draw)
        for step in range(self._depth):
            if end := position.end:
                self.spent += step
                if rewards := position.rewards:
                    return rewards
                rewards = self.final(end, position.state)
                # What a loss is worth depends on where the search began.
                position.rewards = None if end.kind == "loss" else rewards
                return rewards
            if not (after := position.after or self.list_moves(position)):
                return self.roll_out(position.state, rng, draw, step)
            index = floor(draw() * len(after))
            position = after[index] or known.step(position, index, rng)
        return self.roll_out(position.state, rng, draw, self._depth)

    def list_moves(self, position: Position) -> list[Position | None] | None:
        """None where the moves are too many to keep a place for each."""
        if type(moves := self.game.moves(position.state)) is not list:
            moves = in_order(moves, self.game.moves)
        if not moves:
            raise stuck()
        if (size := len(moves)) <= _MOST_MOVES:
            position.moves, position.after = moves, [None] * size
        return position.after

    def _roll_out_rounds(self, state: Any, rng: Rng) -> Rewards:
        rules, limit = self.rules, self.spent + self._depth
        while not (outcome := rules.outcome(state)) and self.spent < limit:
            movers = movers_of(self.game, state)
            picks = {seat: rng.choice(self.options(state, seat)) for seat in movers}
            state = rules.push_all(state, picks, rng)
            self.spent += len(picks)
        return self.final(outcome, state) if outcome else self._standing(state)

    def final(self, outcome: Outcome, state: Any) -> Rewards:
        players, sides = self.game.players, len(self._sides)
        if outcome.kind == "loss" and (sides == 1 or (self._score and self._may_share)):
            near = self._standing(state)  # A near miss shows the way to a win.
            if sides == 1 or self._may_share:
                return [chance / 4 for chance in near]
        key = outcome.winners or outcome.kind
        if key not in self._rewards:
            self._rewards[key] = [
                1 / max(sides, 2) if key == "draw" else float(seat in outcome.winners)
                for seat in range(players)
            ]
        return self._rewards[key]

    def _standing(self, state: Any) -> Rewards:
        """A guess at each player's chances in an unfinished game, from the scores."""
        sides = self._sides
        chances = [1 / max(len(sides), 2)] * self.game.players
        if self._score is None:
            return chances
        scores = self._scores(state)
        middle = self.start if len(sides) == 1 or self._may_share else sum(scores) / len(sides)
        scale = 3 + abs(middle) / 2
        for side, score in zip(sides, scores, strict=True):
            for seat in side:
                chances[seat] = 0.5 + 0.45 * (score - middle) / (abs(score - middle) + scale)
        return chances
