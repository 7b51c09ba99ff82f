"""A class server as a room meets it: at an address on a network, behind a proxy, and full."""

import os
import re
import sys
from contextlib import ExitStack

import pytest
import trustme
from playwright.sync_api import expect

from gamekit.server.share.identity import COOKIE
from tests.support.clients import Client
from tests.support.installs import ROOT, run
from tests.support.manual import DOCS, blocks
from tests.support.servers import Process, Shared, free_port, wait_until, with_files

ADDRESS = "192.0.2.10"  # It exists only in the network namespace that the test makes.
NETWORK = f"""
ip link set lo up && ip link add eth0 type veth peer name veth1 && ip link set veth1 up \
    && ip address add {ADDRESS}/24 dev eth0 && ip link set eth0 up && exec "$@"
"""


def lesson(server, visit, **options):
    """Invaders in the browser, a move on a board, and an entry that outlasts a reload."""
    tab = server.join(visit(**options), "Sample Ada", "invaders")
    walled = tab.page.frame_locator("iframe[sandbox]")
    walled.get_by_role("button", name="Play", exact=True).click()
    tab.until(lambda: int(walled.locator(".gk-board").get_attribute("data-tick")) > 30, "play")
    tab.goto(server.url("warm_up_dj")).at_rest()
    tab.page.locator(".gk-spot[aria-label^=Pick]").first.click()
    tab.page.get_by_role("button", name="Pin it").click()
    tab.page.get_by_role("textbox", name="Entry").fill("From across the room")
    tab.page.get_by_role("button", name="Save entry").click()
    expect(tab.page.locator(".gk-tabs .gk-entry")).to_contain_text("From across the room")
    tab.reload().at_rest().page.get_by_role("button", name="Journal", exact=True).click()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download the journal").first.click()
    assert b"From across the room" in download.value.path().read_bytes()
    tab.assert_clean()
    return tab


def test_a_class_works_on_plain_http_at_an_address_that_is_not_loopback(request):
    if "GK_IN_NAMESPACE" not in os.environ:
        apart = ("unshare", "--net", *(["--map-root-user"] if os.geteuid() else []))
        again = (sys.executable, "-m", "pytest", "-q", "--wide", request.node.nodeid)
        env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        run(*apart, "sh", "-c", NETWORK, "sh", *again, cwd=ROOT, env=env | {"GK_IN_NAMESPACE": ""})
        return
    with Shared("--address", "0.0.0.0") as server:
        server.address = f"http://{ADDRESS}:{server.port}"
        assert f"Link:          {server.address}/join" in server.log
        tab = lesson(server, request.getfixturevalue("visit"))
        assert tab.page.evaluate("isSecureContext") is False


@pytest.fixture
def certificate(tmp_path):
    ours = trustme.CA().issue_cert("127.0.0.1")
    ours.cert_chain_pems[0].write_to_path(tmp_path / "fullchain.pem")
    ours.private_key_pem.write_to_path(tmp_path / "privkey.pem")
    return tmp_path


def test_a_class_works_behind_nginx_with_the_manual_s_settings(certificate, visit):
    port = free_port()
    with Shared("--link", f"https://127.0.0.1:{port}") as server:
        [settings] = blocks(DOCS / "teachers/https.md", "nginx")
        settings = settings.replace("listen 443", f"listen 127.0.0.1:{port}")
        settings = settings.replace("/etc/ssl", str(certificate)).replace("8866", str(server.port))
        places = re.sub(r"\w+", r"\g<0>_temp_path .;", "client_body proxy fastcgi uwsgi scgi")
        whole = f"daemon off; pid pid; events {{}} http {{ access_log off; {places} {settings} }}"
        (certificate / "nginx.conf").write_text(whole)
        with Process(["nginx", "-p", certificate, "-e", "stderr", "-c", "nginx.conf"], port):
            server.address = f"https://127.0.0.1:{port}"
            tab = lesson(server, visit, ignore_https_errors=True)
            assert [c["secure"] for c in tab.context.cookies() if c["name"] == COOKIE] == [True]


def test_40_pages_are_open_at_once_under_a_soft_limit_of_256_files():
    with Shared(gamekit=with_files("-Sn 256")) as server, ExitStack() as leaving:
        pages = []
        for number in range(40):
            pages.append(Client(server).join(f"Sample {number}").open(server.url("warm_up_dj")))
            leaving.callback(pages[-1].close)
        for page in pages:
            page.press("Journal")
        wait_until(lambda: len(server.kernels()) >= 40, "40 kernels")
        assert "Traceback" not in server.log
