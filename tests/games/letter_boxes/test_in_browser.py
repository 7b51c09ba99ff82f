import pytest
from playwright.sync_api import expect

import gamekit as gk

pytestmark = pytest.mark.browser


def test_a_person_plays_from_the_title_screen_to_the_finale_by_clicks(visit, voila):
    show = gk.Match(gk.load("letter_boxes", first_round=6), seed=2).state
    *others, last = show.standing
    cells = ["import gamekit as gk", 'gk.play(gk.load("letter_boxes", first_round=6), 2)']
    tab = visit(voila.page(cells), reduced_motion="reduce").at_rest()
    tab.press("Against a computer bidder")
    boxes = [f"Box {letter}" for letter in others]
    for name in (*boxes[:3], "Lock it in", *boxes[3:]):
        tab.press(name)
    words = tab.page.locator(".gk-board .gk-unseen")
    expect(words).to_contain_text("The chooser locked in $")
    expect(words).to_contain_text(f"box {last} holds")
    expect(words).to_contain_text(f": ${show.inside(last):,}.")
    tab.assert_clean()
