import pytest
from playwright.sync_api import expect

from tests.support.stages import begin, ends_with, on_page, open_stage, plays_on, touch

pytestmark = pytest.mark.browser


def test_it_is_won_by_keys_lost_by_a_drag_and_won_by_a_finger(visit, voila):
    tab = open_stage(visit, voila, "tilt_maze", layout="GSO", balls=1, top_speed=3)
    page = tab.page
    begin(tab, "Play")
    page.keyboard.down("ArrowLeft")
    ends_with(tab, "In the cup!")
    page.keyboard.up("ArrowLeft")
    expect(page.locator(".gk-status")).to_contain_text("A new best!")

    begin(tab, "Restart")
    page.mouse.move(*on_page(tab, (300, 200)))
    page.mouse.down()
    plays_on(tab, 3)
    page.mouse.move(*on_page(tab, (500, 200)), steps=4)
    ends_with(tab, "Down the hole")
    page.mouse.up()

    begin(tab, "Restart")
    touch(tab, "touchStart", (500, 200))
    plays_on(tab, 3)
    for x in (400, 300, 200):
        touch(tab, "touchMove", (x, 200))
    ends_with(tab, "In the cup!")
    touch(tab, "touchEnd")
    tab.assert_clean()
