import inspect
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.course_games import Savers
from tests.support.stage_games import SOURCE as WALKER

pytestmark = pytest.mark.browser

NIM = """
import gamekit as gk

class Nim(gk.Game):
    stones: int = gk.rule(12, 1, 50)
    players = 2

    def start(self, rng): return (self.stones, 0)
    def mover(self, state): return state[1]
    def moves(self, state): return [n for n in (1, 2, 3) if n <= state[0]]
    def apply(self, state, move, rng): return (state[0] - move, 1 - state[1])
    def outcome(self, state): return gk.win(1 - state[1]) if state[0] == 0 else None
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def rolls(page):
    """A replay plays by itself, so no one move of it can be waited for."""
    slider = page.get_by_role("slider", name="Move")
    expect(slider).to_have_attribute("aria-valuenow", re.compile("^[1-9]"))


def test_a_changed_rule_is_compared_watched_and_pinned(visit, voila):
    tab = visit(voila.page([NIM, "gk.play(Nim())"])).at_rest()
    page = tab.page
    press(page, "Playtest")
    page.get_by_role("slider", name="Stones").press("ArrowRight")
    expect(page.get_by_text("stones 12 with 13")).to_be_visible()
    press(page, "Playtest it")
    expect(page.get_by_role("heading", name="Nim: stones from 12 to 13")).to_be_visible()
    warning = page.locator(".gk-point", has_text="the first player always wins")
    warning.get_by_role("button", name="Watch").click()
    rolls(page)
    expect(page.get_by_role("slider", name="Move")).to_have_attribute("aria-valuemax", "7.0")
    press(page, "Playtest")
    press(page, "Pin in the journal")
    expect(page.locator(".gk-tab.gk-current")).to_have_text("Journal")
    expect(page.get_by_role("textbox", name="What I changed")).to_be_visible()
    expect(
        page.get_by_text("Nim: stones from 12 to 13").locator("visible=true").first
    ).to_be_visible()
    tab.assert_clean()


def test_the_board_plays_on_during_a_long_run_and_stop_keeps_what_was_found(visit, lab):
    question = "gk.ask('Is it fair?', lambda: gk.playtest(Nim(), games=10**7))"
    tab = visit(lab.page([NIM + "gk.play(Nim(), seats=['person'] * 2)", question])).run_all()
    page = tab.at_rest().page
    press(page, "Find out")
    expect(page.get_by_text("So far")).to_be_visible()
    tab.press("3")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    press(page, "Stop")
    expect(page.get_by_text("Stopped: this is what it had found.")).to_be_visible()
    expect(page.locator(".gk-answers")).to_contain_text("only part of the 10,000,000")
    press(page, "Watch")
    expect(page.locator(".gk-board")).to_have_count(2)
    rolls(page)


def test_a_fault_in_a_cell_points_at_its_line_and_can_be_watched(visit, voila):
    bot = "def clumsy(view, moves, rng):\n    return moves[2]\n"
    page = visit(
        voila.page([NIM, bot + "gk.ask('Well?', lambda: gk.playtest(Nim, clumsy, stones=5))"])
    ).page
    press(page, "Find out")
    expect(page.get_by_text("your cell, line 2, in clumsy: return moves[2]")).to_be_visible()
    press(page, "Watch it up to the fault")
    # It plays by itself, and stops at the turn on which the bot failed.
    expect(page.locator(".gk-status")).to_have_text("Player 2 to move.")


def test_a_real_time_games_report_fills_its_tab(visit, voila):
    page = visit(voila.page([WALKER, "gk.play(Walker(goal=5, speed=9))"])).at_rest().page
    press(page, "Playtest")
    press(page, "Playtest it")
    expect(page.get_by_role("button", name="Pin in the journal")).to_be_attached()
    report, tabs = (page.locator(part).last.bounding_box() for part in (".gk-card", ".gk-tabs"))
    assert (report["x"], report["width"]) == pytest.approx((tabs["x"], tabs["width"]), abs=20)


def test_evidence_is_marked_while_the_rules_differ_from_those_it_was_found_under(visit, voila):
    page = visit(voila.page([NIM, "gk.play(Nim())"])).at_rest().page
    press(page, "Playtest")
    press(page, "Playtest it")
    expect(page.get_by_role("heading", name="Playtest of Nim")).to_be_visible()
    mark = page.get_by_text("Out of date")
    expect(mark).to_have_count(0)
    press(page, "Change rules or bots")
    page.get_by_role("slider", name="Stones").press("ArrowRight")
    expect(mark).to_contain_text("stones from 12 to 13")
    page.get_by_role("slider", name="Stones").press("ArrowLeft")
    expect(mark).to_have_count(0)


def test_each_question_keeps_its_answer_and_a_replay_has_turning_points(visit, voila):
    game = "import gamekit as gk\n" + inspect.getsource(Savers)
    tab = visit(voila.page([game, "gk.play(Savers())"]), width=PHONE).at_rest()
    page = tab.page
    press(page, "Playtest")
    press(page, "What happens over a game?")
    page.get_by_label("Follow").select_option("Coins")
    press(page, "Playtest it")
    curve = page.get_by_text("Coins: 0 at the start")
    expect(curve.locator("xpath=ancestor::*[contains(@class, 'gk-point')]")).to_be_visible()
    press(page, "Is there one best strategy?")
    expect(curve).to_be_hidden()
    page.get_by_label("Greedy").uncheck()
    press(page, "Playtest it")
    answer = page.locator(".gk-point", has_text='"Highest number" dominates')
    expect(answer).to_be_visible()
    expect(page.get_by_text("between 3 strategies")).to_be_visible()
    assert not tab.scrolls_sideways()
    answer.get_by_role("button", name="Watch").click()
    press(page, "Show the chance of winning")
    expect(page.locator(".gk-chances svg")).to_be_visible()
    turn = page.locator(".gk-point", has_text="chance rises").first
    move = re.match(r"Move (\d)", turn.inner_text().strip())[1]
    turn.get_by_role("button", name="Go there").click()
    expect(page.get_by_role("slider", name="Move")).to_have_attribute("aria-valuenow", f"{move}.0")
    press(page, "Playtest")
    press(page, "What happens over a game?")
    expect(curve).to_be_visible()
    tab.assert_clean()
