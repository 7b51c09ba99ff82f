"""`gk.balance`."""

from collections.abc import Iterable
from typing import Any

from gamekit.api.options import under
from gamekit.core import Game, GameError
from gamekit.lab.balancing import people, study
from gamekit.lab.balancing.naming import By
from gamekit.lab.balancing.report import Balance
from gamekit.lab.casting import BOTS
from gamekit.lab.playtesting import Bots


def balance(
    game: str | Game | type[Game],
    games: int | None = None,
    seed: int = 0,
    *,
    bots: Bots = BOTS,
    within: float | None = None,
    by: By | None = None,
    plays: Iterable[Any] | None = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
    **rules: Any,
) -> Balance:
    """Find what each card, piece or kind of move adds to the chance of winning.

    Bots play the same position on with it and without it. Left at None, `games` is as many as
    it takes to be sure. `within=0.05` calls a card fair if it is within 5 points of an ordinary
    one. `by(state, move)` names the row that a move belongs to. With `plays`, a list of matches
    or replays, the positions are those that people met.
    """
    game = under(game, rules, balance)
    options: dict[str, Any] = {"bots": bots, "within": within, "by": by, "seconds": seconds}
    options |= {"workers": workers, "max_moves": max_moves}
    if plays is None:
        return study.balance(game, games, seed, **options)
    if games is not None:
        raise GameError("With plays, the games are the recorded ones: leave out games.")
    return people.balance_of_plays(game, plays, seed, **options)
