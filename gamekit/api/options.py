"""A public function takes a game's rules as further keywords, beside its own options."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.errors import near_miss
from gamekit.library import shelf


def under(
    game: str | Game | type[Game], rules: Mapping[str, Any], function: Callable[..., Any]
) -> Game:
    """The game under those rules. A misspelt option of `function` arrives as one of them."""
    game = shelf.find(game)
    if not rules:
        return game
    for name in rules.keys() - game.declared.keys():
        options = list(inspect.signature(function).parameters)[1:-1]
        if (meant := near_miss(name, [*game.declared, *options])) in options and meant != name:
            raise GameError(
                f'gk.{function.__name__} has no option "{name}". Did you mean "{meant}"?'
            )
    return game.with_rules(**rules)
