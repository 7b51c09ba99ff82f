"""Publishes every game that a browser can run, and plays each in Chromium and in Firefox.

Run from the repository's root: python tools/published_games.py [GAME...]
Firefox is the one on the PATH, such as Debian's firefox-esr. It takes a few minutes.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

import gamekit as gk
from tests.support.browser import BROWSERS
from tests.support.published import played_here, played_on_pyodide, publishable, static_host

AT_REST = """() => {
    const {busy, acting} = document.querySelector(".gk-board").dataset;
    return busy !== "true" && acting !== "true";
}"""
COLOURS = """() => new Set([...document.querySelectorAll("canvas")].flatMap(canvas =>
    [...new Set(new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer))]
)).size"""


def launch(playwright, name):
    programs = BROWSERS if name == "Chromium" else ("firefox-esr", "firefox")
    if not (program := next(filter(None, map(shutil.which, programs)), None)):
        sys.exit(f"{name} is not on the PATH. Install it, and run this again.")
    if name == "Chromium":
        return playwright.chromium.launch(executable_path=program)
    # This channel drives an ordinary Firefox, by WebDriver BiDi.
    return playwright.firefox.launch(channel="moz-firefox", executable_path=program)


def play(page, url):
    """With real clicks and keys. Gives what was done, or raises."""
    page.goto(url)
    page.wait_for_selector("body[data-state=playing] [data-frames], body[data-state=stopped]")
    assert not (why := page.locator("#gk-stopped").text_content()), why
    did = run_a_while(page) if page.locator(".gk-stage").count() else make_a_move(page)
    assert page.evaluate(COLOURS) > 8, "The canvas is blank."
    return did


def run_a_while(page):
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_selector("[data-phase=playing]")
    page.keyboard.down("ArrowRight")
    page.wait_for_function("document.querySelector('.gk-board').dataset.tick >= 60")
    page.keyboard.up("ArrowRight")
    assert page.locator(".gk-status").get_attribute("data-tone") != "bad"
    return "a second of play"


def make_a_move(page):
    """Follows the hints, or else presses what there is, until there is a move to undo."""
    undo, hint = (page.get_by_role("button", name=n, exact=True).last for n in ("Undo", "Hint"))
    for tries in range(30):
        page.wait_for_function(AT_REST)
        if undo.is_enabled():
            return "a move"
        if tries % 3 == 0 and hint.is_enabled():
            hint.click()
            page.wait_for_timeout(500)
        marked, spots = page.locator(".gk-marked[aria-pressed=false]"), page.locator("[data-move]")
        marked = marked if marked.count() else page.locator(".gk-marked")
        if page.locator(".gk-typed:visible").count():
            page.locator(".gk-typed input").fill("1" if tries % 2 else "Hello there")
            page.keyboard.press("Enter")
        if marked.count() or spots.count():
            # One spot may lie under another, so the click goes to a place and not to an element.
            spot = marked.first if marked.count() else spots.nth(tries % spots.count())
            spot.click(force=True)
        else:
            page.keyboard.press(f"Arrow{('Right', 'Down', 'Left', 'Up')[tries % 4]}")
        page.wait_for_timeout(400)
    raise AssertionError("No move could be made.")


def check(browser, host, games):
    """The lines to print. Those of faults start with FAILED."""
    page = browser.new_page()
    page.goto(host)
    found = played_on_pyodide(page, games)["games"]
    page.close()
    for name, game in games.items():
        with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
            context.set_default_timeout(90_000)
            page, errors = context.new_page(), []
            page.on("pageerror", lambda error, errors=errors: errors.append(error))
            try:
                did = play(page, f"{host}/games/{name}/")
                assert not errors, errors
                assert found[name]["played"] == played_here(name, game), "Its playthrough differs."
                yield f"{name}: {did}, and the same playthrough"
            except (AssertionError, Error) as error:
                yield f"FAILED {name}: {error}"


def main(names):
    failed = False
    with tempfile.TemporaryDirectory() as folder, static_host(folder) as host:
        games = {n: game for n, game in publishable(Path(folder)).items() if n in (names or [n])}
        for name, game in games.items():
            gk.publish(game, Path(folder, "games", name))
        with sync_playwright() as playwright:
            for kind in ("Firefox", "Chromium"):
                with launch(playwright, kind) as browser:
                    for line in check(browser, host, games):
                        print(f"{kind} {browser.version}, {line}", flush=True)
                        failed |= line.startswith("FAILED")
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
