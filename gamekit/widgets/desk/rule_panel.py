"""A control for each of a game's rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.core import Game, GameError, Rule
from gamekit.core.errors import FAILURES, explain
from gamekit.core.rules import Value, rule_title, value_words, with_titles
from gamekit.parts.levels import has_levels, is_editable
from gamekit.parts.words import spoken
from gamekit.widgets.kit import (
    Note,
    bring_into_view,
    button,
    column,
    plain,
    prose,
    reveal,
    row,
    set_class,
)
from gamekit.widgets.quiet import on_person, put

_SHOWN_AT_FIRST = 6


def level_choosers(game: Game) -> set[str]:
    """The rules that say which level is played, and not how."""
    listed, painted = has_levels(game), is_editable(game)
    return {name for name, has in (("level", listed), ("layout", painted)) if has}


class RulePanel(widgets.VBox):
    """Calls `on_change(game)` with the game under its new rules. If that raises, none change."""

    def __init__(
        self, game: Game, on_change: Callable[[Game], object], usual: Game | None = None
    ) -> None:
        self.game, self._original = game, usual or game
        self._on_change = on_change
        self.controls: dict[str, Any] = {}
        self._rows: dict[str, Any] = {}
        self.note = Note()
        self._list = column()
        hidden = len(game.declared) - _SHOWN_AT_FIRST
        self._more = button(f"Show {hidden} more", self.show_all)
        self._reset = button("Reset the rules", lambda: self._offer(**self._to_reset()))
        super().__init__([self._list, row(self._more, self._reset)], _dom_classes=("gk-column",))
        if not game.declared:
            self.note.say("This game has no rules to change yet. Add one: size = gk.rule(3, 1, 9)")
        self._show_first(_SHOWN_AT_FIRST if hidden > 1 else len(game.declared))

    def show_all(self) -> None:
        self._show_first(len(self.game.declared))

    def set_game(self, game: Game) -> None:
        """Show these rules, without calling back."""
        self.game = game
        for name, control in self.controls.items():
            put(control, value=getattr(game, name))
            self._mark(name)
        reveal(self._reset, self._to_reset())

    def _show_first(self, count: int) -> None:
        for name in list(self.game.declared)[len(self.controls) : count]:
            control = _control(name, self.game.declared[name], getattr(self.game, name))
            on_person(control, partial(self._moved, name))
            self.controls[name] = control
            self._rows[name] = column(control, prose(kind="gk-muted"), kind="gk-rule")
        self._list.children = [*self._rows.values(), self.note]
        reveal(self._more, count < len(self.game.declared))
        self.set_game(self.game)

    def _mark(self, name: str) -> None:
        line, was = self._rows[name], getattr(self._original, name)
        changed = getattr(self.game, name) != was
        set_class(line, "gk-changed", changed)
        rule = self.game.declared[name]
        words = Markup() + with_titles(rule.about, self.game.declared)
        if changed:
            words += Markup(" <b>Was {}.</b>").format(value_words(was))
        elif was != rule.default:
            words += f" This board starts with {value_words(was)}."
        line.children[1].value = words

    def _to_reset(self) -> dict[str, Value]:
        staying = level_choosers(self.game)
        return {
            name: was
            for name, was in self._original.rules.items()
            if name not in staying and was != getattr(self.game, name)
        }

    def _moved(self, name: str, value: Value) -> None:
        # A painted level stands in for the numbered one, so choosing a number lets it go.
        unpaints = name == "level" and len(level_choosers(self.game)) == 2
        self._offer(**{name: value}, **({"layout": ""} if unpaints else {}))

    def _offer(self, /, **rules: Value) -> None:
        self.note.say()
        try:
            game = self.game.with_rules(**rules)
            self._on_change(game)
        except FAILURES as error:
            self._refuse(list(rules), error)
        else:
            self.set_game(game)

    def _refuse(self, names: list[str], error: BaseException) -> None:
        """The reason goes under the control that was moved."""
        rows = list(self._rows.values())
        place = rows.index(self._rows[names[0]]) + 1 if names[0] in self._rows else len(rows)
        self._list.children = [*rows[:place], self.note, *rows[place:]]
        words = explain(error)
        # Any other error quotes the student's code, which must stay as they wrote it.
        in_words = with_titles(words, self.game.declared) if type(error) is GameError else words
        self.note.say(in_words, "bad")
        bring_into_view(self.note)
        # Refused text stays in its box, to be mended and not typed again.
        if [self.game.declared[name].kind for name in names] != ["text"]:
            self.set_game(self.game)


def _control(name: str, rule: Rule, value: Value) -> Any:
    common = {"value": value, "description": rule_title(name), **plain()}
    match rule.kind:
        case "switch":
            return widgets.Checkbox(indent=False, **common)
        case "choice":
            options = [(spoken(str(choice)), choice) for choice in rule.choices or ()]
            return widgets.Dropdown(options=options, **common)
        case "text":
            if "\n" in f"{value}{rule.default}" or name == "layout":
                return widgets.Textarea(rows=7, continuous_update=False, **common)
            return widgets.Text(continuous_update=False, **common)
    if rule.least is None or rule.most is None:
        return (widgets.IntText if rule.kind == "whole" else widgets.FloatText)(**common)
    span = {"min": rule.least, "max": rule.most, "continuous_update": False}
    if rule.kind == "whole":
        return widgets.IntSlider(**span, **common)
    digits = max(0, 2 - int(f"{rule.most - rule.least:e}".partition("e")[2]))
    return widgets.FloatSlider(step=10**-digits, readout_format=f".{digits}f", **span, **common)
