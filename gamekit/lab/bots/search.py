"""Monte Carlo tree search: try many games from here, and follow up the moves that do well.

With nothing hidden and no dice, the tree of tree.py proves wins and losses. Otherwise it
is an information-set search: each simulation starts from a fresh guess at what the bot cannot see.
Players who pick at once each keep their own tally at a position, so none answers another's pick.
"""

from collections.abc import Callable, Sequence
from math import log, sqrt
from typing import Any

from gamekit.core import Game, Move, Rng
from gamekit.core.game import hides_things
from gamekit.core.hooks import HOOKS, hook
from gamekit.core.states.memory import memory_of
from gamekit.core.steps import Steps, movers_of
from gamekit.lab.bots.playouts import EXPLORE, Effort, Playouts
from gamekit.lab.bots.simple import guesser, thinned, worth_thought
from gamekit.lab.bots.tree import Chance, Tree

SIMULATIONS = 1_000
STEPS: int = HOOKS["search_steps"].default
"""Moves tried for one decision. A game with slow moves sets a smaller `search_steps`."""
_STRAY = 0.2
"""The share of picks made at random. Without it, tallies fall into step and try few pairs."""


class _Edge:
    __slots__ = ("chances", "onward", "rounds", "total", "visits")

    def __init__(self) -> None:
        self.onward: dict[tuple[int, Move], _Edge] = {}
        self.rounds: dict[tuple[Move, ...], _Edge] | None = None
        """Where players pick at once, the position after each set of picks."""
        self.visits, self.chances, self.total = 0, 1, 0.0


class Search:
    """The bot. Its effort is counted in moves, so it plays alike on any machine.

    Only a game too slow for that count is cut short by the clock, at a second a decision.
    """

    def __init__(
        self, game: Game, seat: int, simulations: int = SIMULATIONS, steps: int | None = None
    ) -> None:
        self.game, self.seat, self.simulations = game, seat, simulations
        self.steps: int = steps or hook(game, "search_steps")
        self.simulated = self.tried = 0
        self.worths: dict[Move, float] = {}
        """How well each move did in the last search, from 0 to 1."""
        self._certain = not hides_things(game)
        self._playouts = Playouts(game, self.steps)
        self._tree: Tree | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tree": None}

    def __call__(self, view: Any, moves: Sequence[Move], rng: Rng) -> Move:
        options = list(thinned(worth_thought(self.game, view, moves)))
        if len(options) == 1:
            return options[0]
        rng.shuffle(options)
        if self._certain and not memory_of(view).is_masked:
            try:
                return self._counted(self._search_states, view, options, rng)
            except Chance:
                self._certain, self._tree = False, None
        return self._counted(self._search_guesses, view, options, rng)

    def _counted(self, search: Callable[..., Move], *asked: Any) -> Move:
        effort, self._playouts.spent = Effort(self.simulations, self.steps), 0
        move = search(*asked, effort)
        self.simulated += effort.allowed - effort.left
        self.tried += self._playouts.spent
        return move

    def _search_states(self, state: Any, options: list[Move], rng: Rng, effort: Effort) -> Move:
        if self._tree is None:
            self._playouts.rules = Steps(self.game, state)
            self._tree = Tree(self._playouts, self.seat, state)
        move, self.worths = self._tree.search(state, options, rng, effort)
        return move

    def _search_guesses(self, view: Any, options: list[Move], rng: Rng, effort: Effort) -> Move:
        guess, root, pause = guesser(self.game, view, self.seat), _Edge(), 0
        while effort.left:
            effort.left -= 1
            state = guess(rng)
            if not root.onward:
                self._playouts.rules = Steps(self.game, state)
            self._playouts.note_start(state)
            descend = self._descend_rounds if self._playouts.rules.at_once else self._descend
            state, path = descend(state, root, options, rng)
            self._playouts.spent += len(path)
            rewards = self._playouts.roll_out(state, rng, rng.random)
            for mover, edge in path:
                edge.visits += 1
                edge.total += rewards[mover]
            if (spent := self._playouts.spent) >= pause and not (pause := effort.next_pause(spent)):
                break
        own = {move: edge for (seat, move), edge in root.onward.items() if seat == self.seat}
        self.worths = {move: edge.total / edge.visits for move, edge in own.items()}
        return max(own, key=lambda move: (own[move].visits, own[move].total))

    def _descend(
        self, state: Any, edge: _Edge, moves: Sequence[Move], rng: Rng
    ) -> tuple[Any, list[tuple[int, _Edge]]]:
        rules, mover, path = self._playouts.rules, self.seat, []
        while True:
            move, edge = _next_edge(edge, mover, moves, rng)
            path.append((mover, edge))
            state = rules.push(state, move, rng)
            if not edge.visits or rules.outcome(state):
                return state, path
            mover = rules.mover(state)
            moves = self._playouts.options(state, mover)

    def _descend_rounds(
        self, state: Any, root: _Edge, options: Sequence[Move], rng: Rng
    ) -> tuple[Any, list[tuple[int, _Edge]]]:
        rules, place, path = self._playouts.rules, root, []
        while True:
            picks, movers = {}, movers_of(self.game, state)
            for seat in movers:
                is_asked = place is root and seat == self.seat
                moves = options if is_asked else self._playouts.options(state, seat)
                if len(movers) > 1 and rng.random() < _STRAY:
                    moves = [rng.choice(moves)]
                picks[seat], edge = _next_edge(place, seat, moves, rng)
                path.append((seat, edge))
            state = rules.push_all(state, picks, rng)
            rounds = place.rounds = place.rounds or {}
            if (made := tuple(picks.values())) not in rounds or rules.outcome(state):
                rounds.setdefault(made, _Edge())
                return state, path
            place = rounds[made]


def _next_edge(edge: _Edge, mover: int, moves: Sequence[Move], rng: Rng) -> tuple[Move, _Edge]:
    """A move is judged against the times it could have been made, which differ by guess."""
    fresh, most = [], -1.0
    for move in moves:
        known = edge.onward.get((mover, move))
        if known is None:
            fresh.append(move)
            continue
        known.chances += 1
        promise = known.total / known.visits + EXPLORE * sqrt(log(known.chances) / known.visits)
        if promise > most:
            best, most = (move, known), promise
    if not fresh and most >= 0:
        return best
    move = rng.choice(fresh)
    return move, edge.onward.setdefault((mover, move), _Edge())
