"""Warm-Up DJ, by Brian Shurtleff."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from gamekit.core import Bot, Match, Move, Rng
from gamekit.games.warm_up_dj import bots, dealing, look, solver
from gamekit.games.warm_up_dj.rules import Party, Rules
from gamekit.lab.solving import solve_position
from gamekit.parts.looking import scene_of
from gamekit.parts.revised import Revised
from gamekit.scene import Scene, Screen


@dataclass(frozen=True)
class WarmUpDJ(Revised, Rules):
    title = "Warm-Up DJ"
    lamp = True
    its_page_opens_with = {"winnable_deal": True}
    scenarios = {
        "A dealt hand that can be won": {"choose_hand": False, "winnable_deal": True},
        "Pick with the dancers in sight": {"dancers_visible": True},
    }

    def start(self, rng: Rng) -> Party:
        if not self.winnable_deal:
            return super().start(rng)
        return dealing.first_winnable(self, partial(super().start, rng))

    def apply(self, party: Party, move: Any, rng: Rng) -> Party:
        after = super().apply(party, move, rng)
        if not (self.winnable_deal and party.crate) or after.crate:
            return after
        # Nobody can pick well for dancers that they can't see. Version 1 leaves that to luck.
        if self.dancers_visible or self.dancer_cards or self.version == 1:
            return after
        return dealing.with_a_willing_crowd(self, after, party.crate, rng)

    def fast_solve(self, party: Party, budget: int) -> tuple[Move, ...] | None:
        return solver.solve(self, party, budget)

    def bots(self, seat: int) -> dict[str, Bot]:
        return {"greedy": partial(bots.crowd_pleaser, self), "planner": partial(bots.planner, self)}

    def look(self, party: Party, screen: Screen) -> Scene:
        return look.look(self, party, screen)

    def cover(self) -> Scene:
        match = Match(WarmUpDJ(choose_hand=False, winnable_deal=True), seed=3)
        for move in solve_position(match.game, match.state, Rng()).line[:2]:
            match.play(move)
        return scene_of(match, 0)


GAME = WarmUpDJ
