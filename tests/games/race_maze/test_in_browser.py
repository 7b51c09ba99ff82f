import pytest
from playwright.sync_api import expect

from tests.support.stages import begin, ends_with, open_stage, plays_on, touch

pytestmark = pytest.mark.browser


def test_it_is_won_by_keys_and_by_a_finger_and_lost_by_running_the_wrong_way(visit, voila):
    tab = open_stage(visit, voila, "race_maze", layout="SG", seconds_a_cell=0, spare_seconds=300)
    page = tab.page
    begin(tab, "Play")
    page.keyboard.down("ArrowUp")
    ends_with(tab, "Your way: 1 step. Shortest: 1 step.")
    page.keyboard.up("ArrowUp")
    expect(page.locator(".gk-status")).to_contain_text("A new best!")

    begin(tab, "Restart")
    touch(tab, "touchStart", (360, 300))
    ends_with(tab, "You found it")
    touch(tab, "touchEnd")

    begin(tab, "Restart")
    page.keyboard.down("ArrowDown")
    plays_on(tab, 30)
    page.keyboard.up("ArrowDown")
    # The clock is cut short only now, so that a slow machine can't lose the races above.
    page.get_by_role("button", name="Change", exact=True).click()
    page.locator(".gk-rule", has_text="Spare seconds").locator(".noUi-handle").press("Home")
    ends_with(tab, "The sun has set")
    tab.assert_clean()
