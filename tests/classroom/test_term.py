"""Random terms, played against a plain model: no mark is lost, and screen and exports agree."""

# ruff: noqa: F811
import json
import re
from collections import Counter
from dataclasses import asdict, dataclass, field
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import gamekit as gk
from gamekit.classroom import hand_ins, leaving, people
from gamekit.classroom.homework import importing
from gamekit.classroom.marking import assignments, exports, marks
from tests.support.classes import SampleClass, gradebook
from tests.support.databases import database  # noqa: F401

JOINED, LISTED = ["Sample Ash", "Sample Birch", "Sample Cedar"], ["Sample Damson", "Sample Elm"]
PICK = st.integers(0, 59)
TASK = st.sampled_from(["Week 1", "Week 2", "Other work"])
TEAM = st.sets(st.sampled_from(JOINED), max_size=2)
SERIAL = count(1)


@dataclass
class Version:
    work: str
    number: int
    task: str
    authors: set
    tenths: dict = field(default_factory=dict)
    """Points by line, in whole tenths, so that the model's sums are exact."""
    comment: str = ""

    @property
    def total(self):
        return f"{sum(self.tenths.values()) / 10:g}" if self.tenths else ""


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sample = SampleClass(*JOINED, called=f"Sample {next(SERIAL)}")
        self.teaching = self.sample.teacher()
        self.teaching.__enter__()
        self.dashboard = gk.dashboard().page
        people.import_roster("\n".join(["Name", *LISTED]).encode(), "roster.csv")
        self.ids = {person.name: person.id for person in people.students()}
        self.rubrics = {"Week 1": {"Rules": 4, "Fun": 6}, "Week 2": {"Fun": 10}}
        self.tasks = {title: self.save(title, lines) for title, lines in self.rubrics.items()}
        self.rubrics["Other work"], self.tasks["Other work"] = {"Overall": 10}, ""
        self.versions, self.files = [], {}

    def teardown(self):
        leaving.delete_class()
        self.teaching.__exit__(None, None, None)

    def save(self, title, lines, id_=None):
        rubric = "\n".join(f"{name}: {most}" for name, most in lines.items())
        return assignments.save(title, rubric=rubric, id=id_)

    def pick(self, n):
        return self.versions[n % len(self.versions)]

    def fresh_work(self):
        return hand_ins.Work("table", content={"serial": next(SERIAL)})

    def add(self, work, task, authors):
        number = 1 + sum(version.work == work for version in self.versions)
        self.versions.append(Version(work, number, task, authors))

    def offer(self, name, task, team, **how):
        given = {"assignment": self.tasks[task], "partners": [self.ids[n] for n in sorted(team)]}
        with self.sample.student(JOINED.index(name)):
            made = hand_ins.hand_in(self.fresh_work(), "Always this title", **given, **how)
        self.add(made.id, task, {name, *team})

    @initialize()
    def begin_with_a_mark(self):
        self.hand_in(JOINED[0], "Week 1", set())
        self.mark(0, [11, 22, None], "")

    @rule(name=st.sampled_from(JOINED), task=TASK, team=TEAM)
    def hand_in(self, name, task, team):
        self.offer(name, task, team, new=True)

    @rule(n=PICK, task=TASK, team=TEAM)
    def next_version(self, n, task, team):
        if joined := sorted(self.pick(n).authors & {*JOINED}):
            self.offer(joined[0], task, team, revises=self.pick(n).work)

    @rule(n=PICK, tenths=st.lists(st.none() | PICK, min_size=3, max_size=3), comment=st.text("ab"))
    def mark(self, n, tenths, comment):
        version = self.pick(n)
        lines = zip(self.rubrics[version.task].items(), tenths, strict=False)
        given = {name: min(t, 10 * most) for (name, most), t in lines if t is not None}
        marks.give(version.work, version.number, {k: t / 10 for k, t in given.items()}, comment)
        version.tenths, version.comment = given, comment

    @rule(task=st.sampled_from(["Week 1", "Week 2"]), n=PICK, most=st.integers(0, 8), change=PICK)
    def edit_rubric(self, task, n, most, change):
        old = self.rubrics[task]
        line, new_name = list(old)[n % len(old)], f"Line {next(SERIAL)}"
        names = {name: new_name if name == line and change % 3 == 0 else name for name in old}
        new = {names[name]: most if name == line else old[name] for name in old}
        new = {name: points for name, points in new.items() if points} or old
        if new is old:
            return
        if change % 3 == 1 and most:
            new[new_name] = 5
        held = [v for v in self.versions if v.task == task]
        carried = [{names[name]: t for name, t in v.tenths.items()} for v in held]
        if all(fits(tenths, new) for tenths in carried):
            self.save(task, new, self.tasks[task])
            self.rubrics[task] = new
            for version, tenths in zip(held, carried, strict=True):
                version.tenths = tenths
        else:
            with pytest.raises(gk.GameError, match="Not saved"):
                self.save(task, new, self.tasks[task])

    @rule(n=PICK, task=TASK)
    def file_under(self, n, task):
        version = self.pick(n)
        if fits(version.tenths, self.rubrics[task]):
            marks.file_under(version.work, version.number, self.tasks[task])
            version.task = task
        else:
            with pytest.raises(gk.GameError, match="Not moved"):
                marks.file_under(version.work, version.number, self.tasks[task])

    @precondition(lambda self: self.ids.keys() & {*LISTED})
    @rule(n=PICK, task=st.sampled_from(["Week 1", "Week 2"]), again=st.booleans())
    def import_homework(self, n, task, again):
        """A file holds every version so far, and may be the one that came last time."""
        listed = sorted(self.ids.keys() & {*LISTED})
        name = listed[n % len(listed)]
        uid, versions = self.files.setdefault(name, (f"{next(SERIAL):024x}", []))
        if grown := not (again and versions):
            versions.append(asdict(self.fresh_work()) | {"note": ""})
        work = {"uid": uid, "kind": "table", "title": "Homework", "form": "", "blind": False}
        file = {"kind": "gamekit hand-in", "format": 1, "author": {"name": name, "origin": uid}}
        file |= {"hand_ins": [work | {"partners": [], "versions": versions}], "critiques": []}
        report = importing.import_file(json.dumps(file).encode(), "a.json", self.tasks[task])
        assert report.result == ("new" if grown else "unchanged"), report.words
        if grown:
            self.add(next(h.id for h in hand_ins.listed() if h.uid == uid), task, {name})

    @precondition(lambda self: self.files.keys() & self.ids.keys())
    @rule(into=st.sampled_from(JOINED))
    def merge(self, into):
        spare = min(self.files.keys() & self.ids.keys())
        leaving.merge(self.ids.pop(spare), self.ids[into])
        for version in self.versions:
            version.authors = {into if name == spare else name for name in version.authors}

    @rule(n=PICK)
    def export_a_portfolio(self, n):
        name = sorted(self.ids)[n % len(self.ids)]
        shown = re.findall(
            r"<h3>Version (\d+)</h3>\s*<p>(.*?)</p>", exports.portfolio(self.ids[name])
        )
        found = [(int(n), (re.findall(r"Week \d", p) or ["Other work"])[0]) for n, p in shown]
        own = [(v.number, v.task) for v in self.versions if name in v.authors]
        assert Counter(found) == Counter(own)

    @invariant()
    def the_screen_shows_the_model(self):
        state = self.dashboard.answer({"ask": "state"})
        shown = {
            (work["id"], v["number"]): (v["assignment"] or "", {*v["authors"]})
            for work in state["works"]
            for v in work["versions"]
        }
        assert shown == {(v.work, v.number): (self.tasks[v.task], v.authors) for v in self.versions}
        assert {key: (m["words"], m["comment"]) for key, m in state["marks"].items()} == {
            f"{v.work}-{v.number}": (
                f"{v.total} of {sum(self.rubrics[v.task].values())}"
                if v.tenths
                else "a comment, and no points",
                v.comment,
            )
            for v in self.versions
            if v.tenths or v.comment
        }

    @invariant()
    def the_gradebook_holds_every_mark_and_no_other(self):
        book = gradebook()
        assert book.keys() == self.ids.keys()
        for name, row in book.items():
            wanted = Counter()
            for v in (v for v in self.versions if name in v.authors):
                cells = {line: f"{t / 10:g}" for line, t in v.tenths.items()}
                cells |= {"total": v.total, "comment": v.comment}
                wanted.update((v.task, part, cell) for part, cell in cells.items() if cell)
            found = Counter()
            for heading, cell in row.items():
                parts = re.fullmatch(r"(.+?)(?:, mark \d+)?: (.+?)(?: \(of \d+\))?", heading)
                if cell and parts and parts[2] != "work":
                    found[parts[1], parts[2], cell] += 1
            assert found == wanted


def fits(tenths, rubric):
    return all(name in rubric and t <= 10 * rubric[name] for name, t in tenths.items())


def test_over_a_term_no_mark_is_lost_and_screen_and_exports_agree(database):
    quick = {"max_examples": 6 if database == "sqlite" else 2, "stateful_step_count": 25}
    steady = {
        "derandomize": True,
        "deadline": None,
        "phases": [Phase.generate],
        "suppress_health_check": list(HealthCheck),
    }
    run_state_machine_as_test(Term, settings=settings(**quick, **steady, database=None))
