"""`gamekit backup` and `gamekit restore`, on both databases, and the copy before a migration."""

# ruff: noqa: F811
import json
import shutil
import sqlite3
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
import sqlalchemy as sa

import gamekit as gk
from gamekit.cli import main
from gamekit.store import backup_files, backups, migrations, scores, shelves, tables
from gamekit.store import database as store
from gamekit.store.visitor import Visitor, acting_as
from tests.support.classes import HOSTILE, SampleClass
from tests.support.databases import database, postgres  # noqa: F401
from tests.support.journals import picture
from tests.support.servers import wait_until

SAMPLES = Path(__file__).parents[1] / "samples"


def everything():
    with store.reading() as db:
        return {
            t.name: sorted(map(repr, map(tuple, db.execute(t.select()))))
            for t in tables.every_table()
        }


def texts():
    return [entry.text for entry in gk.Journal().entries]


def a_term():
    sample = SampleClass("Sample Ada", HOSTILE[:30])
    sample.variant(0)
    with sample.student(1):
        gk.Journal().add(HOSTILE, images=picture())
        shelves.remember("match", "g", {"seed": 2**63 + 1, "note": "\0", "none": None})
        scores.add_score("g", {}, "Sample", 0.1 + 0.2)
    return sample


def rewritten(file, label=None, sql=None):
    with zipfile.ZipFile(file) as archive:
        about, copy = archive.read("backup.json"), archive.extract("gamekit.db", file.parent / "in")
    with closing(sqlite3.connect(copy)) as db, db:
        db.execute(sql or "SELECT 1")
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("backup.json", json.dumps(label) if label else about)
        archive.write(copy, "gamekit.db")


def test_a_restore_brings_back_every_row_and_can_be_undone(database, tmp_path, capsys):
    a_term()
    then = everything()
    assert main(["backup", str(tmp_path / "week 3.zip")]) == 0
    assert "1 class, 3 people, 1 hand-in and 1 journal entry" in capsys.readouterr().out
    gk.Journal().add("Later")
    later = everything()

    assert main(["restore", str(tmp_path / "week 3.zip")]) == 0
    assert everything() == then != later
    undo = capsys.readouterr().out.split(' restore "')[1].partition('"')[0]
    assert main(["restore", undo]) == 0
    assert everything() == later


def test_a_class_moves_from_sqlite_to_postgresql_and_back(tmp_path, monkeypatch):
    a_term()
    then = everything()
    file, _ = backups.back_up(tmp_path)
    monkeypatch.setenv("GAMEKIT_DATABASE_URL", postgres().new_database())
    assert backups.restore(file).earlier is None
    assert everything() == then
    file, _ = backups.back_up(tmp_path)
    scores.add_score("g", {}, "Sample", 1)  # Its number is not that of the restored score.
    monkeypatch.setenv("GAMEKIT_DATABASE_URL", f"sqlite:///{tmp_path / 'other.db'}")
    backups.restore(file)
    assert everything() == then
    store.close()


def test_a_backup_among_thirty_writers_is_of_one_moment(database, tmp_path):
    """Each writes a picture and its entry together, so a torn backup would lack one of them."""
    confirmed, stop = [], threading.Event()
    gk.Journal().add("First")

    def write(writer):
        for note in count():
            if stop.wait(0.01):
                return
            with acting_as(Visitor(str(writer))), store.writing() as db:
                mine = {"visitor_id": str(writer)}
                db.execute(pictures.insert().values(**mine, digest=str(note), content=b"x"))
                db.execute(entries.insert().values(**mine, journal="", id=str(note), document=1))
            confirmed.append((str(writer), str(note)))

    pictures, entries = (tables.metadata.tables[t] for t in ("pictures", "journal_entries"))
    with ThreadPoolExecutor(30) as pool:
        writers = [pool.submit(write, writer) for writer in range(30)]
        try:
            wait_until(lambda: len(confirmed) >= 30)
            before = set(confirmed)
            file, _ = backups.back_up(tmp_path)
        finally:
            stop.set()
    assert [writer.result() for writer in writers] == [None] * 30
    backups.restore(file)
    with store.reading() as db:
        drawn = set(db.execute(sa.select(pictures.c.visitor_id, pictures.c.digest)))
        written = set(
            db.execute(sa.select(entries.c.visitor_id, entries.c.id).filter_by(journal=""))
        )
    assert before <= drawn == written < set(confirmed)


def test_work_saved_during_a_restore_waits_for_it_and_is_kept(database, tmp_path, monkeypatch):
    gk.Journal().add("First")
    file, _ = backups.back_up(tmp_path)
    keep_copy, writer = store.keep_copy, threading.Thread(target=lambda: gk.Journal().add("During"))

    def slowly(*given):
        kept = keep_copy(*given)
        writer.start()
        writer.join(0.3)
        return kept

    monkeypatch.setattr(store, "keep_copy", slowly)
    backups.restore(file)
    writer.join()
    assert texts() == ["First", "During"]


def flip(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


FAULTS = {
    "cut off": (lambda file: file.write_bytes(file.read_bytes()[:-200]), "is damaged"),
    "one bit": (flip, "is damaged"),
    "empty": (lambda file: file.write_bytes(b""), "is damaged"),
    "another zip": (lambda f: shutil.copy(SAMPLES / "game-bundle-1.zip", f), "not made by gamekit"),
    "no versions": (lambda file: rewritten(file, sql="DROP TABLE alembic_version"), "is damaged"),
    "a lost table": (lambda file: rewritten(file, sql="DROP TABLE pictures"), "is damaged"),
    "newer file": (lambda file: rewritten(file, label={"format": 2}), "newer gamekit"),
    "newer tables": (
        lambda file: rewritten(file, sql="INSERT INTO alembic_version VALUES ('journal_9999')"),
        "newer gamekit",
    ),
    "misspelt": (lambda file: file.rename(file.with_name("weeks.zip")), 'mean "weeks.zip"'),
}


def test_a_bad_backup_is_refused_and_nothing_is_touched(database, tmp_path, home):
    gk.Journal().add("First", images=picture())
    good, _ = backups.back_up(tmp_path)
    gk.Journal().add("Second")
    now = everything()
    for spoil, words in FAULTS.values():
        spoil(file := Path(shutil.copy(good, tmp_path / "week.zip")))
        with pytest.raises(gk.GameError, match=words):
            backups.restore(file)
        assert everything() == now
    assert not (home / "backups").exists()


def test_a_restore_that_fails_half_way_changes_nothing(database, tmp_path, monkeypatch):
    a_term()
    file, _ = backups.back_up(tmp_path)
    gk.Journal().add("Later")
    now = everything()

    def fail(db, table):
        if table.name == "people" and "gamekit-" not in str(db.engine.url.database):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup_files, "_count_on", fail)
    with pytest.raises(gk.GameError, match="the disk is full"):
        backups.restore(file)
    assert everything() == now


def test_a_backup_replaces_no_file_and_is_not_made_of_nothing(tmp_path, home):
    with pytest.raises(gk.GameError, match="nothing to back up"):
        backups.back_up(tmp_path / "week.zip")
    assert list(home.iterdir()) == []
    gk.Journal().add("First")
    file, _ = backups.back_up(tmp_path / "week.zip")
    with pytest.raises(gk.GameError, match="never replaces"):
        backups.back_up(file)
    with pytest.raises(gk.GameError, match="was not saved"):
        backups.back_up(file / "inside.zip")
    assert len({backups.back_up(tmp_path)[0] for _ in range(3)}) == 3
    assert len(list(tmp_path.iterdir())) == 4


def test_a_damaged_database_is_moved_aside_for_the_backup(tmp_path, home):
    gk.Journal().add("First")
    file, _ = backups.back_up(tmp_path)
    store.close()
    (home / "gamekit.db").write_text("not a database " * 100)
    assert backups.restore(file).damaged.read_text() == "not a database " * 100
    assert texts() == ["First"]


def test_a_damaged_record_does_not_stop_a_backup(tmp_path, home):
    shelves.remember("sample", "key", [1])
    with closing(sqlite3.connect(home / "gamekit.db")) as db, db:
        db.execute("UPDATE shelves SET value = '[1'")
    assert backups.back_up(tmp_path)[1]["shelves"] == 1


def test_a_copy_is_kept_before_a_migration_and_restores_whole(database, home):
    sample = shutil.copy(SAMPLES / "class-1-marks.sqlite", home / "old")
    engines = [
        sa.create_engine(u, poolclass=sa.NullPool) for u in (f"sqlite:///{sample}", store.url())
    ]
    with engines[0].connect() as old, engines[1].begin() as db:
        migrations.upgrade(db, versions := migrations.applied(old))
        backup_files.copy_rows(old, db, like=old)

    migrated = everything()
    (copy,) = (home / "backups").glob("before-upgrade-20*.zip")
    with zipfile.ZipFile(copy) as archive:
        inside = archive.extract("gamekit.db", home / "inside")
    with closing(sqlite3.connect(inside)) as db:
        assert {row[0] for row in db.execute("SELECT * FROM alembic_version")} == versions
    gk.Journal().add("Later")
    backups.restore(copy)
    assert everything() == migrated
    assert migrated["hand_in_versions"]


def test_a_new_database_needs_no_copy(database, home):
    gk.Journal().add("First")
    assert not (home / "backups").exists()


def test_the_first_format_of_a_backup_still_restores():
    assert backups.restore(SAMPLES / "backup-1.zip").counts["hand_ins"] == 1
    assert texts() == ["Sample entry"]
