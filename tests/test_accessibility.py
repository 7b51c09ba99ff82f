"""Every page is visited once: by axe-core, and by the keyboard if it has a turn-based game."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import gamekit as gk
from gamekit.core.game import is_real_time
from gamekit.server.site import shipped_notebooks
from tests.support.browser import PHONE
from tests.support.keyboard import KeyboardPlayer

pytestmark = pytest.mark.browser

SEED = 4
PAGES = sorted(page.stem for page in shipped_notebooks().glob("*.ipynb"))
TURN_BASED = [name for name in gk.catalog() if not is_real_time(gk.load(name))]
WITH_BOTS = {"face_off": 1, "letter_boxes": 4, "pile_up": 1}
"""How many turns a person takes before a bot has moved."""
TABS_OPENED = ("warm_up_dj", "invaders", "class", "dashboard", "rooms", "design_test")
"""Other games have the same tabs as the first two."""
OF_EACH_KIND = {"index", "minotaur", *WITH_BOTS, *TABS_OPENED}


def cases(names):
    """The pages that are like one of those are left to the wider tests."""
    return [n if n in OF_EACH_KIND else pytest.param(n, marks=pytest.mark.wide) for n in names]


def serious_faults(page, *only_rules):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    options = {"resultTypes": ["violations"]} | ({"runOnly": only_rules} if only_rules else {})
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    return [
        f"{fault['id']}: {node['html'][:160]} {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def open_each_tab(tab):
    for button in tab.page.locator(".gk-tab-bar").first.locator(".gk-tab").all()[1:]:
        button.click()
        tab.until(lambda button=button: button.get_attribute("aria-pressed") == "true")
        yield


def assert_no_serious_fault(tab, name):
    """In the light on a laptop, and then in the dark on a phone."""
    page = tab.page
    faults = serious_faults(page)
    page.set_viewport_size({"width": PHONE, "height": 844})
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    faults += serious_faults(page, "color-contrast", "scrollable-region-focusable")
    for _ in open_each_tab(tab) if name in TABS_OPENED else ():
        faults += serious_faults(page)
    assert sorted(set(faults)) == []
    assert not tab.scrolls_sideways()
    assert "Error" not in " ".join(page.locator(".gk-site-text, .gk-site-error").all_inner_texts())
    tab.assert_clean()


@pytest.mark.parametrize("name", cases(TURN_BASED))
def test_a_turn_based_game_is_played_by_keys_announced_and_has_no_serious_fault(visit, voila, name):
    tab = visit(f"{voila.page(name)}?seed={SEED}", reduced_motion="reduce").at_rest()
    heard = KeyboardPlayer(tab, name, SEED).play(turns=WITH_BOTS.get(name, 2))
    assert any(line.startswith("You: ") for line in heard)
    assert any(not line.startswith("You: ") for line in heard) == (name in WITH_BOTS)
    assert_no_serious_fault(tab, name)


@pytest.mark.parametrize("name", cases(name for name in PAGES if name not in TURN_BASED))
def test_any_other_page_has_no_serious_fault(visit, voila, name):
    tab = visit(voila.page(name), reduced_motion="reduce")
    tab.page.locator(".gk").first.wait_for()
    tab.page.wait_for_function(
        "[...document.querySelectorAll('.gk-site-output')].every(place => place.offsetHeight)"
    )
    if tab.page.locator(".gk-board").count():
        tab.at_rest()
    assert_no_serious_fault(tab, name)


def test_reduced_motion_stops_glides_and_transitions(visit, voila):
    tab = visit(voila.page(["import gamekit as gk", "gk.play('warm_up_dj', seed=1)"])).at_rest()

    def motion_of_a_move():
        """Whether any frame was part of a glide, and whether any style is animated."""
        tab.received.clear()
        before = tab.frames()
        tab.page.locator(".gk-spot").first.press("Enter")
        tab.at_rest(before)
        animated = """[...document.querySelectorAll("body *")].map(node => getComputedStyle(node))
            .some(css => parseFloat(css.transitionDuration) || css.animationName !== "none")"""
        glided = any(b'"rest":false' in frame.replace(b" ", b"") for frame in tab.received)
        return glided, tab.page.evaluate(animated)

    assert motion_of_a_move() == (True, True)
    tab.page.emulate_media(reduced_motion="reduce")
    tab.until(lambda: any(b'"calm":true' in frame for frame in tab.sent))
    assert motion_of_a_move() == (False, False)
