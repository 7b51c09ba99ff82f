"""Thirty processes start at once on an empty database, and some are killed as they write."""

# ruff: noqa: F811
import subprocess
import sys

import gamekit as gk
from gamekit.classroom import critiques
from gamekit.store.visitor import Visitor, acting_as
from tests.support.classes import SampleClass
from tests.support.databases import database  # noqa: F401

# The writers are forked from a process of their own, which has imported all but opened nothing.
# Every fifth is killed inside its third transaction. Three share each visitor.
WRITERS = """
import multiprocessing, os, signal, sys
import alembic.command, alembic.config, psycopg, sqlalchemy.dialects.sqlite
from gamekit.classroom.journal.journal import Journal
from gamekit.store import journals, visitor

def write(writer, start):
    visitor.become(visitor.Visitor(str(writer % 10)))
    put = journals.put
    start.wait()
    for note in range(4):
        if note == 2 and writer % 5 == 0:
            journals.put = lambda *row: (put(*row), os.kill(os.getpid(), signal.SIGKILL))
        text = f"{writer}.{note}" if note else "shared"
        Journal().add(text, title="Log")
        os.write(1, f"{writer % 10} {text}\\n".encode())

fork = multiprocessing.get_context("fork")
start = fork.Barrier(30)
writers = [fork.Process(target=write, args=(n, start)) for n in range(30)]
for writer in writers: writer.start()
for writer in writers: writer.join()
sys.exit([w.exitcode for w in writers] != [-9 if n % 5 == 0 else 0 for n in range(30)])
"""


def test_all_that_was_confirmed_is_there_once_and_nothing_else(database):
    ran = subprocess.run([sys.executable, "-c", WRITERS], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    stored = []
    for number in range(10):
        with acting_as(Visitor(str(number))):
            stored += [f"{number} {entry.text}" for entry in gk.Journal().entries]
    assert sorted(stored) == sorted(set(ran.stdout.splitlines()))
    assert len(stored) == 10 + 24 * 3 + 6


CRITICS = """
import multiprocessing, os, signal, sys
import psycopg, sqlalchemy.dialects.sqlite
from gamekit.classroom import access
from gamekit.classroom import critiques
from gamekit.classroom import joining
from gamekit.classroom.journal.journal import Journal
from gamekit.store import visitor

def write(writer, start):
    start.wait()
    visitor.become(joining.visitor_with(joining.join(sys.argv[1], f"Sample {writer}")))
    Journal().add(f"{writer}")
    for note in range(3):
        if note == 1 and writer % 5 == 0:
            access.announce = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
        critiques.write(sys.argv[2], {"like": f"{writer}.{note}"})
        os.write(1, f"Sample {writer}: {writer}.{note}\\n".encode())

fork = multiprocessing.get_context("fork")
start = fork.Barrier(30)
writers = [fork.Process(target=write, args=(n, start)) for n in range(30)]
for writer in writers: writer.start()
for writer in writers: writer.join()
sys.exit([w.exitcode for w in writers] != [-9 if n % 5 == 0 else 0 for n in range(30)])
"""


def test_thirty_who_join_and_critique_at_once_lose_nothing_that_was_confirmed(database):
    sample = SampleClass("Maker")
    command = [sys.executable, "-c", CRITICS, sample.made.code, sample.variant(0).id]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    with sample.student(0):
        stored = [f"{said.author}: {said.answers[0].text}" for said in critiques.about()]
    assert sorted(stored) == sorted(ran.stdout.splitlines())
    assert len(stored) == 24 * 3 + 6
