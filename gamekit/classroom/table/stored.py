"""Changes to a stored table's papers, each inside its caller's transaction."""

import secrets
import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from gamekit.classroom.checks import words
from gamekit.classroom.table.actions import add_hand, drop_hand
from gamekit.classroom.table.entry import MAX_RULES, MAX_TITLE, Entry
from gamekit.classroom.table.own_deck import OwnDeck
from gamekit.classroom.table.pieces import Table
from gamekit.core import GameError
from gamekit.store import rooms
from gamekit.store.rooms import Papers, Record
from gamekit.store.tables import digest


@dataclass
class Step:
    """A change to the pieces that is under way."""

    record: Record
    papers: Papers
    table: Table
    deck: int
    said: str
    event: dict[str, Any] = field(default_factory=dict)

    def lay_out(self, entry: Entry) -> None:
        self.table, self.deck = laid_out(entry, self.record), keep_deck(entry.deck, self.papers)


def is_frozen(record: Record) -> bool:
    return bool(record.details.get("deadline", float("inf")) <= time.time())


def write_sheet(record: Record, papers: Papers, title: str, rules: str) -> None:
    record.details |= {"title": words(title, "the title", MAX_TITLE), "sheet": record.version}
    papers.put("rules", words(rules, "the rules sheet", MAX_RULES))


def saved_setup(record: Record, papers: Papers, name: str) -> Entry:
    if name not in record.details["setups"]:
        raise GameError("That set-up is not here any more. Choose another.")
    return Entry.from_data(papers.get("setup", record.details["setups"][name]))


def keep_deck(deck: OwnDeck | None, papers: Papers) -> int:
    """Store a deck apart from the pieces, which are written at every action. Gives its number."""
    if deck is None:
        return 0
    key = 1 + int(digest(asdict(deck))[:7], 16)
    papers.put("deck", asdict(deck), key)
    return key


def laid_out(entry: Entry, record: Record) -> Table:
    """Those at the table take the set-up's hands in order, and the host any that are left."""
    laid = Entry.from_data(entry.to_data()).table
    holders = [sitter.id for sitter in record.sitters.values()]
    for holder in holders[len(laid.hands) :]:
        add_hand(laid, holder)
    for hand, holder in zip(laid.hands, holders + [record.host] * len(laid.hands), strict=False):
        hand.holder = holder
    return replace(laid, seed=secrets.randbits(62))


def reseat(record: Record, papers: Papers, sitters: dict[int, rooms.Sitter]) -> None:
    """Whoever leaves lays their cards face down. A newcomer takes a spare hand, or a new one."""
    record.sitters = sitters
    if is_frozen(record):
        return
    data = papers.get("table")
    deck, table = data.pop("deck"), Table.from_data(data)
    holders = [sitter.id for sitter in sitters.values()]
    for hand in [hand for hand in table.hands if hand.holder not in holders]:
        drop_hand(table, hand)
    for holder in holders:
        if all(hand.holder != holder for hand in table.hands):
            spare = [hand for hand in table.hands if hand.holder == record.host][1:]
            empty = [hand for hand in spare if not hand.cards]
            (empty[0] if empty else add_hand(table, holder)).holder = holder
    papers.put("table", table.to_data() | {"deck": deck})
    papers.drop("undo")  # An older table has no hand for a newcomer.
