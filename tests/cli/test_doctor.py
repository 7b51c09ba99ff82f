"""`gamekit doctor` finds each fault that is put in its way, and changes nothing."""

import socket
from types import SimpleNamespace

import pytest

import gamekit as gk
from gamekit.cli import main
from gamekit.server import health, limits, ports
from gamekit.store import database
from tests.support.databases import postgres
from tests.support.servers import free_port


@pytest.fixture
def doctor(capsys, monkeypatch):
    memory = SimpleNamespace(available=8 * 10**9)
    monkeypatch.setattr(health.psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(ports, "EVERYWHERE", ports.LOOPBACK)

    def ask(*options):
        status = main(["doctor", "--port", str(free_port()), *options])
        return status, " ".join(capsys.readouterr().out.split())

    return ask


def test_a_sound_computer_is_ready_and_gains_no_database(doctor, home):
    status, said = doctor()
    assert (status, "problem" in said, "ready for a class of 30" in said) == (0, False, True)
    assert list(home.iterdir()) == []
    gk.Journal().add("First")
    assert "can be read and written" in doctor()[1]


def test_it_names_a_package_that_is_missing_or_too_old(doctor, monkeypatch):
    needs = ["click>=999", "no-such-package", "only-for-tests; extra == 'dev'"]
    monkeypatch.setattr(health.metadata, "requires", lambda _: needs)
    status, said = doctor()
    assert status == 1
    assert "must be >=999; no-such-package is missing. In the gamekit folder" in said


def test_it_finds_a_damaged_database_and_leaves_it(doctor, home):
    gk.Journal().add("Long " * 15_000)
    database.close()
    whole = (home / "gamekit.db").read_bytes()
    (home / "gamekit.db").write_bytes(spoilt := whole[:-8192] + b"\xff" * 8192)
    status, said = doctor()
    assert (status, "is damaged" in said, "gamekit restore FILE" in said) == (1, True, True)
    assert (home / "gamekit.db").read_bytes() == spoilt


def test_it_tries_postgresql_and_shows_no_password(doctor, monkeypatch, tmp_path):
    monkeypatch.setenv("GAMEKIT_DATABASE_URL", postgres().new_database())
    assert "The database in PostgreSQL can be read and written" in doctor()[1]
    monkeypatch.setenv("GAMEKIT_DATABASE_URL", f"postgresql://me:secret@/db?host={tmp_path}")
    status, said = doctor()
    assert (status, "the database is down" in said, "secret" in said) == (1, True, False)
    database.close()


def test_it_finds_a_port_in_use_and_a_class_too_large(doctor, monkeypatch):
    monkeypatch.setattr(limits, "most_pages", lambda: 45)
    with socket.create_server((ports.LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        status, said = doctor("--port", str(port), "--students", "100")
    assert (status, said.count("problem")) == (1, 3)
    assert f"Port {port} is in use" in said
    assert "can hold 45 open pages, and not 100" in said
    assert "enough for 66 pages, and not 100" in said
