"""Two students on a class server, each with a browser profile of their own."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gamekit as gk
from tests.support.browser import PHONE
from tests.support.servers import Shared
from tests.support.steps import press
from tests.test_accessibility import serious_faults

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def server():
    with Shared() as running:
        yield running


def stored(server, query):
    with closing(sqlite3.connect(Path(server.env["GAMEKIT_HOME"]) / "gamekit.db")) as db:
        return [row[0] for row in db.execute(query)]


def test_two_students_finish_face_off_and_neither_is_sent_the_others_cards_or_the_seed(
    visit, server
):
    cells = [
        "import gamekit as gk",
        'gk.rooms(gk.load("face_off", players=2, tokens=10, max_hands=1))',
    ]
    first = server.join(visit(reduced_motion="reduce"), "Sample <b>A</b>", cells)
    first.page.get_by_role("button", name="Open a room").press("Enter")
    expect(first.page.get_by_role("group", name="Game board")).to_be_focused()
    second = server.join(
        visit(width=PHONE, dark=True, reduced_motion="reduce"), "Sample B", "rooms"
    )
    expect(second.page.locator(".gk-line")).to_contain_text("Sample <b>A</b>")
    assert serious_faults(second.page) == []
    press(second, "Join")
    expect(first.page.locator(".gk-seat-list")).to_contain_text("Sample B")
    first.page.get_by_role("button", name="Start the game").press("Enter")
    expect(first.page.locator(".gk-board :focus")).to_have_count(1)
    tabs = [first, second]
    for tab in tabs:
        expect(tab.page.locator(".gk-seat-list")).to_contain_text("to move")
    (room,) = map(json.loads, stored(server, "SELECT details FROM rooms WHERE kind = 'game'"))
    match = gk.Match(gk.load("face_off", **room["choice"]["rules"]), room["seed"])
    opener, other = tabs[match.mover], tabs[1 - match.mover]
    second.reload()
    press(opener, re.compile(r"\b3\b"), exact=False)
    keep = other.page.locator(".gk-spot[aria-label*=Keep]").first
    keep.wait_for()

    for seat, tab in enumerate(tabs):
        heard = b"\n".join(tab.at_rest().received).decode(errors="replace")
        for holder, hand in enumerate(match.state.hands):
            named = [card for card in hand if re.search(rf'\b{card.name}|"{card}"', heard)]
            assert named == (list(hand) if holder == seat else [])

    keep.click()
    for tab in tabs:
        expect(tab.page.locator(".gk-seat-list")).to_contain_text("won")
        tab.page.get_by_text("How was that game?").wait_for()
        expect(tab.page.get_by_role("button", name="Save the replay")).to_be_visible()
        assert not any(str(room["seed"]).encode() in frame for frame in tab.received)
        assert not tab.scrolls_sideways()
        assert serious_faults(tab.page) == []
    assert len(stored(server, "SELECT id FROM plays WHERE outcome IS NOT NULL")) == 2
    fun = first.page.get_by_role("button", name="Fun: 4 of 5")
    fun.click()
    expect(fun).to_have_attribute("aria-pressed", "true")
    first.reload()
    expect(fun).to_have_attribute("aria-pressed", "true")
    press(first, "Rematch")
    press(second, "Join the rematch")
    for tab in tabs:
        expect(tab.page.locator(".gk-seat-list")).to_contain_text("to move")
        expect(tab.at_rest().page.locator(".gk-status")).to_contain_text(re.compile("bet|to move"))
        tab.assert_clean()


def test_two_students_share_a_table_and_each_is_sent_only_their_own_hand(visit, server):
    host = server.join(visit(), "Sample C", "design_test")
    press(host, "People")
    press(host, "Let classmates sit here")
    guest = server.join(visit(width=PHONE, dark=True, has_touch=True), "Sample D", "design_test")
    press(guest, "People")
    press(guest, "Sit down")
    for tab in (host, guest):
        expect(tab.page.locator(".gkt-seat")).to_have_count(2)
    expect(guest.page.locator(".gkt-status")).to_be_in_viewport()
    for name in ("Take from the box: Cards, 52 left", "Shuffle", "Deal", "Deal"):
        press(host, name)
    for tab in (host, guest):
        expect(tab.page.locator(".gkt-held button")).to_have_count(2)
    tables = map(json.loads, stored(server, "SELECT content FROM room_papers WHERE kind = 'table'"))
    (table,) = (table for table in tables if table["piles"])
    for tab, hand in zip((host, guest), table["hands"], strict=True):
        named = set(re.findall(rb"deck:(\w+)", b"\n".join(tab.received)))
        assert named == {name.split(":")[1].encode() for name in hand["cards"]}

    # A finger drags a card from the hand to the table.
    card = guest.page.locator(".gkt-held button").first
    card.scroll_into_view_if_needed()
    words, start = card.get_attribute("aria-label").partition(": ")[2], card.bounding_box()
    felt = guest.page.locator(".gkt-scroll").bounding_box()
    touch, x = guest.context.new_cdp_session(guest.page), start["x"] + 15
    for kind, y in (
        ("Start", start["y"] + 30),
        ("Move", start["y"] - 20),
        ("Move", felt["y"] + 330),
    ):
        points = [{"x": x, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(host.page.get_by_role("button", name=f"Card, {words}")).to_be_visible()
    assert not guest.scrolls_sideways()
    for tab in (host, guest):
        assert serious_faults(tab.page) == []
        tab.assert_clean()


def test_axe_finds_no_serious_fault_on_the_ways_in(visit, server):
    tab = visit(width=PHONE)
    for way, scheme in (
        ("join", "light"),
        ("join", "dark"),
        ("recover", "dark"),
        ("teacher", "light"),
    ):
        tab.page.emulate_media(color_scheme=scheme)
        assert serious_faults(tab.goto(f"{server.address}/{way}").page) == []
