from io import BytesIO

import PIL.Image
import PIL.ImageChops
import PIL.ImageStat
import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.parts.looking import scene_of
from tests.support.browser import PHONE, Lab, Voila

pytestmark = pytest.mark.browser

SEED = 4
CELLS = ["import gamekit as gk", f"gk.play('warm_up_dj', seed={SEED})"]
GAME = gk.load("warm_up_dj")


def winning_labels():
    return [GAME.label(move) for move in gk.solve(GAME, SEED).line]


@pytest.mark.parametrize("kind", [Voila, Lab])
def test_a_deal_is_won_and_written_up_and_the_entry_outlives_the_server(visit, kind):
    def open_game(url):
        tab = visit(url, reduced_motion="reduce")
        return (tab.run_all() if kind is Lab else tab).at_rest()

    with kind() as server:
        url = server.page(CELLS)
        tab = open_game(url)
        for label in winning_labels():
            tab.press(label)
        page = tab.page
        expect(page.locator(".gk-status")).to_have_text("You win!")
        page.get_by_role("button", name="Pin it").click()
        page.get_by_role("textbox", name="Title").fill("First win")
        page.get_by_role("textbox", name="Entry").fill("The order **matters**.")
        page.get_by_role("button", name="Save entry").click()
        # JupyterLab also gets a hidden copy of each entry, a moment later, to save in the notebook.
        expect(page.locator(".gk-tabs .gk-entry")).to_contain_text("The order matters.")
        tab.assert_clean()
        tab.page.goto("about:blank")
        server.restart()
        page = open_game(url).page
        page.get_by_role("button", name="Journal", exact=True).click()
        expect(page.locator(".gk-tabs .gk-entry")).to_contain_text("First win")
        expect(page.locator(".gk-tabs .gk-entry img")).to_have_count(1)


def test_the_game_is_won_by_keyboard_alone_on_a_phone_and_the_canvas_shows_the_scene(visit, voila):
    tab = visit(voila.page(CELLS), width=PHONE).at_rest()
    page, match = tab.page, gk.Match(GAME, SEED)

    def focused():
        return page.evaluate("document.activeElement.getAttribute('aria-label')")

    def tab_to(label):
        for key in ["Tab"] * 30 + ["Shift+Tab"] * 60:
            if focused() == label:
                return
            page.keyboard.press(key)
        raise AssertionError(f"The keyboard can't reach {label}")

    for move in gk.solve(GAME, SEED).line:
        tab_to(GAME.label(move))
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=GAME.label(move), exact=True)).to_have_count(0)
        match.play(move)
    expect(page.locator(".gk-status")).to_have_text("You win!")
    tab.at_rest()
    painted = PIL.Image.open(BytesIO(page.locator(".gk-surface").screenshot())).convert("RGB")
    drawn = PIL.Image.open(BytesIO(scene_of(match, 0, narrow=True).png())).convert("RGB")
    small = [picture.resize((20, 30), PIL.Image.BOX) for picture in (painted, drawn)]
    assert max(PIL.ImageStat.Stat(PIL.ImageChops.difference(*small)).mean) < 5
    assert not tab.scrolls_sideways()
    tab.assert_clean()
