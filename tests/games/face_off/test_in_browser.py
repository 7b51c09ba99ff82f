import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_person_plays_the_computer_to_the_last_token_by_clicks(visit, voila):
    cells = ["import gamekit as gk", 'gk.play(gk.load("face_off", players=2, tokens=10), 6)']
    tab = visit(voila.page(cells), reduced_motion="reduce").at_rest()
    status, clicks = tab.page.locator(".gk-status"), 0
    mine = tab.page.locator(".gk-spot:not([aria-label^=Wait])")
    while tab.until(lambda: mine.count() or "win" in status.inner_text()) is not True:
        tab.press(mine.last.get_attribute("aria-label"))
        clicks += 1
    assert clicks > 2
    expect(tab.page.locator(".gk-board .gk-unseen")).to_contain_text("10 tokens, showing")
    tab.assert_clean()
