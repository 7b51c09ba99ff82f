"""A strategy in one line: a bot that is told only what it prefers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf
from numbers import Real
from typing import Any, TypeAlias

from gamekit.core import Bot, Game, GameError, Move, Rng, guard
from gamekit.core.declaring import takes
from gamekit.core.errors import brief, place, suggest
from gamekit.core.game import is_real_time
from gamekit.core.moves import is_move
from gamekit.lab.bots.simple import thinned
from gamekit.parts.spreadsheets.sheets import column_key
from gamekit.parts.words import spoken

Liking: TypeAlias = Callable[[Any, Move], float]
"""How much a move is liked, given the view."""

_EXAMPLE = 'gk.prefers("buy"), gk.prefers(type="Drink") or gk.prefers(most="points")'
_EXTREMES = {"most": 1, "least": -1}


@dataclass(frozen=True, repr=False)
class Prefers:
    wishes: tuple[Any, ...]
    columns: tuple[tuple[str, Any], ...]
    otherwise: Any

    def __call__(self, view: Any, moves: Sequence[Move], rng: Rng) -> Move:
        raise GameError("This strategy needs a game: hand it to gk.playtest or gk.tournament.")

    def __repr__(self) -> str:
        wishes = [wish for wish in self.wishes if not callable(wish)]
        words = [" ".join(map(str, parts_of(wish))) for wish in wishes]
        words += [f"{spoken(column)} {value}" for column, value in self.columns]
        return f"prefers {', '.join(words) or 'by your function'}"

    def playing(self, game: Game, otherwise: Bot) -> Bot:
        """The bot for this game. `otherwise` chooses among the moves that it likes equally."""
        if is_real_time(game):
            raise GameError(
                f"{game.name} is a real-time game, with no moves to prefer. Write a strategy "
                "as def my_bot(view, rng), which gives a gk.Input."
            )
        likings = _likings(self, game)

        def strategy(view: Any, moves: Sequence[Move], rng: Rng) -> Move:
            for liking in likings:
                options = moves if isinstance(moves, (list, tuple)) else thinned(moves)
                worths = [liking(view, move) for move in options]
                if min(worths) < (best := max(worths)):
                    moves = [m for m, worth in zip(options, worths, strict=True) if worth == best]
            return moves[0] if len(moves) == 1 else otherwise(view, moves, rng)

        return strategy

    # A wish may be a function, or a list for a column, so two strategies are never compared.
    __eq__, __hash__ = object.__eq__, object.__hash__


def prefers(*wishes: Any, otherwise: Any = "random", **columns: Any) -> Prefers:
    """A bot that takes what it prefers: `prefers("buy")`, or `prefers(type="Drink")`.

    A wish is a move, a word in a move, or a function of the move (or of the view and the move)
    whose highest value wins. Keywords go by a deck's columns; `most="points"` and `least="cost"`
    take the extreme. Each later wish settles the ties of those before, and the bot named by
    `otherwise` settles the rest.
    """
    if not wishes and not columns:
        raise GameError(f"Say what the strategy prefers, as in {_EXAMPLE}.")
    for wish in wishes:
        if callable(wish):
            if not (takes(wish, 1) or takes(wish, 2)):
                raise GameError("A function in gk.prefers takes a move, or a view and a move.")
        elif not is_move(wish):
            fix = "Put a * before a list." if isinstance(wish, list) else f"Write {_EXAMPLE}."
            raise GameError(f"{brief(wish)} is not a move, a word or a function. {fix}")
    return Prefers(wishes, tuple(columns.items()), otherwise)


def parts_of(move: Move) -> Iterator[str | int]:
    if isinstance(move, tuple):
        for part in move:
            yield from parts_of(part)
    else:
        yield move


def is_wished(wish: Move, move: Move) -> bool:
    return move == wish or (isinstance(move, tuple) and any(is_wished(wish, p) for p in move))


def columns_of(game: Game) -> dict[str, dict[str, Any]]:
    """Each column of the game's decks, as the value of each card by name."""
    from gamekit.lab.balancing.naming import decks_in

    found: dict[str, dict[str, Any]] = {}
    for deck in decks_in(game):
        for card in deck.printed:
            for column, value in vars(deck[card]).items():
                found.setdefault(column, {})[card] = value
    return found


@lru_cache(maxsize=64)
def _likings(strategy: Prefers, game: Game) -> list[Liking]:
    likings: list[Liking] = []
    for wish in strategy.wishes:
        if callable(wish):
            guard.watch(wish, "A strategy", searches=True)
            likings.append(partial(_by_function, wish, not takes(wish, 1)))
        else:
            likings.append(partial(_by_word, wish))
    columns = columns_of(game) if strategy.columns else {}
    return likings + [partial(_by_card, _worths(game, columns, *c)) for c in strategy.columns]


def _by_word(wish: Move, view: Any, move: Move) -> float:
    return is_wished(wish, move)


def _by_card(worths: Mapping[Any, float], view: Any, move: Move) -> float:
    if not isinstance(move, tuple):
        return worths.get(move, -inf)
    return max((worths.get(part, -inf) for part in parts_of(move)), default=-inf)


def _by_function(wish: Callable[..., Any], looks: bool, view: Any, move: Move) -> float:
    worth = wish(view, move) if looks else wish(move)
    if isinstance(worth, Real) and worth == worth:
        return float(worth)
    code = getattr(wish, "__code__", None)
    raise GameError(
        f"The function in gk.prefers gave {brief(worth)} for the move {brief(move)}: return a "
        "number, or True or False. "
        + (place(code.co_filename, code.co_firstlineno, code.co_name) if code else "")
    )


def _worths(
    game: Game, columns: Mapping[str, Mapping[str, Any]], keyword: str, value: Any
) -> dict[str, float]:
    if not columns:
        raise GameError(
            f"{keyword}= goes by the columns of a gk.Deck, and {game.name} has none. Name a move "
            "instead, or give a function, as in gk.prefers(lambda move: move)."
        )
    is_extreme = keyword in _EXTREMES and keyword not in columns
    column = column_key(str(value if is_extreme else keyword))
    if column not in columns:
        raise GameError(f"The cards have no column {brief(column)}. {suggest(column, columns)}")
    cards = columns[column]
    if is_extreme:
        sign = _EXTREMES[keyword]
        if not (worths := {c: sign * v for c, v in cards.items() if isinstance(v, (int, float))}):
            raise GameError(f'{keyword}= needs a column of numbers, and "{column}" has none.')
        return worths
    wanted = value if isinstance(value, (list, tuple, set, range)) else [value]
    for one in wanted:
        if one not in cards.values() and not isinstance(wanted, range):
            known = dict.fromkeys(map(str, cards.values()))
            raise GameError(f"No card's {column} is {brief(one)}. {suggest(str(one), known)}")
    return {card: 1.0 for card, own in cards.items() if own in wanted}
