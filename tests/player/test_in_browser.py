"""The player in Chromium, from a plain static server."""

import json
import sys
from base64 import b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.library.bundles import GameBundle
from gamekit.link.modules import with_loader
from gamekit.player import lacks, pages, parts
from gamekit.player.runtime import runtime
from tests.support.browser import PHONE
from tests.support.published import Quiet, played_here, played_on_pyodide, publishable, static_host

pytestmark = pytest.mark.browser


def opened(tab, url):
    tab._host = url.split("/")[2]
    tab.page.goto(url)
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.page.wait_for_selector("body[data-state=playing]")
    return tab.at_rest().page


def test_every_game_plays_on_pyodide_as_it_does_here(visit, tmp_path):
    games = publishable(tmp_path)
    modules = sorted(name for name in sys.stdlib_module_names if not name.startswith("_"))
    found = played_on_pyodide(visit().page, games, modules)
    assert list(found["games"]) == list(games)
    for name, there in found["games"].items():
        assert there["played"] == played_here(name, games[name]), name
        assert there["frames"], name
        assert there["controls"]["tone"] != "bad", name
    assert set(found["lacking"]) <= lacks.NOT_IN_PYODIDE


def test_a_board_and_a_stage_are_played_under_a_sub_path(visit, tmp_path):
    gk.publish("warm_up_dj", tmp_path / "my games/dj")
    gk.publish("invaders", tmp_path / "my games/invaders")
    with static_host(tmp_path) as host:
        tab = visit()
        page = opened(tab, f"{host}/my%20games/dj/?seed=3")
        expect(page.get_by_label("Seed")).to_have_value("3")
        tab.press("Hint")
        page.locator(".gk-marked").click()
        expect(page.get_by_role("button", name="Undo")).to_be_enabled()
        position = tab.at_rest().page.locator(".gk-under .gk-unseen").text_content()
        opened(tab, f"{host}/my%20games/dj/index.html")
        expect(page.locator(".gk-status")).to_contain_text("Welcome back")
        expect(page.locator(".gk-under .gk-unseen")).to_have_text(position)
        page.get_by_role("tab", name="Replay").click()
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save this replay").click()
        assert len(gk.Match.open(saved.value.path()).history) == 1
        page.get_by_role("tab", name="Change").click()
        page.get_by_role("slider", name="Hand size").press("ArrowLeft")
        expect(page.get_by_text("Was 5.")).to_be_visible()
        tab.assert_clean()

        tab = visit(width=PHONE, dark=True)
        page = opened(tab, f"{host}/my%20games/invaders/")
        picture = "() => [...document.querySelectorAll('canvas')].map(c => c.toDataURL()).join()"
        title = page.evaluate(picture)
        page.get_by_role("button", name="Play").click()
        page.wait_for_selector("[data-phase=playing]")
        page.keyboard.down("ArrowLeft")
        page.wait_for_function("document.querySelector('.gk-board').dataset.tick > 40")
        page.keyboard.press("Escape")
        page.wait_for_selector("[data-phase=paused]")
        assert page.evaluate(picture) != title
        page.get_by_role("tab", name="Replay").click()
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save this replay").click()
        assert "left" in Path(saved.value.path()).read_text("utf-8")
        assert not tab.scrolls_sideways()
        tab.assert_clean()


WAYWARD = '''import gamekit as gk

class Wayward(gk.Game):
    """A sample game that asks the page's own server for a file, and then never comes back."""

    def start(self, rng):
        return 0

    def moves(self, state):
        return ["ask", "win", "loop"]

    def apply(self, state, move, rng):
        while move == "loop":
            pass
        if move == "ask":
            import js
            request = js.XMLHttpRequest.new()
            request.open("GET", "{host}/asked", False)
            request.send()
        return 1

    def outcome(self, state):
        return gk.win(0) if state else None

GAME = Wayward()
'''
PARENT = """load({}).then(async () => {
    const parts = {}, texts = await (await fetch("parts.json")).json();
    for (const name in texts)
        parts[name] = await (await fetch(`data:;base64,${texts[name]}`)).blob();
    window.heard = [];
    const saves = {texts: new Map(), keep: async (key) => heard.push({type: "keep", key}) < 0};
    const page = await (await fetch("framed.html")).text();
    const frame = playerInFrame(page, parts, {saves, patience: 4, onEvent: e => heard.push(e)});
    frame.style = "width: 1100px; height: 760px";
    document.body.append(frame);
});"""


def test_in_a_sandboxed_frame_a_game_has_no_network_and_a_loop_is_ended(visit, tmp_path):
    asked = []

    class Noting(Quiet):
        def do_GET(self):
            asked.append(self.path)
            super().do_GET()

    with static_host(tmp_path, Noting) as host:
        bundle = GameBundle("wayward", WAYWARD.format(host=host))
        markup = ["div", {"onclick": "x()"}, ["img", {"src": f"{host}/asked"}], "<b>As text</b>"]
        made = {"runtime": runtime(), "toolkit": parts.toolkit_part()}
        made["game"] = parts.game_part(bundle, markup)
        texts = {name: b64encode(data).decode() for name, data in made.items()}
        (tmp_path / "parts.json").write_text(json.dumps(texts))
        (tmp_path / "framed.html").write_text(pages.framed_page(pages.About("Wayward")), "utf-8")
        frame_js = Path(pages.__file__).parent / "page" / "frame.js"
        (tmp_path / "frame.js").write_text(frame_js.read_text().replace("../../link", "."))
        (tmp_path / "dom.js").write_text((frame_js.parents[2] / "link/dom.js").read_text())
        (tmp_path / "top.js").write_text(
            'import { playerInFrame } from "./frame.js";\nwindow.playerInFrame = playerInFrame;\n'
        )
        (tmp_path / "parent.js").write_text(with_loader(tmp_path / "top.js", PARENT), "utf-8")
        (tmp_path / "index.html").write_text(
            '<body><script type="module" src="parent.js"></script>'
        )
        page = visit().page
        page.goto(host)
        frame = page.frame_locator("iframe")
        frame.locator("body[data-state=playing]").wait_for()
        assert page.frames[1].evaluate("origin") == "null"
        assert frame.get_by_role("tabpanel").inner_html() == "<div>&lt;b&gt;As text&lt;/b&gt;</div>"
        frame.get_by_role("button", name="ask").click()
        expect(frame.locator(".gk-status")).to_contain_text("NetworkError")
        frame.get_by_role("button", name="win").click()
        expect(frame.get_by_text("will not survive a reload")).to_be_visible()
        frame.get_by_role("button", name="New game").click()
        frame.get_by_role("button", name="loop").click()
        expect(frame.get_by_text("did not answer for 4 seconds")).to_be_visible()
        expect(frame.get_by_role("button", name="Try again")).to_be_visible()
        page.wait_for_function("heard.some(event => event.type === 'stopped')")
        heard = {event["type"]: event for event in page.evaluate("heard")}
    assert json.loads(heard["result"]["replay"])["moves"] == ["win"]
    assert "keep" in heard
    assert "/asked" not in asked
