"""The control for each rule, what is said under it, and what moving it does."""

from typing import Literal, NamedTuple

from markupsafe import Markup

from gamekit.core import Game, GameError
from gamekit.core.errors import explain
from gamekit.core.rules import Value, rule_title, value_words, with_titles
from gamekit.parts.decks.deck_rule import DeckRule
from gamekit.parts.levels import has_levels, is_editable, paints_map
from gamekit.parts.words import spoken

NO_RULES = "This game has no rules to change yet. Add one: size = gk.rule(3, 1, 9)"
_SHOWN_AT_FIRST = 6


class Control(NamedTuple):
    kind: Literal["switch", "choice", "lines", "text", "number", "slider"]
    title: str
    value: Value
    options: tuple[tuple[str, Value], ...] = ()
    """A choice's words and values."""
    span: tuple[float, float] = (0, 0)
    digits: int | None = None
    """A slider's places after the point. None is for whole numbers."""
    hint: str = ""
    """What an empty box shows."""


def control_of(game: Game, name: str) -> Control:
    rule, title, value = game.declared[name], rule_title(name), game.rules[name]
    if isinstance(rule, DeckRule):  # An unchanged deck has an empty box, ready to type in.
        return Control("lines", title, "" if value == rule.default else value, hint=rule.example)
    match rule.kind:
        case "switch":
            return Control("switch", title, value)
        case "choice":
            options = tuple((spoken(str(choice)), choice) for choice in rule.choices or ())
            return Control("choice", title, value, options)
        case "text":
            is_long = "\n" in f"{value}{rule.default}" or name == "layout"
            return Control("lines" if is_long else "text", title, value)
    whole = rule.kind == "whole"
    if rule.least is None or rule.most is None:
        return Control("number", title, value, digits=None if whole else 2)
    digits = max(0, 2 - int(f"{rule.most - rule.least:e}".partition("e")[2]))
    span = (rule.least, rule.most)
    return Control("slider", title, value, span=span, digits=None if whole else digits)


def shown_at_first(game: Game) -> int:
    """The rest wait behind a button, unless there is only one more."""
    count = len(game.declared)
    return _SHOWN_AT_FIRST if count > _SHOWN_AT_FIRST + 1 else count


def level_choosers(game: Game) -> set[str]:
    """The rules that say which level is played, and not how."""
    listed = has_levels(game) or (paints_map(game) and "level" in game.declared)
    painted = is_editable(game)
    return {name for name, has in (("level", listed), ("layout", painted)) if has}


def remark_on(game: Game, usual: Game, name: str) -> Markup:
    rule, was = game.declared[name], usual.rules[name]
    words = Markup() + with_titles(rule.about, game.declared)
    if game.rules[name] != was and rule.part is not None:
        difference = rule.difference(getattr(usual, name), getattr(game, name))
        words += Markup(" <b>Changed: {}.</b>").format(difference or "its columns")
    elif game.rules[name] != was:
        words += Markup(" <b>Was {}.</b>").format(value_words(was))
    elif was != rule.default:
        words += f" This board starts with {value_words(was)}."
    return words


def to_reset(game: Game, usual: Game) -> dict[str, Value]:
    staying = level_choosers(game)
    return {
        name: was
        for name, was in usual.rules.items()
        if name not in staying and was != game.rules[name]
    }


def moved_to(game: Game, name: str, value: Value) -> dict[str, Value]:
    """The rules that change when one control is moved."""
    # A painted level stands in for the numbered one, so choosing a number lets it go.
    unpaints = name == "level" and len(level_choosers(game)) == 2
    return {name: value, **({"layout": ""} if unpaints else {})}


def refusal_words(game: Game, error: BaseException) -> str:
    words = explain(error)
    # Any other error quotes the student's code, which must stay as they wrote it.
    return with_titles(words, game.declared) if type(error) is GameError else words
