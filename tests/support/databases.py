"""Runs a storage test on SQLite and on a real PostgreSQL.

In a test module: `from tests.support.databases import database  # noqa: F401`, then ask for the
`database` fixture. Each test gets an empty database, named in the environment, so processes that
it starts use the same one. `postgres()` is the server, which a test may stop and start.
"""

import atexit
import os
import secrets
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import psycopg
import pytest

from gamekit.store import database as store


class Postgres:
    """A server in a temporary folder, reached only through a socket there."""

    def __init__(self):
        found = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]
        assert any(found), "These tests need PostgreSQL: apt-get install postgresql."
        self.pg_ctl = next(filter(None, found))
        self.folder = Path(tempfile.mkdtemp(prefix="gk-pg-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("initdb", "-o", "-U gamekit -A trust -E UTF8 --no-locale --no-sync")

    def start(self):
        options = f"-k {self.folder} -c listen_addresses='' -c fsync=off -c shared_buffers=16MB"
        self._control("start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._control("stop", "-w", "-m", "fast")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        place = {"host": str(self.folder), "user": "gamekit", "dbname": "postgres"}
        with psycopg.connect(**place, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://gamekit@/{name}?host={self.folder}"

    def _control(self, *words):
        command = [self.pg_ctl, "-D", self.folder / "data", *words]
        ran = subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True)
        assert ran.returncode == 0, ran.stderr.decode()


@cache
def postgres():
    server = Postgres()
    server.start()
    atexit.register(server.remove)
    return server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, home, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("GAMEKIT_DATABASE_URL", postgres().new_database())
    yield request.param
    store.close()
