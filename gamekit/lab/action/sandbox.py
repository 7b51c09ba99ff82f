"""Tries inputs on copies of a state, with no Run and none of its bookkeeping."""

from typing import Any, NamedTuple

from gamekit.core import Game, Input, Outcome, Rng
from gamekit.core.match import no_state
from gamekit.core.rng import Rewindable
from gamekit.core.states.copier import Copier
from gamekit.core.steps import stepped
from gamekit.lab.action.hands import Grip, inputs_for

STRIDE = 6
"""Ticks for which a bot holds its keys before it thinks again."""


class Saved(NamedTuple):
    state: Any
    drawn: int


class Sandbox:
    """One seat plays, and the others stand still. `ticks` counts all that has been played."""

    def __init__(self, game: Game, seed: int, seat: int = 0) -> None:
        self.game, self.ticks = game, 0
        self.copier, self._rng = Copier(game), Rewindable(Rng(seed))
        self._before, self._after = (Input(),) * seat, (Input(),) * (game.players - seat - 1)
        self.restart()

    def restart(self) -> None:
        self._rng.drawn = 0
        self.state = self.copier.first_state(self.game, self._rng)
        self.outcome: Outcome | None = self.game.outcome(self.state)

    def begin_at(self, view: Any) -> None:
        """Take a copy of a state from elsewhere. Old draws go, or a long run would pile them up."""
        self._rng = Rewindable(Rng(self._rng.seed + 1))
        self.state, self.outcome = self.copier.reopen(view, self._rng, self._rng), None

    def save(self) -> Saved | None:
        """None if the state can't be copied."""
        kept = self.copier.keep(self.state, self._rng) if self.copier.works else None
        return Saved(kept, self._rng.drawn) if self.copier.works else None

    def load(self, saved: Saved) -> None:
        self.state = self.copier.reopen(saved.state, self._rng, self._rng)
        self._rng.drawn, self.outcome = saved.drawn, None

    def hold(self, before: Grip, grip: Grip, ticks: int = STRIDE) -> int:
        """Gives the ticks that were played, which are fewer if the game ended."""
        first, later = ((*self._before, own, *self._after) for own in inputs_for(before, grip))
        game, rng, played = self.game, self._rng, 0
        while played < ticks and not self.outcome:
            self.ticks += 1
            self.state = stepped(game, self.state, later if played else first, rng)
            if self.state is None:
                raise no_state("step")
            self.outcome = game.outcome(self.state)
            played += 1
        return played
