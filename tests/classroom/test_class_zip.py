"""The work in an exported class comes back, and the import says what does not."""

import io
import json
import zipfile
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.classroom import access, classes, critiques, hand_ins, offering, people
from gamekit.classroom.homework import homework, importing
from gamekit.classroom.marking import assignments, exports, marks
from gamekit.store.tables import classroom as tables
from tests.support.classes import HOSTILE, SampleClass

SAMPLE = Path(__file__).parents[1] / "samples" / "hand-in-3.json"
LONG_AGO = 1e9


def everything():
    tasks = {task.id: task for task in assignments.listed()}
    works = {found.id: found for found in hand_ins.listed()}
    versions = {
        (h.title, h.hidden, v.number, v.digest, v.note, v.created, *sorted(v.authors.values()))
        + ((tasks[v.assignment].title,) if v.assignment else ())
        for h in works.values()
        for v in h.versions
    }
    said = {(works[c.hand_in].title, c.version, c.author, c.answers) for c in critiques.about()}
    return [(t.title, t.brief, t.due, t.rubric) for t in tasks.values()], versions, said


def imported(data, name="class.zip", **wishes):
    return importing.import_files([homework.File(name, lambda: data)], importing.Wishes(**wishes))


@pytest.fixture
def term():
    sample = SampleClass("Sample A", "Sample B", "Sample B", HOSTILE, "Sample Idle")
    with sample.teacher():
        first = assignments.save("Week 1", "A brief.", due="2002-01-01", rubric="Fun: a lot: 2.5")
        second = assignments.save("Week 2")
        classes.set_lesson(critique=True)
    # Its first version is not by the student whose file is read first, nor is its last.
    shared = sample.variant(1, "Shared", note="Look", assignment=first)
    sample.variant(1, revises=shared.id, assignment=second, partners=[sample.people[0].id])
    sample.variant(1, "", 6, revises=shared.id, assignment="", partners=[])
    with sample.student(2):
        entry = gk.Journal().add("For the class")
        gk.Journal().add("For me alone")
        notes = hand_ins.hand_in(offering.work_from(None, [entry]), "Notes")
    for critic, about, version in ((0, notes, 1), (2, shared, 1), (3, shared, 2)):
        with sample.student(critic):
            critiques.write(about.id, {"like": HOSTILE}, version)
    with sample.teacher():
        hand_ins.set_hidden(notes.id, True)
        marks.give(shared.id, 3, {"Overall": 7}, "A private comment", None)
        with access.writing() as me:
            me.update(tables.versions, {"created": LONG_AGO}, number=1)
        yield sample


@pytest.mark.parametrize("unzipped", [False, True])
def test_a_class_zip_brings_its_work_to_another_class(term, unzipped, tmp_path):
    before, data = everything(), b"".join(exports.whole_class())
    zipfile.ZipFile(io.BytesIO(data)).extractall(folder := tmp_path / "class")
    assert [len(part) for part in before] == [2, 4, 3]
    with classes.teaching(classes.create("Another sample").id):
        for result in ("new", "unchanged"):
            reports = importing.import_folder(folder) if unzipped else imported(data)
            assert everything() == before
            assert {report.result for report in reports} - {"unchanged", "skipped"} <= {result}
        assert len(people.students()) == 4 and marks.listed() == {}
    assert reports[0].result == "skipped" and "Marks" in reports[0].words


def test_a_class_zip_changes_nothing_in_its_own_class(term):
    before = everything(), marks.listed(), people.students()
    reports = imported(b"".join(exports.whole_class()))
    assert [report.result for report in reports] == ["skipped"] + ["unchanged"] * 4
    assert (everything(), marks.listed(), people.students()) == before


def test_a_hand_in_file_in_the_zip_holds_no_mark_and_no_private_entry(term):
    archive = zipfile.ZipFile(io.BytesIO(b"".join(exports.whole_class())))
    text = b"".join(archive.read(n) for n in archive.namelist() if n.startswith("hand-ins/"))
    assert b"For the class" in text and b"For me alone" not in text and b"private" not in text


def test_the_frozen_file_brings_its_assignment_and_date():
    with SampleClass().teacher():
        importing.import_folder(SAMPLE)
        [week, _], [found] = assignments.listed(), hand_ins.listed()
    assert (week.title, found.versions[0].assignment) == ("Week 1", week.id)
    assert found.versions[0].created == LONG_AGO and not week.was_late(found)


def test_a_date_in_a_file_does_not_make_late_work_punctual():
    with SampleClass().teacher():
        assignments.save("Week 1", due="2002-01-01")
        [report] = importing.import_folder(SAMPLE)
        assert assignments.listed()[0].was_late(hand_ins.listed()[0])
    assert "dated today" in report.words


def test_a_student_sets_no_assignment_by_bringing_a_file():
    with SampleClass("Sample A").student(0):
        importing.bring(SAMPLE.read_bytes(), SAMPLE.name)
        assert assignments.listed() == [] and hand_ins.own()[0].versions[0].created > LONG_AGO


@pytest.mark.parametrize("created", [None, "soon", -1, float("nan")])
def test_a_file_with_an_impossible_date_brings_nothing(created):
    data = json.loads(SAMPLE.read_bytes())
    data["hand_ins"][0]["versions"][0]["filed"]["created"] = created
    with SampleClass().teacher():
        [report] = imported(json.dumps(data).encode(), "a.json")
        assert "damaged" in report.words and everything() == ([], set(), set())
