import pytest
from playwright.sync_api import expect

from gamekit.games.stop_staring.look import NARROW_WIDTH

pytestmark = pytest.mark.browser

GAME = "gk.load('stop_staring', stare_seconds=180, first_gap=20, last_gap=20, patience=30)"


def test_the_phone_works_by_keys_and_pointer_until_the_petal_under_voila(visit, voila):
    tab = visit(voila.page(["import gamekit as gk", f"gk.play({GAME}, seed=1)"])).at_rest()
    page, words = tab.page, tab.page.locator(".gk-described")

    def click(x, y, across=600):
        box = page.locator(".gk-bridge").bounding_box()
        page.mouse.click(box["x"] + box["width"] * x / across, box["y"] + box["height"] * y / 480)

    click(300, 416)
    expect(words).to_contain_text("Home.")
    page.keyboard.down("ArrowRight")
    expect(words).to_contain_text("Chosen: Mail")
    page.keyboard.up("ArrowRight")
    page.keyboard.press("Enter")
    expect(words).to_contain_text("Mail. Chosen:")
    click(210, 434)
    expect(words).to_contain_text("Home.")
    click(238, 390)
    expect(words).to_contain_text("Popped: 0")
    click(300, 274)
    expect(words).to_contain_text("Popped: 1")

    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function(
        "box => box.offsetWidth < box.offsetHeight", arg=page.locator(".gk-bridge").element_handle()
    )
    click(210, 434, across=NARROW_WIDTH)
    expect(words).to_contain_text("Home.")
    page.set_viewport_size({"width": 1280, "height": 800})

    page.get_by_role("button", name="Change", exact=True).click()
    page.get_by_label("Palette").fill("#000000\n#ffffff\n#ff00zz")
    page.get_by_label("Palette").blur()
    expect(page.get_by_text("is not a colour")).to_contain_text("line 3")
    page.get_by_role("textbox", name="Stare seconds").fill("3")
    page.keyboard.press("Enter")
    page.locator(".gk-bridge").click(position={"x": 5, "y": 5})
    expect(words).to_contain_text("A petal has landed")
    page.keyboard.down("ArrowUp")
    expect(words).to_contain_text("You look up", timeout=28_000)  # Before patience runs out.
    page.keyboard.up("ArrowUp")
    assert int(page.locator(".gk-board").get_attribute("data-sounds")) > 0
    tab.assert_clean()
