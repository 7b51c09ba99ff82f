"""The storage suite. Every test with the `database` fixture runs on both databases."""

# ruff: noqa: F811
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import gamekit as gk
from gamekit.store import database as store
from gamekit.store import erasing, migrations, scores, shelves, tables
from gamekit.store.visitor import Visitor, acting_as
from tests.support.databases import database, postgres  # noqa: F401
from tests.support.journals import picture, played

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST, SECOND = Visitor("a", "Sample A", "student", "1"), Visitor("b", "Sample B", "student", "1")
AWKWARD = "<b>x</b> '); DROP TABLE scores; -- =1+1 🎲 مرحبا %s :name"


def test_the_migrations_build_what_the_tables_declare(database):
    owners = {"visitor_id", "class_id", "teacher_id"}
    assert all(owners & set(table.c.keys()) for table in tables.every_table())
    with store.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []
        assert not migrations.are_due(db)


def test_a_shelf_keeps_the_last_value_for_each_visitor(database):
    key = AWKWARD * 500 + "\0"
    shelves.remember("match", key, 1)
    shelves.remember("match", key, {"seed": 2**63 + 1, "note": AWKWARD + "\0"})
    with acting_as(FIRST):
        assert shelves.recall("match", key) is None
        shelves.forget("match", key)
    assert shelves.recall("match", key) == {"seed": 2**63 + 1, "note": AWKWARD + "\0"}
    shelves.forget("match", key)
    assert shelves.recall("match", key) is None


def test_a_leaderboard_is_for_one_class_and_one_set_of_rules(database):
    for who, score in ((FIRST, 5), (SECOND, 9), (FIRST, 9), (Visitor("c", class_id="2"), 99)):
        with acting_as(who):
            scores.add_score("g", {"a": 1, "b": 2}, who.id, score, {"seed": score})
    with acting_as(SECOND):
        board = scores.leaderboard("g", {"b": 2, "a": 1})
        assert [(row.name, row.score) for row in board] == [("b", 9), ("a", 9), ("a", 5)]
        assert scores.leaderboard("g", {"a": 1, "b": 2}, True)[0].replay_data == {"seed": 5}
        assert scores.leaderboard("g", {"a": 2, "b": 2}) == []
    assert scores.leaderboard("g", {"a": 1, "b": 2}) == []


def test_a_journal_is_private_and_keeps_text_as_typed(database):
    journal = gk.Journal(AWKWARD)
    with acting_as(FIRST):
        entry = journal.add(AWKWARD, title="a\0\ud83c", images=picture(), pins=played())
        assert [(e.title, e.text) for e in journal.entries] == [("a\ufffd\ufffd", AWKWARD)]
        assert picture() in journal.pictures(entry.digests).values()
    with acting_as(SECOND):
        assert (journal.entries, journal.pictures(entry.digests)) == ([], {})


def test_erasing_a_visitor_takes_all_of_theirs_and_nothing_else(database):
    for who in (FIRST, SECOND):
        with acting_as(who):
            shelves.remember("match", "g", 1)
            scores.add_score("g", {}, who.name, 1)
            gk.Journal().add("Mine", images=picture())
    assert erasing.erase(FIRST.id) == 4
    with store.reading() as db:
        owned = [table for table in tables.every_table() if "visitor_id" in table.c]
        left = [id_ for table in owned for id_ in db.scalars(sa.select(table.c.visitor_id))]
    assert left == [SECOND.id] * 4


def test_a_newer_database_is_refused(database):
    with store.writing() as db:
        db.execute(sa.text("INSERT INTO alembic_version VALUES ('journal_9999')"))
    store.close()
    with pytest.raises(gk.GameError, match=r"newer gamekit.*Upgrade"):
        shelves.recall("match", "g")


def test_a_database_that_is_down_says_not_saved_and_works_again_when_it_is_back(monkeypatch):
    monkeypatch.setenv("GAMEKIT_DATABASE_URL", postgres().new_database())
    gk.Journal().add("Before")
    postgres().stop()
    try:
        with pytest.raises(gk.GameError, match="Not saved: the database is down"):
            gk.Journal().add("During")
    finally:
        postgres().start()
    gk.Journal().add("After")
    assert [entry.text for entry in gk.Journal().entries] == ["Before", "After"]
    store.close()


def test_a_full_disk_says_not_saved_and_harms_nothing():
    gk.Journal().add("Before")
    with store.reading() as db:  # SQLite now fails just as it does on a full disk.
        db.exec_driver_sql("PRAGMA max_page_count = 1")
    with pytest.raises(gk.GameError, match="Not saved: the disk is full"):
        gk.Journal().add("Long " * 15_000)
    assert [entry.text for entry in gk.Journal().entries] == ["Before"]


@pytest.mark.parametrize("address", ["nonsense", "mysql://me:secret@host/db", "sqlite://"])
def test_a_bad_address_is_explained_without_its_password(monkeypatch, address):
    monkeypatch.setenv("GAMEKIT_DATABASE_URL", address)
    with pytest.raises(gk.GameError, match="must look like") as refusal:
        shelves.recall("match", "g")
    assert "secret" not in str(refusal.value)


def test_a_file_that_is_no_database_is_named_and_left_alone(home):
    (home / "gamekit.db").write_text("my notes " * 100)
    with pytest.raises(gk.GameError, match=r"Not saved: .*gamekit\.db"):
        gk.Journal().add("Hello")
    assert (home / "gamekit.db").read_text() == "my notes " * 100


def test_a_database_deleted_meanwhile_is_made_again(home):
    gk.Journal().add("Before")
    shutil.rmtree(home)
    gk.Journal().add("After")
    store.close()
    assert [entry.text for entry in gk.Journal().entries] == ["After"]


def test_an_up_to_date_database_opens_without_alembic():
    shelves.remember("match", "g", 7)
    code = (
        "import sys, gamekit.store.shelves as s;"
        "print(s.recall('match', 'g'), 'alembic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "7 False\n"


def test_the_first_release_of_the_database_still_opens(home):
    shutil.copy(SAMPLES / "store-1.sqlite", home / "gamekit.db")
    (entry,) = gk.Journal().entries
    assert (entry.title, entry.pins[0].rules["stones"]) == ("Sample entry", 9)
    assert len(gk.Journal().pictures(entry.digests)) == 2
    assert shelves.recall("match", "pebbles") == {"seed": 3}
    assert scores.leaderboard("pebbles", {"stones": 9})[0][:2] == ("Sample", 40)
    gk.Journal().add("A later one")
    assert len(gk.Journal().entries) == 2
