"""A state that changes in place, and the piles and secrets that say who sees what."""

from collections.abc import Callable, Iterable
from threading import get_ident
from types import SimpleNamespace
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from gamekit.core.errors import GameError, brief, callers_line
from gamekit.core.rng import Rng, in_fixed_order

Seats: TypeAlias = int | Iterable[int] | None
EVERYBODY = -1
"""As a mask, which has a bit for each seat that sees."""
SPECTATOR = 256
"""The bit of someone who has no seat, and so sees only what everybody does."""

watchers: dict[int, Any] = {}
"""By thread, the Watcher of the move that a match is making. A playout has none."""


class Note(NamedTuple):
    """What players know of one card in a pile that is hidden from them."""

    shown: int = 0
    groups: dict[int, int] = {}
    """By viewer. They know which cards a group has, but not which of them lies where."""


BLANK = Note()


class State(SimpleNamespace):
    """Named values, which `apply` and `step` may change in place: `gk.State(turn=0, coins=[])`."""

    __slots__ = ("_memory",)

    def __reduce__(self) -> tuple[Any, ...]:
        memory = {"_memory": getattr(self, "_memory", None)}
        return _blank, (type(self),), (vars(self), memory)


def _blank(kind: type[State]) -> State:
    return kind.__new__(kind)


class Pile(list[Any]):
    """Cards in order, the top first.

    `seen_by` is a seat or a list of seats: `[]` is nobody, and `None` is everybody. In a view, a
    card that is not seen is None.
    """

    __slots__ = ("_notes", "seen_by")

    def __init__(self, cards: Iterable[Any] = (), seen_by: Seats = None) -> None:
        _extend(self, cards if type(cards) in _IN_ORDER else _listed(cards))
        if seen_by is not None and type(seen_by) is not int:
            seen_by = _seats(seen_by)
        self.seen_by = seen_by
        self._notes: list[Note] | None = None
        if watchers and (watcher := watchers.get(get_ident())):
            self._notes = watcher.put(self, self)

    def draw(self, n: int = 1) -> list[Any]:
        """Take cards off the top. It gives a list, even of one card."""
        if type(n) is not int or not 0 <= n <= len(self):
            n = self._checked(n, "draw")
        cards = self[:n]
        if self._notes is not None:
            cards = self._leave(cards)
        _delete(self, slice(n))
        return cards

    def add(self, *cards: Any, on_top: bool = False) -> None:
        """Put cards at the bottom, or with `on_top=True` on the top."""
        if cards and isinstance(cards[0], list):
            raise _slip("add takes cards, not a list of them: put a * first, as in add(*cards).")
        if on_top or self._notes is not None:
            self._enter(0 if on_top else len(self), cards)
        else:
            _extend(self, cards)

    def remove(self, card: Any) -> None:
        """Take out one copy of a card."""
        try:
            if self._notes is None:
                return _remove(self, card)
            at = self.index(card)
        except ValueError:
            # The message may be shown to a player, so it does not list the pile's cards.
            raise _slip(
                f"You can't remove {brief(card)}: it is not in that pile. Check that it is the "
                "right pile, or ask first, as in: if card in pile."
            ) from None
        return self._pick_out(at, card)

    def shuffle(self, rng: Rng) -> None:
        """Put the cards in a random order. Whoever was shown one no longer knows where it is."""
        if not isinstance(rng, Rng):
            raise _slip("A pile is shuffled by the game's rng: write pile.shuffle(rng).")
        cards = [*self]
        rng.shuffle(cards)
        _set(self, _ALL, cards)
        if self._notes is not None:
            watcher = watchers.get(get_ident())
            self._notes = watcher.mix(self) if watcher else None

    def show(self, to: Seats, n: int | None = None) -> None:
        """Let a seat, or several, look at the top `n` cards, or at all that are here now."""
        count = len(self) if n is None else self._checked(n, "show")
        notes, mask = self._notes or [BLANK] * len(self), mask_of(_seats(to))
        notes[:count] = [Note(note.shown | mask, note.groups) for note in notes[:count]]
        self._notes = notes

    def append(self, card: Any) -> None:
        self.add(card)

    def extend(self, cards: Iterable[Any]) -> None:
        self.add(*cards)

    def insert(self, index: SupportsIndex, card: Any) -> None:
        self._rearrange(lambda cards: cards.insert(index, card))

    def pop(self, index: SupportsIndex = -1) -> Any:
        self._checked(1, "take")
        card = self[index]
        self._pick_out(range(len(self))[index], card)
        return card

    def clear(self) -> None:
        self.draw(len(self))

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self._rearrange(lambda cards: cards.sort(key=key, reverse=reverse), same_cards=True)

    def reverse(self) -> None:
        self._rearrange(list.reverse, same_cards=True)

    def __setitem__(self, index: Any, card: Any) -> None:
        self._rearrange(lambda cards: cards.__setitem__(index, card))

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            self._rearrange(lambda cards: cards.__delitem__(index))
        else:
            self.pop(index)

    def __iadd__(self, cards: Iterable[Any]) -> "Pile":  # type: ignore[misc]
        self.add(*cards)
        return self

    def __imul__(self, times: SupportsIndex) -> "Pile":
        self._rearrange(lambda cards: cards.__imul__(times))
        return self

    def copy(self) -> "Pile":
        return Pile(self, self.seen_by)

    def __reduce__(self) -> tuple[Any, ...]:
        return pile_of, (type(self), list(self), self.seen_by, self._notes)

    def __repr__(self) -> str:
        seen_by = list(self.seen_by) if isinstance(self.seen_by, tuple) else self.seen_by
        return f"Pile({list(self)}{f', seen_by={seen_by}' * (seen_by is not None)})"

    def _checked(self, n: Any, deed: str) -> int:
        if not hasattr(n, "__index__") or n < 0:
            raise _slip(f"{deed} takes a number of cards, such as 1, not {brief(n)}.")
        if n > len(self):
            pile = f"a pile of {len(self)}" if self else "an empty pile"
            raise _slip(
                f"You can't {deed} {n} card{'s' * (n != 1)} from {pile}. Look at len(pile) "
                "first, and then refill the pile, take fewer or end the game."
            )
        return int(n)

    def _pick_out(self, at: int, card: Any) -> None:
        if self._notes is not None:
            if watcher := watchers.get(get_ident()):
                watcher.choose(self, at, card)
            del self._notes[at]
        _delete(self, at)

    def _leave(self, cards: list[Any]) -> list[Any]:
        assert self._notes is not None
        if watcher := watchers.get(get_ident()):
            cards = watcher.take(self, cards, self._notes[: len(cards)])
        del self._notes[: len(cards)]
        return cards

    def _enter(self, at: int, cards: Any) -> None:
        if self._notes is not None:
            watcher = watchers.get(get_ident())
            self._notes[at:at] = watcher.put(self, cards) if watcher else [BLANK] * len(cards)
        _set(self, slice(at, at), cards)

    def _rearrange(self, change: Callable[[list[Any]], Any], same_cards: bool = False) -> None:
        """Any other change that a list allows. Nobody can follow a hidden card through it."""
        cards = list(self) if self._notes is None else self.draw(len(self))
        if watcher := watchers.get(get_ident()):
            watcher.fumble(self, same_cards)
        try:
            change(cards)
        finally:
            _delete(self, _ALL)
            self._enter(0, cards)


class Secret:
    """One hidden value, as `.value`. `among` is what it could be, for bots that guess."""

    __slots__ = ("among", "hidden", "seen_by", "value")

    def __init__(self, value: Any, seen_by: Seats, among: Iterable[Any] | None = None) -> None:
        self.value, self.seen_by = value, _seats(seen_by)
        # The order that they were given in could tell which one is true.
        self.among = among if among is None or isinstance(among, range) else sorted(among, key=repr)
        self.hidden = False
        """True in the view of someone who may not see it, where the value is None."""

    def show(self, to: Seats) -> None:
        """Let a seat, or several, see it from now on."""
        mask = mask_of(self.seen_by) | mask_of(_seats(to))
        seats = (seat for seat in range(mask.bit_length()) if mask >> seat & 1)
        self.seen_by = None if mask < 0 else tuple(seats)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Secret):
            if isinstance(other, (str, int)) and (line := callers_line(direct=True)):
                raise GameError(f"A Secret is not its value: compare secret.value. {line}")
            return NotImplemented
        return (self.value, self.hidden) == (other.value, other.hidden)

    def __repr__(self) -> str:
        return "Secret(?)" if self.hidden else f"Secret({self.value!r}, seen_by={self.seen_by})"


_IN_ORDER = frozenset({list, tuple, str, range})
_ALL = slice(None)
_set, _delete = list.__setitem__, list.__delitem__
_extend, _remove = list.extend, list.remove


def pile_of(kind: type[Pile], cards: Iterable[Any], seen_by: Any, notes: Any) -> Pile:
    """A copy of a pile, which no player saw being made."""
    pile = list.__new__(kind)
    _extend(pile, cards)
    pile.seen_by, pile._notes = seen_by, None if notes is None else list(notes)
    return pile


def mask_of(seats: Seats) -> int:
    if seats is None:
        return EVERYBODY
    return 1 << seats if isinstance(seats, int) else sum({1 << seat for seat in seats})


def _seats(given: Any) -> Any:
    if given is None or type(given) is int:
        return given
    if type(given) is list and not given:
        return ()
    seats = list(given) if isinstance(given, Iterable) else [given]
    if any(isinstance(seat, bool) or not hasattr(seat, "__index__") or seat < 0 for seat in seats):
        raise _slip(
            f"{brief(given)} does not say who sees it: give a seat such as 0, a list of seats, "
            "[] for nobody or None for everybody."
        )
    return tuple(sorted(map(int, seats)))


def _listed(cards: Any) -> Iterable[Any]:
    if not isinstance(cards, Iterable):
        raise _slip(f"A pile is made from a list of cards, as in gk.Pile([{brief(cards)}]).")
    return in_fixed_order(cards)


def _slip(message: str) -> GameError:
    return GameError(f"{message} {callers_line()}".strip())
