"""Views leak nothing.

`guess` says what is hidden: whatever it deals afresh. So a view that changes between the real
state and a guessed one shows something that its player should not know.
"""

from functools import reduce
from operator import and_
from typing import Any

from gamekit.core import Game, GameError, Pile, Rng, State
from gamekit.core.errors import explain
from gamekit.core.game import can_guess, hides_things
from gamekit.core.match import Position
from gamekit.core.states.contents import holders
from gamekit.core.states.state import BLANK, mask_of
from gamekit.lab.checking.snapshots import difference, snapshot


def check_holders(game: Game, state: Any) -> None:
    """Piles and secrets hide nothing outside a State, and can be seen only by real seats."""
    if not isinstance(state, State) and type(game).view is not Game.view:
        return
    for name, value in vars(state).items() if isinstance(state, State) else ():
        if (
            type(value) is list
            and value[1:]
            and isinstance(value[0], Pile)
            and value[0] is value[1]
        ):
            raise GameError(
                f'"{name}" holds one pile several times: make one for each, as in '
                "[gk.Pile() for seat in range(self.players)]."
            )
    for path, holder in holders([state]):
        kind, seats = type(holder).__name__, holder.seen_by
        if seats is not None and not isinstance(state, State):
            raise GameError(
                f"A gk.{kind} is hidden only inside a gk.State: make start return one, as in "
                "gk.State(deck=deck, turn=0)."
            )
        for seat in [seats] if isinstance(seats, int) else seats or ():
            if seat not in range(game.players):
                raise GameError(
                    f'The {kind} in "{path[1]}" is seen by player {seat}, but players count from '
                    f"0 to {game.players - 1}: name one of those, or set players."
                )


def check_offer(game: Game, position: Position, moves: Any) -> None:
    """A pile that is given as the moves is on the mover's buttons, so it should be theirs."""
    if not isinstance(moves, Pile) or position.mover is None or type(game).view is not Game.view:
        return
    shown = reduce(and_, [note.shown for note in moves._notes or [BLANK]])
    if not (mask_of(moves.seen_by) | shown) >> position.mover & 1:
        raise GameError(
            f"moves gives player {position.mover} a pile that they can't see. To pass hands on, "
            "move the cards from pile to pile, or change each pile's seen_by."
        )


def check_views(game: Game, position: Position, rng: Rng) -> None:
    if not hides_things(game):
        return
    views = [game.view(position.state, seat) for seat in range(game.players)]
    if any(view is None for view in views):
        raise GameError("view gave nothing back: end it by returning what that player may see.")
    try:
        public = _seen(game, position.state, None)
    except (TypeError, LookupError) as error:
        raise GameError(
            "view fails for a spectator, whose player is None: give them only what everyone "
            f"can see. {explain(error)}"
        ) from error
    if position.outcome or not can_guess(game):
        return
    for seat, view in enumerate(views):
        seen = snapshot(view, every_field=True)
        guessed = game.guess(view, seat, rng)
        if guessed is None:
            raise GameError("guess gave nothing back: end it by returning a full state.")
        try:
            again = game.view(guessed, seat)
        except (TypeError, LookupError, AttributeError, ValueError) as error:
            raise GameError(
                "guess gave a state that view can't read: return a full state, shaped like the "
                f"one from start. {explain(error)}"
            ) from error
        if snapshot(again, every_field=True) != seen:
            raise GameError(
                f"view shows player {seat} something that guess deals afresh{_at(view, again)}: "
                "if it is secret, leave it out of view, and if it is not, make guess keep it."
            )
        if _seen(game, guessed, None) != public:
            where = _at(game.view(position.state, None), game.view(guessed, None))
            raise GameError(
                f"view shows a spectator something that is hidden from player {seat}{where}: "
                "when player is None, give only what everyone can see."
            )


def _at(view: Any, other: Any) -> str:
    part = difference(view, other)
    return f", at view{part}" if part else ""


def _seen(game: Game, state: Any, seat: int | None) -> Any:
    return snapshot(game.view(state, seat), every_field=True)
