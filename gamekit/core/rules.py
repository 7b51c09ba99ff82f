"""A rule: a number, switch, choice or text that a designer may change."""

import dataclasses
import math
import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, Literal, TypeAlias, TypeVar, cast

from gamekit.core.errors import GameError, brief, near_miss, suggest

Value: TypeAlias = bool | int | float | str
V = TypeVar("V", bool, int, float, str)

MAX_TEXT = 200_000
_SHORT = 30  # characters
_BLANK = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}|]*))?\}")
_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


@dataclasses.dataclass(frozen=True)
class Rule:
    default: Value
    least: float | None = None
    most: float | None = None
    choices: tuple[Value, ...] | None = None
    about: str = ""

    @property
    def kind(self) -> Literal["choice", "switch", "whole", "number", "text"]:
        if self.choices is not None:
            return "choice"
        if isinstance(self.default, bool):
            return "switch"
        if isinstance(self.default, str):
            return "text"
        whole = not any(isinstance(n, float) for n in (self.default, self.least, self.most))
        return "whole" if whole else "number"

    def checked(self, name: str, value: object) -> Value:
        """`value` as this rule holds it. Text is read as it would be typed: "6", "yes"."""
        match self.kind:
            case "choice":
                return self._choice(name, value)
            case "switch":
                if (switch := _SWITCH_WORDS.get(str(value).strip().lower())) is None:
                    raise GameError(f"{name} is a switch: true or false, not {brief(value)}.")
                return switch
            case "text":
                if not isinstance(value, str):
                    raise GameError(f"{name} is text, so put it in quotes: not {brief(value)}.")
                if len(value) > MAX_TEXT:
                    raise GameError(f"{name} is too long: the limit is {MAX_TEXT:,} characters.")
                return value
        return self._number(name, value)

    @property
    def part(self) -> Any:
        """The Part that the rule began as, if it did."""
        return None

    @property
    def worth_trying(self) -> list[Any]:
        """Values to search among, for a rule that has no range or choices of its own."""
        return []

    def held(self, name: str, value: Any, now: Any = None) -> Any:
        """What the game's attribute is to be. A value may be a change to what it is `now`."""
        return self.checked(name, value)

    def written(self, held: Any) -> Value:
        """The game's attribute as its `rules` give it."""
        return cast(Value, held)

    def detail(self, held: Any, name: str) -> "Rule | None":
        """One value inside a part, such as "Dragon.cost", as a rule whose default it is."""
        return None

    def details(self, held: Any) -> list[str]:
        return []

    def with_detail(self, held: Any, name: str, value: object) -> Any:
        raise NotImplementedError

    def difference(self, old: Any, new: Any) -> str:
        """How a part was changed, in words."""
        return ""

    def as_field(self) -> Any:
        return dataclasses.field(default=self.default, kw_only=True, metadata={"rule": self})

    def _choice(self, name: str, value: object) -> Value:
        options = self.choices or ()
        for option in options:
            if (isinstance(value, Real) and option == value) or str(option).lower() == str(
                value
            ).strip().lower():
                return option
        raise GameError(f"{name} can't be {brief(value)}. {suggest(str(value), map(str, options))}")

    def _number(self, name: str, value: Any) -> float:
        whole = self.kind == "whole"
        wanted = ("a whole number" if whole else "a number") + self._span()
        refusal = GameError(f"{name} must be {wanted}, not {brief(value)}.")
        if isinstance(value, bool) or not isinstance(value, (Real, str)):
            raise refusal
        try:
            number = float(value)
        except (ValueError, OverflowError):
            raise refusal from None
        too_low = self.least is not None and number < self.least
        too_high = self.most is not None and number > self.most
        if too_low or too_high or not math.isfinite(number) or (whole and number % 1):
            raise refusal
        if not whole:
            return number
        return value if isinstance(value, int) else int(number)

    def _span(self) -> str:
        if self.least is not None and self.most is not None:
            return f" from {self.least} to {self.most}"
        if self.least is not None:
            return f" of at least {self.least}"
        return "" if self.most is None else f" of at most {self.most}"


class Part:
    """Something larger than a value, such as a deck, that is a rule once a game's class has it."""

    def _as_rule(self) -> Rule:
        raise NotImplementedError


def holder_of(declared: Mapping[str, Rule], held: Mapping[str, Any], name: str) -> str | None:
    """The rule that has a detail such as "Dragon.cost", given what the game holds."""
    parts = (n for n, rule in declared.items() if rule.part is not None and "." in name)
    return next((n for n in parts if declared[n].detail(held[n], name)), None)


def no_such_rule(game: str, declared: Mapping[str, Rule], name: str) -> GameError:
    details = [detail for rule in declared.values() for detail in rule.details(rule.part)]
    fix = suggest(name, declared)
    if details and "." in name:
        meant = near_miss(name, details)
        fix = f'Did you mean "{meant}"?' if meant else f'A card\'s number is as in "{details[-1]}".'
    return GameError(f"{game} has no rule {brief(name)}. {fix}")


def rule(
    default: V,
    least: float | None = None,
    most: float | None = None,
    *,
    choices: Iterable[V] | None = None,
    about: str = "",
) -> V:
    """Declare a rule of a game. It becomes a control in `gk.play`, with `about` beside it."""
    if choices is not None and (isinstance(choices, str) or not isinstance(choices, Iterable)):
        raise GameError(f'choices is a list, such as ["easy", "hard"], not {brief(choices)}.')
    options: tuple[Value, ...] | None = None if choices is None else tuple(choices)
    for value in (default, *(options or ())):
        if not isinstance(value, (bool, int, float, str)):
            raise GameError(f"A rule is a number, True or False, or text, not {brief(value)}.")
    for bound in (least, most):
        if bound is not None and not (isinstance(bound, Real) and abs(bound) < math.inf):
            raise GameError(
                f"In gk.rule(default, least, most), least and most are numbers, not {brief(bound)}."
                " Leave one out for no limit, or list the values with choices=[...]."
            )
    declared = Rule(default, least, most, options, str(about))
    declared.checked("In gk.rule(default, least, most), the default", default)
    return cast(V, declared.as_field())


def rule_title(name: str) -> str:
    """A rule's name as its control shows it."""
    return name.replace("_", " ").capitalize()


def value_words(value: Value) -> str:
    """A rule's value, short enough for the middle of a sentence."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, str):
        return "a text of its own" if "\n" in value or len(value) > _SHORT else value or "empty"
    return f"{value:,.10g}"


def with_titles(text: str, names: Iterable[str]) -> str:
    """A message for someone who sees the controls and not the code: hand_size is “Hand size”."""
    coded = {name for name in names if "_" in name}
    return re.sub(r"\w+", lambda m: f"“{rule_title(m[0])}”" if m[0] in coded else m[0], text)


def fill_in(page: str, rules: Mapping[str, Value]) -> str:
    """A rules page with the values in force. Braces round anything but a rule are left alone.

    `{hand_size}` gives "6", and `{hand_size:record|records}` gives "1 record" or "6 records".
    For a switch, `{jokers:with|without}` gives the first words when it is on.
    """

    def filled(found: re.Match[str]) -> str:
        name, first, second = found.groups()
        if name not in rules:
            return found[0]
        value = rules[name]
        if first is None:
            return value_words(value)
        if isinstance(value, bool):
            return first if value else second
        return f"{value_words(value)} {first if value == 1 else second}"

    return _BLANK.sub(filled, page)
