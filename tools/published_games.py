"""Publishes every game that a browser can run, and plays each in Firefox and in Chromium.

Run from the repository's root: python tools/published_games.py [GAME...]
It needs Firefox and geckodriver on the PATH, and takes a few minutes.
"""

import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

sys.path.insert(0, str(Path(__file__).parents[1]))

import gamekit as gk
from tests.support.browser import chromium
from tests.support.published import played_here, played_on_pyodide, publishable, static_host
from tests.support.servers import wait_until

FIND = """([selector, words]) => [...document.querySelectorAll(selector)]
    .filter(found => !found.disabled && found.offsetWidth && (!words || found.textContent == words))
    .map(found => found.getBoundingClientRect())
    .map(box => [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)])"""
NOW = """() => ({
    ...document.body.dataset, ...document.querySelector(".gk-board")?.dataset,
    stopped: document.getElementById("gk-stopped").textContent,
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


@contextmanager
def in_firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), "geckodriver"
    if not (program and shutil.which(driver)):
        sys.exit("Install Firefox and geckodriver, as from Debian and conda-forge, and try again.")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which(driver))) as firefox:
        firefox.set_window_size(1280, 1100)
        firefox.set_script_timeout(300)
        yield f"Firefox {firefox.capabilities['browserVersion']}", Firefox(firefox)


@contextmanager
def in_chromium():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        yield f"Chromium {browser.version}", page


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
    """With real clicks and keys. Gives what was done, or raises."""
    page.goto(url)
    until(page, "the first frame", lambda now: now["state"] == "playing" and "frames" in now)
    did = run_a_while(page) if press(page, ".gk-stage button", "Play") else make_a_move(page)
    assert page.evaluate(COLOURS) > 8, "The canvas is blank."
    return did


def run_a_while(page):
    until(page, "play to begin", lambda now: now["phase"] != "title")
    page.keyboard.down("ArrowRight")
    until(page, "a second of play", lambda now: int(now["tick"]) >= 60 or now["phase"] == "over")
    page.keyboard.up("ArrowRight")
    return "a second of play"


def make_a_move(page):
    """Presses what there is, and what a hint marks, until there is a move to undo."""
    for tries in range(30):
        until(page, "rest", lambda now: "true" not in (now["busy"], now.get("acting")))
        if page.evaluate(FIND, [".gk-row button", "Undo"]):
            return "a move"
        if tries % 4 == 3:
            press(page, ".gk-row button", "Hint")
        elif tries % 4 == 1 and press(page, ".gk-typed input"):
            page.keyboard.type("Hello there\n")
        elif not (press(page, ".gk-marked") or press(page, "[data-move]", choice=tries)):
            page.keyboard.down(key := f"Arrow{('Right', 'Down', 'Left', 'Up')[tries % 3]}")
            page.keyboard.up(key)
        time.sleep(0.4)
    raise AssertionError("No move could be made.")


def check(page, host, games):
    """The lines to print. Those of faults start with FAILED."""
    page.goto(host)
    found = played_on_pyodide(page, games)["games"]
    for name, game in games.items():
        try:
            did = play(page, f"{host}/games/{name}/")
            assert found[name]["played"] == played_here(name, game), "Its playthrough differs."
            yield f"{name}: {did}, and the same playthrough"
        except AssertionError as error:
            yield f"FAILED {name}: {error}"


def main(names):
    failed = False
    with tempfile.TemporaryDirectory() as folder, static_host(folder) as host:
        games = {n: game for n, game in publishable(Path(folder)).items() if n in (names or [n])}
        for name, game in games.items():
            gk.publish(game, Path(folder, "games", name))
        for opened in (in_firefox, in_chromium):
            with opened() as (browser, page):
                for line in check(page, host, games):
                    print(f"{browser}, {line}", flush=True)
                    failed |= line.startswith("FAILED")
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
