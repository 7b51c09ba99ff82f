"""Dinner Party under Voila, by real input."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_typed_sentences_lose_one_evening_and_win_the_next(visit, voila):
    tab = visit(voila.page("dinner_party"), reduced_motion="reduce").at_rest()
    page, status = tab.page, tab.page.locator(".gk-status")

    def say(sentence, answer):
        page.get_by_label("Say something to Nora and Felix").fill(sentence)
        page.keyboard.press("Enter")
        expect(status).to_contain_text(answer)
        tab.at_rest()

    say("zebra crossing", "They don't follow")
    say("you look awfull", "You criticise Nora")
    say("yep", "Thrown out. A bad ending")
    tab.press("Try again")
    say("You don't look dreadful", "You praise Nora")
    say("when was the weding?", "You ask about the wedding")
    say("and why that picture?", "You ask about the painting")
    say("yes, there is", "Mended. A good ending")
    way = "The doorstep, The painting, The toast, The harbour"
    expect(page.get_by_role("log", name="Moves")).to_contain_text(way)
    tab.press("Levels")
    expect(page.get_by_role("button", name="Any good ending: completed in 4")).to_be_visible()
    tab.assert_clean()
