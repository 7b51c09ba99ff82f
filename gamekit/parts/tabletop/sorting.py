"""Sorts what a view holds into what a table has: piles, pieces, dice and plain values."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from gamekit.core import Game, Move, Pile, Secret, State
from gamekit.core.states.contents import Path, holders
from gamekit.parts.boards.board import Board
from gamekit.parts.boards.pieces import Piece, pieces_in, strays_in
from gamekit.parts.decks.deck import Deck
from gamekit.parts.looks.boards import stops_on
from gamekit.parts.looks.choices import Stop
from gamekit.parts.looks.squares import MOST_SQUARES
from gamekit.parts.records import fields_of
from gamekit.parts.words import spoken

_STACKED = ("deck", "discard", "draw", "trash", "stock")
_DICE = ("die", "dice", "roll", "rolls")
_GRIDS = ("board", "grid", "cells", "squares")
_TURN = ("turn", "mover", "player", "current_player")
_TAKING = ("buy", "take", "gain", "draft", "steal", "draw")
_LONGEST = 80
Offers = dict[Path, tuple[int, ...]]


@dataclass(frozen=True)
class Heap:
    """A pile, and whose it is."""

    path: Path
    name: str
    seat: int | None
    cards: list[Any]
    seen_by: Any = None

    @property
    def is_stacked(self) -> bool:
        """Whether only its top card shows. What it holds has no say, so it keeps its place."""
        unseen = self.seen_by == () and self.seat is None
        return unseen or any(word.removesuffix("s") in _STACKED for word in self.name.split())

    @property
    def shown(self) -> list[Any]:
        return self.cards[:1] if self.is_stacked else self.cards


@dataclass
class Table:
    players: int
    board: Board | None
    decks: list[Deck]
    heaps: list[Heap] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    grid: tuple[list[Any], int | None] | None = None
    """Plain cells, and their columns if the list is flat."""
    dice: list[Any] | None = None
    values: dict[tuple[int | None, str], Any] = field(default_factory=dict)
    """By seat and name. Seat None is the middle of the table."""
    shared_lists: list[str] = field(default_factory=list)
    """Lists that began with no entry for each player, and so have one only by chance."""

    @classmethod
    def of(cls, game: Game, view: State, opening: State | None = None) -> "Table":
        # By the class, so that none of the student's properties is run.
        kept = [*vars(view).values(), *vars(game).values()]
        kept += [value for cls in type(game).__mro__ for value in vars(cls).values()]
        kept += named_by(type(game))
        board = next((value for value in kept if isinstance(value, Board)), None)
        table = cls(game.players, board, [value for value in kept if isinstance(value, Deck)])
        for name, value in vars(opening or view).items():
            if isinstance(value, (list, tuple)) and len(value) != game.players:
                table.shared_lists.append(name)
        for name, value in vars(view).items():
            is_turn = name in _TURN and type(value) is int and game.players > 1
            if not (name.startswith("_") or is_turn or isinstance(value, (Board, Deck))):
                table._sort((name,), spoken(name), None, value)
        return table

    def heaps_of(self, seat: int | None) -> list[Heap]:
        return [heap for heap in self.heaps if heap.seat == seat]

    def values_of(self, seat: int | None) -> dict[str, str]:
        return {name: in_words(v) for (whose, name), v in self.values.items() if whose == seat}

    def hand_of(self, seat: int | None) -> Heap | None:
        """The pile that lies nearest to a player."""
        own = self.heaps_of(seat) if seat is not None else []
        named = [heap for heap in own if "hand" in heap.name]
        private = [heap for heap in own if heap.seen_by == seat and not heap.is_stacked]
        return next(iter(named + private), None)

    def deck_of(self, card: object) -> Deck | None:
        return next((deck for deck in self.decks if card in deck), None)

    def offers(self, legal: Sequence[Move], seat: int | None) -> Offers:
        """How likely it is of each pile that a card is chosen from it. The least is likeliest.

        That pile holds the most legal moves. After the hand comes a pile that holds nothing else,
        as a market does, and a shared one before one in which a player has collected such cards.
        """
        hand, offers = self.hand_of(seat), Offers()
        for heap in self.heaps:
            shown = heap.shown
            held = sum(move in shown for move in legal)
            whole = heap.seat in (seat, None) and all(card in legal for card in shown)
            is_market = whole and heap.seat is None
            offers[heap.path] = (-held, heap is not hand, not whole, not is_market)
        return offers

    def stops(self, move: Move, seat: int | None, offers: Callable[[], Offers]) -> list[Stop]:
        """The cards and places that a move names, which are what a player clicks to make it."""
        hand, parts = self.hand_of(seat), move if isinstance(move, tuple) else (move,)
        if isinstance(move, tuple) and any(move in heap.cards for heap in self.heaps):
            parts = (move,)
        words = [spoken(part).lower() for part in parts if isinstance(part, str)]
        stops: list[Stop] = []
        for part in parts:
            # A move starts from the player's own cards, unless it takes one. A target is another's.
            own_first = not stops and not any(word in _TAKING for word in words)
            places = stops_on(self.board, self.pieces, part) if self.board else []
            showing = [
                heap
                for heap in self.heaps
                if part in heap.shown
                and (heap is hand or type(part) is not int)  # Most numbers are amounts.
            ]
            is_ambiguous = bool(showing[1:]) and parts == (move,)
            ranks = [
                (
                    offers()[heap.path] if is_ambiguous else (),
                    heap.name not in words,
                    (heap.seat == seat) != own_first,
                    heap is not hand,
                )
                for heap in showing
            ]
            if showing and not (stops and places):
                heap = showing[ranks.index(min(ranks))]
                stops.append(Stop((heap.path, repr(part)), part))
            else:
                stops += [stop for stop in places if stop.spot == part or stop.spot not in parts]
        return stops

    def _sort(self, path: Path, name: str, seat: int | None, value: Any) -> None:
        if isinstance(value, Pile) or self._is_cards(value):
            if seat is None and self.players == 1 and "hand" in name:
                seat = 0
            seen_by = value.seen_by if isinstance(value, Pile) else None
            self.heaps.append(Heap(path, name, seat, list(value), seen_by))
        elif seat is None and name in _DICE and (faces := _faces(value)) is not None:
            self.dice = [*(self.dice or ()), *faces]
        elif seat is None and name in _GRIDS and not self.board and (grid := _grid(value)):
            self.grid = grid
        elif self.board and not holders(State(value=value)) and self._place(name, seat, value):
            pass
        elif seat is None and (shares := self._by_seat(path, value)):
            for whose, share in shares:
                self._sort((*path, whose), _one(name), whose, share)
        elif (record := fields_of(value)) and (len(path) == 2 or holders(State(value=value))):
            for key, part in record.items():
                self._sort((*path, key), spoken(key), seat, part)
        elif isinstance(value, (list, tuple, Mapping)) and holders(State(value=value)):
            for at, part in value.items() if isinstance(value, Mapping) else enumerate(value):
                number = at if isinstance(value, Mapping) else at + 1
                self._sort((*path, at), f"{_one(name)} {in_words(number)}", seat, part)
        else:
            self.values[seat, name] = value

    def _is_cards(self, value: Any) -> bool:
        return isinstance(value, (list, tuple)) and bool(value) and all(map(self.deck_of, value))

    def _place(self, name: str, seat: int | None, value: Any) -> bool:
        assert self.board
        if seat is not None and value in self.board:
            self.pieces.append(Piece(value, "", seat))
            return True
        found = pieces_in(self.board, value, name)
        self.pieces += found or []
        if found and (strays := strays_in(self.board, value)):
            self.values[seat, "not on the board"] = strays
        return found is not None or (name == "pieces" and not value)

    def _by_seat(self, path: Path, value: Any) -> list[tuple[int, Any]]:
        seats = list(range(self.players))
        if isinstance(value, Mapping):
            return list(value.items()) if list(value) == seats else []
        fits = isinstance(value, (list, tuple)) and len(value) == self.players
        if fits and path[-1] in self.shared_lists and not holders(State(value=value)):
            return []
        return list(enumerate(value)) if fits and not fields_of(value) else []


def in_words(value: Any) -> str:
    """Any value as a person would write it, with no brackets or quotation marks."""
    words = "".join(_words(value, 0))
    return words if len(words) <= _LONGEST else f"{words[: _LONGEST - 1]}…"


def _words(value: Any, depth: int) -> Iterator[str]:
    if isinstance(value, Secret):
        yield from "?" if value.hidden else _words(value.value, depth)
    elif isinstance(value, bool):
        yield "yes" if value else "no"
    elif isinstance(value, float):
        yield f"{value:g}"
    elif depth > 3:
        yield "…"
    elif isinstance(value, Mapping) or fields_of(value):
        named = value if isinstance(value, Mapping) else fields_of(value) or {}
        yield from _words(list(named.items()), depth)
    elif isinstance(value, (list, tuple, set, frozenset)) and value:
        parts = list(value) if isinstance(value, (list, tuple)) else sorted(value, key=repr)
        between = " " if depth and isinstance(value, tuple) else ", "
        yield between.join("".join(_words(part, depth + 1)) for part in parts[:_LONGEST])
    else:
        is_empty = value is None or (isinstance(value, (str, list, tuple, set)) and not value)
        yield "–" if is_empty else str(value)


def _one(name: str) -> str:
    """Each player's share of "hands" is a hand, but their share of "coins" is coins."""
    shares = ("hand", "deck", "discard", "role", "pile", "card", "vote", "bid", "score", "row")
    return name[:-1] if name[:-1] in shares and name != "cards" else name


def _faces(value: Any) -> list[Any] | None:
    faces = list(value) if isinstance(value, (list, tuple)) else [value]
    fit = len(faces) <= 12 and all(face is None or type(face) in (int, str) for face in faces)
    return [face or None for face in faces] if fit else None


def _grid(value: Any) -> tuple[list[Any], int | None] | None:
    if not isinstance(value, (list, tuple)) or not value or holders(State(value=value)):
        return None
    if all(isinstance(row, (list, tuple)) and row for row in value):
        return (list(value), None) if sum(map(len, value)) <= MOST_SQUARES else None
    side = math.isqrt(len(value))
    return (list(value), side) if side * side == len(value) <= MOST_SQUARES else None


def named_by(cls: type) -> Iterator[Any]:
    """What a game's methods name outside its class, where beginners often keep a deck or board."""
    family = cls.__mro__[: cls.__mro__.index(Game)]
    for method in (m for one in family for m in vars(one).values() if isinstance(m, FunctionType)):
        codes = [method.__code__]
        for code in codes:  # It grows by the comprehensions inside each.
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            yield from map(method.__globals__.get, code.co_names)
