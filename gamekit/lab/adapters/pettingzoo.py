"""A turn-based game as a PettingZoo environment."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy

from gamekit.core import Game, GameError, IllegalMove, Match, Move
from gamekit.core.rng import MAX_SEED
from gamekit.lab.adapters.needs import needed
from gamekit.lab.adapters.numbering import Numbering, rewards

_AECEnv: Any = needed("pettingzoo", "pettingzoo").AECEnv
_spaces = needed("gymnasium.spaces", "pettingzoo")
_TEXT_BYTES = 4096


class Environment(_AECEnv):
    """`match` is the game in play, and `moves[action]` the move that an action stands for."""

    def __init__(
        self,
        game: Game,
        moves: Iterable[Move] | None = None,
        observe: Callable[[Any], Sequence[float]] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._numbering, self._observe = Numbering(game, moves), observe
        self.game, self.moves = self._numbering.game, self._numbering.moves
        self.metadata = {
            "name": self.game.name,
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.match, self._next_seed = Match(self.game), 0
        shape = self._encode(self.match.view(0)).shape
        self._observations, self._actions = {}, {}
        for agent in self.possible_agents:
            seen = (
                (-numpy.inf, numpy.inf, shape, "float32") if observe else (0, 255, shape, "uint8")
            )
            mask = _spaces.Box(0, 1, (len(self.moves),), numpy.int8)
            both = {"observation": _spaces.Box(*seen), "action_mask": mask}
            self._observations[agent] = _spaces.Dict(both)
            self._actions[agent] = _spaces.Discrete(len(self.moves))

    def observation_space(self, agent: str) -> Any:
        return self._observations[agent]

    def action_space(self, agent: str) -> Any:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """With no seed, it deals the one after the last."""
        self.match = Match(self.game, self._next_seed if seed is None else seed)
        self._next_seed = (self.match.seed + 1) % MAX_SEED
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= int(action) < len(self.moves):
            raise IllegalMove(f"An action is a number from 0 to {len(self.moves) - 1}.")
        self.match.play(self.moves[int(action)])
        self._cumulative_rewards[agent] = 0.0
        self._follow()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), numpy.zeros(len(self.moves), numpy.int8)
        if seat == self.match.mover:
            mask[self._numbering.numbers(self.match.moves())] = 1
        return {"observation": self._encode(self.match.view(seat)), "action_mask": mask}

    def render(self) -> str:
        return repr(self.match.view(None))

    def close(self) -> None:
        """There is nothing to let go of."""

    def _follow(self) -> None:
        match = self.match
        cut_off = not match.outcome and match.made >= self._numbering.max_moves
        self.rewards = dict(zip(self.agents, rewards(self.game, match.outcome), strict=True))
        self.terminations = dict.fromkeys(self.agents, match.outcome is not None)
        self.truncations = dict.fromkeys(self.agents, cut_off)
        self.agent_selection: str = self.agents[match.mover or 0]
        self._accumulate_rewards()

    def _encode(self, view: Any) -> Any:
        if self._observe:
            return numpy.asarray(self._observe(view), numpy.float32)
        if len(text := repr(view).encode()) > _TEXT_BYTES:
            raise GameError("This view is too long to pass as text: give observe=a_function.")
        return numpy.frombuffer(text.ljust(_TEXT_BYTES, b"\0"), numpy.uint8).copy()


def to_pettingzoo(
    game: Game,
    moves: Iterable[Move] | None = None,
    observe: Callable[[Any], Sequence[float]] | None = None,
    render_mode: str | None = None,
) -> Environment:
    """`observe(view)` gives the numbers that an agent sees; by default, the view's text."""
    return Environment(game, moves, observe, render_mode)
