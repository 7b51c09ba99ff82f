"""The Rules tab: how to play, under the rules that are in force."""

from collections.abc import Mapping

import ipywidgets as widgets
from ipywidgets.widgets.widget_string import HTMLStyle
from markupsafe import Markup

from gamekit.classroom.markup import to_html
from gamekit.core import Game
from gamekit.core.game import usual_rules
from gamekit.core.rules import Value, rule_title, value_words
from gamekit.widgets.desk.rule_panel import level_choosers
from gamekit.widgets.kit import plain

_NO_PAGE = "Write the rules in the class's docstring to see them here."


def rules_html(game: Game, opening: Game) -> str:
    """The rules that the board opened with, such as a teacher's, are not the player's changes."""

    def listed(
        heading: str, before: Mapping[str, Value], after: Game, was: str, kind: str = ""
    ) -> str:
        changes = "; ".join(
            f"{rule_title(name)} {value_words(value)} ({was} {value_words(before[name])})"
            for name, value in after.rules.items()
            if value != before.get(name, value) and name not in level_choosers(game)
        )
        line = Markup('<p class="gk-in-force {}"><b>{}:</b> {}.</p>')
        return line.format(kind, heading, changes) if changes else Markup()

    return (
        listed("This board starts with", usual_rules(opening), opening, "usually")
        + listed("Changed here", opening.rules, game, "was", "gk-changed")
        + Markup(to_html(game.rules_page() or _NO_PAGE, breaks=False))
    )


class RulesPage(widgets.HTML):
    def __init__(self, game: Game, opening: Game) -> None:
        super().__init__(rules_html(game, opening), _dom_classes=("gk-prose",), **plain(HTMLStyle))
        self._game, self._opening = game, opening

    def set_game(self, game: Game) -> None:
        if game is not self._game:
            self._game, self.value = game, rules_html(game, self._opening)
