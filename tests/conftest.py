"""Every test stores in a folder of its own. The browser and the servers are shared."""

import pytest


def pytest_collection_modifyitems(items):
    """Real input on a busy machine can be mistimed, so a browser test gets a second try."""
    for item in items:
        if item.get_closest_marker("browser") and not item.get_closest_marker("flaky"):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GAMEKIT_HOME", str(folder))
    monkeypatch.delenv("GAMEKIT_DATABASE_URL", raising=False)
    return folder


@pytest.fixture(scope="session")
def browser():
    from tests.support.browser import chromium

    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def voila(tmp_path_factory):
    """The shared `gamekit serve`. A test that restarts a server starts a `Voila()` of its own."""
    from tests.support.servers import Voila

    with Voila(env=_own_storage(tmp_path_factory)) as server:
        yield server


@pytest.fixture(scope="session")
def shared_lab(tmp_path_factory):
    from tests.support.servers import Lab

    with Lab(env=_own_storage(tmp_path_factory)) as server:
        yield server


@pytest.fixture
def lab(shared_lab):
    """The shared `gamekit lab`, whose kernels end with the test."""
    yield shared_lab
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


def _own_storage(tmp_path_factory):
    return {"GAMEKIT_HOME": str(tmp_path_factory.mktemp("server")), "GAMEKIT_DATABASE_URL": ""}
