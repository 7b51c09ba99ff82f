"""Handing an entry in, and grading one blind."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any, NamedTuple

from gamekit.classroom import access, classes, critiques, forms, hand_ins
from gamekit.classroom.forms import Answer
from gamekit.classroom.table.benches import Bench
from gamekit.classroom.table.entry import Entry
from gamekit.classroom.works import HandIn, Work
from gamekit.core import GameError
from gamekit.store import rooms, shelves

FORM = "design_test"


class Grade(NamedTuple):
    answers: dict[str, str]

    @property
    def questions(self) -> list[str]:
        """What the rules left open. Each counts against the entry."""
        return self.answers.get("questions", "").splitlines()

    @classmethod
    def of(cls, answers: list[Answer] | tuple[Answer, ...]) -> "Grade":
        return cls({answer.key: answer.text for answer in answers})


def form() -> forms.Form:
    return forms.shipped()[FORM]


def hand_in(bench: Bench) -> HandIn:
    """A test's entry is graded blind. A bench's set-up gets the class's usual critique."""
    if bench.record.kind == "grading":
        raise GameError("This is someone else's entry.")
    entry, blind = bench.to_hand_in(), bench.record.kind == "test"
    work = Work("table", content={"data": entry.to_data()})
    earlier = bench.record.details.get("handed") if blind else None
    # Work under one title is one hand-in, and a test must not turn into a set-up or back.
    others = [h for h in hand_ins.listed("table") if h.mine and h.id != earlier]
    taken = {h.title.casefold() for h in others if blind or h.blind}
    titles = chain([entry.title], (f"{entry.title} ({number})" for number in count(2)))
    title = next(title for title in titles if title.casefold() not in taken)
    handed = hand_ins.hand_in(work, title, revises=earlier, form=FORM * blind, blind=blind)
    with rooms.changing(bench.id) as (record, _):
        record.details["handed"] = handed.id
    bench.refresh()
    return handed


def to_grade() -> list[HandIn]:
    return [found for found in hand_ins.listed("table") if found.form == FORM and not found.mine]


def why_none() -> str:
    """Why no classmate's entry is listed, or "" if one is or there is no class."""
    if not access.in_class() or to_grade():
        return ""
    with access.reading() as me:
        if me.teaches or classes.lesson_of(me).critique:
            return "Nobody else has handed in a test entry yet."
    return (
        "The critique is closed, as it is at the start of each lesson. Classmates' entries are "
        "listed here when your teacher opens it. The grades that you gave are kept."
    )


def given() -> dict[tuple[str, int], Grade]:
    """This visitor's grades, here or on the class page, by hand-in and version."""
    own = (c for c in critiques.about() if c.mine and c.form == form().name)
    return {(c.hand_in, c.version): Grade.of(c.answers) for c in own}


def table_for(hand_in_id: str, version: int | None = None) -> Bench:
    number = hand_ins.get(hand_in_id).version(version).number
    entry = Entry.from_data(hand_ins.work(hand_in_id, number).content.get("data"))
    return Bench.to_try(entry, [hand_in_id, number])


def draft(bench: Bench) -> dict[str, Any]:
    """What this visitor has put on the form so far, or else the grade that they gave."""
    if kept := shelves.recall("grade", bench.id):
        return dict(kept)
    handed = bench.record.details.get("handin")
    grade = handed and given().get((handed[0], handed[1]))
    return grade.answers if grade else {}


def keep_draft(bench: Bench, answers: Mapping[str, Any]) -> None:
    shelves.remember("grade", bench.id, dict(answers))


def give(bench: Bench, answers: Mapping[str, Any]) -> Grade:
    """Grade the entry on this table. Doing so again replaces the grade."""
    grade = Grade.of(form().filled(answers))
    keep_draft(bench, answers)
    if handed := bench.record.details.get("handin"):
        critiques.write(handed[0], answers, handed[1], form=FORM, uid=f"grade {handed[1]}")
        shelves.forget("grade", bench.id)  # It would hide a later change made on the class page.
    return grade


def received(bench: Bench) -> list[Grade]:
    """The grades given to this visitor's entry."""
    handed = bench.record.details.get("handed")
    said = critiques.about(handed) if handed and bench.record.is_mine else []
    return [Grade.of(critique.answers) for critique in said if critique.form == form().name]
