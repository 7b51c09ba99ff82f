"""Minotaur under Voila, by real input."""

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.games.minotaur import GAME, luck

pytestmark = pytest.mark.browser


def test_the_same_dungeon_is_lost_and_won_as_the_dice_fall(visit, voila):
    game = GAME()
    matches = [luck.play(game, game.bots(0)["reckless"], seed) for seed in range(40)]
    lost, won = (next(m for m in matches if m.outcome == end) for end in (gk.loss(), gk.win()))
    tab = visit(f"{voila.page('minotaur')}?seed={lost.seed}", reduced_motion="reduce").at_rest()
    page, status = tab.page, tab.page.locator(".gk-status")

    def walk(match):
        page.get_by_role("group", name="Game board").focus()
        for way in match.history:
            before = tab.frames()
            page.keyboard.press(f"Arrow{way.title()}")
            tab.at_rest(before)

    walk(lost)
    expect(status).to_contain_text("You have fallen")
    page.get_by_label("Seed").fill(str(won.seed))
    page.keyboard.press("Enter")
    expect(status).to_contain_text("Slay the Minotaur")
    tab.at_rest()
    walk(won)
    expect(status).to_contain_text(f"got out in {len(won.history)} moves")
    tab.press("Levels")
    expect(page.get_by_role("button", name="The cellar: completed in")).to_be_visible()
    tab.assert_clean()
