"""What other systems and browsers do, with their limits or their missing calls put in place."""

import os
import socket
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect
from traitlets.config import Config

import gamekit as gk
from gamekit.server import hosted, limits, ports
from gamekit.server.site import shipped_notebooks
from gamekit.widgets import shown
from tests.support.clients import Client
from tests.support.servers import Shared, with_files, write_notebook


def test_a_server_takes_more_open_files_than_macos_starts_it_with():
    with Shared(spares=0, gamekit=with_files("-Sn 256")) as server:
        files, _ = psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)
        assert files >= 40 * limits.FILES_A_PAGE + limits.FILES_TO_SPARE
        assert "can hold" not in server.log


def test_a_server_that_cannot_have_more_says_so_and_turns_students_away_in_words():
    with Shared(spares=0, gamekit=with_files("-n 150")) as server:
        write_notebook(server.folder / "blank.ipynb", [])
        Client(server).join("Sample Ada").open(server.url("blank"))
        refusal = Client(server).join("Sample Ben").ask(server.url("blank"))
        assert (refusal.status, "The class is full" in refusal.text) == (503, True)
        assert "can hold 1 open page, and not 40" in server.log


def test_windows_is_held_to_the_pages_that_its_event_loop_can_take(monkeypatch):
    monkeypatch.setattr(limits, "sys", SimpleNamespace(platform="win32"))
    assert limits.shortage(30) == ""
    assert "run gamekit on macOS or Linux" in limits.shortage(60)


def test_a_shared_server_does_not_take_a_solo_one_s_port_where_the_system_would_let_it(monkeypatch):
    def lenient(place, **options):  # As on Windows and macOS, but kept to loopback.
        return sharing((ports.LOOPBACK, place[1]), **options)

    sharing = partial(socket.create_server, reuse_port=True)
    monkeypatch.setattr(ports, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(ports.socket, "create_server", lenient)
    with sharing((ports.LOOPBACK, 0)) as solo:
        port = solo.getsockname()[1]
        with pytest.raises(gk.GameError, match=f"Port {port} is in use"):
            ports.take(port, port, ports.EVERYWHERE)
        with ports.take(None, port, ports.EVERYWHERE) as shared:
            assert shared.getsockname()[1] != port


def test_a_python_without_pymunk_loses_two_games_and_is_told_why():
    code = """
import sys; sys.modules["pymunk"] = None
import gamekit as gk
from gamekit.library import shelf
for name in shelf.names():
    try:
        gk.playtest(name, games=1, bots="random", workers=1, seconds=0.01)
    except gk.GameError as error:
        print(name, "needs pymunk" in str(error))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines() == ["block_game True", "pile_up True"]


def test_a_hosted_server_trusts_the_shipped_notebooks(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", os.environ.get("JUPYTER_CONFIG_PATH", ""))
    hosted.configure(Config())
    with NotebookNotary() as notary:
        assert notary.check_signature(nbformat.read(shipped_notebooks() / "warm_up_dj.ipynb", 4))


@pytest.mark.parametrize(("names", "outputs"), [({}, 2), ({"__vsc_ipynb_file__": "a.ipynb"}, 1)])
def test_vs_code_gets_a_board_without_its_still_copy(monkeypatch, names, outputs):
    displayed = []
    monkeypatch.setattr(shown, "get_ipython", lambda: SimpleNamespace(user_ns=names))
    monkeypatch.setattr(shown, "display", lambda bundle, **_: displayed.append(bundle))
    shown.Shown()._ipython_display_()
    assert len(displayed) == outputs


@pytest.mark.browser
def test_an_older_safari_on_plain_http_plays_and_is_offered_no_tilt(visit, voila):
    url, tab = voila.page(["import gamekit as gk", "gk.play('tilt_maze')"]), visit()
    tilt = tab.page.locator(".gk-controls kbd").get_by_text("Tilt", exact=True)
    too_old = tab.page.get_by_text("This browser is too old")
    tab.goto(url).at_rest()
    expect(tilt.first).to_be_attached()

    tab.page.add_init_script(
        "delete AbortSignal.any; Object.defineProperty(window, 'isSecureContext', {value: false})"
    )
    tab.reload().at_rest()
    expect(tab.page.locator(".gk-controls kbd").first).to_be_attached()
    expect(tilt).to_have_count(0)
    expect(too_old).to_be_hidden()
    tab.assert_clean()

    tab.page.add_init_script("delete window.DecompressionStream")
    tab.goto(voila.url("no such page"))
    expect(too_old).to_be_visible()
