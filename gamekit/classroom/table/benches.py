"""A stored table, which several people can sit at. It is a "bench", a "test" or a "grading".

A test has a deadline, and nothing of it can be changed after that. So it is frozen at zero whether
or not a page is open.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from gamekit.classroom import hand_ins
from gamekit.classroom.checks import words
from gamekit.classroom.table import stored, views
from gamekit.classroom.table.actions import Action
from gamekit.classroom.table.entry import MAX_TITLE, Entry
from gamekit.classroom.table.kit import class_kit
from gamekit.classroom.table.own_deck import OwnDeck
from gamekit.classroom.table.pieces import Table, family
from gamekit.core import GameError
from gamekit.store import rooms, visitor
from gamekit.store.rooms import Papers, Record
from gamekit.store.tables import digest

KINDS = ("bench", "test", "grading")
UNDOS, MAX_SETUPS, MAX_TESTS = 100, 20, 20
_LISTED_FOR = 12 * 3600


class Bench:
    """`record`, `table` and `deck` are as of the last `refresh`."""

    def __init__(self, room_id: str) -> None:
        self.id = room_id
        self.record = Record(room_id, "", "", "", -1, 0, {})
        self.table = Table()
        self.deck: OwnDeck | None = None
        self._decks: dict[int, OwnDeck] = {}
        self.on_change: Callable[[], object] = lambda: None
        self.refresh()

    @classmethod
    def mine(cls) -> "Bench":
        """This visitor's prototyping bench. It takes up the class's kit if what is out fits it."""
        kit = class_kit()
        # Someone whose two records were merged may host one that was made under another id.
        hosted = [record for record in rooms.listed(("bench",), mine=True) if record.is_mine]
        if hosted:
            bench = cls(max(hosted, key=lambda record: record.version).id)
        else:
            bench = cls._made("bench", "", Entry("", "", Table(kit)))
        if bench.table.kit != kit:
            with suppress(GameError), bench._playing("took up the class's new kit") as step:
                step.table.kit = kit
                step.table.check_kit()
        return bench

    @classmethod
    def start_test(cls) -> "Bench":
        tests = [record for record in my_tables() if record.kind == "test" and record.is_mine]
        if running := [test for test in tests if test.details["deadline"] > time.time()]:
            return cls(running[0].id)
        if len(tests) >= MAX_TESTS:
            raise GameError(f"You have taken {MAX_TESTS} tests, which is the limit.")
        kit = class_kit()
        deadline = time.time() + 60 * kit.minutes
        return cls._made("test", str(len(tests)), Entry("", "", Table(kit)), deadline=deadline)

    @classmethod
    def to_try(cls, entry: Entry, handin: Any = None) -> "Bench":
        """This visitor's own copy of an entry, to play from its rules."""
        return cls._made("grading", digest([entry.to_data(), handin]), entry, handin=handin)

    @classmethod
    def _made(cls, kind: str, key: str, entry: Entry, **details: Any) -> "Bench":
        who = visitor.current()
        room_id = digest([who.id, who.class_id, kind, key])
        with rooms.changing(room_id, kind) as (record, papers):
            if not record.version:
                record.stage, record.sitters = "private", {0: rooms.me()}
                record.details = {
                    "title": entry.title,
                    "sheet": 0,
                    "setups": {},
                    "step": 0,
                } | details
                table = stored.laid_out(entry, record)
                papers.put(
                    "table", table.to_data() | {"deck": stored.keep_deck(entry.deck, papers)}
                )
                papers.put("rules", entry.rules)
                if kind == "grading":
                    record.details["setups"] = {"The designer's set-up": 0}
                    papers.put("setup", entry.to_data())
        return cls(room_id)

    @property
    def seconds_left(self) -> float | None:
        deadline = self.record.details.get("deadline")
        return deadline and max(0, deadline - time.time())

    @property
    def frozen(self) -> bool:
        return self.seconds_left == 0

    def refresh(self) -> bool:
        """Catch up with the database, and say whether anything had changed."""
        with rooms.looking(self.id) as (record, papers):
            if record.my_seat is None:
                raise rooms.NoSuchRoom
            if (record.version, record.sitters) == (self.record.version, self.record.sitters):
                return False
            data = papers.get("table")
            if (key := data.pop("deck")) and key not in self._decks:
                self._decks = {key: OwnDeck(**papers.get("deck", key))}
            self.record, self.table, self.deck = record, Table.from_data(data), self._decks.get(key)
        self.on_change()
        return True

    def view(self, hand: object = None) -> dict[str, Any]:
        names = {sitter.id: sitter.name for sitter in self.record.sitters.values()}
        return views.view(self.table, self.deck, rooms.me().id, names, hand)

    def last_said(self) -> str:
        seat, said = self.record.details.get("said", (None, ""))
        sitter = self.record.sitters.get(seat)
        name = "You" if seat == self.record.my_seat else sitter.name if sitter else "Someone"
        return said and f"{name} {said}."

    def act(self, asked: Mapping[str, Any]) -> int | None:
        """Do what a browser asks, or raise and change nothing. Gives the piece to select."""
        if asked.get("do") == "undo":
            self.undo()
            return None
        with self._playing() as step:
            action = Action(step.table, rooms.me().id, asked, self.record.kind == "test")
            step.said, step.event = action.run(), action.event
        return action.focus

    def undo(self) -> None:
        with self._changing() as (record, papers):
            step = papers.get("undo", record.details["step"])
            if step is None:
                raise GameError("There is nothing to undo.")
            if step["seat"] != record.my_seat and not record.is_mine:
                raise GameError("The last action was someone else's. They or the host can undo it.")
            papers.put("table", papers.get("table") | step["before"])
            papers.drop("undo", record.details["step"])
            said = [record.my_seat, f"undid this: {step['said']}"]
            record.details |= {"step": record.details["step"] - 1, "said": said, "event": {}}

    def clear(self) -> None:
        """Put everything back in the box. Outside a test it is a new box, with blank paper."""
        kit = class_kit()
        with self._playing("put everything back in the box", host_only=True) as step:
            table, step.table.piles = step.table, []
            for hand in table.hands:
                hand.cards = []
            if self.record.kind == "bench":
                table.kit, table.writing, table.ink = kit, {}, {}

    def use_deck(self, deck: OwnDeck) -> None:
        if self.record.kind != "bench":
            raise GameError("Only the kit may be used here. Load your deck on your bench.")
        with self._playing("loaded a deck", host_only=True) as step:
            table = step.table
            for pile in table.piles:
                pile.cards = [card for card in pile.cards if family(card[0]) != "own"]
            for hand in table.hands:
                hand.cards = [name for name in hand.cards if family(name) != "own"]
            table.own_cards, step.deck = len(deck.cards), stored.keep_deck(deck, step.papers)
            asked = {"do": "take", "what": "own", "count": len(deck.cards)}
            Action(table, "", asked).run()

    def rules(self) -> str:
        with rooms.looking(self.id) as (_, papers):
            return str(papers.get("rules"))

    def write_rules(self, title: str, rules: str) -> None:
        with self._changing(host_only=True) as (record, papers):
            if record.kind == "grading":
                raise GameError("The rules are the designer's, and can't be changed here.")
            stored.write_sheet(record, papers, title, rules)

    def entry(self, setup: str | None = None) -> Entry:
        """The rules sheet with a saved set-up, or with the table as it stands."""
        self.refresh()
        with rooms.looking(self.id) as (record, papers):
            title, rules = record.details["title"], papers.get("rules")
            if setup is None:
                return Entry(title, rules, self.table, self.deck)
            return replace(stored.saved_setup(record, papers, setup), title=title, rules=rules)

    def to_hand_in(self) -> Entry:
        self._require_host(self.record)
        self.refresh()
        entry = self.entry(self.record.details.get("chosen"))
        if not entry.rules.strip():
            raise GameError("An entry needs a rules sheet: the graders have nothing else to go on.")
        return replace(entry, title=entry.title.strip() or "Untitled")

    def as_file(self) -> str:
        self._require_host(self.record)
        entry = self.entry(self.record.details.get("chosen"))
        if len(self.record.sitters) > 1:
            raise GameError("The file shows every card, so download it when you are alone here.")
        return entry.to_json()

    def save_setup(self, name: str) -> None:
        name = " ".join(words(name, "a set-up's name", MAX_TITLE).split())
        if not name:
            raise GameError("Give the set-up a name.")
        data = self.entry().to_data()
        with self._changing(host_only=True) as (record, papers):
            setups = record.details["setups"]
            if record.kind == "grading":
                raise GameError("The set-up is the designer's, and can't be changed here.")
            if name not in setups and len(setups) >= MAX_SETUPS:
                raise GameError(f"A table keeps {MAX_SETUPS} set-ups. Delete one first.")
            papers.put("setup", data, setups.setdefault(name, record.version))

    def delete_setup(self, name: str) -> None:
        with self._changing(host_only=True) as (record, papers):
            stored.saved_setup(record, papers, name)
            papers.drop("setup", record.details["setups"].pop(name))
            if record.details.get("chosen") == name:
                record.details["chosen"] = None

    def choose_setup(self, name: str | None) -> None:
        """Which set-up the entry has. None is the table as it stands."""
        with self._changing(host_only=True) as (record, papers):
            if name is not None:
                stored.saved_setup(record, papers, name)
            record.details["chosen"] = name

    def restore(self, name: str) -> None:
        with self._playing("laid out a set-up", host_only=True) as step:
            step.lay_out(stored.saved_setup(step.record, step.papers, name))

    def open_entry(self, entry: Entry) -> None:
        """Lay out a file's set-up. Its rules go under any that are on the sheet already."""
        if self.record.kind != "bench":
            raise GameError("Nothing may be brought into a test. Open the file on your bench.")
        with self._playing("laid out a set-up", host_only=True) as step:
            step.lay_out(entry)
            record, papers, rules = step.record, step.papers, step.papers.get("rules")
            if entry.rules not in rules:
                rules = entry.rules if rules in entry.rules else f"{rules}\n\n---\n\n{entry.rules}"
            stored.write_sheet(record, papers, record.details["title"] or entry.title, rules)

    def share(self, shared: bool) -> None:
        """Let classmates sit here, or else send away all who do."""
        with rooms.changing(self.id) as (record, papers):
            self._require_host(record)
            record.stage = "shared" if shared else "private"
            if not shared:
                stored.reseat(record, papers, {0: record.sitters[0]})
        self.refresh()

    def leave(self) -> None:
        with rooms.changing(self.id) as (record, papers):
            if not record.is_mine:
                staying = {s: one for s, one in record.sitters.items() if s != record.my_seat}
                stored.reseat(record, papers, staying)

    @classmethod
    def join(cls, room_id: str) -> "Bench":
        offered = [record.id for record in shared_tables()]
        with rooms.changing(room_id) as (record, papers):
            welcome = record.stage == "shared" and room_id in offered
            if record.kind not in KINDS or (record.my_seat is None and not welcome):
                raise rooms.NoSuchRoom
            if record.my_seat is None:
                stored.reseat(record, papers, record.sitters | {record.version: rooms.me()})
        return cls(room_id)

    @staticmethod
    def _require_host(record: Record) -> None:
        if not record.is_mine:
            raise GameError("Only the person whose table this is can do that.")

    @contextmanager
    def _changing(self, host_only: bool = False) -> Iterator[tuple[Record, Papers]]:
        with rooms.changing(self.id) as (record, papers):
            if record.my_seat is None:
                raise rooms.NoSuchRoom
            if host_only:
                self._require_host(record)
            if stored.is_frozen(record):
                raise GameError("Time is up, so this entry is frozen as it stands.")
            yield record, papers
        self.refresh()

    @contextmanager
    def _playing(self, said: str = "", host_only: bool = False) -> Iterator[stored.Step]:
        """Change the latest table as one step that can be undone."""
        with self._changing(host_only) as (record, papers):
            before, data = papers.get("table"), papers.get("table")
            deck = data.pop("deck")
            step = stored.Step(record, papers, Table.from_data(data), deck, said)
            yield step
            after = step.table.to_data() | {"deck": step.deck}
            papers.put("table", after)
            changed = {part: old for part, old in before.items() if after[part] != old}
            number, seat = record.details["step"] + 1, record.my_seat
            papers.put("undo", {"seat": seat, "said": step.said, "before": changed}, number)
            papers.drop("undo", number - UNDOS)
            event = step.event and step.event | {"at": record.version}
            record.details |= {"step": number, "said": [seat, step.said], "event": event}


def my_tables() -> list[Record]:
    return rooms.listed(KINDS, mine=True)


def shared_tables() -> list[Record]:
    """Classmates' open tables, but for any at which this visitor's own entry is being graded."""
    recent = rooms.listed(KINDS, time.time() - _LISTED_FOR)
    found = [r for r in recent if r.stage == "shared" and not r.is_mine and 0 in r.sitters]
    if not any(record.details.get("handin") for record in found):
        return found
    others = {entry.id for entry in hand_ins.listed("table") if not entry.mine}
    return [r for r in found if not r.details.get("handin") or r.details["handin"][0] in others]
