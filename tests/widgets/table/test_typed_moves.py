"""Typed bets and offers, on the board's presenter alone."""

import pytest

import gamekit as gk
from tests.support.presenting import Page


def assert_refused(page, act, reason):
    before = page.presenter.match.history
    act()
    assert reason in page.controls["status"]
    assert page.presenter.match.history == before


def test_a_bad_bet_or_a_click_out_of_turn_gets_a_reason_and_changes_nothing():
    page = Page(gk.load("face_off"), seed=1)
    assert_refused(page, lambda: page.act("typed", text="13"), "You can't bet 13: you have only 12")
    assert_refused(page, lambda: page.act("typed", text="lots"), "not a whole")
    page.act("typed", text="5")
    assert "The bet is 5. Bot 2 may" in page.controls["text"]
    assert_refused(page, lambda: page.click("Wait for your turn"), "Not yet: it is Bot 2's turn.")
    page.wait()
    assert "Bot 2 may" not in page.controls["text"]


@pytest.mark.parametrize("typed", ["1,500", "$1500", "1.5k"])
def test_offers_are_read_as_people_type_them(typed):
    page = Page(gk.load("letter_boxes"), seed=1, seats=["person", "person"])
    for letter in "ABCD":
        page.click(f"Box {letter}")
    assert_refused(page, lambda: page.act("typed", text="a lot"), '"a lot" is not a whole number')
    assert_refused(page, lambda: page.act("typed", text="2m"), "offers run from")
    page.act("typed", text=typed)
    assert "The offer is $1,500." in page.controls["text"]
