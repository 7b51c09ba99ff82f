"""Turns the legal moves into clicks: a piece and then where it goes, a card and then its target."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from gamekit.core import Move
from gamekit.scene.picking import being_read, choose

Glow: TypeAlias = Literal["ready", "held", "target", "other"]
"""The last is for a piece that could be picked up in place of the one that is held."""
_MOST_MOVES = 5_000


class Stop(NamedTuple):
    """One click of a move: the spot that takes it, and the part of the move that it stands for."""

    spot: Hashable
    part: Move


class Click(NamedTuple):
    glow: Glow
    move: Move | None = None
    pick: Move | None = None

    @property
    def does(self) -> dict[str, Any]:
        return {"move": self.move, "pick": self.pick}


class Choices:
    """`stops(move)` gives the clicks of a move, in order. Only legal clicks are ever offered."""

    def __init__(
        self, moves: Sequence[Move], picked: Sequence[Move], stops: Callable[[Move], list[Stop]]
    ) -> None:
        self.too_many = bool(moves[_MOST_MOVES:])
        routes = {} if self.too_many else {move: stops(move) for move in moves}
        self.picked = () if being_read(picked) is not None else tuple(picked)
        made = len(self.picked)
        live = {
            move: route
            for move, route in routes.items()
            if tuple(stop.part for stop in route[:made]) == self.picked
        }
        self.buttons = [move for move, route in live.items() if len(route) == made]
        """The moves that no further click on the table tells apart."""
        self.clicks: dict[Hashable, Click] = {}
        for route in routes.values() if made else ():
            if route[1:]:
                self.clicks[route[0].spot] = Click("other", pick=choose(route[0].part))
        onward: dict[Hashable, list[Move]] = {}
        for move, route in live.items():
            for at, stop in enumerate(route[:made]):
                self.clicks[stop.spot] = Click("held", pick=choose(*self.picked[:at]))
            if route[made:]:
                onward.setdefault(route[made].spot, []).append(move)
        glow: Glow = "target" if made else "ready"
        for spot, (move, *rivals) in onward.items():
            route = live[move]
            if rivals or route[made + 1 :]:
                click = Click(glow, pick=choose(*self.picked, route[made].part))
            else:
                click = Click(glow, move=move)
            self.clicks[spot] = click

    @property
    def status(self) -> str:
        if not self.picked:
            return ""
        has_targets = any(click.glow == "target" for click in self.clicks.values())
        return "Now choose one of those that are lit." if has_targets else "Now choose a button."


def parts_of(move: Move) -> list[Move]:
    """A move's words and numbers, however deep they lie."""
    return [p for part in move for p in parts_of(part)] if isinstance(move, tuple) else [move]
