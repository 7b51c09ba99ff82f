"""What a board sends cannot tell two deals apart when they differ only in what is hidden.

The test plays the browser's part itself. A real browser asks for the whole picture again whenever
the kernel is slow to answer, so no two of its visits are sure to be sent the same frames.
"""

import json
import re

import comm
import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.face_off import FaceOff

SCREEN = {"width": 784, "height": 610, "ratio": 1, "calm": True, "dark": False, "query": ""}
BETTING = ["I am Player 1", "Bet 5"]
RANDOM_ID = re.compile(rb"[0-9a-f]{32}")


class SameFirstHand(FaceOff):
    def start(self, rng):
        return self.guess(self.view(super().start(Rng(1)), 0), 0, rng)


@pytest.fixture
def messages(monkeypatch):
    """For each of two deals, all that any widget sends, in order, as the buttons are pressed."""
    sent = []

    class Tapped(comm.DummyComm):
        def publish_msg(self, _kind, data=None, metadata=None, buffers=None, **_):
            parts = json.dumps(data, sort_keys=True).encode(), *map(bytes, buffers or ())
            sent.append([RANDOM_ID.sub(b"", part) for part in parts])

    def play(game, seed, labels):
        sent.clear()
        desk = gk.play(game, seed, seats=["person", "person"])
        bridge = desk.board.surface.bridge

        def tell(kind, **details):
            for message in ({"type": kind, **details}, {"type": "painted", "frame": 10**6}):
                bridge.comm.handle_msg(
                    {"content": {"data": {"method": "custom", "content": message}}, "buffers": []}
                )

        tell("screen", **SCREEN)
        for title in desk.tabs.makers:
            desk.tabs.show(title)
        for label in labels:
            keys = {button["label"]: button["key"] for button in bridge.controls["buttons"]}
            for key in keys.values():
                tell("look", key=key)
            tell("click", key=keys[label], turn=bridge.controls["turn"], again=False)
            tell("blank")
        assert len(desk.match.history) == 1
        return list(sent), desk.match.state

    def two_deals(game, labels):
        play(game, 1, labels)  # Style sheets are sent only once, to the first board.
        (first, one), (second, other) = (play(game, seed, labels) for seed in (1234567, 7654321))
        assert one != other
        return first, second

    monkeypatch.setattr(comm, "create_comm", Tapped)
    return two_deals


@pytest.mark.parametrize(
    ("game", "labels", "seen"),
    [
        (SameFirstHand(), BETTING, b"Your hand: "),
        (gk.load("letter_boxes", reveal=False), ["Box A"], b"Box A has gone"),
    ],
    ids=["face_off", "letter_boxes"],
)
def test_two_deals_that_differ_only_in_what_is_hidden_send_the_same_messages(
    messages, game, labels, seen
):
    first, second = messages(game, labels)
    assert any(seen in data for data, *_ in first)
    assert any(any(buffers) for _, *buffers in first)
    assert first == second


def test_two_deals_that_differ_in_a_players_own_hand_do_not(messages):
    first, second = messages(FaceOff(), BETTING)
    assert first != second
