"""Turns a game's class into a frozen dataclass, however its author declared the rules.

A missing decorator, a rule with no annotation and a rule overridden by a plain value are all
easy slips that a dataclass would ignore in silence. Here they mean what their author meant.
"""

import dataclasses
import inspect
import re
from typing import Any, ClassVar

from gamekit.core import guard
from gamekit.core.errors import ESCAPES, GameError, brief, explain, is_toolkit
from gamekit.core.hooks import HOOKS
from gamekit.core.rules import Part, Rule, holder_of, no_such_rule

_PLAIN = (bool, int, float, str)


class GameType(type):
    """The type of every game's class."""

    declared: dict[str, Rule]
    name: str
    title: str
    _annotated: frozenset[str] = frozenset()

    def __init__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> None:
        super().__init__(name, bases, body)
        if "__init__" in body and "__dataclass_fields__" not in body:
            raise GameError(
                f"A game has no __init__, so take it out of {name}: set up the first state in "
                "start(self, rng), and make each setting a rule, as in size = gk.rule(3)."
            )
        inherited: dict[str, Rule] = {}
        for base in reversed(bases):
            if isinstance(base, GameType):
                base._freeze()
                inherited |= base.declared
        # A part that a subclass replaces with anything else is no longer a rule.
        for lost in [n for n in body if n in inherited and inherited[n].part is not None]:
            if not isinstance(body[lost], Part):
                del inherited[lost]
                cls.__annotations__ = {lost: ClassVar} | inspect.get_annotations(cls)
        cls.declared = inherited | cls._own_rules(body, inherited)
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name.strip("_"))
        if "name" not in body:
            cls.name = words.lower().replace(" ", "_")
        if "title" not in body:
            cls.title = words
        for base in cls.__mro__:
            for member, value in vars(base).items():
                _guard(member, value)

    def __setattr__(cls, name: str, value: object) -> None:
        super().__setattr__(name, value)
        known = vars(cls).get("declared", {}).get(name)
        if isinstance(value, Part) and known and known.part not in (None, value):
            cls.declared = cls.declared | {name: value._as_rule()}
        _guard(name, value)  # A class that was sent to a worker gets its methods one by one.

    def __call__(cls, /, *unnamed: Any, **rules: Any) -> Any:
        cls._freeze()
        if unnamed:
            example = next((f"{n}={r.default!r}" for n, r in cls.declared.items()), "")
            raise GameError(f"A game takes its rules by name, as in {cls.__name__}({example}).")
        game = super().__call__(**cls._held(rules))
        if type(game.players) is not int or game.players < 1:
            raise GameError(f"players is {brief(game.players)}: make it a whole number, 1 or more.")
        try:
            game.check_rules()
        except TypeError:
            if takes(game.check_rules, 0):
                raise
            raise GameError(
                "check_rules takes no arguments: write def check_rules(self)."
            ) from None
        except ESCAPES as error:
            raise GameError(explain(error)) from None
        return game

    def _held(cls, rules: dict[str, Any]) -> dict[str, Any]:
        declared = cls.declared
        held = {name: rule.part for name, rule in declared.items() if rule.part is not None}
        held |= {
            name: declared[name].held(name, v) for name, v in rules.items() if name in declared
        }
        for name, value in rules.items():
            if name in getattr(cls, "__dataclass_fields__", ()) or name in declared:
                held.setdefault(name, value)
            elif holder := holder_of(declared, held, name):
                held[holder] = declared[holder].with_detail(held[holder], name, value)
            else:
                raise no_such_rule(cls.name, declared, name)
        return held

    def _own_rules(cls, body: dict[str, Any], inherited: dict[str, Rule]) -> dict[str, Rule]:
        annotations = inspect.get_annotations(cls)
        own = {}
        for name, value in body.items():
            if isinstance(value, Part):  # It stays in the class, where its author expects it.
                is_label = hasattr(_root(cls), name) or "ClassVar" in str(annotations.get(name))
                if not (is_label or name.startswith("_")):
                    own[name] = value._as_rule()
                    annotations.setdefault(name, type(value))
                continue
            if isinstance(value, dataclasses.Field) and "rule" in value.metadata:
                own[name] = value.metadata["rule"]
                cls._annotated -= {name}
            elif name in inherited:
                default = inherited[name].checked(name, value)
                own[name] = dataclasses.replace(inherited[name], default=default)
            elif name in annotations and isinstance(value, _PLAIN) and not _is_label(cls, name):
                own[name] = Rule(value)
                cls._annotated |= {name}
            else:
                continue
            if name != "players" and hasattr(_root(cls), name):
                raise GameError(f'Every game already has a "{name}", so give that rule a new name.')
            annotations.setdefault(name, type(own[name].default))
            setattr(cls, name, own[name].as_field())
        cls.__annotations__ = annotations
        return own

    def _freeze(cls) -> None:
        """Apply the decorator if the author did not. It waits, so that theirs can come first."""
        own: Any = cls
        if own.__setattr__ is _refuse_change and "__dataclass_fields__" in vars(cls):
            return
        if cls is _root(cls):
            return
        if "__dataclass_fields__" not in vars(cls):
            parent = getattr(cls, "__dataclass_params__", None)
            dataclasses.dataclass(frozen=parent is None or parent.frozen)(own)
        if own.__dataclass_params__.frozen:
            own.__setattr__ = _refuse_change


def _guard(name: str, member: object) -> None:
    if name in HOOKS:
        guard.watch(member, name, searches=HOOKS[name].searches)
    elif inspect.isfunction(member) and name[:2] != "__":
        file = member.__code__.co_filename
        if not is_toolkit(file):  # A shipped game's hook may call it.
            guard.start()


def _refuse_change(self: Any, name: str, value: object) -> None:
    if name not in self.declared:
        raise GameError(
            f"{type(self).__name__} stores {name} on self, but a game holds only its rules: "
            "keep all that changes in the state that you return."
        )
    raise GameError(
        f"A game's rules can't be changed in place: write game = game.with_rules({name}="
        f"{brief(value)}). Whatever changes during play belongs in the state."
    )


def takes(function: Any, count: int) -> bool:
    """Whether a function can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell.
        pass
    return True


def _root(cls: type) -> type:
    return [base for base in cls.__mro__ if isinstance(base, GameType)][-1]


def _is_label(cls: type, name: str) -> bool:
    """Whether an annotated value describes the game, as `title` does, and is no rule of it."""
    return hasattr(_root(cls), name) or "ClassVar" in str(inspect.get_annotations(cls)[name])
