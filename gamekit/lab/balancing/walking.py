"""Plays on from any position, without the checks and the memory of a Match."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from gamekit.core import Move, Rng
from gamekit.core.match import no_state, stuck
from gamekit.core.moves import in_order
from gamekit.core.states.contents import copy_of
from gamekit.core.steps import Steps, movers_of, moves_of
from gamekit.lab.bots import make_bot
from gamekit.lab.measures import UNFINISHED, End
from gamekit.lab.plan import Plan

Picks: TypeAlias = dict[int, Move]
"""The move of each player who moves now. Most games have one."""


class Turn(NamedTuple):
    state: Any
    offers: dict[int, Sequence[Move]]
    picks: Picks
    made: int
    """How many moves came before."""


class Walker:
    """One game by the plan's bots, and any number of other ways that it could have gone."""

    def __init__(self, plan: Plan, state: Any) -> None:
        if state is None:
            raise no_state("start")
        self._plan, self._game, self._steps = plan, plan.game, Steps(plan.game, state)
        self.moves = 0
        """All the moves made, which is the measure of work."""
        self.end: End = UNFINISHED
        """How the last of `turns` ended."""

    def turns(self, state: Any, chance: Rng, whims: Rng, made: int = 0) -> Iterator[Turn]:
        """Each turn, before it is played. Its state is good only until the next is asked for."""
        state, bots = copy_of(state) if self._steps.in_place else state, self._bots()
        while not (outcome := self._steps.outcome(state)) and made < self._plan.max_moves:
            offers = self._offers(state)
            if bots:
                view = self._game.view
                picks = {s: bots[s](view(state, s), _own(m), whims) for s, m in offers.items()}
            else:
                picks = {s: m[int(whims.random() * len(m))] for s, m in offers.items()}
            yield Turn(state, offers, picks, made)
            state, made = self._push(state, picks, chance), made + len(picks)
            self.moves += len(picks)
        self.end = outcome.winners or outcome.kind if outcome else UNFINISHED

    def after(self, turn: Turn, picks: Picks, chance: Rng) -> Any:
        self.moves += len(picks)
        return self._push(self._steps.own(turn.state), picks, chance)

    def end_after(self, turn: Turn, picks: Picks, chance: Rng, whims: Rng) -> End:
        """How the game ends if these picks are made instead."""
        state, made = self.after(turn, picks, chance), turn.made + len(picks)
        if self._plan.plain:
            return self._walk(state, chance, whims.random, self._plan.max_moves - made)
        for _ in self.turns(state, chance, whims, made):
            pass
        return self.end

    def _walk(self, state: Any, chance: Rng, draw: Callable[[], float], most: int) -> End:
        """What `turns` gives for random bots. Nearly all of a study's time is spent here."""
        game, steps, made = self._game, self._steps, 0
        ending, legal, at_once = steps.outcome, game.moves, steps.at_once
        push = steps.push_all if at_once else steps.push
        while not (outcome := ending(state)) and made < most:
            if at_once:
                picks = {}
                for seat in movers_of(game, state):
                    moves = moves_of(game, state, seat)
                    picks[seat] = moves[int(draw() * len(moves))]
                state, made = push(state, picks, chance), made + len(picks)
            else:
                if type(moves := legal(state)) is not list:
                    moves = in_order(moves, legal)
                state, made = push(state, moves[int(draw() * len(moves))], chance), made + 1
        self.moves += made
        return outcome.winners or outcome.kind if outcome else UNFINISHED

    def _bots(self) -> list[Callable[..., Any]]:
        """New ones each time, so that none remembers a game that went another way."""
        plan = self._plan
        return [] if plan.plain else [make_bot(plan.game, b, s) for s, b in enumerate(plan.bots)]

    def _offers(self, state: Any) -> dict[int, Sequence[Move]]:
        game = self._game
        if self._steps.at_once:
            return {seat: moves_of(game, state, seat) for seat in movers_of(game, state)}
        if not (moves := in_order(game.moves(state), game.moves)):
            raise stuck()
        return {game.mover(state): moves}

    def _push(self, state: Any, picks: Picks, chance: Rng) -> Any:
        if self._steps.at_once:
            return self._steps.push_all(state, picks, chance)
        (move,) = picks.values()
        return self._steps.push(state, move, chance)


def _own(moves: Sequence[Move]) -> Sequence[Move]:
    """A pile is part of the state, and holds what others know of its cards."""
    return list(moves) if isinstance(moves, list) else moves
