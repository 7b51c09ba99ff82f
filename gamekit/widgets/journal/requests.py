"""Answers the journal page's requests. All that a browser sends is checked as a file would be.

Entries and pins cross as JSON text, which the page never opens: JavaScript would round a seed.
"""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, replace
from typing import Any

from gamekit.classroom.checks import file_stem
from gamekit.classroom.journal import journal_files, journal_html, pictures, writing
from gamekit.classroom.journal.entries import Entry, KeptPin, checked_key, images_from_data
from gamekit.classroom.journal.journal import Journal, damage_words
from gamekit.classroom.journal.journal_bundle import Bundle
from gamekit.classroom.journal.pins import Pin
from gamekit.classroom.journal.templates import templates
from gamekit.classroom.journal.timeline import changes
from gamekit.core import Game, GameError, Replay
from gamekit.core.errors import brief
from gamekit.library import links
from gamekit.link.link import Request, given_file, uploaded
from gamekit.link.transfers import Outgoing
from gamekit.parts.files import decode
from gamekit.store import visitor
from gamekit.store.tables import digest
from gamekit.widgets.host import Answering


class JournalRequests(Answering):
    """A subclass gives the script that asks."""

    longest = journal_files.MAX_BYTES
    largest_file = journal_files.MAX_FILE

    def __init__(
        self, journal: Journal, game: Game | None, open_replay: Callable[[Replay], Any] | None
    ) -> None:
        super().__init__()
        self.journal, self.game, self.open_replay = journal, game, open_replay
        self._waiting: list[Request] = []

    def hold(self, pin: Pin) -> None:
        """Keep a pin until a page takes it, since none may be showing yet."""
        loose: dict[str, bytes] = {}
        kept = KeptPin.of(pin, loose)
        more = {"uris": _uris(loose), "showsChange": _shows_change(pin)}
        self._waiting.append(_pin_for_page(kept) | more)
        self.link.tell("pins")

    def ask_hello(self, _request: Request) -> Request:
        return {
            "name": self.journal.name,
            "owner": digest([visitor.current().id, self.journal.name]),
            "game": self.game.name if self.game else "",
            "replays": self.open_replay is not None,
            "templates": [asdict(template) for template in templates().values()],
            "limits": {"picture": pictures.MAX_BYTES},
        }

    def ask_pins(self, _request: Request) -> list[Request]:
        taken, self._waiting = self._waiting, []
        return taken

    def ask_entries(self, request: Request) -> Request:
        """Every entry, but only the stamp of one that the page already has."""
        (entries, damaged), held = self.journal.contents(), set(request["stamps"])
        shown = [entry for entry in entries if not entry.removed]
        return {
            "entries": [_entry_for_page(entry, held) for entry in entries],
            "timeline": journal_html.timeline_html(shown, self.journal.remarks()),
            "damage": damage_words(damaged),
        }

    def ask_pictures(self, request: Request) -> dict[str, str]:
        return _uris(self.journal.pictures(map(checked_key, request["digests"])))

    def ask_upload(self, request: Request) -> Request:
        given, name = uploaded(request, pictures.MAX_BYTES)
        data = pictures.fitted(given, brief(name))
        return {"digest": digest(data), "uri": pictures.to_uri(data)}

    def ask_save(self, request: Request) -> str:
        version = writing.version_of(request["title"], request["text"], request["kind"], self.game)
        if request["editing"]:
            was = self._entry(request).latest
            version = replace(version, game=was.game, rules=was.rules, usual=was.usual)
        pins = tuple(KeptPin.from_data(json.loads(pin)) for pin in request["pins"])
        version = replace(version, pins=pins, images=images_from_data(request["images"]))
        writing.check_limits(version)
        sent = {digest(data): data for data in map(pictures.from_uri, request["pictures"])}
        loose = {key: pictures.checked(sent[key]) for key in sent.keys() & set(version.digests)}
        return self.journal.write(checked_key(request["id"]), version, loose, request["editing"]).id

    def ask_edit(self, request: Request) -> Request:
        latest = self._entry(request).latest
        fields = {name: getattr(latest, name) for name in ("title", "text", "kind", "images")}
        return fields | {"pins": [_pin_for_page(pin) for pin in latest.pins]}

    def ask_remove(self, request: Request) -> None:
        self.journal.set_removed(request["id"], bool(request["removed"]))

    def ask_replay(self, request: Request) -> None:
        if self.open_replay:
            self.open_replay(self.journal.replay_in(self._entry(request).pins[request["pin"]]))

    def ask_download(self, request: Request) -> Outgoing:
        stem = file_stem(f"{self.journal.name} {visitor.current().name}", "journal")
        text = journal_files.pieces(self.journal.bundle(), request["suffix"])
        return Outgoing(stem + request["suffix"], text)

    def ask_restore(self, request: Request) -> Request:
        with closing(given_file(request)) as given:
            bundle = journal_files.salvage_file(given.file, given.name)
        return {"count": self.journal.take_in(bundle), "missed": self.journal.missed(bundle)}

    def ask_feedback(self, request: Request) -> Request:
        text = (
            decode(uploaded(request, links.MAX_BYTES)[0])
            if "upload" in request
            else request["link"]
        )
        entry, words = self.journal.receive(text, self.game)
        return {"title": entry.title, "words": words}

    def ask_recover(self, request: Request) -> int:
        """Take back what the browser kept."""
        found = Bundle.gathered("", request["documents"], request["pictures"])
        return self.journal.take_in(found.whole())

    def _entry(self, request: Request) -> Entry:
        for entry in self.journal.every_entry():
            if entry.id == request["id"]:
                return entry
        raise GameError("That entry is not on this server. Restore your journal, then try again.")


def _entry_for_page(entry: Entry, held: set[str]) -> Request:
    document = json.dumps(entry.to_data())
    if (stamp := digest(document)) in held:
        return {"stamp": stamp}
    return {
        "stamp": stamp,
        "id": entry.id,
        "title": entry.title,
        "removed": entry.removed,
        "marks": [version.mark for version in entry.versions],
        "digests": entry.digests,
        "document": document,
        "html": journal_html.entry_html(entry),
    }


def _shows_change(pin: Pin) -> bool:
    """Whether it is a report that tried other rules than the usual ones."""
    if pin.kind != "report":
        return False
    of_changes = ("comparison", "sweep", "tuning", "levelling")
    tries_several = isinstance(pin.data, dict) and pin.data.get("kind") in of_changes
    return tries_several or bool(changes(pin.usual or {}, pin.rules))


def _pin_for_page(pin: KeptPin) -> Request:
    shown = {"kind": pin.kind, "caption": pin.caption, "digests": pin.pictures}
    return shown | {"document": json.dumps(vars(pin))}


def _uris(by_digest: dict[str, bytes]) -> dict[str, str]:
    return {key: pictures.to_uri(data) for key, data in by_digest.items()}
