"""Listing games, and playing one."""

from collections.abc import Iterable, Sequence
from typing import Any

from gamekit.api.options import under
from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time
from gamekit.library import shelf
from gamekit.parts.levels import has_levels, is_editable


class Catalog(list[str]):
    """The games' names. A notebook shows it as a gallery."""

    def _ipython_display_(self) -> None:
        from gamekit.widgets.gallery import Gallery

        Gallery(list(self))._ipython_display_()


def catalog() -> Catalog:
    """Every game that `gk.load` and `gk.play` know by name."""
    return Catalog(shelf.names())


def play(
    game: str | Game | type[Game],
    seed: int | None = None,
    *,
    seats: Sequence[str] | None = None,
    **rules: Any,
) -> Any:
    """A board to play on, with the game's rules, playtests and journal beside it.

    `seats` has "person" or a bot's name for each player, and further keywords are rules. The
    board's `.match` is the game on it.
    """
    game = under(game, rules, play)
    if seats is not None and not isinstance(seats, Iterable):
        raise GameError(
            f'seats is a list, as in seats=["person", "random"], not {brief(seats)}. '
            "The number of players is a rule of the game."
        )
    if not shelf.is_shipped(game):
        from gamekit.lab.checking import quick_check

        quick_check(game)
    if has_levels(game) or is_editable(game):
        from gamekit.widgets.levels.level_play import level_desk

        return level_desk(game, seed, seats)
    if is_real_time(game):
        from gamekit.widgets.stage.stage import Stage

        return Stage(game, seed, seats)
    from gamekit.widgets.board.play import Play

    return Play(game, seed, seats)
