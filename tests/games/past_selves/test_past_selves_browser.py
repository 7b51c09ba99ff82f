import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.games.past_selves import PastSelves
from gamekit.games.past_selves.rules import RIGHT

pytestmark = pytest.mark.browser

RULES = {"levels": 2, "stars": 1, "more_stars": 0, "seconds": 60, "walk_speed": 6.0}


def star_lies_due_right(seed):
    town = gk.Run(PastSelves(**RULES), seed).state
    return abs(town.stars[0].y - town.hero.y) < 8 and town.stars[0].x > town.hero.x


def test_past_selves_is_won_by_keys_and_pointer_under_voila(visit, voila):
    seed = next(filter(star_lies_due_right, range(1000)))
    run = gk.Run(PastSelves(**RULES), seed)
    while run.state.level == 1 or run.state.hero.x < RIGHT:
        run.step(gk.Input(["right"] if run.tick >= 70 else []))
    game = f"gk.play(gk.load('past_selves', **{RULES}), seed={seed})"
    tab = visit(voila.page(["import gamekit as gk", game])).at_rest()
    page, board, words = tab.page, tab.page.locator(".gk-board"), tab.page.locator(".gk-described")

    def point_at(x, y):
        box = page.locator(".gk-bridge").bounding_box()
        page.mouse.move(box["x"] + box["width"] * x / 720, box["y"] + box["height"] * y / 480)

    def plays_on(ticks):
        goal = int(board.get_attribute("data-tick")) + ticks
        tab.until(lambda: int(board.get_attribute("data-tick")) >= goal, "the game to go on")

    page.locator(".gk-bridge").click()
    expect(board).to_have_attribute("data-phase", "playing")
    plays_on(70)
    page.keyboard.down("d")
    expect(words).to_contain_text("Level 2. 0 of 1 stars. Strangers: 1.")
    plays_on(60 + RIGHT // 6)  # To the wall, so that the hero's place does not hang on timing.
    page.keyboard.up("d")
    point_at(360, 10)
    page.mouse.down()
    page.mouse.up()
    plays_on(5)
    point_at(*run.state.hero[:2])
    page.mouse.down()
    plays_on(95)  # Longer than the ticks that can be on their way.
    point_at(*run.state.stars[0])
    expect(words).to_contain_text("Every stranger was you")
    page.mouse.up()
    expect(words).to_contain_text("You fired")
    assert int(board.get_attribute("data-sounds")) > 0
    tab.assert_clean()
