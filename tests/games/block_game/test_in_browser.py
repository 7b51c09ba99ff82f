import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_first_level_is_won_with_a_click_and_a_key(visit, voila):
    tab = visit(voila.page(["import gamekit as gk", "gk.play('block_game')"])).at_rest()
    page, board = tab.page, tab.page.locator(".gk-board")
    picture = page.locator(".gk-bridge")
    picture.click()
    expect(board).to_have_attribute("data-phase", "playing")
    box = picture.bounding_box()
    cell = box["width"] / 17
    page.mouse.click(box["x"] + 10.5 * cell, box["y"] + 7.5 * cell)
    expect(board).to_contain_text("Shovels: 2")
    page.keyboard.press("Space")
    expect(board).to_have_attribute("data-phase", "over")
    expect(board).to_contain_text("Home!")
    tab.assert_clean()
