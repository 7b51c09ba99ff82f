"""The words on the button that brings back what was set aside."""

from gamekit.core import Game
from gamekit.core.rules import rule_title, value_words
from gamekit.parts.levels import has_levels, is_editable, name_in
from gamekit.presenters.desk.bookmark import Kept

_RULES_NAMED = 2


def way_back_words(kept: Kept, opening: Game) -> str:
    """As in "Back to your game (move 7, hand size 6)"."""
    changed = {n: value for n, value in kept.rules.items() if value != opening.rules.get(n)}
    what = "your game" if kept.progress or not changed else "your rules"
    if is_editable(opening) and changed.get("layout"):
        name = name_in(str(changed.pop("layout")))
        what = f"“{name[:40]}”" if name else "your own level"
        changed.pop("level", None)
    elif has_levels(opening) and "level" in kept.rules:
        what = f"level {kept.rules['level']}"
        changed.pop("level", None)
    rules = [f"{rule_title(name).lower()} {value_words(value)}" for name, value in changed.items()]
    if len(rules) > _RULES_NAMED:
        rules[_RULES_NAMED:] = [f"{len(rules) - _RULES_NAMED} more"]
    details = ", ".join(filter(None, [kept.progress, *rules]))
    return f"Back to {what}" + (f" ({details})" if details else "")
