"""Monte Carlo tree search: try many games from here, and follow up the moves that do well.

With nothing hidden and no dice, the tree keeps its states and proves wins and losses. Otherwise it
is an information-set search: each simulation starts from a fresh guess at what the bot cannot see.
Players who pick at once each keep their own tally at a position, so none answers another's pick.
"""

from collections.abc import Iterator, Sequence
from math import log, sqrt
from time import thread_time
from typing import Any, TypeAlias

from gamekit.core import Game, Move, Outcome, Rng
from gamekit.core.game import hides_things
from gamekit.core.hooks import HOOKS, hook
from gamekit.core.match import stuck
from gamekit.core.moves import in_order
from gamekit.core.states.memory import memory_of
from gamekit.core.steps import Steps, movers_of, moves_of
from gamekit.core.teams import sides_of, teams_of
from gamekit.lab.bots.simple import guesser, thinned, worth_thought

Rewards: TypeAlias = Sequence[float]

SIMULATIONS = 1_000
STEPS: int = HOOKS["search_steps"].default
"""Moves tried for one decision. A game with slow moves sets a smaller `search_steps`."""
_SECONDS = 1.0
_ROLLOUT = 80
_FEW = 12
_EXPLORE = 0.75
_STRAY = 0.2
"""The share of picks made at random. Without it, tallies fall into step and try few pairs."""


class _Chance(Exception):
    """A move drew from the rng, so its result cannot be kept."""


class _Node:
    __slots__ = ("children", "move", "mover", "proof", "state", "total", "untried", "visits")

    def __init__(self, move: Move, state: Any) -> None:
        self.move, self.state = move, state
        self.children: list[_Node] = []
        self.untried: list[Move] | None = None
        self.proof: Rewards | None = None
        self.mover = self.visits = 0
        self.total = 0.0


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
        self._narrows = bool(hook(game, "candidates"))
        self._rewards: dict[tuple[int, ...] | str, Rewards] = {}
        self._spent = 0
        self._depth = max(2, min(_ROLLOUT, self.steps // 20))
        self._start = 0.0
        self._score, self._sides = hook(game, "score"), sides_of(game)
        self._may_share = not teams_of(game)
        """Players who declare no teams are taken to share a score until theirs differ."""
        self._rules = Steps(game, None)

    def __call__(self, view: Any, moves: Sequence[Move], rng: Rng) -> Move:
        options = list(thinned(worth_thought(self.game, view, moves)))
        if len(options) == 1:
            return options[0]
        rng.shuffle(options)
        if self._certain and not memory_of(view).is_masked:
            try:
                return self._search_states(view, options, rng)
            except _Chance:
                self._certain = False
        return self._search_guesses(view, options, rng)

    def _effort(self) -> Iterator[None]:
        self._spent, deadline = 0, thread_time() + _SECONDS
        for count in range(self.simulations):
            self.simulated += 1
            before = self._spent
            yield
            self.tried += self._spent - before
            if self._spent >= self.steps or (count % 4 == 0 and thread_time() > deadline):
                return

    def _search_states(self, state: Any, options: list[Move], rng: Rng) -> Move:
        rules = self._rules = Steps(self.game, state)
        root, in_place = _Node("", state), rules.in_place
        root.untried, root.mover = self._wins_last(state, self.seat, list(options), rng), self.seat
        self._note_start(state)
        for _ in self._effort():
            node, path = root, [root]
            # A state that changes in place is copied once, and played down the tree.
            state = rules.own(root.state) if in_place else root.state
            while node.proof is None and not node.untried:
                if node.untried is None:
                    node.mover = rules.mover(state)
                    rng.shuffle(moves := list(self._options(state, node.mover)))
                    node.untried = (
                        moves if in_place else self._wins_last(state, node.mover, moves, rng)
                    )
                else:
                    node = _most_promising(node)
                    path.append(node)
                    state = rules.push(state, node.move, rng) if in_place else node.state
            if node.untried and node.proof is None:
                move, drawn = node.untried.pop(), rng.drawn
                state = rules.push(state, move, rng)
                child = _Node(move, None if in_place else state)
                if rng.drawn != drawn:
                    raise _Chance
                if outcome := rules.outcome(state):
                    child.proof = self._final(outcome, state)
                node.children.append(child)
                path.append(node := child)
            self._spent += 1
            rewards = node.proof or self._roll_out(state, rng)
            node.visits += 1
            for parent in path[-2::-1]:
                node.total += rewards[parent.mover]
                parent.visits += 1
                if node.proof is not None:
                    _prove(parent, node)
                node = parent
            if root.proof is not None:
                break
        self.worths = {
            c.move: c.total / c.visits if c.proof is None else c.proof[self.seat]
            for c in root.children
        }
        if root.proof is not None:
            proved = (child for child in root.children if child.proof is not None)
            return max(proved, key=lambda child: (self.worths[child.move], child.visits)).move
        hopeful = [c for c in root.children if c.proof is None or self.worths[c.move] >= 0.25]
        return max(hopeful or root.children, key=lambda child: (child.visits, child.total)).move

    def _wins_last(self, state: Any, mover: int, moves: list[Move], rng: Rng) -> list[Move]:
        """Moves are tried from the end, so a win at once settles its position at the first try."""
        for index, move in enumerate(moves if len(moves) <= _FEW else ()):
            self._spent += 1
            outcome = self._rules.outcome(self._rules.after(state, move, rng))
            if outcome and mover in outcome.winners:
                moves.append(moves.pop(index))
                break
        return moves

    def _search_guesses(self, view: Any, options: list[Move], rng: Rng) -> Move:
        guess, root = guesser(self.game, view, self.seat), _Edge()
        for _ in self._effort():
            state = guess(rng)
            if not root.onward:
                self._rules = Steps(self.game, state)
            self._note_start(state)
            descend = self._descend_rounds if self._rules.at_once else self._descend
            state, path = descend(state, root, options, rng)
            self._spent += len(path)
            rewards = self._roll_out(state, rng)
            for mover, edge in path:
                edge.visits += 1
                edge.total += rewards[mover]
        own = {move: edge for (seat, move), edge in root.onward.items() if seat == self.seat}
        self.worths = {move: edge.total / edge.visits for move, edge in own.items()}
        return max(own, key=lambda move: (own[move].visits, own[move].total))

    def _descend(
        self, state: Any, edge: _Edge, moves: Sequence[Move], rng: Rng
    ) -> tuple[Any, list[tuple[int, _Edge]]]:
        rules, mover, path = self._rules, self.seat, []
        while True:
            move, edge = _next_edge(edge, mover, moves, rng)
            path.append((mover, edge))
            state = rules.push(state, move, rng)
            if not edge.visits or rules.outcome(state):
                return state, path
            mover = rules.mover(state)
            moves = self._options(state, mover)

    def _descend_rounds(
        self, state: Any, root: _Edge, options: Sequence[Move], rng: Rng
    ) -> tuple[Any, list[tuple[int, _Edge]]]:
        rules, place, path = self._rules, root, []
        while True:
            picks, movers = {}, movers_of(self.game, state)
            for seat in movers:
                is_asked = place is root and seat == self.seat
                moves = options if is_asked else self._options(state, seat)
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

    def _options(self, state: Any, mover: int) -> Sequence[Move]:
        if self._rules.at_once:
            moves = moves_of(self.game, state, mover)
        elif not (moves := in_order(self.game.moves(state), self.game.moves)):
            raise stuck()
        if self._narrows:
            moves = worth_thought(self.game, self.game.view(state, mover), moves)
        return thinned(moves)

    def _note_start(self, state: Any) -> None:
        if self._score and (len(self._sides) == 1 or self._may_share):
            self._start = self._scores(state)[0]

    def _scores(self, state: Any) -> list[float]:
        scores = [sum([self._score(state, seat) for seat in side]) for side in self._sides]
        self._may_share = self._may_share and min(scores) == max(scores)
        return scores

    def _roll_out(self, state: Any, rng: Rng) -> Rewards:
        game, draw = self.game, rng.random
        ending, legal, apply = self._rules.outcome, game.moves, self._rules.push
        if self._rules.at_once:
            return self._roll_out_rounds(state, rng)
        for step in range(self._depth):
            if outcome := ending(state):
                self._spent += step
                return self._final(outcome, state)
            moves = self._options(state, game.mover(state)) if self._narrows else legal(state)
            if type(moves) is not list:
                moves = in_order(moves, legal)
            if not moves:
                raise stuck()
            state = apply(state, moves[int(draw() * len(moves))], rng)
        self._spent += self._depth
        outcome = ending(state)
        return self._final(outcome, state) if outcome else self._standing(state)

    def _roll_out_rounds(self, state: Any, rng: Rng) -> Rewards:
        rules, limit = self._rules, self._spent + self._depth
        while not (outcome := rules.outcome(state)) and self._spent < limit:
            movers = movers_of(self.game, state)
            picks = {seat: rng.choice(self._options(state, seat)) for seat in movers}
            state = rules.push_all(state, picks, rng)
            self._spent += len(picks)
        return self._final(outcome, state) if outcome else self._standing(state)

    def _final(self, outcome: Outcome, state: Any) -> Rewards:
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
        middle = self._start if len(sides) == 1 or self._may_share else sum(scores) / len(sides)
        scale = 3 + abs(middle) / 2
        for side, score in zip(sides, scores, strict=True):
            for seat in side:
                chances[seat] = 0.5 + 0.45 * (score - middle) / (abs(score - middle) + scale)
        return chances


def _most_promising(node: _Node) -> _Node:
    reach, best, most = _EXPLORE * sqrt(log(node.visits)), node.children[0], -1.0
    for child in node.children:
        if child.proof is None:
            promise = child.total / child.visits + reach / sqrt(child.visits)
        else:
            promise = child.proof[node.mover]
        if promise > most:
            best, most = child, promise
    return best


def _prove(parent: _Node, child: _Node) -> None:
    """A position is settled by one winning move, or once all its moves are settled."""
    assert child.proof is not None
    if child.proof[parent.mover] == 1:
        parent.proof = child.proof
    elif not parent.untried:
        proofs = [other.proof for other in parent.children if other.proof is not None]
        if len(proofs) == len(parent.children):
            parent.proof = max(proofs, key=lambda proof: proof[parent.mover])


def _next_edge(edge: _Edge, mover: int, moves: Sequence[Move], rng: Rng) -> tuple[Move, _Edge]:
    """A move is judged against the times it could have been made, which differ by guess."""
    fresh, most = [], -1.0
    for move in moves:
        known = edge.onward.get((mover, move))
        if known is None:
            fresh.append(move)
            continue
        known.chances += 1
        promise = known.total / known.visits + _EXPLORE * sqrt(log(known.chances) / known.visits)
        if promise > most:
            best, most = (move, known), promise
    if not fresh and most >= 0:
        return best
    move = rng.choice(fresh)
    return move, edge.onward.setdefault((mover, move), _Edge())
