"""Changes to a deck as text, one to a line: `Stray Cat.bonus = 2`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.parts.decks.deck import MAX_CARDS, Card, Deck, number_in
from gamekit.parts.spreadsheets.sheets import column_key

D = TypeVar("D", bound=Deck)

_WORDING = ("text", "rules", "rules_text", "card_text", "description")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(rf"({_QUOTED}|[^=]+)\.({_QUOTED}|[^.=]+)=(.*)")
_FIGURE = re.compile(r"(?<![\w.,])\d+(?:\.\d+)?(?!\w|[.,]\d)")


class Edit(NamedTuple):
    card: str
    column: str
    value: Any

    def __str__(self) -> str:
        column = self.column if self.column.isidentifier() else json.dumps(self.column)
        return f"{_quoted(self.card)}.{column} = {_quoted(cell_text(self.value))}"


class Change(NamedTuple):
    card: str
    column: str
    before: Any
    after: Any

    def __repr__(self) -> str:
        was, now = (brief(v) if isinstance(v, str) else cell_text(v) for v in self[2:])
        return f"{self.card}'s {self.column.replace('_', ' ')} from {was} to {now}"


def cell_text(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def columns_of(deck: Deck) -> list[str]:
    return ["count", *next(iter(deck.printed.values())).cells]


def number_columns(deck: Deck) -> list[str]:
    """The columns that have a number for every card."""
    cards = [vars(deck[name]) for name in deck.printed]
    return [c for c in columns_of(deck) if not any(isinstance(card[c], str) for card in cards)]


def is_edit(line: str) -> bool:
    return _LINE.fullmatch(line.strip()) is not None


def read_edits(text: str) -> Iterator[Edit]:
    for number, line in enumerate(text.split("\n"), 1):
        if found := _LINE.fullmatch(line.strip()):
            yield Edit(*map(_unquoted, found.groups()))
        elif line.strip():
            raise GameError(
                f"Line {number}, {brief(line.strip())}, is not a change to a card. "
                "Write each on a line of its own, as in: Dragon.cost = 5"
            )


def checked_edit(deck: Deck, edit: Edit) -> Edit:
    """The edit with its card, column and value as the deck would hold them."""
    name = edit.card
    if name not in deck:
        name = next((n for n in deck.printed if n.casefold() == str(name).casefold()), name)
    card, column, value = deck[name], column_key(str(edit.column)), edit.value
    column = "count" if column == deck.count_column else column
    if column not in (columns := columns_of(deck)):
        raise GameError(f"{name} has no {brief(edit.column)} to change. {suggest(column, columns)}")
    if isinstance(value, bool) or not isinstance(value, (Real, str)):
        raise GameError(f"{name}.{column} is a number or text, not {brief(value)}.")
    text = cell_text(value if isinstance(value, (int, str)) else float(value)).strip()
    number = number_in(text)
    if number is None and not isinstance(card[column], str) and column in number_columns(deck):
        raise GameError(f"{name}.{column} must be a number, not {brief(value)}.")
    if column == "count" and not (isinstance(number, int) and 0 <= number <= MAX_CARDS):
        raise GameError(
            f"{name}.count must be a whole number from 0 to {MAX_CARDS:,}, not {brief(value)}."
        )
    return Edit(name, column, text if number is None else number)


def edited(deck: D, edits: list[Edit]) -> D:
    """A copy with these checked edits. A number that a card's text quotes changes there too."""
    new = copy(deck)
    new._kinds, new.printed = dict(deck._kinds), dict(deck.printed)
    by_card: dict[str, dict[str, Any]] = {}
    for edit in edits:
        by_card.setdefault(edit.card, {})[edit.column] = edit.value
    for name, changes in by_card.items():
        was, printed = vars(deck[name]), deck.printed[name]
        now: dict[str, Any] = was | _reworded(was, changes) | changes
        new._kinds[name] = Card(now["name"], now["count"], now)
        cells = {c: t if now[c] == was[c] else cell_text(now[c]) for c, t in printed.cells.items()}
        new.printed[name] = printed._replace(cells=cells)
    if sum(card.count for card in new._kinds.values()) > MAX_CARDS:
        raise GameError(f"Those counts take the deck past its limit of {MAX_CARDS:,} cards.")
    new.cards = tuple(name for name, card in new._kinds.items() for _ in range(card.count))
    return new


def changes_between(old: Deck, new: Deck) -> list[Change]:
    """How the cards that both decks have differ, in the columns that both have."""
    columns = [column for column in columns_of(old) if column in columns_of(new)]
    return [
        Change(name, column, before, after)
        for name in old.printed
        if name in new and old[name] is not new[name]
        for column in columns
        if (before := vars(old[name])[column]) != (after := vars(new[name])[column])
    ]


def biggest_first(changes: Iterable[Change]) -> list[Change]:
    """The changes of numbers, for where there is room for only a few."""
    numbers = [change for change in changes if not isinstance(change.after, str)]
    return sorted(
        numbers, key=lambda c: 0 if isinstance(c.before, str) else -abs(c.after - c.before)
    )


def edits_to(old: Deck, new: Deck) -> list[Edit] | None:
    """The fewest edits that give the new deck's cards. None if it has other cards or columns."""
    if new.printed.keys() - old.printed.keys() or set(columns_of(old)) != set(columns_of(new)):
        return None
    changes = changes_between(old, new)
    if any(isinstance(c.after, str) and not isinstance(c.before, str) for c in changes):
        return None
    edits = [Edit(c.card, c.column, c.after) for c in changes if c.column not in _WORDING]
    edits += [Edit(name, "count", 0) for name in old.printed if name not in new and old[name].count]
    return edits + [
        Edit(c.card, c.column, c.after) for c in changes_between(edited(old, edits), new)
    ]


def stale_wording(old: Deck, new: Deck) -> list[str]:
    """The cards whose numbers changed while their text, which has figures in it, did not."""
    changed = dict.fromkeys(c.card for c in changes_between(old, new) if c.column != "count")
    return [
        name
        for name in changed
        for column in _WORDING
        if (text := vars(old[name]).get(column)) == vars(new[name]).get(column)
        and any(
            cell_text(abs(c.before)) in _FIGURE.findall(str(text))
            for c in changes_between(old, new)
            if c.card == name and not isinstance(c.before, str)
        )
    ]


def _reworded(card: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, str]:
    """A figure is replaced only where it can stand for nothing else."""
    numbers = {c: v for c, v in card.items() if c != "count" and not isinstance(v, str)}
    sizes = [abs(value) for value in numbers.values()]
    swaps = {
        cell_text(abs(numbers[column])): cell_text(abs(value))
        for column, value in changes.items()
        if column in numbers and not isinstance(value, str)
        if sizes.count(abs(numbers[column])) == 1 and value * numbers[column] >= 0
    }

    def swapped(figure: re.Match[str]) -> str:
        is_alone = _FIGURE.findall(figure.string).count(figure[0]) == 1
        return swaps.get(figure[0], figure[0]) if is_alone else figure[0]

    return {c: _FIGURE.sub(swapped, card[c]) for c in _WORDING if isinstance(card.get(c), str)}


def _quoted(text: str) -> str:
    is_plain = text.isprintable() and "=" not in text and not text.startswith(('"', "#"))
    return text if text and is_plain else json.dumps(text, ensure_ascii=False)


def _unquoted(text: str) -> str:
    if re.fullmatch(_QUOTED, text := text.strip()):
        with suppress(ValueError):
            return str(json.loads(text))
    return text
