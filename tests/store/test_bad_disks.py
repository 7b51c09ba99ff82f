"""A disk that takes no writing still gives up what is on it, and the message says what is wrong."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

import gamekit as gk
from gamekit.store import database, read_only, shelves
from tests.support.journals import picture

NO_ROOM = """
import resource, signal
from gamekit.classroom.journal import journal_files
from gamekit.classroom.journal.journal import Journal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print([entry.text for entry in Journal().entries])
print("data:image/png" in "".join(journal_files.pieces(Journal().bundle(), ".html")))
Journal().add("Third")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It limits the size of files.")
@pytest.mark.parametrize("crashed", [False, True])
def test_a_journal_is_read_and_exported_where_nothing_can_be_written(home, tmp_path, crashed):
    gk.Journal().add("First", images=picture())
    database.close()
    gk.Journal().add("Second")
    if not crashed:
        database.close()  # Until then, the second entry is only in the log.
    copy = shutil.copytree(home, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    env = os.environ | {"GAMEKIT_HOME": str(copy), "PYTHONDONTWRITEBYTECODE": "1"}
    ran = subprocess.run([sys.executable, "-c", NO_ROOM], env=env, capture_output=True, text=True)
    assert ran.stdout.splitlines() == ["['First', 'Second']", "True"], ran.stderr
    assert "Not saved" in ran.stderr


def test_the_message_names_a_full_disk_or_a_read_only_folder(home, monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("unable to open database file")

    monkeypatch.setattr(database, "_prepare_sqlite", refuse)
    monkeypatch.setattr(read_only.shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(gk.GameError, match="Not saved: the disk is full"):
        gk.Journal().add("One")
    monkeypatch.setattr(read_only.os, "access", lambda *_: False)
    with pytest.raises(gk.GameError, match=f'{home.name}" is read-only'):
        gk.Journal().add("One")


def test_any_damaged_record_is_called_that(home):
    shelves.remember("sample", "key", [1])
    with closing(sqlite3.connect(home / "gamekit.db")) as db, db:
        db.execute("UPDATE shelves SET value = '[1'")
    with pytest.raises(gk.GameError, match="A stored record is damaged"):
        shelves.recall("sample", "key")
