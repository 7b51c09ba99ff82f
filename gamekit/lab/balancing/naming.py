"""Which row of the table a move belongs to: its card, its piece, its kind, or the move itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from gamekit.core import Game, GameError, Move, State, guard
from gamekit.core.errors import brief
from gamekit.core.moves import is_move
from gamekit.lab.bots.simple import thinned
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.deck_rule import decks_of
from gamekit.parts.tabletop.sorting import named_by

Row: TypeAlias = Move
By: TypeAlias = Callable[[Any, Any], Any]

_FEW = 64
_MANY_WORDS = 400
_TAKING = {"buy", "take", "pick", "keep", "draft", "gain", "get", "hire", "recruit", "choose"}
_GIVING_UP = {"discard", "sell", "trash", "burn", "give", "pass", "drop", "scrap", "return"}
_COSTS = ("cost", "price", "mana", "energy")
_SIZES = ("a low number", "a middling number", "a high number")


@dataclass(frozen=True)
class Naming:
    cards: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """Each card, with the words of the moves that take it. With none, nearly any move does."""
    parts: int | None = None
    """How many parts of a move tell its kind. None keeps every move apart."""
    by: By | None = None
    _known: dict[Move, Row] = field(default_factory=dict, compare=False)
    """The rows of the moves that are the same in any state."""

    def choices(self, state: Any, moves: Sequence[Move]) -> dict[Row, list[Move]]:
        """The moves on offer, by row."""
        found: dict[Row, list[Move]] = {}
        for move in (moves := thinned(moves)):
            found.setdefault(self.row(state, move, moves), []).append(move)
        return found

    def row(self, state: Any, move: Move, moves: Sequence[Move]) -> Row:
        if (known := self._known.get(move)) is not None:
            return known
        if self.by:
            if not is_move(name := self.by(state, move)):
                raise GameError(f"by gave {brief(name)} for the move {brief(move)}: return a name.")
            return name  # type: ignore[no-any-return]
        if self.cards and (card := _card_in(move, self.cards)):
            verb, taking = _verb(move, card), self.cards[card]
            takes_it = verb.lower() in taking if taking else verb.lower() not in _GIVING_UP
            return self._known.setdefault(move, card if takes_it else f"{verb or 'play'} a card")
        if isinstance(move, tuple) and (piece := _piece_in(state, move)):
            return f"{piece}: {move[0]}" if not _piece_in(state, move[:1]) else piece
        if self.parts is None:
            return move
        if isinstance(move, int):
            numbers = [other for other in moves if isinstance(other, int)]
            return _SIZES[min(2, 3 * sum(other < move for other in numbers) // len(numbers))]
        if isinstance(move, str):
            return move if self.parts else move.partition(" ")[0]
        return " ".join(map(str, move[: self.parts or 1]))


def naming_for(game: Game, moves: Iterable[Move], by: By | None = None) -> Naming:
    """From the moves that some games offered."""
    if by is not None:
        if not callable(by):
            raise GameError(
                f"by is a function, as in lambda state, move: move[0], not {brief(by)}."
            )
        guard.watch(by, "by")
    moves = list(dict.fromkeys(moves))
    cards: dict[str, frozenset[str]] = {}
    for deck in decks_in(game):
        verbs = {_verb(m, card).lower() for m in moves if (card := _card_in(m, deck))}
        if verbs or by:
            cards |= dict.fromkeys(deck.printed, frozenset(verbs & _TAKING))
    others = [move for move in moves if not _card_in(move, cards)]
    words, tuples = ([m for m in others if isinstance(m, kind)] for kind in (str, tuple))
    if len(others) <= _FEW or len(others) == len(words) <= _MANY_WORDS:
        return Naming(cards, None, by)
    kinds = len({move[:1] for move in tuples}) + len(words) + bool(cards)
    return Naming(cards, 0 if len(words) > _MANY_WORDS else 1 if kinds > 1 else 2, by)


def decks_in(game: Game) -> list[Deck]:
    """The decks that are rules, or else any that the game's methods name."""
    loose = (value for value in named_by(type(game)) if isinstance(value, Deck))
    return list(decks_of(game).values()) or list(dict.fromkeys(loose))


def cost_column(deck: Deck) -> str | None:
    columns = list(next(iter(deck.printed.values())).cells)
    likely = [c for c in _COSTS if c in columns] + [c for c in columns if "cost" in c.split("_")]
    return next(iter(likely), None)


def costs_in(game: Game) -> dict[Row, float]:
    """What each card costs, where its deck gives a number."""
    return {
        name: cost
        for deck in decks_in(game)
        if (column := cost_column(deck))
        for name in deck.printed
        if not isinstance(cost := deck[name][column], str)
    }


def label_of(game: Game, row: Row) -> str:
    if not isinstance(row, str):
        with suppress(TypeError, ValueError, LookupError, AttributeError):
            return str(game.label(row))
    return " ".join(map(str, row)) if isinstance(row, tuple) else str(row)


def _card_in(move: Move, cards: Any) -> str | None:
    if isinstance(move, tuple):
        return next((part for part in move if isinstance(part, str) and part in cards), None)
    if not isinstance(move, str):
        return None
    name = move if move in cards else move.partition(" ")[2]  # As in "buy Dragon".
    return name if name in cards else None


def _verb(move: Move, card: str) -> str:
    first = move[0] if isinstance(move, tuple) else str(move).removesuffix(card).strip()
    return first if isinstance(first, str) and first != card else ""


def _piece_in(state: Any, move: tuple[Move, ...]) -> str | None:
    """What stands on the first place that a move names, where a gk.State keeps pieces by place."""
    held = vars(state).values() if isinstance(state, State) else ()
    for part in move:
        for places in held:
            if isinstance(places, dict) and (piece := places.get(part)):
                facts = piece if isinstance(piece, dict) else getattr(piece, "__dict__", {})
                name = facts.get("name") or facts.get("kind") or piece
                if isinstance(name, str) and name.strip(". "):
                    return name
    return None
