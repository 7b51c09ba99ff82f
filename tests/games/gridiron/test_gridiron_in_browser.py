"""A short match by clicks, beside the same match played in Python."""

import re

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.gridiron.story import card_name

RULES, SEED = {"periods": 1, "period_seconds": 60, "first_ball": "you", "head_start": -4}, 376
ONWARD = re.compile("take the field|second half|Next score wins")
BUTTONS = {"big play": "Big Play", "end play": "End play", "play on": ONWARD}


def click(tab, move):
    if isinstance(move, tuple):
        for card in move:
            tab.press(card_name(card))
    elif move in BUTTONS or move == "field goal":
        tab.press(BUTTONS.get(move, "Field goal"), exact=False)
    else:
        tab.press(move.title())


@pytest.mark.browser
def test_a_match_is_played_to_its_end_by_clicks_on_offence_and_defence(visit, voila):
    cell = f"import gamekit as gk\ngk.play(gk.load('gridiron', **{RULES}), seed={SEED})"
    tab = visit(voila.page([cell]), reduced_motion="reduce").at_rest()
    status = tab.page.locator(".gk-status")
    twin, rng = gk.Match(gk.load("gridiron", **RULES), SEED), Rng(1)
    bot = twin.game.bots(0)["competent"]

    click(tab, "pass")
    twin.play("pass")
    cards = [card for card in twin.state.play.table if card[-1] in "CS"]
    for card in cards[:2]:
        tab.page.get_by_role("button", name=card_name(card), exact=True).click()
    expect(status).to_contain_text("both black")
    tab.at_rest()

    while not twin.outcome:
        move = bot(twin.view(0), twin.moves(), rng)
        click(tab, move)
        twin.play(move)
    assert {result.side for result in twin.state.log} == {0, 1}
    expect(status).to_contain_text("you {}, computer {}".format(*twin.state.scores))
    tab.assert_clean()
