"""Files cross between the kernel and a page in pieces, whatever their size."""

import json
import random

import pytest
from playwright.sync_api import expect

from gamekit.core import GameError
from gamekit.store import visitor
from gamekit.widgets.download import Download
from gamekit.widgets.kit import Note
from gamekit.widgets.upload import Upload

MB = 1_000_000


def exchange(widget, buffers=(), **message):
    """Send as the script does, and give the reply and its bytes."""
    replies = []
    widget.send = lambda reply, buffers=(): replies.append((reply, b"".join(buffers)))
    widget._handle_custom_msg({"ticket": "t", **message}, list(buffers))
    return replies[-1]


def ask(widget, name, **details):
    return exchange(widget, piece=json.dumps({"ask": name, **details}), last=True)[0]


def pieces(widget):
    key, last = ask(widget, "file")["answer"]["file"], False
    while not last:
        reply, piece = exchange(widget, pull=key)
        last = reply["last"]
        yield piece


@pytest.mark.parametrize("size", [0, 1, MB, MB + 1, 3 * MB + 7])
def test_a_download_arrives_whole_in_pieces_of_a_megabyte_at_most(size):
    content = random.Random(size).randbytes(size)
    parts = [content[:5], b"", content[5:]]
    for given in (content, iter(parts)):
        got = list(pieces(Download("Save", lambda given=given: ("a.bin", given))))
        assert b"".join(got) == content
        assert max(map(len, got)) <= MB


def test_a_stream_is_made_only_as_it_is_pulled_and_for_whoever_asked():
    made = []

    def parts():
        for _ in range(50):
            made.append(visitor.current().id)
            yield "é" * 200_000

    button = Download("Save", lambda: ("a.txt", parts()))
    button.works_for = visitor.Visitor("sample")
    next(pieces(button))
    assert 1 <= len(made) <= 3
    assert set(made) == {"sample"}
    assert visitor.current().id == "local"


def test_a_stream_that_fails_says_why_and_never_ends_as_if_whole():
    def parts():
        yield b"x" * (2 * MB)
        raise GameError("The disk went away.")

    button = Download("Save", lambda: ("a.bin", parts()))
    key = ask(button, "file")["answer"]["file"]
    replies = [exchange(button, pull=key)[0] for _ in range(3)]
    assert replies[1]["error"] == "The disk went away."
    assert not any(reply.get("last") for reply in replies)


def test_an_upload_with_a_piece_missing_or_past_the_limit_is_not_taken():
    taken, note = [], Note()
    button = Upload("Open", "", 5000, lambda *file: taken.append(file), note)
    about = {"push": "k", "name": "a.txt", "size": 6}
    exchange(button, [b"ab"], at=0, **about)
    assert "did not arrive whole" in exchange(button, [b"ef"], at=4, **about)[0]["error"]
    ask(button, "take", upload="k")
    assert "did not arrive whole" in note.text
    assert "the limit is 5 kB" in exchange(button, [b"x" * 5001], at=0, **about)[0]["error"]
    assert not taken


ECHO = """
from gamekit.widgets.download import Download
from gamekit.widgets.kit import Frame, Note
from gamekit.widgets.upload import Upload
note, held = Note(), []
def take(content, name):
    held[:] = name, content
    note.say(f"Got {len(content)}")
def broken():
    yield b"x" * 1_500_000
    raise OSError("gone")
Frame([Upload("Open", "", 13_000_000, take, note), Download("Save", lambda: held),
       Download("Broken", lambda: ("b.bin", broken())), note])
"""


@pytest.mark.browser
def test_a_file_larger_than_a_proxy_allows_goes_up_and_comes_back(visit, voila):
    tab, content = visit(voila.page([ECHO])), random.Random(1).randbytes(11 * MB)
    page = tab.page
    for size, said in ((14 * MB, "the limit is 13 MB"), (0, "Got 0"), (11 * MB, "Got 11000000")):
        file = {"name": "a.bin", "mimeType": "text/plain", "buffer": (content * 2)[:size]}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator(".gk-note")).to_contain_text(said)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert download.value.path().read_bytes() == content
    assert max(map(len, tab.sent + tab.received)) < 1.1 * MB
    page.get_by_role("button", name="Broken").click()
    expect(page.locator(".gk-problem")).to_contain_text("no file was saved")
    tab.assert_clean()
