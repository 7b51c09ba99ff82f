"""A class's games in its browsers: an action game, and code that the server never runs."""

import os
import re

import pytest
from playwright.sync_api import expect

from gamekit.classroom import classes, hand_ins, joining
from gamekit.classroom.works import Work
from gamekit.library.bundles import GameBundle
from gamekit.store.visitor import Visitor, acting_as
from tests.support.published import Quiet, static_host
from tests.support.servers import Shared
from tests.support.steps import go, press, sees
from tests.widgets.classes.test_class_in_browser import look

pytestmark = pytest.mark.browser

# Each try goes round the plain message, to meet the wall itself.
WAYWARD = """import sys
import gamekit as gk

open({mark!r}, "w").close() if sys.platform != "emscripten" else None


def tried(deed):
    plain = sys.modules.pop("js")
    import js

    sys.modules["js"] = plain
    try:
        return str(deed(js))
    except Exception as error:
        return getattr(error, "name", None) or type(error).__name__


def call(js, address):
    js.WebSocket.new(address.replace("http", "ws"))
    request = js.XMLHttpRequest.new()
    request.open("GET", address, False)
    request.send()


class Wayward(gk.Game):
    def start(self, rng):
        return "<b>Ready</b>"

    def moves(self, state):
        return ["cookies", "peek", "call", "loop"]

    def apply(self, state, move, rng):
        if move == "cookies":
            import js

            return js.document.cookie
        if move == "peek":
            ways = [lambda js: js.origin, lambda js: hasattr(js, "document") or hasattr(js, "top")]
            return " ".join(map(tried, [*ways, lambda js: js.indexedDB.open("x")]))
        if move == "call":
            places = ["{server}/you", "{host}/asked"]
            return " ".join(tried(lambda js: call(js, place)) for place in places)
        while True:
            pass

    def outcome(self, state):
        return None


GAME = Wayward()
"""
# The watchdog counts its turns, so they need not be waited for.
KEEP_TIMERS = """{
    const every = setInterval;
    window.timers = [];
    window.setInterval = (turn, ms) => timers.push(turn) && every(turn, ms);
}"""


def test_a_class_plays_in_its_browsers_and_wayward_code_gets_nowhere(visit, tmp_path):
    asked, mark = [], tmp_path / "ran-on-the-server"

    class Noting(Quiet):
        def do_GET(self):
            asked.append(self.path)
            super().do_GET()

    home = {"GAMEKIT_HOME": os.environ["GAMEKIT_HOME"]}
    with Shared(env=home) as server, static_host(tmp_path, Noting) as host:
        teacher = Visitor("local", "Teacher", "teacher", classes.mine()[0].id)
        code = WAYWARD.format(mark=str(mark), host=host, server=server.address)
        with acting_as(teacher):
            classes.start_lesson("invaders", rules={"lives": 1})
            classes.set_lesson(critique=True)
        with acting_as(joining.visitor_with(joining.join(server.code, "Sample A"))):
            hand_ins.hand_in(Work.of(GameBundle("", code)), "Wayward")

        (tab := visit(reduced_motion="reduce")).context.add_init_script(KEEP_TIMERS)
        server.join(tab, "Sample B")
        page, game = tab.page, tab.page.frame_locator("iframe:visible")
        board = game.locator(".gk-board")
        game.locator("body[data-state=playing]").wait_for()
        game.get_by_role("button", name="Play", exact=True).click()
        page.keyboard.down("Space")
        expect(board).not_to_have_attribute("data-tick", "0")
        press(tab, "Pin it")
        expect(board).to_have_attribute("data-phase", "paused")
        sees(tab, re.compile(r"After [\d.]+ seconds"))
        assert not any(b'"dtype"' in message for message in tab.received), "The server painted."

        go(tab, "Classmates")
        press(tab, "Play and critique: Wayward")
        game.get_by_role("button", name="cookies").click()
        expect(game.locator(".gk-status")).to_contain_text("walled off from both")
        game.get_by_role("button", name="peek").click()
        expect(board).to_contain_text("null False SecurityError")
        game.get_by_role("button", name="call").click()
        expect(board).to_contain_text("NetworkError NetworkError")
        page.get_by_role("textbox", name="I like").fill("Nothing")
        page.get_by_role("switch", name="Point at a moment").click()
        page.get_by_label("After move 2 of 2").fill("1")
        expect(board).to_contain_text("Replay: move 1 of 2")
        look(tab, "walled-critique")
        press(tab, "Send critique")
        sees(tab, "Your critique is sent")
        game.get_by_role("button", name="New game").click()
        game.get_by_role("button", name="loop").click()
        board.evaluate("() => { for (let n = 0; n < 20; n++) timers.forEach(turn => turn()); }")
        expect(game.get_by_text("may have a loop that never ends")).to_be_visible()
    assert not asked
    assert not mark.exists()
