"""Games in Firefox, with real clicks and keys: served, in a class, and published."""

import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

import gamekit as gk
from tests.support.published import played_here, played_on_pyodide, publishable, static_host
from tests.support.servers import Shared, Voila, wait_until

FIND = """([selector, words]) => [...document.querySelectorAll(selector)]
    .filter(found => !found.disabled && found.offsetWidth && (!words || found.textContent == words))
    .map(found => found.getBoundingClientRect())
    .map(box => [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)])"""
NOW = """() => ({
    ...document.body.dataset, ...document.querySelector(".gk-board")?.dataset,
    is_open: document.body.dataset.state == "playing" || "ready" in document.body.dataset,
    stopped: document.getElementById("gk-stopped")?.textContent,
    fault: document.querySelector(".gk-stage .gk-status[data-tone=bad]")?.textContent,
})"""
COLOURS = """() => new Set([...document.querySelectorAll("canvas")].flatMap(canvas =>
    [...new Set(new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer))]
)).size"""


class Firefox:
    """As much of Playwright's page as is used here. Playwright drives only its own Firefox."""

    def __init__(self, driver):
        self.driver, self.goto = driver, driver.get
        self.mouse = self.keyboard = self

    def evaluate(self, function, argument=None):
        # A script element runs it as the page's own code, and not in the driver's sandbox.
        script = """const script = document.createElement("script");
            script.textContent = `window.asked = ${arguments[0]}`;
            document.documentElement.append(script);
            return window.asked(arguments[1]);"""
        return self.driver.execute_script(script, function, argument)

    def click(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def down(self, key):
        webdriver.ActionChains(self.driver).key_down(self._key(key)).perform()

    def up(self, key):
        webdriver.ActionChains(self.driver).key_up(self._key(key)).perform()

    def type(self, text):
        webdriver.ActionChains(self.driver).send_keys(text.replace("\n", "\ue007")).perform()

    def _key(self, name):
        return getattr(webdriver.Keys, name.removeprefix("Arrow").upper())


@pytest.fixture(scope="module")
def page(from_conda):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    driver = webdriver.FirefoxService(str(from_conda("geckodriver") / "geckodriver"))
    with webdriver.Firefox(options, driver) as firefox:
        firefox.set_window_size(1280, 1100)
        firefox.set_script_timeout(300)
        yield Firefox(firefox)


def until(page, what, is_so):
    def check():
        now = page.evaluate(NOW)
        assert not (trouble := now["stopped"] or now.get("fault")), trouble
        return is_so(now)

    wait_until(check, what, seconds=120, pause=lambda _: time.sleep(0.3))


def press(page, selector, words="", choice=0):
    if places := page.evaluate(FIND, [selector, words]):
        page.mouse.click(*places[choice % len(places)])
    return bool(places)


def play(page, url):
    page.goto(url)
    until(page, "the first frame", lambda now: now["is_open"] and "frames" in now)
    if press(page, ".gk-stage button", "Play"):
        run_a_while(page)
    else:
        make_a_move(page)
    assert page.evaluate(COLOURS) > 8, "The canvas is blank."


def run_a_while(page):
    until(page, "play to begin", lambda now: now["phase"] != "title")
    page.keyboard.down("ArrowRight")
    until(page, "a second of play", lambda now: int(now["tick"]) >= 60 or now["phase"] == "over")
    page.keyboard.up("ArrowRight")


def make_a_move(page):
    """Presses what there is, and what a hint marks, until there is a move to undo."""
    for tries in range(30):
        until(page, "rest", lambda now: "true" not in (now["busy"], now.get("acting")))
        if page.evaluate(FIND, [".gk-row button", "Undo"]):
            return
        if tries % 4 == 3:
            press(page, ".gk-row button", "Hint")
        elif tries % 4 == 1 and press(page, ".gk-typed input"):
            page.keyboard.type("Hello there\n")
        elif not (press(page, ".gk-marked") or press(page, "[data-move]", choice=tries)):
            page.keyboard.down(key := f"Arrow{('Right', 'Down', 'Left', 'Up')[tries % 3]}")
            page.keyboard.up(key)
        time.sleep(0.4)
    raise AssertionError("No move could be made.")


@pytest.mark.parametrize("name", ["warm_up_dj", "invaders"])
def test_a_served_game_is_played(page, name):
    with Voila() as voila:
        play(page, voila.page(name))


def test_a_student_joins_plays_in_the_browser_and_keeps_an_entry(page):
    def shows(words):
        wait_until(lambda: words in page.evaluate("() => document.body.innerText"), words)

    with Shared() as server:
        page.goto(f"{server.address}/join?code={server.code}")
        press(page, "input[name=name]")
        page.type("Sample Ada\n")
        wait_until(lambda: "class.ipynb" in page.driver.current_url, "the class page")
        shows("Classmates")
        page.goto(server.url("invaders"))
        [walled] = wait_until(lambda: page.driver.find_elements("css selector", "iframe[sandbox]"))
        page.driver.switch_to.frame(walled)
        wait_until(lambda: page.evaluate(FIND, [".gk-stage button", "Play"]), "the Play button")
        until(page, "the first frame", lambda now: "frames" in now)
        page.driver.find_element("xpath", "//button[text()='Play']").click()
        run_a_while(page)
        play(page, server.url("warm_up_dj"))
        press(page, ".gk-tabs button", "Journal")
        wait_until(lambda: press(page, ".gk-tabs textarea"), "the journal's form")
        page.type("Written in Firefox")
        press(page, ".gk-tabs button", "Save entry")
        wait_until(lambda: page.evaluate(FIND, [".gk-entry", ""]), "the entry")
        page.goto(server.url("warm_up_dj"))
        until(page, "the first frame", lambda now: now["is_open"] and "frames" in now)
        press(page, ".gk-tabs button", "Journal")
        shows("Written in Firefox")


def test_every_game_and_starter_is_published_played_and_ends_as_on_the_kernel(
    page, tmp_path, subtests
):
    games = publishable(tmp_path)
    with static_host(tmp_path) as host:
        page.goto(host)
        found = played_on_pyodide(page, games)["games"]
        for name, game in games.items():
            with subtests.test(name):
                assert found[name]["played"] == played_here(name, game)
                gk.publish(game, tmp_path / "games" / name)
                play(page, f"{host}/games/{name}/")
