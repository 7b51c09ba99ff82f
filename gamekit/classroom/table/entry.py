"""A set-up with its title and rules sheet: what is saved, downloaded and handed in."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gamekit.classroom.checks import one_of, shaped, whole, words
from gamekit.classroom.table import ink
from gamekit.classroom.table.kit import Kit
from gamekit.classroom.table.own_deck import OwnDeck
from gamekit.classroom.table.pieces import MAX_HANDS, MAX_WRITING, SHEETS, SIZES, Hand, Table
from gamekit.core import GameError
from gamekit.core.formats import Format
from gamekit.parts.files import MB, decode

FORMAT = Format("set-up", 1)
MAX_BYTES = 2 * MB
MAX_TITLE, MAX_RULES = 80, 20_000
_KIND = "gamekit table"
_MOST_PILES = 1_500


@dataclass(frozen=True)
class Entry:
    """It holds no name, no holder of a hand and no seed."""

    title: str
    rules: str
    table: Table
    deck: OwnDeck | None = None

    def uses(self) -> list[str]:
        return self.table.uses()

    def to_data(self) -> dict[str, Any]:
        table = self.table.to_data()
        return {
            "format": FORMAT.number,
            "kind": _KIND,
            "title": self.title,
            "rules": self.rules,
            "kit": table["kit"],
            "piles": [{k: v for k, v in pile.items() if k != "id"} for pile in table["piles"]],
            "hands": [hand["cards"] for hand in table["hands"]],
            "writing": table["writing"],
            "ink": table["ink"],
            "deck": self.deck and asdict(self.deck),
        }

    def to_json(self) -> str:
        text = json.dumps(self.to_data(), separators=(",", ":"))
        if len(text) > MAX_BYTES:
            raise GameError(f"A set-up holds up to {MAX_BYTES // MB} MB. Use a smaller deck.")
        return text

    @classmethod
    def from_file(cls, data: bytes, name: str = "This file") -> "Entry":
        if len(data) > MAX_BYTES:
            raise GameError(f'"{name}" is too big: the limit is {MAX_BYTES // MB} MB.')
        try:
            found = json.loads(decode(data))
        except (ValueError, RecursionError):
            raise GameError(
                f'"{name}" is not a set-up, or is cut off. Download it from the table again.'
            ) from None
        return cls.from_data(found)

    @classmethod
    def from_data(cls, data: Any) -> "Entry":
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise GameError("This is not a set-up. Choose a file that the table saved.")
        FORMAT.check(whole(data.get("format"), "A set-up's format", 1, 10**6))
        try:
            deck = OwnDeck.from_data(data["deck"]) if data.get("deck") else None
            title = words(data.get("title", ""), "the title", MAX_TITLE)
            rules = words(data.get("rules", ""), "the rules sheet", MAX_RULES)
            return cls(title, rules, _table(data, deck), deck)
        except GameError as error:
            why = str(error).removeprefix("Not saved: ")
            raise GameError(f"This set-up can't be used. {why[0].upper()}{why[1:]}") from None


@cache
def sample() -> Entry:
    return Entry.from_file((Path(__file__).parent / "sample_entry.json").read_bytes())


def _table(data: dict[str, Any], deck: OwnDeck | None) -> Table:
    table = Table(Kit.from_data(data.get("kit")), own_cards=len(deck.cards) if deck else 0)
    piles, hands = (shaped(data.get(p), list, f"Its list of {p}") for p in ("piles", "hands"))
    if len(piles) > _MOST_PILES or len(hands) > MAX_HANDS:
        raise GameError("It has more piles or hands than a table can hold.")
    for given in piles:
        kind = one_of(shaped(given, dict, "A pile").get("kind"), SIZES, "in the kit")
        cards = shaped(given.get("cards"), list, "A pile") if kind == "cards" else []
        if (kind == "cards" and not cards) or any(
            not isinstance(card, list) or [*map(type, card)] != [str, bool] for card in cards
        ):
            raise GameError("A pile of cards is unreadable.")
        table.add(
            kind,
            given.get("x"),
            given.get("y"),
            cards=[list(card) for card in cards],
            number=whole(
                given.get("number", 1), "A pile's number", int(kind not in SHEETS), 10_000
            ),
            sideways=kind == "cards" and given.get("sideways") is True,
        )
    for held in hands:
        names = [shaped(name, str, "A card") for name in shaped(held, list, "A hand")]
        table.hands.append(Hand(table.fresh_id(), "", names))
    index_cards = {f"index:{number}" for number in range(200)}
    for name, text in shaped(data.get("writing"), dict, "The writing").items():
        one_of(name, index_cards, "an index card")
        table.writing[name] = words(text, "an index card", MAX_WRITING)
    sheets = {f"{kind}:{number}": kind for kind in SHEETS for number in range(50)}
    for name, strokes in shaped(data.get("ink"), dict, "The ink").items():
        kind = sheets[one_of(name, sheets, "a sheet")]
        table.ink[name] = [ink.stroke_on(kind, s) for s in shaped(strokes, list, "The ink")]
    ink.check_amount(table)
    table.check_kit()
    return table
