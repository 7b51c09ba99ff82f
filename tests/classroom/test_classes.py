"""Who may do what in a class. Every test with `sample` runs on both databases."""

# ruff: noqa: F811
import csv
import io
import json
import random
import time
from collections import Counter
from dataclasses import replace

import pytest
import sqlalchemy as sa

import gamekit as gk
from gamekit.classroom import (
    access,
    classes,
    critiques,
    forms,
    hand_ins,
    joining,
    leaving,
    observing,
    offering,
    people,
    plays,
    reviews,
)
from gamekit.classroom.access import NotAllowed
from gamekit.classroom.hand_ins import Work
from gamekit.classroom.marking import assignments, exports, marks
from gamekit.store import database as store
from gamekit.store import tables
from gamekit.store.tables.classroom import versions
from gamekit.store.visitor import Visitor, acting_as
from tests.support.classes import HOSTILE, OWN_GAME, SampleClass
from tests.support.databases import database  # noqa: F401


@pytest.fixture
def sample(database):
    return SampleClass("Sample A", "Sample B", HOSTILE)


def everything_stored():
    with store.reading() as db:
        return repr([db.execute(sa.select(table)).all() for table in tables.every_table()])


def finished(game):
    match = gk.Match(game, seed=3)
    while not match.outcome:
        match.play(match.moves()[0])
    return match


def test_a_token_is_the_same_student_and_a_name_is_not(sample):
    again = joining.visitor_with(joining.join(f" {sample.made.code.lower()} ", "sample a"))
    assert joining.visitor_with(sample.tokens[0]) == sample.people[0]
    assert again.id != sample.people[0].id
    with sample.teacher():
        assert [p.name for p in people.students()][1:3] == ["Sample A", "sample a (2)"]
        classes.set_lesson(joining=False)
    with pytest.raises(gk.GameError, match="closed to newcomers"):
        joining.join(sample.made.code, "Late")
    for wrong in ("", "AAAAAA", "' OR 1=1 --"):
        with pytest.raises(joining.WrongCode):
            joining.join(wrong, "Stranger")


def test_a_recovery_code_works_once_and_no_secret_is_stored(sample):
    key = joining.new_teacher_key()
    with sample.teacher():
        code = joining.recovery_code(sample.people[0].id)
    stored = everything_stored()
    assert not any(
        s.replace("-", "") in stored.replace("-", "") for s in (key, code, *sample.tokens)
    )
    assert joining.visitor_with(key) is None
    assert joining.visitor_with(joining.sign_in_teacher(key)).role == "teacher"
    assert joining.visitor_with(joining.recover(code)) == sample.people[0]
    assert joining.visitor_with(sample.tokens[0]) is None
    for attempt in (joining.recover, joining.sign_in_teacher):
        with pytest.raises(joining.WrongCode):
            attempt(code)


def test_a_student_can_do_nothing_of_the_teachers_or_of_another_class(sample):
    work, other = sample.variant(0), SampleClass("Outsider", called="Another sample")
    first = sample.people[0].id
    with sample.student(1):
        said = critiques.write(work.id, {"like": "It"})
        before = everything_stored()
        for forbidden in (
            classes.mine,
            classes.new_code,
            marks.listed,
            exports.gradebook,
            exports.whole_class,
            joining.new_teacher_key,
            leaving.delete_class,
            lambda: classes.create("Mine"),
            lambda: classes.set_lesson(blind=False),
            lambda: classes.start_lesson("warm_up_dj"),
            lambda: exports.portfolio(first),
            lambda: joining.recovery_code(first),
            lambda: leaving.delete_student(first),
            lambda: people.edit(first, name="x"),
            lambda: people.import_roster(b"Name\nx", "roster.csv"),
            lambda: assignments.save("x"),
            lambda: marks.give(work.id, 1, {"Overall": 1}),
            lambda: hand_ins.approve(work.id, 1, work.latest.digest),
            lambda: hand_ins.set_hidden(work.id, True),
            lambda: critiques.set_hidden(said, True),
            lambda: critiques.mark_addressed(said, None),
            lambda: sample.variant(1, revises=work.id),
        ):
            with pytest.raises(NotAllowed):
                forbidden()
        assert everything_stored() == before
    with sample.student(2), pytest.raises(NotAllowed):
        critiques.reply(said, "Not my conversation")
    forged = replace(other.people[0], class_id=sample.made.id)
    for who in (other.people[0], forged, Visitor("x", role="nobody")):
        with acting_as(who), pytest.raises(NotAllowed):
            hand_ins.get(work.id)


def test_each_version_stays_as_it_was_handed_in(sample):
    work = sample.variant(0, partners=[sample.people[1].id])
    assert sample.variant(0).versions == work.versions
    assert sample.variant(1, "", 6, revises=work.id).latest.number == 2
    with sample.student(2):
        assert [hand_ins.game(work.id, n).hand_size for n in (1, 2, None)] == [4, 6, 6]
    with sample.teacher():
        classes.start_lesson("warm_up_dj")
    with sample.student(2):
        assert hand_ins.listed() == []


def test_code_runs_only_as_the_teacher_approved_it(sample, tmp_path):
    ran = tmp_path / "ran"
    code = f"open({str(ran)!r}, 'w').close()\n{OWN_GAME}\nGAME = Stones\n"
    with sample.student(0):
        work = hand_ins.hand_in(Work("code", content={"code": code}), "Mine")
    for who in (sample.student(0), sample.student(1), sample.teacher()):
        with who, pytest.raises(NotAllowed, match="approved"):
            hand_ins.game(work.id)
    with sample.teacher():
        with pytest.raises(gk.GameError, match="not what you read"):
            hand_ins.approve(work.id, 1, "0" * 32)
        hand_ins.approve(work.id, 1, work.latest.digest)
    assert not ran.exists()
    with sample.student(0):
        hand_ins.hand_in(Work("code", content={"code": code + "# changed"}), "Mine")
    with sample.student(1):
        with pytest.raises(NotAllowed, match="approved"):
            hand_ins.game(work.id)
        assert hand_ins.game(work.id, 1).stones == 3
        assert ran.exists()
        with store.writing() as db:
            db.execute(versions.update().values(content={"code": code + "# swapped"}))
        with pytest.raises(NotAllowed, match="approved"):
            hand_ins.game(work.id, 1)


def test_a_critique_points_at_a_move_gets_replies_and_reaches_the_time_line(sample):
    work = sample.variant(0)
    with sample.student(1):
        replay = finished(hand_ins.game(work.id)).replay()
        said = critiques.write(work.id, {"wish": "More cards"}, replay=replay, move=2, uid="a")
        assert (
            critiques.write(work.id, {"wish": "More cards"}, replay=replay, move=2, uid="a") == said
        )
        with pytest.raises(gk.GameError, match="other rules"):
            critiques.write(work.id, {"like": "x"}, replay=finished("warm_up_dj").replay())
    with sample.student(0):
        with pytest.raises(gk.GameError, match="later version"):
            critiques.mark_addressed(said, 1)
        sample.variant(0, hand_size=6)
        critiques.mark_addressed(said, 2)
        critiques.reply(said, "Done")
        critique, kept = critiques.moment(said)
        assert (kept, critique.move, critique.addressed) == (replay, 2, 2)
        assert [(r.author, r.text) for r in critique.replies] == [("Sample A", "Done")]
        (remark,) = gk.Journal().remarks()
        assert (remark.rules["hand_size"], remark.author) == (4, "Sample B")
    with sample.teacher():
        critiques.set_hidden(said, True)
    with sample.student(0):
        assert (critiques.about(), gk.Journal().remarks()) == ([], [])


def test_blind_mode_names_nobody_and_a_blind_entry_has_no_channel(sample):
    work = sample.variant(0)
    with sample.teacher():
        classes.set_lesson(blind=True)
    with sample.student(1):
        said = critiques.write(work.id, {"like": "It"})
    with sample.student(0):
        critiques.reply(said, "Thanks")
        assert "Sample B" not in repr(critiques.about())
        entry = hand_ins.hand_in(Work("table"), "Entry", form="the design test", blind=True)
    with sample.student(1):
        seen = repr([hand_ins.listed(), critiques.about()])
        assert "Sample A" not in seen and sample.people[0].id not in seen
        grade = {"anyone": True, "original": "yes", "fun": "No", "grade": "b"}
        said = critiques.write(entry.id, grade | {"questions": ["Who starts?", "Ties?"]})
    with sample.student(0), pytest.raises(NotAllowed, match="blind"):
        critiques.reply(said, "It was me")


def test_people_are_counted_once_a_match_beside_the_bots(sample):
    work = sample.variant(0)
    match = finished(gk.load("warm_up_dj", hand_size=4))
    for number, fun in ((1, 5), (2, 2)):
        with sample.student(number):
            played = plays.record(match, [number - 1], "room")
            assert plays.record(match, [number - 1], "room") == played
            plays.rate(played, fun=fun, confusion=1)
    with sample.student(0):
        with pytest.raises(NotAllowed):
            plays.rate(played, fun=5)
        plays.record(finished("warm_up_dj"))
        found = plays.results(work.id)
    assert (found.games, found.ratings, found.fun, found.length) == (1, 2, 3.5, len(match.history))


def test_a_note_keeps_its_move_and_gives_no_hidden_cards_away(sample):
    match = gk.Match("face_off", seed=3)
    match.play(match.moves()[0])
    with sample.student(0):
        played = plays.record(match)
    with sample.student(1):
        observing.note(played, 1, "Hesitated")
        with access.reading() as me:
            assert [live.id for live in observing.live(me)] == [played]
            (note,) = observing.notes(me)
        with pytest.raises(NotAllowed, match="hidden cards"):
            observing.moment(note.id)
    with sample.student(2), access.reading() as me:
        assert observing.notes(me) == []
    with sample.student(0):
        plays.record(finished("face_off"), play_id=played)
        assert observing.moment(note.id)[1:] == (match.replay(), 1)


def test_exports_keep_text_as_text_and_private_things_private(sample):
    with sample.teacher():
        task = assignments.save("+Task", due="2001-01-01", rubric="Rules: 4\nFun: 6")
    with sample.student(2):
        gk.Journal().add("A private thought")
        gk.Journal().add("An early draft", title="Shown")
        shown = gk.Journal().add(HOSTILE, title=HOSTILE)
        work = offering.work_from(gk.load("warm_up_dj"), [shown])
        work = hand_ins.hand_in(work, HOSTILE, HOSTILE, assignment=task)
    with sample.student(0):
        critiques.write(work.id, {"like": HOSTILE})
    with sample.teacher():
        with pytest.raises(gk.GameError, match="0 to 4"):
            marks.give(work.id, 1, {"Rules": "nan"})
        marks.give(work.id, 1, {"Rules": "3,5", "Fun": 6}, "@secret;=1")
        head, row, *_ = csv.reader(io.StringIO(exports.gradebook().decode("utf-8-sig")))
        page = exports.portfolio(sample.people[2].id)
    assert head[6] == "'+Task: work"
    assert row[0] == row[6] == f"'{HOSTILE}"
    assert row[7:12] == ["late", "3.5", "6", "9.5", "'@secret;'=1"]
    assert "<img src=x" not in page and page.count("&lt;img src=x") >= 6 and "🎲 مرحبا" in page
    assert not any(private in page for private in ("private thought", "early draft", "secret"))


def test_deleting_a_student_leaves_no_trace_and_keeps_shared_work(sample):
    shared = sample.variant(0, "Shared", partners=[sample.people[1].id])
    own, other = sample.variant(0, "Doomed work", 6), sample.variant(2, "Other")
    with sample.student(0):
        gk.Journal().add("Doomed entry")
        said = critiques.write(other.id, {"like": "Doomed critique"})
    with sample.student(2):
        critiques.reply(said, "Doomed reply")
        critiques.write(own.id, {"like": "Doomed too"})
    with sample.teacher():
        leaving.delete_student(sample.people[0].id)
        assert [found.id for found in hand_ins.listed()] == [shared.id, other.id]
        assert not any(
            s in everything_stored() for s in ("Doomed", "Sample A", sample.people[0].id)
        )
        leaving.delete_class()
    assert "Sample" not in everything_stored() and classes.mine() == []


def test_a_review_that_is_begun_stays_when_more_work_arrives(sample):
    first = sample.variant(0)
    with sample.teacher():
        classes.set_lesson(reviews=1)
    with sample.student(1):
        reviews.begin(first.id)
    second = sample.variant(2)
    for number, given in ((0, second), (1, first)):
        with sample.student(number):
            assert reviews.mine() == [given.id]


@pytest.mark.parametrize("seed", range(30))
def test_reviews_are_even_and_never_ones_own(seed):
    rng = random.Random(seed)
    students, each = [f"s{n}" for n in range(rng.randint(6, 31))], rng.randint(1, 3)
    size = rng.choice([1, 1, 2]) if len(students) > 9 else 1
    makers = rng.sample(students, rng.randint(5 * size, len(students)))
    works = {f"w{n}": makers[n : n + size] for n in range(0, len(makers), size)}
    given = reviews.share_out(students, works, each)
    load = Counter(work for chosen in given.values() for work in chosen)
    assert all(len(set(chosen)) == each for chosen in given.values())
    assert not any(student in works[work] for student in given for work in given[student])
    assert max(load.values()) - min(load[work] for work in works) <= 1


ROSTER = "Name,Team,Student ID\nZoë Sample,Reds,1\nZoë Sample,Blues,2\n"


@pytest.mark.parametrize(
    "data",
    [
        ROSTER.replace(",", ";").encode("cp1252"),
        ROSTER.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        f"Games class\n\n{ROSTER}\n,,\n".replace("Name", "NAME").encode("utf-8-sig"),
        "Surname,First name,Group,ID\nSample,Zoë,Reds,1\n\nSample,Zoë,Blues,2".encode(),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    listed = [("Zoë Sample", "Reds", "1"), ("Zoë Sample", "Blues", "2")]
    assert people.read_roster(data, "roster.csv") == listed


def test_a_roster_imports_once_and_students_take_their_places():
    sample = SampleClass()
    with sample.teacher():
        assert [people.import_roster(ROSTER.encode(), "r.csv") for _ in range(2)] == [2, 0]
        joining.join(sample.made.code, "zoë sample")
        assert [(p.team, p.here) for p in people.students()] == [("Reds", True), ("Blues", False)]
        with pytest.raises(gk.GameError, match="limit is 2 MB"):
            people.import_roster(b"x" * 2_000_001, "r.csv")


def test_a_teacher_can_add_a_form_and_opinions_wait_to_be_asked_for():
    sample = SampleClass("Sample A", "Sample B")
    work = sample.variant(0)
    own = {"name": "Pace", "prompts": ["Where did it drag?", {"ask": "Again?", "choices": [1, 2]}]}
    with sample.teacher():
        classes.set_lesson(form=forms.add(json.dumps(own).encode("utf-16"), "f.json").name)
        with pytest.raises(gk.GameError, match=r"f\.json, line 1"):
            forms.add(b"{oops", "f.json")
    with sample.student(1):
        critiques.write(work.id, {"part_1": "Midway", "part_2": 2})
        assert [answer.text for answer in critiques.about()[0].answers] == ["Midway", "2"]
        with pytest.raises(gk.GameError, match="not asked for opinions"):
            critiques.write(work.id, {"meaning": "x", "opinions": "y"}, form="critical_response")


def test_the_bots_play_a_version_for_the_whole_class():
    sample = SampleClass("Sample A", "Sample B")
    with sample.student(0):
        work = hand_ins.hand_in(offering.work_in_file(OWN_GAME.encode(), "g.py")[0], "Stones")
    with sample.teacher():
        hand_ins.approve(work.id, 1, work.latest.digest)
        plays.run_bots(work.id)
    with sample.student(1):
        bots = hand_ins.get(work.id).latest.bots
    assert bots["wins"] == [bots["games"]] != [0]


def test_both_sample_assignments_can_be_set():
    with SampleClass().teacher():
        for given in assignments.samples():
            assignments.save(**given)
        assert [sum(task.rubric.values()) for task in assignments.listed()] == [10, 10]
        assert not assignments.listed()[0].is_late(time.time())


def test_a_class_cannot_be_renamed_to_the_name_of_another():
    SampleClass(called="Monday")
    with SampleClass(called="Friday").teacher():
        with pytest.raises(gk.GameError, match="already have a class"):
            classes.rename("monday")
        classes.rename("FRIDAY")
    assert [found.name for found in classes.mine()] == ["Monday", "FRIDAY"]
