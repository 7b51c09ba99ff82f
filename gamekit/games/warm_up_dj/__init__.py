"""Warm-Up DJ, by Brian Shurtleff."""

from dataclasses import dataclass
from functools import partial

from gamekit import games
from gamekit.core import Bot, GameError, Match, Move, Rng
from gamekit.games.warm_up_dj import bots, look, solver
from gamekit.games.warm_up_dj.rules import Party, Rules
from gamekit.lab.solving import solve_position
from gamekit.scene import Scene, Screen
from gamekit.scene.looking import scene_of

_MOST_DEALS = 2_000
_BUDGET = 100_000


@dataclass(frozen=True)
class WarmUpDJ(Rules):
    title = "Warm-Up DJ"
    lamp = True
    scenarios = {
        "A dealt hand that can be won": {"choose_hand": False, "winnable_deal": True},
        "Pick with the dancers in sight": {"dancers_visible": True},
    }

    def start(self, rng: Rng) -> Party:
        if not self.winnable_deal:
            return super().start(rng)
        # The rules alone fix how many deals are tried, so a seed deals the same on any machine.
        for _ in range(_MOST_DEALS // (100 if self.choose_hand and not self.hand_cards else 1)):
            party = super().start(rng)
            if solve_position(self, party, Rng(), _BUDGET).solvable:
                return party
        raise GameError("No winnable deal was found. Ease the rules, or turn winnable_deal off.")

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

    def rules_page(self) -> str:
        return games.rules_page(__file__)


GAME = WarmUpDJ
