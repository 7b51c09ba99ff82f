"""The class server's rules, one at a time, with no server running."""

import json
import struct

import pytest
from click.testing import CliRunner
from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1

from gamekit.cli.serve import command
from gamekit.core import GameError
from gamekit.server.named_files import named_by
from gamekit.server.share.attempts import Attempts
from gamekit.server.share.channel import is_widget_use
from gamekit.server.site import Site
from tests.support.servers import notebook_of, write_notebook

CLICK = {"comm_id": "a", "data": {"method": "custom", "content": {"event": "click"}}}


def packed(kind, content, channel="shell"):
    parts = [json.dumps(part).encode() for part in ({"msg_type": kind}, {}, {}, content)]
    return serialize_msg_to_ws_v1(parts, channel)


def plain(kind, content, channel="shell"):
    return json.dumps({"header": {"msg_type": kind}, "content": content, "channel": channel})


@pytest.mark.parametrize("frame", [packed, plain])
@pytest.mark.parametrize(
    ("message", "allowed"),
    [
        (("comm_msg", CLICK), True),
        (("comm_msg", {"data": {"method": "update", "state": {"value": 3}}}), True),
        (("comm_open", {"target_name": "jupyter.widget.control"}), True),
        (("comm_open", {"target_name": "jupyter.widget"}), False),
        (("comm_open", json.dumps({"target_name": "jupyter.widget"})), False),
        (("comm_msg", {"data": {"method": "update", "state": {"_esm": ""}}}), False),
        (("comm_msg", {"data": {"method": "update", "state": {"max": 10**9}}}), False),
        (("comm_msg", {"data": {"method": "update", "state": [["_esm", ""]]}}), False),
        (("comm_msg", CLICK, "control"), False),
        (("execute_request", {"code": "1"}), False),
        (("input_reply", {"value": "1"}, "stdin"), False),
    ],
)
def test_a_page_may_send_only_what_using_a_widget_sends(frame, message, allowed):
    assert is_widget_use(frame(*message), frame is packed) is allowed
    assert not is_widget_use(frame(*message), frame is plain)


def test_a_damaged_message_is_dropped():
    whole = packed("comm_msg", CLICK)
    for frame in [struct.pack("<Q", 2**60) + whole[8:], *(whole[:n] for n in range(len(whole)))]:
        assert not is_widget_use(frame, True)
    for text in ("", "null", "[]", "{}", "[" * 100_000):
        assert not is_widget_use(text, False)


def test_five_wrong_codes_cost_a_minute_and_trying_meanwhile_adds_nothing():
    now = [0]
    attempts = Attempts(lambda: now[0])
    for _ in range(5):
        assert attempts.wait("desk", "phone") == 0
        attempts.failed("desk", "phone")
    now[0] = 45
    attempts.failed("desk", "phone")
    assert (attempts.wait("desk", "phone"), attempts.wait("desk", "laptop")) == (15, 0)
    now[0] = 60
    assert attempts.wait("desk", "phone") == 0


def test_a_notebook_names_its_deck_and_the_deck_its_pictures(tmp_path):
    (folder := tmp_path / "game").mkdir()
    for name in ("red ace.png", "marks.csv", ".key.txt", "../up.txt"):
        (folder / name).touch()
    (folder / "deck.csv").write_text("name;picture\nAce;red ace.png\n", "utf-16")
    notebook = notebook_of(["Deck('deck.csv'), '.key.txt', '../up.txt'"])
    assert [file.name for file in named_by(notebook, folder)[0]] == ["deck.csv", "red ace.png"]


def test_a_teachers_own_notebook_is_shared_with_the_shipped_pages_it_borrows(tmp_path):
    write_notebook(tmp_path / "mine.ipynb", ["1"])
    site = Site(tmp_path, "mine.ipynb", borrowed=("warm_up_dj.ipynb",))
    assert site.pages() == ["mine.ipynb", "warm_up_dj.ipynb"]
    assert len(site.page("warm_up_dj.ipynb").cells) > 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--class Evening", "Add --share"),
        ("--share --socket s", "needs a port"),
        ("--share --address everywhere", "not an address"),
        ("--share --address 127.0.0.1 --link class.test", "not a link"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(words, cause):
    with pytest.raises(GameError, match=cause):
        CliRunner().invoke(command, words.split(), catch_exceptions=False)
