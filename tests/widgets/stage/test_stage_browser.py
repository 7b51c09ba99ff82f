import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.stage_games import SOURCE

pytestmark = pytest.mark.browser

# Where the cannon is, from the middle of the mint pixels in its row of the picture.
CANNON_X = """() => {
    const [back, front] = document.querySelectorAll(".gk-surface canvas");
    const y = Math.round(front.height * 217.5 / 240), mint = [];
    for (const canvas of [back, front]) {
        const row = canvas.getContext("2d").getImageData(0, y, canvas.width, 1).data;
        for (let x = 0; x < canvas.width; x++) if (row[4 * x + 1] > 230) mint.push(x);
    }
    return 320 * mint[mint.length >> 1] / front.width;
}"""
PICTURE = """
import gamekit as gk
from gamekit.scene import *

SHIP = Group([Circle(9 * n, n % 2 * 9, 8, fill=player_colour(n)) for n in range(7)])

class Busy(gk.Game):
    def start(self, rng): return 0
    def step(self, tick, inputs, rng): return tick + 1
    def outcome(self, tick): return gk.draw() if tick == 240 else None
    def title_screen(self, tick): return self.look(tick)
    def ending(self, tick): return self.look(tick)
    def look(self, tick):
        x = tick / 3
        return Scene(400, 300, [
            [Circle(x + 30 * n, 30, 5 + n, fill=player_colour(n)) for n in range(9)],
            [Rect(x + 30 * n, 60, 20, 9 + n, fill="#ff000080", opacity=n / 8) for n in range(9)],
            [Polygon([(x + 30 * n, 90), (20 * n, 130), (x, 140)], fill="good") for n in range(9)],
            Group([SHIP], x, 170), Group([SHIP], 200, 170, scale=2, opacity=0.5),
            Group([SHIP], 100, 230, angle=tick), Group([SHIP], 300, 250, stretch=-1),
        ])

stage = gk.play(Busy())
open(PATH, "wb").write(Busy().look(240).png(400))
stage
"""


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def reaches(tab, phase):
    expect(tab.page.locator(".gk-board")).to_have_attribute("data-phase", phase)


def tick(tab):
    return int(tab.page.locator(".gk-board").get_attribute("data-tick"))


def plays_on(tab, ticks=20):
    goal = tick(tab) + ticks
    tab.until(lambda: tick(tab) >= goal, "the game to go on")


def steers_with_real_keys(tab):
    page = tab.at_rest().page
    page.locator(".gk-bridge").click()
    reaches(tab, "playing")
    page.keyboard.down("ArrowLeft")
    page.wait_for_function(f"({CANNON_X})() < 140")
    page.keyboard.up("ArrowLeft")
    page.keyboard.down("d")
    page.wait_for_function(f"({CANNON_X})() > 170")
    page.keyboard.up("d")
    page.keyboard.press("Space")
    plays_on(tab, 95)  # Longer than the ticks that can be on their way.
    rested = page.evaluate(CANNON_X)
    plays_on(tab)
    assert page.evaluate(CANNON_X) == pytest.approx(rested, abs=1)


def test_invaders_plays_under_voila_by_keys_and_pointer(visit, voila):
    game = "gk.play(gk.load('invaders', bombs_a_second=0, march_ticks=90), seed=1)"
    tab = visit(voila.page(["import gamekit as gk", game]))
    page = tab.page
    steers_with_real_keys(tab)
    box = page.locator(".gk-bridge").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 100 / 320, box["y"] + 200)
    page.mouse.down()
    page.wait_for_function(f"Math.abs(({CANNON_X})() - 100) < 3")
    expect(page.locator(".gk-described")).to_contain_text(re.compile(r"Score: [1-9]"))
    page.mouse.up()
    assert int(page.locator(".gk-board").get_attribute("data-sounds")) > 0
    button(tab, "Full screen").click()
    page.wait_for_function("document.querySelector('.gk-surface canvas').width > 900")
    tab.assert_clean()


def test_under_jupyterlab_no_key_reaches_the_notebook_and_a_rerun_leaves_one_game(visit, lab):
    game = "gk.play(gk.load('invaders', bombs_a_second=0, march_ticks=90), seed=1)"
    tab = visit(
        lab.page([f"import gamekit as gk\n(stage := {game})", "[stage.match.tick]"])
    ).run_all()
    page = tab.page
    steers_with_real_keys(tab)
    for key in ("a", "b", "d", "d", "x", "m", "ArrowDown", "Enter"):  # Each is a shortcut there.
        page.keyboard.press(key)
    plays_on(tab)
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    expect(page.locator(".jp-Cell").first).to_have_class(re.compile("jp-mod-active"))
    reaches(tab, "playing")

    page.keyboard.press("Escape")
    reaches(tab, "paused")
    button(tab, "Restart").click()
    reaches(tab, "playing")
    tab.menu("Run", "Run Selected Cell and Do not Advance")
    reaches(tab, "title")
    tab.at_rest()
    del tab.sent[:]
    page.wait_for_timeout(300)  # Time for an old clock to give itself away.
    assert not [message for message in tab.sent if b'"beat"' in message]

    button(tab, "Watch a bot").click()
    plays_on(tab)
    page.locator(".jp-CodeCell .cm-content").nth(1).evaluate(
        "e => e.focus({ preventScroll: true })"
    )
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea").nth(1)).to_contain_text(re.compile(r"\[[1-9]\d*\]\s*$"))


def test_the_stage_pauses_steps_rewinds_and_takes_rules_while_it_runs(visit, voila):
    tab = visit(voila.page([SOURCE, "gk.play(Walker(), seed=1)"])).at_rest()
    page, status = tab.page, tab.page.locator(".gk-status")
    button(tab, "Play").click()
    reaches(tab, "playing")
    page.keyboard.press("Space")
    expect(status).to_contain_text(re.compile(r"held \[\].*taps 1"))
    page.evaluate(
        """() => [[40, 0], [30, 12]].reduce((wait, [beta, gamma]) => wait.then(() => {
            dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta, gamma }));
            return new Promise((done) => setTimeout(() => requestAnimationFrame(done), 600));
        }), Promise.resolve())"""
    )
    expect(status).to_contain_text("tilt (12, -10)")

    button(tab, "Change").click()
    page.get_by_role("slider", name="Speed").press("ArrowRight")
    expect(status).to_contain_text("speed 2")
    tab.until(lambda: tick(tab) > 130)

    page.get_by_label("Seed").click()
    reaches(tab, "paused")
    tab.at_rest()
    paused_at = tick(tab)
    del tab.sent[:]
    page.wait_for_timeout(300)  # Time for a clock that has not stopped to give itself away.
    assert not [message for message in tab.sent if b'"beat"' in message]
    assert tick(tab) == paused_at
    button(tab, "Step").click()
    tab.until(lambda: tick(tab) == paused_at + 1)
    button(tab, "Rewind").click()
    tab.until(lambda: tick(tab) == paused_at + 1 - 120)

    button(tab, "Slow").click()
    button(tab, "Resume").click()
    reaches(tab, "playing")
    began, start = page.evaluate("performance.now()"), tick(tab)
    plays_on(tab, 10)
    page.evaluate(
        """() => {
            Object.defineProperty(document, "hidden", { value: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    reaches(tab, "paused")
    # A busy machine can only make it slower still. Some ticks were on their way at the start.
    assert tick(tab) - start <= (page.evaluate("performance.now()") - began) * 15 / 1000 + 15

    button(tab, "Replay").click()
    with page.expect_download() as download:
        button(tab, "Save a GIF").click()
    assert download.value.path().read_bytes().startswith(b"GIF8")
    tab.assert_clean()


def test_a_phone_plays_by_touch_to_the_end_and_the_next_level(visit, voila):
    cells = [SOURCE, "gk.play(Walker(goal=20), seed=1)"]
    tab = visit(voila.page(cells), width=PHONE, has_touch=True, is_mobile=True).at_rest()
    page = tab.page
    page.locator(".gk-bridge").tap()
    reaches(tab, "playing")
    box = button(tab, "Walk: right").bounding_box()
    touch = tab.context.new_cdp_session(page)
    thumb = {"x": box["x"] + 20, "y": box["y"] + 20}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [thumb]})
    expect(page.locator(".gk-stage-card")).to_contain_text("A new best!")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    button(tab, "Next level").tap()
    reaches(tab, "playing")
    assert not tab.scrolls_sideways()
    tab.assert_clean()


def test_an_exception_in_step_pauses_and_shows_the_students_line(visit, voila):
    broken = (
        "class Broken(Walker):\n"
        "    def step(self, walk, inputs, rng):\n"
        "        if inputs[0].pointer == (100, 100): walk.lives\n"
        "        return super().step(walk, inputs, rng)\n"
        "from gamekit.widgets.stage.stage import Stage\n"
        "Stage(Broken())"
    )
    tab = visit(voila.page([SOURCE, broken])).at_rest()
    button(tab, "Play").click()
    box = tab.page.locator(".gk-bridge").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 3)
    expect(tab.page.locator(".gk-status")).to_contain_text(
        re.compile(r"AttributeError.*your cell, line 3, in step: if .* walk.lives")
    )
    reaches(tab, "paused")


def test_play_and_the_picture_recover_from_lost_messages(visit, voila):
    tab = visit(voila.page([SOURCE, "gk.play(Walker())"])).at_rest()
    lose_next = """([count, type]) => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
            const text = typeof data === "string" ? data : new TextDecoder().decode(data);
            if (!text.includes(`"type":"${type}"`)) return send.call(this, data);
            if (!--count) WebSocket.prototype.send = send;
        };
    }"""
    all_are_lost = "WebSocket.prototype.send.toString().includes('[native code]')"
    frames = tab.frames()
    tab.page.evaluate(lose_next, [1, "action"])
    button(tab, "Step").click()
    tab.page.wait_for_function(all_are_lost)
    tab.at_rest(frames)
    button(tab, "Play").click()
    plays_on(tab)
    tab.page.evaluate(lose_next, [2, "beat"])
    tab.page.wait_for_function(all_are_lost)
    plays_on(tab, 100)


def test_batches_and_stamps_paint_the_same_picture_as_the_png(visit, voila, tmp_path):
    tab = visit(voila.page([f"PATH = {str(tmp_path / 'end.png')!r}", PICTURE])).at_rest()
    button(tab, "Play").click()
    reaches(tab, "over")
    seen = Image.open(BytesIO(tab.at_rest().page.locator(".gk-surface").screenshot()))
    pictures = [
        picture.convert("RGB").resize((400, 300)).crop((12, 12, 388, 288))
        for picture in (seen, Image.open(tmp_path / "end.png"))
    ]
    # Edges may differ by a pixel; a shape that is missing or misplaced is a thicker patch.
    patches = ImageChops.difference(*pictures).convert("L").filter(ImageFilter.MinFilter(3))
    assert patches.getextrema()[1] < 40
    tab.assert_clean()
