import pytest
from playwright.sync_api import expect

from gamekit.games.steady_hand import SteadyHand
from tests.support.stages import begin, ends_with, on_page, open_stage, says, touch

pytestmark = pytest.mark.browser

HAIRPIN = "S..\n##.\nG.."


def test_it_is_won_by_the_mouse_and_by_a_finger_and_lost_by_a_flick(visit, voila):
    rules = {"layout": HAIRPIN, "last_width": 0.8, "time_limit": 600}
    start, *way = [stone[:2] for stone in SteadyHand(**rules).corridor().stones]
    tab = open_stage(visit, voila, "steady_hand", **rules)
    page = tab.page

    def take_up(button):
        begin(tab, button)
        page.mouse.move(*on_page(tab, start))
        says(tab, "It is following you")

    take_up("Play")
    for place in way:
        page.mouse.move(*on_page(tab, place))
    ends_with(tab, "The lantern is lit")
    expect(page.locator(".gk-status")).to_contain_text("A new best!")

    take_up("Restart")
    page.mouse.move(*on_page(tab, way[-1]))  # One event, from the start to the lantern.
    ends_with(tab, "You touched the wall")

    begin(tab, "Restart")
    touch(tab, "touchStart", (start[0], start[1] + 60))
    says(tab, "It is following you")
    for x, y in way:
        touch(tab, "touchMove", (x, y + 60))
    ends_with(tab, "The lantern is lit")
    touch(tab, "touchEnd")
    tab.assert_clean()
