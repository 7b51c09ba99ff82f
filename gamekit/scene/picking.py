"""Clicks that change what is picked and make no move, and the keys that moves get for free.

A plain `pick` adds one part to `Screen.picked`. A look that knows the legal moves can do better:
it says what is picked after each click, so that a click on another piece changes the choice.
"""

from collections.abc import Sequence
from dataclasses import replace

from gamekit.core.moves import Move
from gamekit.scene.things import Group, Thing

ARROWS = ("up", "down", "left", "right")
_CHOOSE, _READ = "gk:choose", "gk:read"
_MOST_SEARCHED = 1_000


def choose(*parts: Move) -> Move:
    """A pick after which exactly these parts are picked. With none, it puts everything back."""
    return (_CHOOSE, *parts)


def chosen(pick: Move | None) -> tuple[Move, ...] | None:
    """What is picked after a click on a `choose`, or None for any other pick or move."""
    return pick[1:] if isinstance(pick, tuple) and pick[:1] == (_CHOOSE,) else None


def read(what: Move) -> Move:
    """A pick that opens something to be read."""
    return choose(_READ, what)


def being_read(picked: Sequence[Move]) -> Move | None:
    return picked[1] if len(picked) == 2 and picked[0] == _READ else None


def is_held(pick: Move, picked: Sequence[Move]) -> bool | None:
    """Whether the thing with this pick is in the player's hand. None if it can't be picked up."""
    parts = chosen(pick)
    if parts is None:
        return pick in picked
    if being_read(parts) is not None or being_read(picked) is not None:
        return None
    return len(parts) < len(picked) and parts == tuple(picked[: len(parts)])


def leads_to(pick: Move, move: Move | None) -> bool:
    """Whether a click on this pick is a step toward the move, as a hint shows."""
    parts = chosen(pick)
    if parts is None:
        return pick in move if isinstance(move, tuple) else pick == move
    return bool(parts) and isinstance(move, tuple) and all(part in move for part in parts)


def inert(thing: Thing) -> Thing:
    """The same to look at, with nothing to click."""
    if isinstance(thing, Group):
        thing = replace(thing, things=map(inert, thing.things))
    return replace(thing, move=None, pick=None)


def arrow_keys(moves: Sequence[Move]) -> dict[str, Move]:
    """Keys for the moves named up, down, left and right, in a game with no keys of its own.

    One such move brings all four keys, so that a step into a wall is refused with its reason,
    and does not scroll the page.
    """
    words = (move for move in moves[:_MOST_SEARCHED] if isinstance(move, str))
    named: dict[str, Move] = {word.lower(): word for word in words if word.lower() in ARROWS}
    return {key: named.get(key, key) for key in ARROWS} if named else {}
