"""A mark belongs to its version and assignment, and only the teacher changes it."""

import io
import zipfile

import pytest

import gamekit as gk
from gamekit.classroom import access, classes, critiques, hand_ins, plays
from gamekit.classroom.hand_ins import Work
from gamekit.classroom.marking import assignments, exports, marks, portfolios
from gamekit.classroom.table import entry
from tests.support.classes import SampleClass, gradebook

GRADE = {"anyone": True, "original": "yes", "fun": "No", "grade": "b"}


@pytest.fixture
def sample():
    made = SampleClass("Sample A", "Sample B", "Sample C")
    with made.teacher():
        made.week_1 = assignments.save("Week 1", rubric="Rules: 4\nFun: 6", due="2001-01-01")
        made.week_2 = assignments.save("Week 2", rubric="Balance: 10")
        yield made


@pytest.fixture
def marked(sample):
    work = sample.variant(0, assignment=sample.week_1)
    marks.give(work.id, 1, {"Rules": 1.1, "Fun": 2.2})
    return work


def ask(widget, name, /, **details):
    return widget.answer({"ask": name, **details})


@pytest.mark.parametrize("hand_size", [4, 6], ids=["the same work", "other work"])
def test_the_next_weeks_version_leaves_this_weeks_mark_alone(sample, marked, hand_size):
    sample.variant(0, "", hand_size, revises=marked.id, assignment=sample.week_2)
    row = gradebook()["Sample A"]
    assert (row["Week 1: work"], row["Week 1: total (of 10)"]) == ("Variant, version 1", "3.3")
    assert (row["Week 2: work"], row["Week 2: total (of 10)"]) == ("Variant, version 2", "")
    assert {key: mark.words for key, mark in marks.listed().items()} == {
        (marked.id, 1): "3.3 of 10"
    }


def test_every_mark_is_exported(sample):
    for title, points in (("One", 7), ("Two", 2)):
        marks.give(sample.variant(0, title).id, 1, {"Overall": points})
    row = gradebook()["Sample A"]
    assert [cell for name, cell in row.items() if "total" in name and cell] == ["2", "7"]


def test_unmarked_work_is_exported_after_the_marked_work_beside_it(sample, marked):
    sample.variant(0, "Later", assignment=sample.week_1)
    row = gradebook()["Sample A"]
    assert (row["Week 1: work"], row["Week 1: total (of 10)"]) == ("Variant", "3.3")
    assert (row["Week 1, mark 2: work"], row["Week 1, mark 2: total (of 10)"]) == ("Later", "")


def test_points_follow_a_renamed_line_and_a_reordered_one(sample, marked):
    assignments.save("Week 1", rubric="Clear rules: 4\nFun: 6\nArt: 1", id=sample.week_1)
    assignments.save("Week 1", rubric="Fun: 6\nArt: 1\nClear rules: 4", id=sample.week_1)
    assert marks.listed()[marked.id, 1].points == {"Clear rules": 1.1, "Fun": 2.2}


@pytest.mark.parametrize("rubric", ["Rules: 4\nFun: 2", "Rules: 4", "Rules: 4\nA: 3\nB: 3", ""])
def test_a_rubric_with_no_room_for_given_points_is_refused(sample, marked, rubric):
    before = gradebook()
    with pytest.raises(gk.GameError, match='"Variant" by Sample A has'):
        assignments.save("Week 1", rubric=rubric, id=sample.week_1)
    assert gradebook() == before


def test_a_mark_is_not_moved_or_given_under_a_rubric_that_it_was_not_for(sample, marked):
    with pytest.raises(gk.GameError, match="does not fit"):
        marks.file_under(marked.id, 1, sample.week_2)
    with pytest.raises(gk.GameError, match="moved to another assignment"):
        marks.give(marked.id, 1, {}, "From a stale page", sample.week_2)
    assert marks.listed()[marked.id, 1].total == 3.3


def test_a_comment_is_not_nought_and_a_blank_form_is_no_mark(sample, marked):
    marks.give(marked.id, 1, {"Rules": ""}, "See me")
    assert marks.listed()[marked.id, 1].words == "a comment, and no points"
    marks.give(marked.id, 1, {"Rules": 0})
    assert marks.listed()[marked.id, 1].words == "0 of 10"
    marks.give(marked.id, 1, {"Rules": ""})
    assert marks.listed() == {}


def test_a_new_hand_in_is_new_whatever_its_title(sample, marked):
    again = [sample.variant(0, "variant", 6, new=True) for _ in range(2)]
    assert [(found.title, found.latest.number) for found in again] == [("variant (2)", 1)] * 2
    assert len(hand_ins.get(marked.id).versions) == 1


def test_another_game_is_never_the_next_version(sample, marked):
    with sample.student(0):
        for _ in range(2):
            gk.hand_in("gridiron", "Variant")
        assert [(h.title, len(h.versions)) for h in hand_ins.own()] == [
            ("Variant", 1),
            ("Variant (2)", 1),
        ]
        with pytest.raises(gk.GameError, match="another game"):
            hand_ins.hand_in(hand_ins.work_of(gk.load("gridiron")), "", revises=marked.id)


def test_a_partner_shares_only_the_versions_that_name_them(sample, marked):
    partner = sample.people[1].id
    sample.variant(0, hand_size=6, partners=[partner])
    sample.variant(0, hand_size=7)
    last = sample.variant(0, hand_size=8, partners=[])
    assert [partner in v.authors for v in last.versions] == [False, True, True, False]
    with sample.student(2):
        critiques.write(marked.id, {"like": "The first"}, 1)
    row, page = gradebook()["Sample B"], exports.portfolio(partner)
    assert (row["Week 1: total (of 10)"], row["Critiques received"]) == ("", "0")
    assert [f"Version {n}" in page for n in (1, 2, 3, 4)] == [False, True, True, False]


def test_the_form_keeps_an_author_whom_it_could_not_list(sample):
    from gamekit.classroom import people

    with access.writing(teacher=True) as me:
        absent = people.add(me, "Sample D")
    work, page = sample.variant(0, partners=[absent]), gk.class_page().page
    with sample.student(0):
        ask(page, "bench", id=work.id)
        desk = page.places["today"].children[0]
        assert ask(desk.class_bar, "bar")["revises"] == work.id
        desk.change_rules(desk.game.with_rules(hand_size=6))
        ask(desk.class_bar, "hand_in", revises=work.id, partners=[])
    assert absent in hand_ins.get(work.id).version(2).authors


def test_a_grader_has_one_grade_for_each_version_of_an_entry(sample):
    with sample.student(0):
        work = hand_ins.hand_in(Work("table"), "Entry", form="design_test", blind=True)
    for grader, uid, grade in ((1, "grade 1", "a"), (1, "from the class page", "c"), (2, "x", "b")):
        with sample.student(grader):
            critiques.write(work.id, GRADE | {"grade": grade}, uid=uid)
    grades = [a.text for c in critiques.about() for a in c.answers if a.key == "grade"]
    assert grades == ["C", "B"]


def test_late_is_the_same_on_the_screen_and_in_both_exports(sample, marked):
    sample.variant(1, assignment=sample.week_2)
    state = ask(gk.dashboard().page, "state")
    assert [work["versions"][0]["late"] for work in state["works"]] == [True, False]
    assert [row["Week 1: late"] + row["Week 2: late"] for row in gradebook().values()][:2] == [
        "late",
        "",
    ]
    assert [", late" in exports.portfolio(p.id) for p in sample.people[:2]] == [True, False]
    with sample.student(1):
        assert not ask(gk.class_page().page, "state")["works"][0]["versions"][0]["late"]


def test_a_portfolio_has_a_lone_rating_and_a_tables_set_up(sample, marked):
    with sample.student(1):
        match = gk.Match(hand_ins.game(marked.id), seed=3)
        while not match.outcome:
            match.play(match.moves()[0])
        plays.rate(plays.record(match), fun=4)
        hand_ins.hand_in(Work("table", content={"data": entry.sample().to_data()}), "Table")
    assert "fun 4.0 of 5" in exports.portfolio(sample.people[0].id)
    assert "It uses " in exports.portfolio(sample.people[1].id)


def test_the_teachers_starting_rules_are_not_the_students_changes(sample):
    classes.start_lesson("warm_up_dj", rules={"hand_size": 4})
    page = gk.class_page().page
    with sample.student(0):
        ask(page, "bench")
        desk = page.places["today"].children[0]
        desk.change_rules(desk.game.with_rules(rank_bonus=desk.game.rank_bonus + 1))
        ask(desk.class_bar, "hand_in", title="Mine")
        [version] = ask(page, "state")["works"][0]["versions"]
    assert [change[0] for change in version["changes"]] == ["Rank bonus"]
    assert version["start"] == [["Hand size", "5", "4"]]
    assert "hand size" not in exports.portfolio(sample.people[0].id).lower()


def test_the_class_zip_makes_each_portfolio_only_when_it_is_asked_for(sample, monkeypatch):
    made, page = [], portfolios.page
    monkeypatch.setattr(portfolios, "page", lambda *given: made.append(1) or page(*given))
    pieces = exports.whole_class()
    first = next(pieces)
    assert len(made) == 1
    archive = zipfile.ZipFile(io.BytesIO(first + b"".join(pieces)))
    assert archive.read("gradebook.csv") == exports.gradebook()
    third = archive.read("portfolios/03-Sample-C.html").decode()
    assert third == exports.portfolio(sample.people[2].id)


def test_a_formula_after_a_lone_carriage_return_stays_text(sample, marked):
    marks.give(marked.id, 1, {}, "Good\r=1+1")
    assert gradebook()["Sample A"]["Week 1: comment"] == "Good\r'=1+1"
