"""Rail Maze under Voila, by real input."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_train_is_derailed_and_then_brought_home_for_a_record(visit, voila):
    tab = visit(voila.page("rail_maze"), reduced_motion="reduce").at_rest()
    page, status = tab.page, tab.page.locator(".gk-status")

    def roll_on(moves):
        page.get_by_role("group", name="Game board").focus()
        for _ in range(moves):
            before = tab.frames()
            page.keyboard.press("Space")
            tab.at_rest(before)

    roll_on(5)
    expect(status).to_contain_text("Derailed!")
    tab.press("Try again")
    tab.press("Turn column 3, row 2")
    roll_on(6)
    expect(status).to_contain_text("reached its station in 7 moves")
    tab.press("Levels")
    expect(page.get_by_role("button", name="First train: completed in 7 moves")).to_be_visible()
    tab.assert_clean()
