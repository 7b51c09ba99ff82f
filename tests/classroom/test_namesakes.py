"""A student who joins twice loses nothing, and the teacher's key stays put."""

from dataclasses import replace

import pytest

import gamekit as gk
from gamekit.classroom import access, critiques, hand_ins, joining, leaving, people
from gamekit.classroom.marking import marks
from gamekit.classroom.roster import namesakes
from gamekit.classroom.table.benches import Bench
from gamekit.presenters.desk.bookmark import Bookmark, Kept
from gamekit.store import database as store
from gamekit.store import shelves, tables
from gamekit.widgets.levels.editor_draft import Draft
from gamekit.widgets.levels.editor_keeping import Paintings, grid_of
from tests.support.classes import SampleClass
from tests.support.databases import database  # noqa: F401


def rows_of(visitor_id):
    with store.reading() as db:
        owned = [table for table in tables.every_table() if "visitor_id" in table.c]
        return [r for t in owned for r in db.execute(t.select().filter_by(visitor_id=visitor_id))]


@pytest.fixture
def twice(database):  # noqa: F811
    return SampleClass("Mira Holt", "holt, mira", "Tomas Vance")


def test_a_merge_keeps_both_journals_hand_ins_marks_and_critiques(twice):
    first, second, _ = (person.id for person in twice.people)
    works = [twice.variant(n, f"Work {n}") for n in range(3)]
    for n in (0, 1):
        with twice.student(n):
            gk.Journal().add(f"Entry {n}")
            critiques.write(works[2].id, {"like": f"Said by {n}"})
            shelves.remember("note", "a room", n)
        with twice.student(2):
            critiques.write(works[n].id, {"like": f"Said of {n}"})
        with twice.teacher():
            marks.give(works[n].id, 1, {"Overall": 7 + n}, "", None)
    twice.variant(0, "Both", partners=[second])
    with twice.teacher():
        before = marks.listed()
        leaving.merge(second, first)
        assert [student.name for student in people.students()] == ["Mira Holt", "Tomas Vance"]
        assert marks.listed() == before and len(before) == 2
    assert [joining.visitor_with(token).id for token in twice.tokens[:2]] == [first, first]
    assert rows_of(second) == []
    with twice.student(0):
        assert [entry.text for entry in gk.Journal().entries] == ["Entry 0", "Entry 1"]
        assert [h.title for h in hand_ins.listed() if h.mine] == ["Work 0", "Work 1", "Both"]
        said = sorted(critique.answers[0].text for critique in critiques.about())
        assert said == ["Said by 0", "Said by 1", "Said of 0", "Said of 1"]
        assert shelves.recall("note", "a room") == 1


def test_an_entry_restored_under_both_names_is_kept_once_or_if_changed_both_ways(twice):
    with twice.student(0):
        _, changed = (gk.Journal().add(text) for text in ("Same", "Before"))
        bundle = gk.Journal().bundle()
    with twice.student(1):
        gk.Journal().take_in(bundle)
        later = replace(changed.latest, text="After")
        gk.Journal().write(changed.id, later, {}, editing=True)
    with twice.teacher():
        leaving.merge(twice.people[1].id, twice.people[0].id)
    with twice.student(0):
        assert sorted(entry.text for entry in gk.Journal().entries) == ["After", "Before", "Same"]


def test_a_table_comes_along_with_its_hands(twice):
    with twice.student(1):
        before = Bench.mine()
    with twice.teacher():
        leaving.merge(twice.people[1].id, twice.people[0].id)
    with twice.student(0):
        assert Bench.mine().id == before.id
    assert twice.people[1].id not in repr(
        [r for r in rows_of(twice.people[0].id) if "room_id" in r._fields]
    )


def test_what_an_open_page_saves_after_a_merge_is_not_lost_nor_left_behind(twice):
    with twice.teacher():
        leaving.merge(twice.people[1].id, twice.people[0].id)
    with twice.student(1):
        gk.Journal().add("Typed meanwhile")
    with twice.student(0):
        namesakes.gather()
        assert [entry.text for entry in gk.Journal().entries] == ["Typed meanwhile"]
    with twice.student(1):
        gk.Journal().add("Later still")
    with twice.teacher():
        leaving.delete_student(twice.people[0].id)
    assert rows_of(twice.people[1].id) == []


def test_the_newcomer_gets_a_hint_until_the_teacher_says_that_they_are_two(twice):
    def hinted(**options):
        found = []
        for n in range(3):
            with twice.student(n):
                found.append(namesakes.has_earlier(**options))
        return found

    assert hinted(unread=True) == [False, True, False]
    with twice.student(1):
        namesakes.hint_is_read()
        with pytest.raises(access.NotAllowed):
            leaving.merge(twice.people[0].id, twice.people[1].id)
    assert (hinted(unread=True), hinted()) == ([False] * 3, [False, True, False])
    with twice.teacher():
        namesakes.tell_apart(twice.people[0].id, twice.people[1].id)
    assert hinted() == [False] * 3


def test_the_teachers_key_stays_until_it_is_renewed_or_lost_and_then_that_is_said():
    key, replaced = joining.teacher_key()
    assert not replaced and joining.teacher_key() == (key, False)
    file = store.home() / joining.KEY_FILE
    assert file.stat().st_mode & 0o077 == 0
    second, replaced = joining.teacher_key(renew=True)
    assert replaced and joining.sign_in_teacher(second)
    with pytest.raises(joining.WrongCode):
        joining.sign_in_teacher(key)
    file.unlink()
    assert joining.teacher_key()[1]


@pytest.mark.parametrize(
    ("first", "second", "hinted"),
    [
        ("Zoë Müller", "Zoe Mueller", True),
        ("Mueller, Zoe", "Zoe Müller", True),
        ("Zoe Müller", "zoe muller", True),
        ("Zoe Müller", "Zoe Müller", True),
        ("Zoe Müller", "Zoe Miller", False),
    ],
)
def test_a_name_is_the_same_with_its_umlaut_dropped_or_spelt_out(first, second, hinted):
    sample = SampleClass(first, second)
    with sample.student(1), access.reading() as me:
        assert namesakes.pairs(me) == [tuple(person.id for person in sample.people)] * hinted


@pytest.mark.parametrize(("spare", "stays"), [(0, 1), (1, 0)])
def test_a_merge_keeps_both_matches_both_drafts_and_the_better_records(twice, spare, stays):
    game, tiles = gk.load("warm_up_dj"), gk.load("minotaur").tiles
    matches = [Kept(gk.Match(game, seed).replay(), "move 1") for seed in range(4)]
    for n, moves in enumerate([{"a": 5, "b": 9, "c": 1}, {"a": 7, "b": 8}]):
        with twice.student(n):
            Bookmark(game).write(matches[n])
            Bookmark(game).write_aside([matches[n + 2]])
            levels = {name: {"moves": count, "par": None} for name, count in moves.items()}
            shelves.remember("level records", "a game", {"format": 1, "levels": levels})
            paintings = Paintings("a game", Draft(grid_of("#" * (n + 1)), tiles), f"Level {n}")
            paintings.changed()
            paintings.store()
    with twice.teacher():
        leaving.merge(twice.people[spare].id, twice.people[stays].id)
    with twice.student(stays):
        assert Bookmark(game).read() == matches[1]
        assert sorted(kept.replay.seed for kept in Bookmark(game).read_aside()) == [0, 2, 3]
        records = shelves.recall("level records", "a game")["levels"]
        assert {name: r["moves"] for name, r in records.items()} == {"a": 5, "b": 8, "c": 1}
        (paintings := Paintings("a game", Draft(grid_of("."), tiles))).recall("#.", resume=True)
        assert (paintings.name, paintings.aside) == ("Level 1", {"#": "Level 0"})
