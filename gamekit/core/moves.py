"""A move is a string, an integer, or a tuple of moves."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias

from gamekit.core.errors import GameError, brief, place

Move: TypeAlias = str | int | tuple["Move", ...]

_TYPED_NUMBER = re.compile(
    r"(?P<sign>-?)[$€£]?\s*"
    r"(?P<digits>(?:\d{1,3}(?:[, _'\u00a0\u202f]\d{3})+|\d{1,30})(?:\.\d{1,9})?|\.\d{1,9})"
    r"\s*(?P<scale>[km]?)\s*[$€£]?"
)
_MOST_MOVES = 1_000_000
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


def is_move(value: object) -> bool:
    """The type comes before legality, because `2.0 == 2` and `True == 1`."""
    if isinstance(value, tuple):
        return all(map(is_move, value))
    return isinstance(value, (str, int)) and not isinstance(value, bool)


def as_tuples(value: Any) -> Any:
    """Moves as they were before JSON turned their tuples into lists."""
    return tuple(map(as_tuples, value)) if isinstance(value, (list, tuple)) else value


def in_order(moves: Any, method: Any = None) -> Sequence[Move]:
    """What a game's `moves` gave, in an order that repeats. A range stays a range.

    `method` is what gave them, for the message.
    """
    if isinstance(moves, (list, tuple, range)):
        return moves
    if isinstance(moves, (set, frozenset)):
        return sorted(moves, key=lambda move: (0, move) if type(move) is int else (1, repr(move)))
    code = getattr(method, "__code__", None)
    name = code.co_name if code and code.co_name.isidentifier() else "moves"
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise GameError(f"{name} gave {brief(moves)}: end it by returning a list of moves.")
    if isinstance(moves, Sequence):
        return moves
    listed = list(islice(moves, _MOST_MOVES + 1))
    if len(listed) <= _MOST_MOVES:
        return listed
    line = ""
    if paused := getattr(moves, "gi_frame", None):
        line = place(paused.f_code.co_filename, paused.f_lineno, name)
    elif code:
        line = place(code.co_filename, max(number or 0 for *_, number in code.co_lines()), name)
    raise GameError(
        f"{name} gave over {_MOST_MOVES:,} moves and had not finished, so it was stopped: return "
        f"a list that ends, or for many numbers a range, such as range(1, 1000). {line}".strip()
    )


def allows(moves: Sequence[Move], move: Move) -> bool:
    if isinstance(moves, range):  # Asked about anything but an int, a range walks through itself.
        return isinstance(move, int) and int(move) in moves
    return move in moves


def read_number(text: str) -> int | None:
    """A whole number as people type it ("1,500", "$1500", "1.5k"), or None if it is not one."""
    typed = _TYPED_NUMBER.fullmatch(text.strip().lower()[:60])
    if not typed:
        return None
    number = Decimal(re.sub(r"[^\d.]", "", typed["digits"])) * _SCALES[typed["scale"]]
    # "1.500" is fifteen hundred in half of the world, and "2.000" is not two there.
    if number != number.to_integral_value() or re.fullmatch(r".*\.\d{3}", typed[0]):
        return None
    return -int(number) if typed["sign"] else int(number)
