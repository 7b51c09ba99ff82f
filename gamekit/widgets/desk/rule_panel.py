"""A control for each of a game's rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from gamekit.core import Game
from gamekit.core.errors import FAILURES
from gamekit.core.rules import Value
from gamekit.presenters.desk import rule_controls
from gamekit.presenters.desk.rule_controls import Control, control_of, shown_at_first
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
        hidden = len(game.declared) - shown_at_first(game)
        self._more = button(f"Show {hidden} more", self.show_all)
        self._reset = button("Reset the rules", lambda: self._offer(**self._to_reset()))
        super().__init__([self._list, row(self._more, self._reset)], _dom_classes=("gk-column",))
        if not game.declared:
            self.note.say(rule_controls.NO_RULES)
        self._show_first(shown_at_first(game))

    def show_all(self) -> None:
        self._show_first(len(self.game.declared))

    def set_game(self, game: Game) -> None:
        """Show these rules, without calling back."""
        self.game = game
        for name, control in self.controls.items():
            put(control, value=control_of(game, name).value)
            self._mark(name)
        reveal(self._reset, self._to_reset())

    def _show_first(self, count: int) -> None:
        for name in list(self.game.declared)[len(self.controls) : count]:
            control = _widget(control_of(self.game, name))
            on_person(control, partial(self._moved, name))
            self.controls[name] = control
            self._rows[name] = column(control, prose(kind="gk-muted"), kind="gk-rule")
        self._list.children = [*self._rows.values(), self.note]
        reveal(self._more, count < len(self.game.declared))
        self.set_game(self.game)

    def _mark(self, name: str) -> None:
        line = self._rows[name]
        set_class(line, "gk-changed", self.game.rules[name] != self._original.rules[name])
        line.children[1].value = rule_controls.remark_on(self.game, self._original, name)

    def _to_reset(self) -> dict[str, Value]:
        return rule_controls.to_reset(self.game, self._original)

    def _moved(self, name: str, value: Value) -> None:
        self._offer(**rule_controls.moved_to(self.game, name, value))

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
        self.note.say(rule_controls.refusal_words(self.game, error), "bad")
        bring_into_view(self.note)
        # Refused text stays in its box, to be mended and not typed again.
        if [self.game.declared[name].kind for name in names] != ["text"]:
            self.set_game(self.game)


def _widget(control: Control) -> Any:
    common = {"value": control.value, "description": control.title, **plain()}
    digits = control.digits
    match control.kind:
        case "switch":
            return widgets.Checkbox(indent=False, **common)
        case "choice":
            return widgets.Dropdown(options=control.options, **common)
        case "lines":
            box = {"rows": 3, "placeholder": control.hint} if control.hint else {"rows": 7}
            return widgets.Textarea(continuous_update=False, **box, **common)
        case "text":
            return widgets.Text(continuous_update=False, **common)
        case "number":
            return (widgets.IntText if digits is None else widgets.FloatText)(**common)
    span = {"min": control.span[0], "max": control.span[1], "continuous_update": False}
    if digits is None:
        return widgets.IntSlider(**span, **common)
    return widgets.FloatSlider(step=10**-digits, readout_format=f".{digits}f", **span, **common)
