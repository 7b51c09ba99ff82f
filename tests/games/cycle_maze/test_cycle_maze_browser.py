"""Cycle Maze under Voila, by real input."""

from itertools import product

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.parts.maze import STEPS

pytestmark = pytest.mark.browser


def after(game, ways):
    balls = game.start(None)
    for way in ways:
        balls = game.apply(balls, way, None)
    return balls


def test_a_level_is_won_by_keys_and_another_lost_in_a_hole(visit, voila):
    tab = visit(voila.page("cycle_maze"), reduced_motion="reduce").at_rest()
    page, status = tab.page, tab.page.locator(".gk-status")

    def tilt(ways):
        page.get_by_role("group", name="Game board").focus()
        for way in ways:
            before = tab.frames()
            page.keyboard.press(f"Arrow{way.title()}")
            tab.at_rest(before)

    tilt(gk.solve("cycle_maze").line)
    expect(status).to_contain_text("All three came home in 3 tilts")
    tab.press("Levels")
    expect(page.get_by_role("button", name="First light: completed in 3 moves")).to_be_visible()
    tab.press("Level 3, Black hole")
    game = gk.load("cycle_maze", level=3)
    lines = (line for count in range(1, 5) for line in product(STEPS, repeat=count))
    tilt(next(line for line in lines if game.fallen(after(game, line))))
    expect(status).to_contain_text("A ball rolled into a black hole")
    tab.assert_clean()
