"""A turn-based game as an OpenSpiel game.

Each draw from the rng is a chance node of its own, so a search there cannot foresee the dice.
Picks made at once are taken one after another, and no player is told another's.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self
from zlib import crc32

from gamekit.core import Game, Move, Outcome, Rng, State
from gamekit.core.game import changed_rules, hides_things
from gamekit.core.moves import in_order
from gamekit.core.states.memory import watched
from gamekit.core.steps import Steps, movers_of, moves_of, picks_at_once
from gamekit.core.teams import outcome_of
from gamekit.lab.adapters.needs import needed
from gamekit.lab.adapters.numbering import Numbering, rewards
from gamekit.lab.solving.dice import Loaded

pyspiel = needed("pyspiel", "openspiel")
_FACES = 1000
_CHANCE_ROOM = 100_000


class _Unrolled(BaseException):
    """The rules asked for a draw that has not been made. `args[0]` has each face's chance."""


class _Scripted(Loaded):
    __slots__ = ()

    def fall(self, faces: int, weights: Sequence[float] = ()) -> int:
        if faces > _FACES:
            return Rng.choices(self, range(faces), weights or None)[0]
        if self.drawn == len(self.script):
            raise _Unrolled(tuple(w / sum(weights) for w in weights) or (1 / faces,) * faces)
        self.drawn += 1
        return self.script[self.drawn - 1]

    def random(self) -> float:
        return (self.fall(_FACES) + (self.fall(_FACES) + 0.5) / _FACES) / _FACES


@dataclass(frozen=True)
class _Course:
    """The game so far. It never changes, so OpenSpiel's copies of a state may share it."""

    states: tuple[Any, ...] = ()
    made: tuple[tuple[int, Move], ...] = ()
    script: tuple[int, ...] = ()
    odds: tuple[float, ...] = ()
    """Not empty while the last move, or the deal, waits for a draw."""
    outcome: Outcome | None = None
    picked: int = 0
    """How many of the last moves are picks of a round that is not over."""

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def carried_on(self, game: Game) -> "_Course":
        dice = _Scripted(list(self.script))
        if (
            self.made
            and picks_at_once(game)
            and movers_of(game, self.states[-1])[self.picked + 1 :]
        ):
            return _Course((*self.states, self.states[-1]), self.made, picked=self.picked + 1)
        try:
            state = self._applied(game, dice) if self.made else game.start(dice)
        except _Unrolled as unrolled:
            return replace(self, odds=unrolled.args[0])
        return _Course((*self.states, state), self.made, outcome=outcome_of(game)(state))

    def _applied(self, game: Game, dice: Rng) -> Any:
        steps = Steps(game, state := self.states[-1])
        given = dict(self.made[-1 - self.picked :]) if steps.at_once else self.made[-1][1]
        if isinstance(state, State):
            return watched(state, game.players, dice, lambda own: steps.push_all(own, given, dice))
        return steps.push_all(state, given, dice)

    def mover(self, game: Game) -> int:
        state = self.states[-1]
        return movers_of(game, state)[self.picked] if picks_at_once(game) else game.mover(state)

    def moves(self, game: Game) -> Sequence[Move]:
        if picks_at_once(game):
            return moves_of(game, self.states[-1], self.mover(game))
        return in_order(game.moves(self.states[-1]))


class _State(pyspiel.State):  # type: ignore[name-defined]
    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.course: _Course = _Course().carried_on(game.numbering.game)

    @property
    def _numbering(self) -> Numbering:
        return _registered[self.get_game().get_type().short_name]

    def current_player(self) -> int:
        if self.course.odds:
            return int(pyspiel.PlayerId.CHANCE)
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return self.course.mover(self._numbering.game)

    def is_terminal(self) -> bool:
        return bool(self.course.outcome) or len(self.course.states) > self._numbering.max_moves

    def returns(self) -> list[float]:
        return rewards(self._numbering.game, self.course.outcome)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(face, chance) for face, chance in enumerate(self.course.odds) if chance]

    def _legal_actions(self, player: int) -> list[int]:
        numbering = self._numbering
        return numbering.numbers(self.course.moves(numbering.game))

    def _apply_action(self, action: int) -> None:
        course, numbering = self.course, self._numbering
        if course.odds:
            course = replace(course, script=(*course.script, action))
        else:
            made = self.current_player(), numbering.moves[action]
            course = replace(course, made=(*course.made, made))
        self.course = course.carried_on(numbering.game)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"draw {action}"
        return repr(self._numbering.moves[action])

    def seen_by(self, player: int, recall: bool) -> str:
        game, course = self._numbering.game, self.course
        views = [game.view(state, player) for state in course.states[0 if recall else -1 :]]
        is_open = not hides_things(game)
        known = [move for seat, move in course.made if seat == player or is_open]
        return repr((player, views, known)) if recall else repr(views[0] if views else None)

    def __str__(self) -> str:
        course = self.course
        picks = f" {course.made[-course.picked :]}" if course.picked else ""
        return repr(course.states[-1]) + picks if course.states else "dealing"


class _Observer:
    tensor = None
    dict: Any = {}

    def __init__(self, recall: bool) -> None:
        self._recall = recall

    def set_from(self, state: _State, player: int) -> None:
        """There are strings only, and no tensors."""

    def string_from(self, state: _State, player: int) -> str:
        return state.seen_by(player, self._recall)


_registered: dict[str, Numbering] = {}


def to_openspiel(game: Game, moves: Iterable[Move] | None = None) -> Any:
    """Registers the game with OpenSpiel and loads it. `.numbering.moves[action]` is a move."""
    numbering = Numbering(game, moves)
    game, kinds = numbering.game, pyspiel.GameType
    name = f"gamekit_{game.name}"
    if changed := changed_rules(game):
        name += f"_{crc32(repr(changed).encode()):x}"
    while name in _registered and _registered[name].game != game:
        name += "_"  # A notebook may define a game again while the old one is still in use.
    chance, hidden = numbering.has_chance, hides_things(game)
    kind = kinds(
        short_name=name,
        long_name=game.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=getattr(kinds.ChanceMode, "EXPLICIT_STOCHASTIC" if chance else "DETERMINISTIC"),
        information=getattr(kinds.Information, f"{'IM' * hidden}PERFECT_INFORMATION"),
        utility=kinds.Utility.ZERO_SUM if numbering.zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=game.players,
        min_num_players=game.players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
        parameter_specification={},
    )
    sizes = pyspiel.GameInfo(
        num_distinct_actions=len(numbering.moves),
        max_chance_outcomes=_FACES * chance,
        num_players=game.players,
        min_utility=-1.0,
        max_utility=1.0,
        utility_sum=0.0 if numbering.zero_sum else None,
        max_game_length=numbering.max_moves + _CHANCE_ROOM * chance,
    )

    class Registered(pyspiel.Game):  # type: ignore[name-defined]
        def __init__(self, params: Any = None) -> None:
            super().__init__(kind, sizes, params or {})
            self.numbering = numbering

        def new_initial_state(self) -> _State:
            return _State(self)

        def make_py_observer(self, wanted: Any = None, params: Any = None) -> _Observer:
            return _Observer(bool(getattr(wanted, "perfect_recall", False)))

    _registered[name] = numbering
    pyspiel.register_game(kind, Registered)
    return pyspiel.load_game(name)
