"""The student's page: today's game, classmates' work, their own, and the journal."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from gamekit.classroom import (
    access,
    classes,
    critiques,
    hand_in_rows,
    hand_ins,
    observing,
    people,
    reviews,
)
from gamekit.classroom.homework import folders, homework, importing, parcels
from gamekit.classroom.journal import journal_files
from gamekit.classroom.journal.journal import Journal
from gamekit.classroom.journal.pictures import to_uri
from gamekit.classroom.works import Work
from gamekit.library import shelf
from gamekit.link.link import Request, uploaded
from gamekit.link.transfers import Outgoing
from gamekit.parts.html import render
from gamekit.parts.looking import scene_of
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest
from gamekit.widgets.classes import class_bar, class_cards
from gamekit.widgets.classes.class_widget import ClassWidget
from gamekit.widgets.classes.critique_form import OpenBoard
from gamekit.widgets.journal.panel import JournalPanel
from gamekit.widgets.kit import column, refill, reveal
from gamekit.widgets.modules import module
from gamekit.widgets.publishing.arcade import ConsentRequests, consent_state
from gamekit.widgets.shown import Shown


class ClassPage(Shown):
    """It reads nothing until a browser asks, since its kernel may not yet know the visitor."""

    def __init__(self, open_board: OpenBoard, start: Request | None = None) -> None:
        self.page = _Page(open_board, start or {})
        self.page.on_news = self.refresh_still
        super().__init__([self.page, *self.page.places.values(), self.page.stage], css=["class"])

    def still(self) -> str:
        return receipt_html("The class page", "Run this cell to open it.", parcels.pack())


def receipt_html(title: str, words: str, parcel: Request) -> str:
    """A card that carries its work, so that a saved notebook can be handed in as it is."""
    said = [answer[2] for critique in parcel["critiques"] for answer in critique["answers"]]
    lines = [*(work["title"] for work in parcel["hand_ins"]), *said]
    values = {"title": title, "words": words, "lines": lines, "parcel": json.dumps(parcel)}
    return str(render(__file__, "receipt.html.j2", **values))


class _Page(ConsentRequests, ClassWidget):
    _esm = module(__file__, "class_page.js")

    def __init__(self, open_board: OpenBoard, start: Request) -> None:
        super().__init__(open_board)
        self.places = {"today": column(), "journal": column()}
        self.on_news = lambda: None
        self._start, self._be_here = start, people.Presence()

    def ask_state(self, request: Request) -> Request | None:
        self._be_here()
        state = super().ask_state(request)
        # A new stamp alone is others' doing, unless there are no others.
        if state and (len(state) > 1 or not access.in_class()):
            state["signature"] = parcels.signature()["name"]
            for panel in self.places["journal"].children:
                panel.journal_changed(panel.journal.name)  # Critiques are on its time line.
            self.on_news()
        return state

    def stamp(self, me: access.Member) -> str:
        row = me.class_row()
        return digest([me.class_id, row and row.revision, [m.id for m in observing.live(me)]])

    def state(self, me: access.Member) -> Request:
        own = me.rows(tables.comments, "replay", "answers", visitor_id=me.id)
        return class_cards.overview(me) | {
            **consent_state(me),
            "start": self._start,
            "owner": digest(me.id),
            "alone": me.alone,
            "games": class_cards.games(),
            "given": reviews.plan(me).get(me.id, []),
            "live": [asdict(match) for match in observing.live(me)],
            "handed": [
                v.assignment
                for found in hand_in_rows.visible(me, list(hand_in_rows.authored(me, me.id)))
                for v in found.versions
                if me.id in v.authors
            ],
            "written": [row.uid for row in own if row.kind in ("critique", "outgoing")],
        }

    def ask_show(self, request: Request) -> None:
        """Show the board or the journal, or neither."""
        if request["place"] == "journal" and not self.places["journal"].children:
            self.places["journal"].children = [JournalPanel()]
        for name, place in self.places.items():
            reveal(place, name == request["place"])

    def ask_bench(self, request: Request) -> None:
        """Put a game where its rules can be changed: today's, another, or a hand-in."""
        start: Mapping[str, Any] = {}
        if request.get("id"):
            game, start = hand_ins.game(request["id"]), hand_ins.get(request["id"]).latest.start
        elif request.get("game"):
            game = shelf.load(request["game"])
        else:
            lesson = classes.lesson()
            game, start = lesson.load(), lesson.rules
        bar = class_bar.attach(desk := self.open_board(game, None))
        bar.revises, bar.start = request.get("id") or "", start
        refill(self.places["today"], desk)

    def ask_hand_in(self, request: Request) -> Request:
        if "upload" not in request:
            return self.offer(None, request)
        data, name = uploaded(request)
        files, chosen = folders.cut_up(data, request.get("parts") or [[name, len(data)]]), ""
        if not (zipped := len(files) == 1 and homework.unzipped(data, name, parcels.MAX_BYTES)):
            chosen = request.get("chosen", name)
        return self.offer(Work.of(folders.game_in(zipped or files, chosen)), request)

    def ask_wanted(self, request: Request) -> list[str]:
        """Those of a folder's files that are worth sending."""
        names = homework.in_order(request["names"])
        return [name for name in names if folders.is_code(name) or folders.may_be_part(name)]

    def ask_addressed(self, request: Request) -> None:
        critiques.mark_addressed(request["id"], request["version"])

    def ask_watch(self, request: Request) -> Request | None:
        """A spectator's picture of a match, after "at" moves or as it stands, if it is new."""
        match = observing.watch(request["id"])
        length = len(match.history)
        at = length if request.get("at") is None else max(0, min(int(request["at"]), length))
        stamp = digest([request["id"], length, match.history[:at]])
        if stamp == request.get("stamp"):
            return None
        scene = scene_of(match, None if match.game.players > 1 else 0, at, moves=())
        facts = {"at": at, "length": length, "over": bool(match.outcome), "text": scene.text}
        return facts | {"stamp": stamp, "picture": to_uri(scene.png(780))}

    def ask_note(self, request: Request) -> None:
        observing.note(request["id"], request["at"], request["text"], request["uid"])

    def ask_parcel(self, request: Request) -> Outgoing:
        if request.get("copy"):
            return Outgoing("copy.json", json.dumps(parcels.pack()))
        parcels.signature(request.get("name"))
        return Outgoing(*parcels.as_file())

    def ask_bring(self, request: Request) -> str:
        return f"Added. {importing.bring(*uploaded(request)).words.capitalize()}"

    def ask_borrow(self, request: Request) -> Request:
        return asdict(importing.import_file(*uploaded(request)))

    def ask_journal(self, _request: Request) -> Outgoing:
        return Outgoing("journal.html", journal_files.pieces(Journal().bundle(), ".html"))
