"""Finds the pieces in a value of a state, whichever of the usual ways it is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gamekit.parts.boards.board import Board
from gamekit.parts.records import fields_of
from gamekit.parts.words import spoken

_OWNED = ("pieces", "owner", "owners", "board")
"""Under these names, a number on a place is a player. Under any other it is an amount."""


@dataclass(frozen=True)
class Piece:
    place: str
    name: Any = ""
    player: int | None = None
    picture: Any = None
    figures: Mapping[str, Any] = field(default_factory=dict)
    """Its other values, such as its health."""

    def words(self, names: tuple[str, ...] = ()) -> str:
        """As in "your Archer" and "Player 2's piece"."""
        name = "piece" if self.name == "" else str(self.name)
        if self.player is None:
            return name
        owner = names[self.player] if self.player < len(names) else f"Player {self.player + 1}"
        return f"your {name}" if owner == "You" else f"{owner}'s {name}"


def pieces_in(board: Board, value: Any, name: str = "pieces") -> list[Piece] | None:
    """The pieces that a value puts on the board, or None if it is about something else."""
    if value in board:
        return [Piece(value, spoken(name))]
    if (record := fields_of(value)) and record.get("place") in board:
        return [_piece(record["place"], {"name": spoken(name), **record}, name)]
    if isinstance(value, Mapping):
        if any(key in board for key in value):
            lists = {at: on if isinstance(on, list) else [on] for at, on in value.items()}
            lists = {at: on for at, on in lists.items() if at in board}
            return [_piece(at, p, name) for at in lists for p in lists[at] if p not in (None, "")]
        parts = list(value.items())
    elif isinstance(value, (list, tuple, set, frozenset)):
        parts = list(
            enumerate(value if isinstance(value, (list, tuple)) else sorted(value, key=str))
        )
    else:
        return None
    found = []
    by_seat = isinstance(value, (list, tuple, Mapping))
    for key, part in parts:
        seat = key if by_seat and type(key) is int else None
        called = key if isinstance(key, str) else "" if by_seat else spoken(name)
        for one in part if isinstance(part, (list, tuple)) and not fields_of(part) else [part]:
            if one in board:
                found.append(Piece(one, called, seat))
            elif (record := fields_of(one)) and record.get("place") in board:
                found.append(_piece(record["place"], {"name": called, **record}, name))
    return found or None


def strays_in(board: Board, value: Any) -> list[Any]:
    """The names, among those of a dict of pieces, that stand for places and are none."""
    if not isinstance(value, Mapping):
        return []
    by_name = any(place in board for place in value.values())
    by_place = any(place in board for place in value) or not (by_name or pieces_in(board, value))
    places = value if by_place else [p for p in value.values() if isinstance(p, str) and p]
    return [place for place in places if place not in board]


def _piece(place: str, value: Any, under: str) -> Piece:
    if type(value) is int and value >= 0 and under in _OWNED:
        return Piece(place, "", value)
    if (record := fields_of(value)) is None:
        if isinstance(value, tuple) and len(value) == 2 and type(value[0]) is int:
            return Piece(place, value[1], abs(value[0]))
        return Piece(place, value)
    rest = {key: part for key, part in record.items() if key != "place"}
    player = rest.pop("player" if "player" in rest else "owner", None)
    name, picture = rest.pop("name", ""), rest.pop("picture", None)
    return Piece(place, name, abs(player) if type(player) is int else None, picture, rest)
