"""A deck in a game's class is one of its rules.

The game holds a Deck. Its `rules`, and so its replays, pins and hand-ins, hold text: "original",
or the edits that were made, or all the rows of a spreadsheet that edits cannot give.
"""

import csv
import io
import os
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import ceil, floor, log10
from typing import Any

from gamekit.core import Game, GameError, Rule
from gamekit.core.errors import brief
from gamekit.core.rules import MAX_TEXT, Value
from gamekit.parts.decks import edits
from gamekit.parts.decks.deck import Choices, Deck
from gamekit.parts.decks.edits import Edit
from gamekit.parts.files import say_notes
from gamekit.parts.folders import read_file
from gamekit.parts.spreadsheets.sheets import MAX_BYTES, column_key
from gamekit.parts.words import count, joined

ORIGINAL = "original"
_FILES = (".csv", ".tsv", ".xlsx", ".txt")
_MOST_LISTED = 3


@dataclass(frozen=True)
class _Number(Rule):
    """One number of one card."""

    column: tuple[float, ...] = ()

    @property
    def worth_trying(self) -> list[Any]:
        """From nothing to the column's largest or twice its own, in round steps."""
        own: Any = self.default
        least, most = min(0, *self.column, 2 * own), max(*self.column, 2 * own, own + 2)
        step = 10.0 ** floor(log10((most - least) / 10))
        step = max(1, int(step)) if self.kind == "whole" else step
        steps = range(ceil(least / step), floor(most / step) + 1)
        return sorted({own, *(round(n * step, 9) for n in steps)})


@dataclass(frozen=True)
class DeckRule(Rule):
    default: Value = ORIGINAL
    deck: Deck = field(kw_only=True)

    @classmethod
    def of(cls, deck: Deck) -> "DeckRule":
        if deck.edit_of:  # What one game changed is another's original.
            deck = copy(deck)
            deck.edit_of = None
        return cls(about="Change a card on each line, or paste a whole spreadsheet.", deck=deck)

    @property
    def part(self) -> Deck:
        return self.deck

    @property
    def example(self) -> str:
        name, column = next(iter(self.deck.printed)), edits.number_columns(self.deck)[:2][-1]
        return str(Edit(name, column, vars(self.deck[name])[column] + 1))

    def checked(self, name: str, value: object) -> Value:
        return self.written(self.held(name, value))

    def written(self, held: Any) -> Value:
        text: str = held.edit_of[1] if held.edit_of else ORIGINAL
        return text

    def held(self, name: str, value: Any, now: Any = None) -> Deck:
        if isinstance(value, Deck):
            is_ours = value is self.deck or (value.edit_of and value.edit_of[0] is self.deck)
            return value if is_ours else self._like(value)
        if isinstance(value, Mapping) and all(isinstance(v, Mapping) for v in value.values()):
            wanted = [Edit(card, *cell) for card, cells in value.items() for cell in cells.items()]
            return self._edited(self.deck if now is None else now, wanted)
        if isinstance(value, os.PathLike) or (isinstance(value, str) and _is_file(value)):
            return self._like(self._read(value))
        if not isinstance(value, str):
            raise GameError(
                f'{name} is a deck: give a spreadsheet, such as "other.csv", or a change, such as '
                f'"{self.example}", not {brief(value)}.'
            )
        text = str(super().checked(name, value)).replace("\r\n", "\n").strip()
        return self._like(_from_text(self, text))

    def detail(self, held: Any, name: str) -> Rule | None:
        card, _, column = name.rpartition(".")
        if not any(card.casefold() == known.casefold() for known in held.printed):
            return None
        card, column, _ = edits.checked_edit(held, Edit(card, column, 0))
        values = [vars(held[other])[column] for other in held.printed]
        value = vars(held[card])[column]
        if isinstance(value, str):
            return Rule(value)
        numbers = tuple(other for other in values if not isinstance(other, str))
        is_fine = any(isinstance(other, float) for other in numbers)
        return _Number(float(value) if is_fine else value, column=numbers)

    def details(self, held: Any) -> list[str]:
        return [f"{card}.{c}" for c in edits.number_columns(held) for card in held.printed]

    def with_detail(self, held: Any, name: str, value: object) -> Deck:
        card, _, column = name.rpartition(".")
        return self._edited(held, [Edit(card, column, value)])

    def difference(self, old: Any, new: Any) -> str:
        if new.source != old.source and "." in new.source:
            return f"the cards of {new.source}"
        changes = edits.changes_between(old, new)
        said = [repr(change) for change in edits.biggest_first(changes) or changes]
        said += [f"{name} added" for name in new.printed if name not in old]
        said += [f"{name} taken out" for name in old.printed if name not in new]
        if len(said) > _MOST_LISTED:
            said[_MOST_LISTED - 1 :] = [count(len(said) - _MOST_LISTED + 1, "more change")]
        return joined(said)

    def _edited(self, deck: Deck, wanted: list[Edit]) -> Deck:
        return self._like(edits.edited(deck, [edits.checked_edit(deck, edit) for edit in wanted]))

    def _like(self, other: Deck) -> Deck:
        """That deck's cards, as its text would give them, so that a replay plays the same."""
        if other is self.deck:
            return other
        found = edits.edits_to(self.deck, other)
        text = _all_rows(other) if found is None else "\n".join(map(str, found))
        if len(text) > MAX_TEXT:
            raise GameError(
                f"{other.source} is too big to be a rule: the limit is {MAX_TEXT:,} characters. "
                "Name it in the game's own gk.Deck instead."
            )
        return _from_text(self, text)

    def _read(self, path: str | os.PathLike[str]) -> Deck:
        file = read_file(path.strip() if isinstance(path, str) else path, MAX_BYTES)
        choices = self.deck.choices
        if not file.name.lower().endswith(".xlsx"):
            choices = replace(choices, sheet=None)
        other = _refilled(self.deck, file.data, file.name, choices)
        say_notes(other.notes)
        return other


def decks_of(game: Game) -> dict[str, Deck]:
    """The decks that are rules of the game, as it has them now, by name."""
    return {n: getattr(game, n) for n, rule in game.declared.items() if isinstance(rule, DeckRule)}


def _is_file(text: str) -> bool:
    text = text.strip()
    return "\n" not in text and text.lower().endswith(_FILES) and not edits.is_edit(text)


@lru_cache(maxsize=64)
def _from_text(rule: DeckRule, text: str) -> Deck:
    original = rule.deck
    if text.lower() in ("", ORIGINAL):
        return original
    first, _, rest = text.partition("\n")
    if edits.is_edit(first) or not rest:
        wanted = [edits.checked_edit(original, edit) for edit in edits.read_edits(text)]
        deck = edits.edited(original, wanted)
    elif first.startswith("# "):
        deck = _refilled(original, rest.encode(), first[2:], Choices(name="name", count="count"))
    else:
        choices = replace(original.choices, sheet=None)
        deck = _refilled(original, text.encode(), "The deck", choices)
    deck.edit_of = original, text
    return deck


def _refilled(original: Deck, data: bytes, name: str, choices: Choices) -> Deck:
    """Other cards, with the same look."""
    deck = copy(original)
    sheet = choices.read(data, name)
    choices = replace(
        choices,
        show=None,
        name=choices.name if column_key(choices.name or "") in sheet.columns else None,
        count=None if "count" in sheet.columns else choices.count,
    )
    deck._fill(sheet, original.folder, choices)
    hidden = set(edits.columns_of(original)) - set(original.on_show)
    deck.on_show = [column for column in deck.on_show if column not in hidden]
    return deck


def _all_rows(deck: Deck) -> str:
    columns = edits.columns_of(deck)
    rows = [["name", *columns]]
    for name, printed in deck.printed.items():
        card = vars(deck[name])
        cells = [edits.cell_text(card[c]) * (printed.cells.get(c) != "") for c in columns]
        rows.append([card["name"], *cells])
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return f"# {' '.join(deck.source.split())}\n{text.getvalue()}".strip()
