"""Each starter is played to its end with real clicks, on a laptop and on a phone."""

import os
import re

import pytest
from playwright.sync_api import expect

from gamekit.classroom import classes, hand_ins
from gamekit.library.bundles import bundle_of, open_bundle
from gamekit.library.starters import write_starter
from gamekit.store.visitor import Visitor, acting_as
from tests.support.browser import LAPTOP, PHONE, Shared
from tests.support.starters import cells_before_play

pytestmark = pytest.mark.browser

SHORT = {
    "drafting": "hand_size=3",
    "bluffing": "hand_size=1",
    "deck_builder": "rounds=1",
    "skirmish": "rounds=2",
}
HASTE = """from gamekit.presenters.board.board import BoardPresenter
BoardPresenter.bot_pause = lambda *_: 0"""
OVER = re.compile("win|draw")
# Anything that plays or picks, but not what opens a card or puts one back.
ONWARD = """.gk-spot:not([data-move*="gk:read"], [aria-pressed="true"])"""


def cells_of(folder):
    yield f"import os\nos.chdir({str(folder)!r})\n{HASTE}"
    for model, rules in SHORT.items():
        steps = cells_before_play(write_starter(folder / f"my_{model}", model))
        name = re.search(r"class (\w+)", steps[-1])[1]
        yield "\n".join([*steps, f"gk.play({name}({rules}), seed=1, seats=['person', 'random'])"])


def middle(spot):
    box = spot.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_each_starter_is_played_to_its_end(visit, voila, tmp_path, width):
    touch = width == PHONE
    page = voila.page(list(cells_of(tmp_path)))
    tab = visit(page, width=width, has_touch=touch, reduced_motion="reduce")

    def press(spot):
        spot.tap() if touch else spot.click()
        tab.at_rest(board=index)

    for index, model in enumerate(SHORT):
        board = tab.page.locator(".gk-board").nth(index)
        board.scroll_into_view_if_needed()
        tab.at_rest(board=index)
        status, onward = board.locator(".gk-status"), board.locator(ONWARD)
        assert board.locator(".gk-surface").bounding_box()["width"] > (340 if touch else 780)
        if model == "deck_builder":
            press(board.get_by_role("button", name="Read Hat").first)
            expect(board.locator(".gk-unseen")).to_have_text(re.compile("^Hat, .*Gain 1 coin"))
            press(board.get_by_role("button", name="Close"))
        if model == "skirmish" and not touch:
            x, y = middle(board.get_by_role("button", name="A2: your Bear"))
            step = x - middle(board.get_by_role("button", name="A1: your Fox"))[0]
            tab.page.mouse.move(x, y)
            tab.page.mouse.down()
            tab.page.mouse.move(x + 4 * step, y, steps=4)  # A2 is half a hex right of A1.
            tab.page.mouse.up()
            expect(board.locator(".gk-unseen")).to_contain_text("C2: your Bear")
        while True:
            expect(onward.or_(status.filter(has_text=OVER)).first).to_be_visible()
            if OVER.search(status.inner_text()):
                break
            whole = board.locator(""".gk-spot:not([data-move*="gk:"])""")
            held = board.locator('.gk-spot[aria-pressed="true"]').count()
            press(whole.first if held else onward.first)
    assert not tab.scrolls_sideways()
    tab.assert_clean()


def test_three_students_draft_in_a_room_and_pick_in_any_order(visit, tmp_path):
    bundle = bundle_of(write_starter(tmp_path / "market", "drafting"))
    work = hand_ins.work_of(open_bundle(bundle).with_rules(hand_size=2))
    with Shared(env={"GAMEKIT_HOME": os.environ["GAMEKIT_HOME"]}) as server:
        with acting_as(Visitor("local", "Teacher", "teacher", classes.mine()[0].id)):
            made = hand_ins.hand_in(work, "Market")
            hand_ins.approve(made.id, 1, made.latest.digest)
        tabs = []
        for name, width in (("Sample A", LAPTOP), ("Sample B", PHONE), ("Sample C", LAPTOP)):
            tab = server.join(visit(width=width, reduced_motion="reduce"), name, "rooms")
            if not tabs:
                tab.goto(f"{server.url('rooms')}?handin={made.id}")
            tab.page.get_by_role("button", name="Join" if tabs else "Open a room").first.click()
            tabs.append(tab)
            expect(tabs[0].page.locator(".gk-seat-list")).to_contain_text(
                name if tabs[1:] else "You"
            )
        tabs[0].page.get_by_role("button", name="Start the game").click()
        for left in ("2 cards", "1 card"):
            for tab in reversed(tabs):
                expect(tab.page.locator(".gk-board .gk-unseen")).to_contain_text(f"hand: {left}")
                tab.page.locator(ONWARD).first.click()
                tab.at_rest()
        for tab in tabs:
            expect(tab.page.locator(".gk-status")).to_contain_text(OVER)
            tab.assert_clean()
            tab.close()
