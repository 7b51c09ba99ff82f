"""The dashboard's state, and its requests about lessons, marks and the class."""

import os
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from gamekit.classroom import (
    access,
    checks,
    classes,
    critiques,
    forms,
    hand_ins,
    leaving,
    offering,
    people,
    plays,
    reviews,
)
from gamekit.classroom.homework import importing
from gamekit.classroom.journal import journal_html
from gamekit.classroom.marking import assignments, exports, marks
from gamekit.core import GameError
from gamekit.library import shelf
from gamekit.link.link import Request, uploaded
from gamekit.link.transfers import Outgoing
from gamekit.player.runtime import MISSING_IN_CLASS
from gamekit.store.tables import digest
from gamekit.widgets.classes import class_cards
from gamekit.widgets.classes.class_widget import ClassWidget
from gamekit.widgets.classes.critique_form import OpenBoard
from gamekit.widgets.dashboard.people import PeopleRequests, people_state
from gamekit.widgets.modules import module
from gamekit.widgets.publishing.arcade import ArcadeRequests
from gamekit.widgets.shown import Shown


class Dashboard(Shown):
    def __init__(self, open_board: OpenBoard) -> None:
        self.page = _Page(open_board)
        super().__init__([self.page, self.page.stage], css=["class"])

    def still(self) -> str:
        # Students' names and marks stay out of the saved notebook.
        return "<p><b>The teacher's dashboard.</b> Run this cell to open it.</p>"


class _Page(ArcadeRequests, PeopleRequests, ClassWidget):
    _esm = module(__file__, "dashboard.js")

    def answer(self, request: Request) -> Any:
        """All is done in the class that the teacher has open, and nobody else has one."""
        opened = classes.last_opened()
        if request["ask"] == "class":
            return (classes.create if request.get("new") else classes.open_class)(
                request["name"]
            ).id
        if opened is None:
            return None if request.get("stamp") == "none" else {"stamp": "none", "classes": []}
        if request["ask"] != "state" and request.get("class") != opened.id:
            raise GameError("Not saved: another class has been opened since. Look again.")
        with classes.teaching(opened.id):
            return super().answer(request)

    def stamp(self, me: access.Member) -> str:
        here = [person.id for person in people.students_of(me) if person.here]
        return digest([me.class_id, me.class_row().revision, here])

    def state(self, me: access.Member) -> Request:
        row, address = me.class_row(), os.environ.get("GAMEKIT_JOIN_URL", "")
        return (
            class_cards.overview(me)
            | people_state(me)
            | {
                "id": row.id,
                "code": row.code,
                "address": address,
                "lacks": MISSING_IN_CLASS if address and not access.player_address() else "",
                "qr": address and _qr_code(f"{address}?code={row.code}"),
                "students": [asdict(person) for person in people.students_of(me)],
                "given": reviews.plan(me),
                "plain_rubric": assignments.PLAIN_RUBRIC,
                "samples": assignments.samples(),
                "marks": {
                    f"{id_}-{number}": vars(mark) | {"words": mark.words}
                    for (id_, number), mark in marks.of_class(me).items()
                },
                "forms": [[form.key, form.name] for form in forms.available(me).values()],
                "games": class_cards.games(),
                "limit": importing.MAX_BYTES,
            }
        )

    def ask_state(self, request: Request) -> Request | None:
        state = super().ask_state(request)
        return state and state | {"classes": [[c.id, c.name] for c in classes.mine()]}

    def ask_scenarios(self, request: Request) -> list[str]:
        return list(shelf.load(request["game"]).scenarios)

    def ask_start(self, request: Request) -> None:
        rules = shelf.load(request["game"]).scenarios.get(request.get("scenario", ""), {})
        classes.start_lesson(request["game"], request["question"], rules)

    def ask_set(self, request: Request) -> None:
        classes.set_lesson(**request["settings"])

    def ask_bots(self, request: Request) -> None:
        plays.run_bots(request.get("id"), request.get("version"))

    def ask_picture(self, request: Request) -> str:
        if request.get("id"):
            return class_cards.opening(hand_ins.game(request["id"]))
        return class_cards.opening(classes.lesson().load())

    def ask_reading(self, request: Request) -> str:
        return journal_html.sheet(offering.reading_html(hand_ins.work(request["id"]), setup=True))

    def ask_hide(self, request: Request) -> None:
        hide = hand_ins.set_hidden if request.get("work") else critiques.set_hidden
        hide(request["id"], request["hidden"])

    def ask_mark(self, request: Request) -> None:
        marks.give(*(request[n] for n in ("id", "version", "points", "comment", "assignment")))

    def ask_file_under(self, request: Request) -> None:
        marks.file_under(request["id"], request["version"], request["assignment"])

    def ask_assignment(self, request: Request) -> str:
        before = {task.id: task.rubric for task in assignments.listed()}
        id_ = assignments.save(**request["fields"])
        after = next(task.rubric for task in assignments.listed() if task.id == id_)
        moved = assignments.renamed(before.get(id_, {}), after).items()
        return "Saved." + "".join(f' Any points for "{a}" are now under "{b}".' for a, b in moved)

    def ask_drop_assignment(self, request: Request) -> None:
        assignments.remove(request["id"])

    def ask_delete_class(self, request: Request) -> None:
        if request["name"].strip() != classes.current().name:
            raise GameError("Nothing was deleted. Type the class's name exactly, to be sure.")
        leaving.delete_class()

    def ask_rename(self, request: Request) -> None:
        classes.rename(request["name"])

    def ask_new_code(self, _request: Request) -> None:
        classes.new_code()

    def ask_add_form(self, request: Request) -> str:
        return f"Added the form {forms.add(*uploaded(request)).name}."

    def ask_export(self, request: Request) -> Outgoing:
        stem = checks.file_stem(classes.current().name)
        if request["what"] == "gradebook":
            return Outgoing(f"{stem}-gradebook.csv", exports.gradebook())
        if request["what"] == "portfolio":
            page = exports.portfolio(request["id"])
            return Outgoing(f"{checks.file_stem(request['name'])}.html", page)
        return Outgoing(f"{stem}.zip", exports.whole_class())


@lru_cache(maxsize=4)
def _qr_code(address: str) -> str:
    import segno

    return str(segno.make(address, micro=False).png_data_uri(scale=8, border=3))
