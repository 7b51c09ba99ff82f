"""What stands under a stage suits the screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.stages import begin, plays_on

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("name", ["invaders", "block_game"])
def test_on_a_laptop_the_way_back_is_in_sight(visit, voila, name):
    tab = visit(voila.page(name)).at_rest()
    begin(tab, "Play")
    plays_on(tab, 30)
    tab.page.get_by_role("button", name="Restart").click()
    expect(tab.page.get_by_role("button", name="Back to")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate("scrollY") == 0


def test_on_a_phone_the_legend_names_no_key(visit, voila):
    tab = visit(voila.page("block_game"), width=PHONE, has_touch=True, is_mobile=True).at_rest()
    expect(tab.page.locator(".gk-board kbd:visible")).to_have_text(["Finger"])
