"""How to play, under the rules that are in force."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from gamekit.core import Game
from gamekit.core.game import usual_rules
from gamekit.core.rules import Value, rule_title, value_words
from gamekit.presenters.desk.rule_controls import level_choosers

_NO_PAGE = "Write the rules in the class's docstring to see them here."


def rules_html(game: Game, opening: Game, to_html: Callable[..., str]) -> str:
    """The rules that the board opened with, such as a teacher's, are not the player's changes."""

    def listed(
        heading: str, before: Mapping[str, Value], after: Game, was: str, kind: str = ""
    ) -> str:
        changes = "; ".join(
            _part_changed(after, name, before[name])
            or f"{rule_title(name)} {value_words(value)} ({was} {value_words(before[name])})"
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


def _part_changed(game: Game, name: str, was: Value) -> str:
    rule = game.declared[name]
    return "" if rule.part is None else rule.difference(rule.held(name, was), getattr(game, name))
