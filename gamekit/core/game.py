"""A game is its rules. Everything else in the toolkit is built from these few methods."""

import dataclasses
import importlib.resources
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeAlias

from gamekit.core.declaring import GameType
from gamekit.core.errors import GameError, brief, near_miss
from gamekit.core.hooks import HOOKS, Hook, hook, hooks_for
from gamekit.core.moves import Move
from gamekit.core.outcome import Outcome
from gamekit.core.rng import Rng
from gamekit.core.rules import Rule, Value, fill_in, holder_of, no_such_rule
from gamekit.core.states.hiding import Guesser, view_of
from gamekit.core.states.state import State
from gamekit.core.states.survey import has_hidden_parts
from gamekit.core.steps import picks_at_once

Bot: TypeAlias = Callable[[Any, Sequence[Any], Rng], Any]
"""`bot(view, moves, rng)` gives one of the moves."""

_RULES = {"start", "mover", "moves", "apply", "step", "outcome", "view", "guess", "check_rules"}
_RULES |= {"result", "apply_result", "mutable_world", "movers", "teams"}
# What a subclass may change while the game still plays as its parent does.
_PRESENTATION = (HOOKS.keys() - _RULES) | (
    {"name", "title", "version", "declared", "_annotated", "scenarios", "modes", "roles", "lamp"}
)


class Game(metaclass=GameType):
    """Subclass this, and write `start`, `moves`, `apply` and `outcome`.

    With two players or more, add `mover`. A real-time game has `step(state, inputs, rng)` in
    place of `moves` and `apply`. A `gk.State` is changed in place. Any other state is a value
    that never changes, so `apply` gives a new one.

    The manual lists the optional methods, such as `look` and `score`, under "What a game can have".
    """

    name: ClassVar[str]
    """Its name for programs, such as "warm_up_dj"."""
    title: ClassVar[str]
    """Its name for people. If you give none, it is made from the class's name."""
    declared: ClassVar[dict[str, Rule]]
    _annotated: ClassVar[frozenset[str]] = frozenset()
    """The rules that were written as `size: int = 3`, with no gk.rule."""
    version: ClassVar[int] = 1
    """Raise it when the same seed and moves would give another game."""
    scenarios: ClassVar[Mapping[str, Mapping[str, Value]]] = {}
    """Short ways to start, each a set of rules: `{"One hand": {"max_hands": 1}}`."""
    modes: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Ways to fill the seats, for the title screen: `{"Head to head": ("person", "person")}`."""
    roles: ClassVar[Sequence[str]] = ()
    """What each seat is called, where the seats differ: `("Chooser", "Bidder")`."""
    lamp: ClassVar[bool] = False
    """Whether a solitaire's board shows if the game can still be won."""

    players: int = 1
    """How many people or bots play."""

    def start(self, rng: Rng) -> Any:
        """The first state."""
        raise lacks(self, "start(self, rng)")

    def mover(self, state: Any) -> int:
        """Whose turn it is, counting from 0."""
        if self.players > 1:
            raise lacks(self, "mover(self, state)")
        return 0

    def moves(self, state: Any) -> Sequence[Move]:
        """Every legal move: strings, integers, or tuples of them."""
        raise lacks(self, "moves(self, state)")

    def apply(self, state: Any, move: Any, rng: Rng) -> Any:
        """The state after a legal move."""
        raise lacks(self, "apply(self, state, move, rng)")

    def outcome(self, state: Any) -> Outcome | None:
        """`win(player)`, `draw()` or `loss()`, or None while the game goes on."""
        raise lacks(self, "outcome(self, state)")

    def view(self, state: Any, player: int | None) -> Any:
        """What one player may see. Player None is a spectator."""
        if isinstance(state, State) and not (hook(self, "mutable_world") and is_real_time(self)):
            return view_of(state, player)
        return state

    def guess(self, view: Any, player: int, rng: Rng) -> Any:
        """A full state that fits the view, for bots that search."""
        if type(self).view is not Game.view:
            raise lacks(self, "guess(self, view, player, rng)")
        return Guesser(self, view, player)(rng) if isinstance(view, State) else view

    def parse(self, view: Any, text: str) -> Move | None:
        """The move that typed text stands for, or None to read it the usual way."""
        return None

    def refusal(self, state: Any, move: Any) -> str | None:
        """Why an illegal move is illegal."""
        return None

    def label(self, move: Any) -> str:
        """A move in words, for buttons and screen readers."""
        return " ".join(map(self.label, move)) if isinstance(move, tuple) else str(move)

    def bots(self, seat: int) -> Mapping[str, Callable[..., Any]]:
        """The game's own bots for a seat, by name, weakest first. The last one is "best"."""
        return {}

    def check_rules(self) -> None:
        """Raise a GameError if the rules do not fit together."""

    def rules_page(self) -> str:
        """How to play, in Markdown: the rules.md of the game's package, or else its docstring."""
        for cls in type(self).__mro__:
            if (page := _page_beside(cls.__module__)) is not None:
                return fill_in(page, self.rules)
        for cls in type(self).__mro__:
            # A dataclass with no docstring is given its signature as one.
            if cls is not Game and cls.__doc__ and not cls.__doc__.startswith(f"{cls.__name__}("):
                return fill_in(inspect.cleandoc(cls.__doc__), self.rules)
            if cls is Game:
                break
        return ""

    @property
    def rules(self) -> dict[str, Value]:
        """Every rule's value, by name."""
        return {name: rule.written(getattr(self, name)) for name, rule in self.declared.items()}

    def with_rules(self, /, **rules: Any) -> Self:
        """This game with some rules changed."""
        for name, value in rules.items():
            if isinstance(value, Mapping) and name in self.declared:
                rules[name] = self.declared[name].held(name, value, getattr(self, name))
        return dataclasses.replace(self, **rules)  # type: ignore[type-var]

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A game that a worker made may be the first of its class in this process."""
        type(self)._freeze()
        vars(self).update(state)


def _page_beside(module: str) -> str | None:
    if not hasattr(sys.modules.get(module), "__path__"):
        return None
    page = importlib.resources.files(module) / "rules.md"
    return page.read_text("utf-8") if page.is_file() else None


def lacks(game: Game, signature: str) -> GameError:
    """The error for a method that a game needs and does not have."""
    wanted, name = signature.partition("(")[0], type(game).__name__
    if typo := near_miss(wanted, set(dir(type(game))) - set(dir(Game)) - set(game.declared)):
        return GameError(f'{name} has "{typo}" but no "{wanted}": rename it to {signature}.')
    return GameError(f"{name} needs one more method: add def {signature}.")


def as_game(game: object) -> Game:
    """A game, given one or its class."""
    if isinstance(game, GameType):
        game = game()
    if isinstance(game, str):
        raise GameError(f"This needs the game itself, and not its name: gk.load({brief(game)}).")
    if not isinstance(game, Game):
        raise GameError(f"{brief(game)} is not a game. A game starts with class MyGame(gk.Game).")
    return game


def usual_rules(game: Game) -> dict[str, Value]:
    """Every rule's default."""
    return {name: rule.default for name, rule in game.declared.items()}


def rule_named(game: Game, name: str) -> Rule:
    """A rule of the game, or one value inside a rule, such as "Dragon.cost"."""
    if name in game.declared:
        return game.declared[name]
    holder = holder_of(game.declared, vars(game), str(name))
    if holder and (detail := game.declared[holder].detail(getattr(game, holder), name)):
        return detail
    raise no_such_rule(game.name, game.declared, str(name))


def value_of(game: Game, name: str) -> Value:
    """The value in force of whatever `rule_named` finds."""
    return game.rules[name] if name in game.declared else rule_named(game, name).default


def changed_rules(game: Game) -> dict[str, Value]:
    """The rules that differ from their defaults."""
    return {n: value for n, value in game.rules.items() if value != game.declared[n].default}


def hides_things(game: Game) -> bool:
    """Whether a player may lack something: a card, a secret or another player's pick."""
    return type(game).view is not Game.view or picks_at_once(game) or has_hidden_parts(game)


def can_guess(game: Game) -> bool:
    return type(game).guess is not Game.guess or type(game).view is Game.view


def is_real_time(game: Game) -> bool:
    return type(game).apply is Game.apply and hook(game, "step") is not None


def hooks_of(game: Game) -> dict[str, Hook]:
    """The hooks that the toolkit may ask this kind of game for."""
    return hooks_for("ticks" if is_real_time(game) else "turns")


def still_knows(game: Game, hook: str) -> bool:
    """Whether a hook was written for these very rules.

    A fast solver restates the rules in its own way, so it is wrong for a subclass that changes
    one of their methods or constants. New values for declared rules are no such change.
    """
    family = type(game).__mro__
    author = next((cls for cls in family if hook in vars(cls)), None)
    if author is None or hook in game.declared or not callable(getattr(game, hook)):
        return False
    return not any(
        hasattr(author, name)
        and not name.startswith("__")
        and name not in _PRESENTATION
        and name not in game.declared
        for cls in family
        if cls not in author.__mro__
        for name in vars(cls)
    )
