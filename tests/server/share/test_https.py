"""`gamekit serve --share --certificate`."""

import ssl
from http.client import HTTPSConnection

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from gamekit.cli import main
from gamekit.server.share.app import ClassServer
from gamekit.server.share.identity import COOKIE
from gamekit.server.site import Site
from tests.support.servers import Shared


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def files(authority, tmp_path, monkeypatch):
    ours, other = authority.issue_cert("127.0.0.1"), authority.issue_cert("other.test")
    ours.cert_chain_pems[0].write_to_path(tmp_path / "chain.pem")
    ours.private_key_pem.write_to_path(tmp_path / "key.pem")
    ours.private_key_and_cert_chain_pem.write_to_path(tmp_path / "both.pem")
    other.private_key_pem.write_to_path(tmp_path / "other.pem")
    locked = serialization.load_pem_private_key(ours.private_key_pem.bytes(), None).private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(b"sample"),
    )
    (tmp_path / "locked.pem").write_bytes(locked)
    monkeypatch.chdir(tmp_path)
    return tmp_path


class Secure(Shared):
    def _answers(self):
        assert self.process.poll() is None, self.log
        self.address = f"https://127.0.0.1:{self.port}"
        return "Ctrl+C" in self.log


@pytest.mark.browser
def test_a_student_joins_and_plays_over_https(visit, authority, files):
    pair = ("--certificate", files / "chain.pem", "--private-key", files / "key.pem")
    with Secure(*pair) as server:
        authority.configure_trust(trusting := ssl.create_default_context())
        line = HTTPSConnection("127.0.0.1", server.port, context=trusting)
        line.request("GET", "/join")
        assert line.getresponse().status == 200
        line.close()

        tab = server.join(visit(ignore_https_errors=True), "Sample Ada", "warm_up_dj").at_rest()
        assert [c["secure"] for c in tab.context.cookies() if c["name"] == COOKIE] == [True]
        tab.assert_clean()
        assert f"Link:          {server.address}/join" in server.log
        assert f"Sign in at:    {server.address}/teacher" in server.log


@pytest.mark.parametrize(
    ("link", "port", "shown"),
    [
        ("https://games.test", 8866, "https://games.test:8866/"),
        ("https://games.test", 443, "https://games.test/"),
        ("https://games.test:8443/", 8866, "https://games.test:8443/"),
    ],
)
def test_the_link_has_the_certificate_s_name_and_no_proxy_is_believed(files, link, port, shown):
    usual = {"class_name": None, "address": None, "most_visitors": 1, "spares": 0}
    server = ClassServer(Site.at(None), link=link, certificate=files / "both.pem", **usual)
    server.port, server.base_url = port, "/"
    assert (server.links, server.url) == ([shown], f"{shown}teacher")
    assert (server.address, server.behind_proxy) == ("0.0.0.0", False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--certificate none.pem", '"none.pem" can\'t be read'),
        ("--certificate chain.pem", "has no private key"),
        ("--certificate key.pem --private-key chain.pem", "is not a certificate"),
        ("--certificate chain.pem --private-key other.pem", "the key of another certificate"),
        ("--certificate chain.pem --private-key locked.pem", "locked with a password"),
        ("--private-key key.pem", "Add --certificate"),
        ("--certificate both.pem --link http://games.test", "starts with https://"),
    ],
)
def test_a_bad_certificate_is_named_with_its_fix(files, capsys, options, words):
    assert main(["serve", "--share", "--address", "127.0.0.1", *options.split()]) == 1
    assert words in capsys.readouterr().err
