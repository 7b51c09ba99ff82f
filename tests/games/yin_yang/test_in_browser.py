"""YinYang under Voila, by real keys and swipes."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_levels_are_won_by_key_and_swipe_and_their_marks_outlast_a_reload(visit, voila):
    tab = visit(voila.page("yin_yang"), reduced_motion="reduce").at_rest()
    page, status = tab.page, tab.page.locator(".gk-status")
    expect(page.get_by_role("group", name="Game board")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(status).to_contain_text("They met in 1 move, the fewest possible")
    expect(page.locator(".gk-board")).to_have_attribute("data-music", "playing")
    tab.press("Next level")
    for made, (across, down) in enumerate([(0, -90), (0, 90), (90, 0)], 1):
        page.mouse.move(300, 300)
        page.mouse.down()
        page.mouse.move(300 + across, 300 + down)
        page.mouse.up()
        expect(status).to_contain_text(f"{made} move")
    expect(status).to_contain_text("You win! They met in 3 moves; par is 2")
    tab.press("Levels")
    tab.reload().at_rest()
    expect(status).to_contain_text("level 3 is the next to win")
    tab.press("Levels")
    for name in (
        "First breath: completed in 1 move, the fewest",
        "The corner: completed in 3 moves",
    ):
        expect(page.get_by_role("button", name=name)).to_be_visible()
    tab.assert_clean()
