"""The log: what each move did, in words.

It is written from one seat's views, before and after, so it can tell nothing that they may not
know. The move itself is named only if it was their own, or if the game hides nothing.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gamekit.core import Game, Move
from gamekit.core.states.memory import Moved
from gamekit.parts.cards import DECK, Card
from gamekit.parts.looks.choices import parts_of
from gamekit.parts.tabletop.sorting import Heap, Table, in_words
from gamekit.parts.tabletop.story import Story, cards_moved
from gamekit.parts.words import count, joined, stopped

_MOST_NAMED = 4
_MOST_SENTENCES = 5
_ROLLING = re.compile(r"\b(re)?(roll|throw)", re.IGNORECASE)
"""Where luck is secret, only a move's name shows that dice fell the same again."""


@dataclass(frozen=True)
class Entry:
    seat: int | None
    words: str


def move_words(game: Game, table: Table, move: Move) -> str:
    """The game's own label, or else the move's parts, with "to" between two places."""
    if type(game).label is not Game.label or not isinstance(move, tuple):
        words = str(game.label(move))
    else:
        words, was_place = "", False
        for part in move:
            is_place = bool(table.board and part in table.board)
            words += (" to " if is_place and was_place else " ") + game.label(part)
            was_place = is_place
    return words.strip()[:1].upper() + words.strip()[1:]


def entries(game: Game, story: Story, names: Sequence[str]) -> Iterator[Entry]:
    for deed in story.deeds:
        before, after = (Table.of(game, view, story.opening) for view in (deed.before, deed.after))
        moved = cards_moved(game, deed.after)
        passings = _passings(after, moved, deed.seats, names)
        if len(deed.seats) > 1:
            # A reshuffle, which is nobody's doing, comes before the draws that it allows.
            for seat, done in sorted(passings.items(), key=lambda passing: passing[0] is not None):
                who = "The game" if seat is None else names[seat]
                yield _entry(seat, [f"{who} {joined(done)}"])
            changes = [*_piece_changes(before, after, names, True)]
            changes += _changes(before, after, names)
            if changes or not passings:
                yield _entry(None, changes or [f"{joined(names[s] for s in deed.seats)} chose"])
            continue
        [seat], move = deed.seats, deed.move
        sentences = [f"{names[seat]} {joined(done)}" for done in passings.values()]
        cards = [card for card, _, _ in moved]
        if move is not None and not (passings and move in cards):
            is_told = any(part in cards for part in parts_of(move))
            label = f"{names[seat]}: {move_words(game, before, move)}"
            sentences = [label, *([] if is_told else sentences)]
        sentences = sentences or [f"{names[seat]} moved"]
        sentences += _piece_changes(before, after, names, move is None)
        rolled = deed.used_luck
        if after.dice and not rolled and move is not None:
            rolled = bool(_ROLLING.search(move_words(game, before, move)))
        yield _entry(seat, [*sentences, *_changes(before, after, names, rolled)])


def card_name(card: Any) -> str:
    return Card(card).name if card in DECK else in_words(card).replace(", ", " ")


def _entry(seat: int | None, sentences: list[str]) -> Entry:
    if (more := len(sentences) - _MOST_SENTENCES) > 1:
        sentences = [*sentences[:_MOST_SENTENCES], f"and {more} more changes"]
    capitals = (words[:1].upper() + words[1:] for words in sentences)
    return Entry(seat, " ".join(map(stopped, capitals)))


def _passings(
    table: Table, moved: Sequence[Moved], seats: Sequence[int], names: Sequence[str]
) -> dict[int | None, list[str]]:
    """What each seat did with cards, such as "drew 2 cards"."""
    heaps = {heap.path: heap for heap in table.heaps}
    lots: dict[Any, list[Any]] = {}
    for card, source, target in moved:
        if source != target:
            lots.setdefault((source, target), []).append(card)
    done: dict[int | None, list[str]] = {}
    for (source, target), cards in lots.items():
        old, new = heaps.get(source), heaps.get(target)
        if old and new and len(seats) > 1 and old.name == new.name:
            continue  # Hands that go round the table would fill the log.
        owners = [heap.seat for heap in (old, new) if heap and heap.seat is not None]
        seat = seats[0] if len(seats) == 1 else next(iter(owners), None)
        done.setdefault(seat, []).append(_passing(_cards(cards), old, new, seat, names))
    return done


def _passing(
    cards: str, old: Heap | None, new: Heap | None, seat: int | None, names: Sequence[str]
) -> str:
    source = _pile(old, seat, names) if old else "the table"
    if new is None:
        return f"took {cards} from {source}"
    is_own, target = old is None or old.seat == seat is not None, _pile(new, seat, names)
    if new.seat in (seat, None):
        if old and old.is_stacked and "hand" in new.name:
            return f"drew {cards}" + f" from {source}" * ("discard" in old.name)
        if is_own and "discard" in new.name:
            return f"discarded {cards}"
        if is_own and _is_deed(new.name):
            return f"{new.name} {cards}"
    if is_own:
        return f"put {cards} in {target}"
    return f"moved {cards} from {source} to {target}"


def _is_deed(name: str) -> bool:
    """Whether a pile is named for what was done to its cards, as "played" is."""
    return name in ("kept", "sold", "won", "bought") or (name.endswith("ed") and len(name) > 4)


def _cards(cards: list[Any]) -> str:
    if None in cards or len(cards) > _MOST_NAMED:
        return "a card" if len(cards) == 1 else count(len(cards), "card")
    copies = Counter(map(card_name, cards))
    return joined(name if n == 1 else f"{name} ×{n}" for name, n in copies.items())


def _pile(heap: Heap, seat: int | None, names: Sequence[str]) -> str:
    name = heap.name + " pile" * _is_deed(heap.name)
    if heap.seat is None:
        return f"the {name}"
    is_theirs = heap.seat == seat and names[heap.seat] != "You"
    return f"their {name}" if is_theirs else _owned(name, heap.seat, names)


def _owned(name: str, owner: int | None, names: Sequence[str]) -> str:
    if owner is None:
        return name
    return f"your {name}" if names[owner] == "You" else f"{names[owner]}'s {name}"


def _piece_changes(
    before: Table, after: Table, names: Sequence[str], with_steps: bool
) -> Iterator[str]:
    gone = [piece for piece in before.pieces if piece not in after.pieces]
    for piece in [piece for piece in after.pieces if piece not in before.pieces]:
        alike = [old for old in gone if (old.name, old.player) == (piece.name, piece.player)]
        old = next((o for o in alike if o.place == piece.place), next(iter(alike), None))
        called = piece.words(tuple(names))
        if with_steps and (old is None or old.place != piece.place):
            yield f"{called} to {piece.place}"
        if old:
            gone.remove(old)
            for key, value in piece.figures.items():
                if old.figures.get(key) != value:
                    yield f"{called} has {key} {in_words(value)}"
    for piece in gone:
        if piece.player is not None or isinstance(piece.name, str):
            yield f"{piece.words(tuple(names))} left {piece.place}"


def _changes(
    before: Table, after: Table, names: Sequence[str], rolled: bool = False
) -> Iterator[str]:
    if after.dice and (rolled or after.dice != before.dice) and any(after.dice):
        yield f"dice:\N{NO-BREAK SPACE}{joined(str(face) for face in after.dice if face)}"
    for (owner, name), value in after.values.items():
        words = in_words(value)
        if words != in_words(before.values.get((owner, name))) and words not in ("–", "?"):
            yield f"{_owned(name, owner, names)}:\N{NO-BREAK SPACE}{words}"
