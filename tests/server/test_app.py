"""`gamekit serve`, seen over plain HTTP."""

import asyncio
import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
import websocket
from traitlets.config import Configurable

from gamekit.server.app import GameServer
from gamekit.server.kernels import PageKernels, PageKernelSpecs
from gamekit.server.site import Site, read_notebook
from tests.support.servers import Serve, wait_until, write_notebook

CELLS = [
    "md:# My game\n![A dot](dot.svg)",
    "import os, sys\nprint('deck:', open('deck.csv').read(), sys.executable)\n"
    "print('query:', os.environ['QUERY_STRING'], '<b>')",
]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A student's notebook, served from a folder that has private things too."""
    folder = tmp_path_factory.mktemp("own")
    (folder / "deck.csv").write_text("ace")
    (folder / "dot.svg").write_text("<svg/>")
    write_notebook(folder / "diary.ipynb", ["md:Dear diary"])
    notebook = write_notebook(folder / "my game.ipynb", CELLS)
    notebook.write_text(notebook.read_text().replace('"python3"', '"some-other-kernel"'))
    with Serve(notebook) as server:
        yield server


@pytest.fixture(scope="module")
def page(own):
    return get(own, "/voila/render/my%20game.ipynb?seed=7")


def get(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    reply = connection.getresponse()
    reply.body = reply.read()
    reply.text = reply.body.decode(errors="replace")
    connection.close()
    return reply


def config_of(page):
    return json.loads(re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', page.text)[1])


def test_a_notebook_runs_in_its_own_folder_on_this_python_with_its_visitors_request(own, page):
    assert get(own, "/").headers["Location"] == "/voila/render/my%20game.ipynb"
    assert f"deck: ace {own.command[0]}" in page.text
    assert "query: seed=7 &lt;b&gt;" in page.text
    assert "<title>My game · gamekit</title>" in page.text
    assert "data:image/svg+xml;base64," in page.text
    assert "import os" not in page.text


@pytest.mark.parametrize("asker", ["notebook", "cell"])
def test_a_notebook_or_a_cell_can_ask_for_its_code_to_be_shown(own, page, asker):
    file = Path(own.command[-4])
    notebook = json.loads(before := file.read_text())
    if asker == "notebook":
        notebook["metadata"] = {"gamekit": {"show_code": True}}
    else:
        for cell in notebook["cells"]:
            cell["metadata"] = {"tags": ["show-code"]}
    file.write_text(json.dumps(notebook))
    try:
        text = get(own, "/voila/render/my%20game.ipynb").text
    finally:
        file.write_text(before)
    assert '<span class="kn">import</span>' in text
    assert "QUERY_STRING" in text
    assert "<b>" not in text


def test_every_setting_is_one_that_jupyter_takes_from_a_config():
    def family(kind):
        return [kind, *(each for child in kind.__subclasses__() for each in family(child))]

    server = GameServer(Site.at(None))
    server.connection_dir = ""
    for section, settings in server.init_config().items():
        named = [kind for kind in family(Configurable) if kind.__name__ == section]
        taken = {name for kind in named for name in kind.class_trait_names(config=True)}
        assert set(settings) <= taken, section


def test_the_rest_of_the_folder_has_no_address(own, page):
    files = config_of(page)["fullStaticUrl"]
    for path in [
        "/voila/render/diary.ipynb",
        "/voila/render/deck.csv",
        "/voila/render/index.ipynb",
        "/voila/files/dot.svg",
        "/voila/tree",
        "/voila/api/contents",
        "/api/kernels",
        f"{files}/../index.html.j2",
        f"{files}/%2e%2e/page.html",
    ]:
        reply = get(own, path)
        assert (path, reply.status) == (path, 404)
        assert "Dear diary" not in reply.text


def test_it_listens_on_loopback_only(own):
    sockets = psutil.Process(own.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost"}, 302),
        ({"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}, 302),
        ({"Host": "other.test"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"}, 403),
        ({"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"}, 403),
    ],
)
def test_another_site_may_link_to_it_and_do_nothing_else(own, headers, status):
    assert get(own, "/", **headers).status == status


def test_a_kernel_takes_no_connection_from_another_site_and_no_code_from_its_own(own, page):
    url = f"ws://127.0.0.1:{own.port}/api/kernels/{config_of(page)['kernelId']}/channels"
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        websocket.create_connection(url, origin="http://other.test")
    line = websocket.create_connection(url, timeout=60)
    for kind, content in [
        ("execute_request", {"code": "1", "silent": False}),
        ("comm_info_request", {}),
    ]:
        header = {"msg_id": kind, "msg_type": kind, "session": "test", "version": "5.3"}
        parts = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        line.send(json.dumps(parts | {"channel": "shell"}))
    answered = []
    while "comm_info_reply" not in answered:
        answered.append(json.loads(line.recv())["header"]["msg_type"])
    line.close()
    assert "execute_reply" not in answered


def test_a_tab_left_open_over_a_restart_puts_nothing_in_the_terminal(own, page):
    gone = "00000000-0000-4000-8000-000000000000"
    for path in (f"/api/kernels/{gone}/channels", f"/api/kernels/{gone}"):
        assert get(own, path).status == 404
    assert own.log.strip().endswith("Press Ctrl+C to stop.")


def test_the_server_knows_when_a_kernel_has_run_its_cells(own, page):
    address = f"/api/kernels/{config_of(page)['kernelId']}"
    wait_until(lambda: json.loads(get(own, address).text)["execution_state"] == "idle")


def test_scripts_are_kept_by_the_browser_and_compressed(own, page):
    script = f"{config_of(page)['fullStaticUrl']}/voila.js"
    plain = get(own, script)
    assert "immutable" in plain.headers["Cache-Control"]
    assert gzip.decompress(get(own, script, Accept_Encoding="gzip").body) == plain.body


def test_a_page_still_opens_after_the_warm_kernel_has_died(own, page):
    used = config_of(page)["kernelId"]
    spares = wait_until(lambda: [k for k in own.kernels() if used not in " ".join(k.cmdline())])
    for spare in spares:
        spare.kill()
    assert "deck: ace" in get(own, "/voila/render/my%20game.ipynb").text


def test_a_kernel_is_ended_when_it_is_abandoned_or_idle_and_not_before():
    async def ended(connections, **limits):
        kernels = PageKernels(kernel_spec_manager=PageKernelSpecs(), spares=0, **limits)
        key = await kernels.start_kernel(kernel_name="python3", env={})
        kernels._kernel_connections[key] = connections
        kernels._last_seen[key] -= 2
        kernels.get_kernel(key).last_activity -= timedelta(seconds=2)
        await kernels.cull_kernel_if_idle(key)
        was_ended = key not in kernels
        await kernels.shutdown_all(now=True)
        return was_ended

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one.
        for connections, limits, expected in [
            (0, {}, False),
            (0, {"abandoned_after": 0.1}, True),
            (1, {"abandoned_after": 0.1}, False),
            (1, {"idle_after": 0.1}, True),
        ]:
            assert thread.submit(asyncio.run, ended(connections, **limits)).result() is expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_reads_the_same_as_windows_saves_it(tmp_path, encoding):
    clean = write_notebook(tmp_path / "a.ipynb", ["md:Café ♥", "1"])
    saved = tmp_path / "B.IPYNB"
    saved.write_text(clean.read_text("utf-8"), encoding, newline="\r\n")
    assert Site.at(saved).page("B.IPYNB") == read_notebook(clean)
