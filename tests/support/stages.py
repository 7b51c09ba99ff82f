"""Small steps for tests that play a real-time game in the browser."""

from playwright.sync_api import expect


def open_stage(visit, voila, name, **rules):
    cell = f"import gamekit as gk\ngk.play(gk.load({name!r}, **{rules!r}), seed=1)"
    return visit(voila.page([cell]), has_touch=True).at_rest()


def begin(tab, button):
    tab.page.get_by_role("button", name=button, exact=True).click()
    expect(tab.page.locator(".gk-board")).to_have_attribute("data-phase", "playing")


def says(tab, words):
    expect(tab.page.locator(".gk-described")).to_contain_text(words)


def ends_with(tab, words):
    expect(tab.page.locator(".gk-board")).to_have_attribute("data-phase", "over")
    says(tab, words)


def on_page(tab, place, scene_width=720):
    """Where a place in the scene is on the page."""
    box = tab.page.locator(".gk-bridge").bounding_box()
    zoom = box["width"] / scene_width
    return box["x"] + place[0] * zoom, box["y"] + place[1] * zoom


def touch(tab, kind, *places):
    """A real finger: "touchStart", "touchMove" or "touchEnd", at places in the scene."""
    if not hasattr(tab, "tools"):
        tab.tools = tab.context.new_cdp_session(tab.page)
    points = [dict(zip("xy", on_page(tab, place), strict=True)) for place in places]
    tab.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def plays_on(tab, ticks):
    def tick():
        return int(tab.page.locator(".gk-board").get_attribute("data-tick"))

    goal = tick() + ticks
    tab.until(lambda: tick() >= goal, "the game to go on")
