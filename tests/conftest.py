"""Every test stores in a folder of its own. The browser and the servers are shared."""

import gc
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

WIDE = Path(__file__).with_name("wide")


def pytest_addoption(parser):
    parser.addoption("--wide", action="store_true", help="Run the wider tests, and no others.")


def pytest_ignore_collect(collection_path, config):
    return True if collection_path == WIDE and not config.getoption("wide") else None


def pytest_collection_modifyitems(config, items):
    def is_wanted(test):
        is_wide = WIDE in test.path.parents or bool(test.get_closest_marker("wide"))
        return is_wide == config.getoption("wide")

    config.hook.pytest_deselected(items=[test for test in items if not is_wanted(test)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="module", autouse=True)
def short_collections():
    """Walking all that earlier files left in memory takes seconds, out of any test's budget."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GAMEKIT_HOME", str(folder))
    monkeypatch.delenv("GAMEKIT_DATABASE_URL", raising=False)
    return folder


@pytest.fixture(scope="session")
def browser():
    from tests.support.browser import chromium

    # Fewer processes, which saves a tenth of the time that a page takes to open.
    lean = ("--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2")
    with chromium(*lean) as running:
        yield running


@pytest.fixture(scope="session")
def shared_voila(tmp_path_factory):
    from tests.support.servers import Voila

    with Voila(env=_own_storage(tmp_path_factory)) as server:
        yield server


@pytest.fixture
def voila(shared_voila):
    """The shared `gamekit serve`. A test that restarts a server starts a `Voila()` of its own."""
    return _with_no_kept_match(shared_voila)


@pytest.fixture(scope="session")
def shared_lab(tmp_path_factory):
    from tests.support.servers import Lab

    with Lab(env=_own_storage(tmp_path_factory)) as server:
        yield server


@pytest.fixture
def lab(shared_lab):
    """The shared `gamekit lab`, whose kernels end with the test."""
    yield _with_no_kept_match(shared_lab)
    shared_lab.end_kernels()


@pytest.fixture
def visit(browser):
    """Opens a `Tab`: visit(url, width=PHONE, dark=True). It is closed when the test ends."""
    from tests.support.browser import Tab

    tabs = []

    def open_tab(url=None, **options):
        tabs.append(Tab(browser, **options))
        return tabs[-1].goto(url) if url else tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.close()


def _with_no_kept_match(server):
    """A shared server has one visitor, who would come back to the last test's match and rules."""
    if (file := Path(server.env["GAMEKIT_HOME"], "gamekit.db")).exists():
        with closing(sqlite3.connect(file, timeout=60)) as database, database:
            if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'shelves'").fetchone():
                database.execute("DELETE FROM shelves")
    return server


def _own_storage(tmp_path_factory):
    return {"GAMEKIT_HOME": str(tmp_path_factory.mktemp("server")), "GAMEKIT_DATABASE_URL": ""}
