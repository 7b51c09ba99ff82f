"""An OpenSpiel game as a gamekit game, to play and to playtest."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, ClassVar

from gamekit.core import Game, GameError, Outcome, Rng, draw, loss, win
from gamekit.core.declaring import GameType
from gamekit.core.errors import brief, near_miss
from gamekit.lab.adapters.needs import needed
from gamekit.scene import Scene, Text

pyspiel = needed("pyspiel", "openspiel")
_CELL = 22


@dataclass(frozen=True, repr=False)
class Spot:
    """A position: OpenSpiel's own state, which is never changed, and the actions that led to it."""

    history: tuple[int, ...]
    inner: Any = field(compare=False)

    @cached_property
    def actions(self) -> dict[str, int]:
        named: dict[str, int] = {}
        for action in self.inner.legal_actions():
            name = self.inner.action_to_string(action)
            named[f"{name} ({action})" if name in named else name] = action
        return named

    def __getstate__(self) -> dict[str, Any]:
        return {"history": self.history, "inner": self.inner}

    def __repr__(self) -> str:
        return str(self.inner)


@cache
def _load(text: str) -> Any:
    game = pyspiel.load_game(text)
    at_once = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
    return pyspiel.convert_to_turn_based(game) if at_once else game


class _Borrowed(Game):
    source: ClassVar[str]

    def start(self, rng: Rng) -> Spot:
        return self._rolled(_load(self.source).new_initial_state(), rng)

    def mover(self, state: Spot) -> int:
        return int(state.inner.current_player())

    def moves(self, state: Spot) -> list[str]:
        return list(state.actions)

    def apply(self, state: Spot, move: str, rng: Rng) -> Spot:
        return self._rolled(state.inner.child(state.actions[move]), rng)

    def outcome(self, state: Spot) -> Outcome | None:
        """The highest return wins; alone, any return above zero does."""
        if not state.inner.is_terminal():
            return None
        returns = state.inner.returns()
        if self.players == 1:
            return win() if returns[0] > 0 else loss()
        winners = [seat for seat, own in enumerate(returns) if own == max(returns)]
        return draw() if len(winners) == self.players else win(*winners)

    def look(self, view: Any) -> Scene:
        """OpenSpiel draws in text, so each letter gets a cell of its own."""
        lines = str(view).splitlines()[:60] or [""]
        width = min(120, max(map(len, lines))) * _CELL * 0.7
        left = max(20, (400 - width) / 2) + _CELL * 0.35
        letters = [
            Text(left + column * _CELL * 0.7, 30 + row * _CELL, letter, size=18, bold=True)
            for row, line in enumerate(lines)
            for column, letter in enumerate(line[:120])
            if letter != " "
        ]
        height = max(160, 40 + len(lines) * _CELL)
        return Scene(max(400, width + 40), height, letters, text=str(view))

    def _rolled(self, inner: Any, rng: Rng) -> Spot:
        while inner.is_chance_node():
            actions, chances = zip(*inner.chance_outcomes(), strict=True)
            inner.apply_action(rng.choices(actions, chances)[0])
        return Spot(tuple(inner.history()), inner)


class _BorrowedWithSecrets(_Borrowed):
    def view(self, state: Spot, player: int | None) -> str:
        if player is None:
            return "The cards are hidden."
        if _load(self.source).get_type().provides_observation_string:
            return str(state.inner.observation_string(player))
        return str(state.inner.information_state_string(player))


def from_openspiel(name: str) -> Game:
    """The game that `pyspiel.load_game(name)` gives, such as "connect_four(rows=5)"."""
    short = str(name).partition("(")[0]
    if short not in (known := pyspiel.registered_names()):
        hint = f' Did you mean "{meant}"?' if (meant := near_miss(short, known)) else ""
        raise GameError(f"OpenSpiel has no game called {brief(short)}.{hint}")
    try:
        theirs = _load(name)
    except (pyspiel.SpielError, ValueError, RuntimeError) as error:
        raise GameError(f"OpenSpiel can't load {brief(name)}: {error}") from None
    kind, kinds = theirs.get_type(), pyspiel.GameType
    if kind.chance_mode == kinds.ChanceMode.SAMPLED_STOCHASTIC:
        raise GameError(f"{short} rolls its own dice, so a seed could not repeat its games.")
    if kind.dynamics != kinds.Dynamics.SEQUENTIAL:
        raise GameError(f"{short} is not played in turns.")
    body = {
        "name": f"openspiel_{name}",
        "title": kind.long_name,
        "source": name,
        "players": theirs.num_players(),
        "__doc__": f"{kind.long_name}, from OpenSpiel.",
    }
    hidden = kind.information != kinds.Information.PERFECT_INFORMATION
    game: Game = GameType("OpenSpielGame", (_BorrowedWithSecrets if hidden else _Borrowed,), body)()
    return game
