"""The search of a game with nothing hidden and no dice, whose tree proves wins and losses."""

import gc
from collections.abc import Sequence
from functools import lru_cache
from math import floor, log, sqrt
from random import Random
from typing import Any

from gamekit.core import Move, Rng
from gamekit.core.states.contents import fingerprint
from gamekit.lab.bots.playouts import EXPLORE, Effort, Playouts, Rewards
from gamekit.lab.bots.positions import Position, positions_of

_FEW = 12
_MOST_REPLIES = 100


class Chance(Exception):
    """A move drew from the rng, so its result cannot be kept."""


class _Node:
    __slots__ = (
        *("by", "children", "choices", "doubt", "move", "mover", "position"),
        *("proof", "total", "untried", "visits", "win", "worth"),
    )

    def __init__(self, move: Move, by: int, position: Any) -> None:
        self.move, self.by, self.position = move, by, position
        self.untried: list[Any] | None = None
        """Moves, or where the node has a position, their places in its list."""
        self.choices: list[_Node] | None = None
        """The children, once every move has one, and until the node is settled."""
        self.proof: Rewards | None = None
        self.visits = 0
        self.total = 0.0
        self.mover: int
        self.children: list[_Node]
        self.win: int | None
        self.worth: float
        self.doubt: float


class Tree:
    """One bot's tree. The part that the game goes on into is kept for its next turn."""

    def __init__(self, playouts: Playouts, seat: int, first: Any) -> None:
        self._playouts, self._seat, self._rules = playouts, seat, playouts.rules
        self._positions = positions_of(playouts.game, self._rules, first)
        self._kept: tuple[_Node, Any, float] | None = None

    def search(
        self, state: Any, options: list[Move], rng: Rng, effort: Effort
    ) -> tuple[Move, dict[Move, float]]:
        """The best move, and how well each did."""
        self._playouts.note_start(state)
        root = self._inherited(state, options, rng) or self._root(state, options, rng)
        if root.proof is None:
            effort.spare(root.visits)
            # The collector would walk the growing tree again and again, and find nothing.
            collects = gc.isenabled()
            gc.disable()
            try:
                self._grow(root, state, rng, effort)
            finally:
                if collects:
                    gc.enable()
        worths = {child.move: child.worth for child in root.children}
        if root.proof is not None:
            proved = (child for child in root.children if child.proof is not None)
            best = max(proved, key=lambda child: (child.worth, child.visits))
        else:
            hopeful = [c for c in root.children if c.proof is None or c.worth >= 0.25]
            best = max(hopeful or root.children, key=lambda child: (child.visits, child.total))
        self._kept = best, self._rules.own(state), self._playouts.start
        return best.move, worths

    def _root(self, state: Any, options: list[Move], rng: Rng) -> _Node:
        root = _Node("", self._seat, None if self._rules.in_place else _offering(state, options))
        self._open(root, state, rng, options)
        return root

    def _inherited(self, state: Any, options: list[Move], rng: Rng) -> _Node | None:
        """The node that the last move and the replies to it have led to, if it was searched."""
        kept, self._kept = self._kept, None
        if kept is None or kept[2] != self._playouts.start:  # Its worths were on another scale.
            return None
        wanted, waiting = fingerprint(state), [kept[:2]]
        for node, before in waiting:
            if node.untried is None:
                continue
            after = self._rules.after(before, node.move, rng)
            if node.mover != self._seat:
                waiting += [(c, after) for c in node.children[: _MOST_REPLIES - len(waiting)]]
            elif fingerprint(after) == wanted:
                left = [node.position.moves[m] if node.position else m for m in node.untried]
                if {*left, *(child.move for child in node.children)} == set(options):
                    return node
        return None

    def _open(self, node: _Node, state: Any, rng: Rng, given: Sequence[Move] = ()) -> list[Any]:
        """List a node's moves. A win at once is marked, so that it is tried first."""
        playouts, rules, position = self._playouts, self._rules, node.position
        mover = node.mover = self._seat if given else rules.mover(state)
        node.children, node.win = [], None
        if position is None:
            node.untried = list(given or playouts.options(state, mover))
            return node.untried
        if not (position.after or (not playouts.narrows and playouts.list_moves(position))):
            position = node.position = _offering(state, playouts.options(state, mover))
        after = position.after
        untried = node.untried = list(range(len(after)))
        if len(untried) > _FEW:
            return untried
        playouts.spent += len(untried)
        for index in untried:
            end = (after[index] or self._positions.step(position, index, rng)).end
            if end and mover in end.winners:
                node.win = index
                break
        return untried

    def _grow(self, root: _Node, first: Any, rng: Rng, effort: Effort) -> None:
        # This loop is most of a bot's time, which is why its steps are not functions.
        playouts, rules, positions = self._playouts, self._rules, self._positions
        roll_through, draw = playouts.roll_through, Random(rng.randint(0, 2**50)).random
        reaches, doubts = _tables((root.visits + effort.left).bit_length())
        pause = done = 0
        for done in range(1, effort.left + 1):  # noqa: B007
            node, path = root, []
            while children := node.choices:
                reach, most = reaches[node.visits], -1.0
                for child in children:
                    if child.worth + reach * child.doubt > most:
                        node, most = child, child.worth + reach * child.doubt
                path.append(node)
            if (rewards := node.proof) is None:
                if (position := node.position) is None:
                    # A state that changes in place is copied once, and played down the tree.
                    state = rules.own(first)
                    for passed in path:
                        state = rules.push(state, passed.move, rng)
                if (untried := node.untried) is None:
                    untried = self._open(node, position.state if position else state, rng)
                    position = node.position
                if node.win is None:
                    move = untried.pop(floor(draw() * len(untried)))
                else:
                    move, node.win = untried.pop(node.win), None
                drawn = rng.drawn
                if position is None:
                    child = _Node(move, node.mover, None)
                    end = rules.outcome(state := rules.push(state, move, rng))
                else:
                    reached = position.after[move] or positions.step(position, move, rng)
                    child = _Node(position.moves[move], node.mover, reached)
                    state, end = reached.state, reached.end
                if rng.drawn != drawn:
                    raise Chance
                node.children.append(child)
                path.append(child)
                if not untried:
                    node.choices = node.children
                if end:
                    rewards = child.proof = playouts.final(end, state)
                elif position is None:
                    rewards = playouts.roll_out(state, rng, draw)
                else:
                    rewards = roll_through(positions, reached, rng, draw)
            root.visits += 1
            for node in path:
                node.visits = visits = node.visits + 1
                node.total = total = node.total + rewards[node.by]
                node.worth = total / visits
                node.doubt = doubts[visits]
            playouts.spent = spent = playouts.spent + 1
            if node.proof is not None and _prove([root, *path]):
                break
            if spent >= pause and not (pause := effort.next_pause(spent)):
                break
        effort.left -= done


@lru_cache(maxsize=16)
def _tables(bits: int) -> tuple[list[float], list[float]]:
    """The two halves of the bonus for a move that was seldom tried, by the number of visits."""
    counts = [1, *range(1, 2**bits)]
    return [EXPLORE * sqrt(log(n)) for n in counts], [1 / sqrt(n) for n in counts]


def _offering(state: Any, moves: Sequence[Move]) -> Position:
    """A position of this tree's own, since these moves need not be the game's whole list."""
    position = Position(state, None)
    position.moves, position.after = moves, [None] * len(moves)
    return position


def _prove(path: Sequence[_Node]) -> bool:
    """A position is settled by one winning move, or once all its moves are. Is the root?"""
    for depth in range(len(path) - 1, 0, -1):
        child, parent = path[depth], path[depth - 1]
        assert child.proof is not None
        child.worth, child.doubt = child.proof[child.by], 0.0
        if child.worth == 1:
            parent.proof = child.proof
        elif parent.untried:
            return False
        else:
            for other in parent.children:
                if other.proof is None:
                    return False
            parent.proof = max(parent.children, key=lambda other: other.worth).proof
        parent.choices = None
    return True
