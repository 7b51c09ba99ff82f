import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.servers import Shared

pytestmark = pytest.mark.browser

DUEL = 'gk.load("pile_up", players=2, fewest_given=1, most_given=1)'


def button(tab, name):
    return tab.page.get_by_role("button", name=name).first


def shows(tab, text):
    expect(tab.page.locator(".gk-board")).to_contain_text(text)


def test_an_item_is_dragged_turned_and_let_go_and_the_next_fells_the_pile(visit, voila):
    tab = visit(voila.page(["import gamekit as gk", f"gk.play({DUEL}, seed=1)"])).at_rest()
    page = tab.press("Pass and play").page
    box = page.locator(".gk-bridge").bounding_box()

    def point(x):
        page.mouse.move(box["x"] + box["width"] * x / 780, box["y"] + box["height"] * 0.7, steps=4)

    button(tab, "Take the").hover()
    page.mouse.down()
    point(130)
    page.mouse.up()
    shows(tab, "left of the middle")
    page.keyboard.press("e")
    shows(tab, "turned 3°")
    page.keyboard.press("Space")
    shows(tab, "may touch the table")
    tab.at_rest().press("Take the", exact=False)
    point(400)
    page.mouse.down()
    page.mouse.up()
    shows(tab, "right of the middle")
    tab.press("Let go")
    shows(tab, "The pile fell!")
    expect(page.locator(".gk-status")).to_have_css("opacity", "1")
    tab.assert_clean()


def test_two_devices_play_in_a_room_by_keys_and_by_touch(visit):
    with Shared() as server:
        cells = ["import gamekit as gk", f"gk.rooms({DUEL})"]
        laptop = server.join(visit(reduced_motion="reduce"), "Sample A", cells)
        button(laptop, "Open a room").click()
        phone = server.join(visit(width=PHONE, has_touch=True), "Sample B", "rooms")
        button(phone, "Join").click()
        expect(laptop.page.locator(".gk-seat-list")).to_contain_text("Sample B")
        button(laptop, "Start the game").click()
        waiting = [laptop, phone]
        while waiting:
            laptop.until(lambda: any(button(t, "Take the").count() for t in waiting), "a turn")
            mover = next(tab for tab in waiting if button(tab, "Take the").count())
            waiting.remove(mover)
            if mover is laptop:
                button(laptop, "Take the").press("Enter")
                shows(laptop, "Holding")
                laptop.page.keyboard.press("Space")
            else:
                button(phone, "Take the").tap()
                shows(phone, "Holding")
                phone.page.locator(".gk-bridge").tap(position={"x": 45, "y": 250})
                shows(phone, "left of the middle")
                button(phone, "Let go").tap()
        for tab in (laptop, phone):
            shows(tab, "The pile fell!")
            assert not tab.scrolls_sideways()
            tab.close()
