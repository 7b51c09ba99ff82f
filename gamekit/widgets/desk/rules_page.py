"""The Rules tab: how to play, under the rules that are in force."""

import ipywidgets as widgets
from ipywidgets.widgets.widget_string import HTMLStyle

from gamekit.classroom.markup import to_html
from gamekit.core import Game
from gamekit.presenters.desk.rules_page import rules_html
from gamekit.widgets.kit import plain


class RulesPage(widgets.HTML):
    def __init__(self, game: Game, opening: Game) -> None:
        page = rules_html(game, opening, to_html)
        super().__init__(page, _dom_classes=("gk-prose",), **plain(HTMLStyle))
        self._game, self._opening = game, opening

    def set_game(self, game: Game) -> None:
        if game is not self._game:
            self._game, self.value = game, rules_html(game, self._opening, to_html)
