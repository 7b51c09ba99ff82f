"""The desk round a game, in Chromium: echoes, keeping work, and answers that come into view."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

pytestmark = pytest.mark.browser

CALM = {"reduced_motion": "reduce"}
SLOW_LINE = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 150); };
"""
# A kernel sends traits that are set together in a set's order, which PYTHONHASHSEED decides.
HAND_IN = """
import gamekit as gk
from ipywidgets import Widget

send = Widget.send_state
Widget.send_state = lambda self, key=None: send(
    self, sorted(key, reverse={value_first}) if isinstance(key, set) else key
)
gk.hand_in(gk.load("warm_up_dj", hand_size=3, dancers=4), "Sample")
gk.class_page()
"""
# The kernel takes messages in turn, so the answer to Tell comes after all that was done before it.
PROBED = """
import itertools, json
import gamekit as gk
from gamekit.widgets.kit import button, prose

desk, told, times = gk.play({game!r}), prose(kind="told"), itertools.count(1)

def tell():
    replay, editor = desk.match.replay(), getattr(desk, "editing", False) and desk.editor
    truth = dict(rules=replay.rules, seed=replay.seed, moves=replay.moves)
    truth |= dict(over=bool(desk.match.outcome), draft=editor and [editor.text, editor.name.value])
    told.value = json.dumps([next(times), truth])

display(desk, button("Tell", tell), told)
"""


def named(tab, name, exact=True):
    return tab.page.get_by_role("button", name=name, exact=exact).filter(visible=True).first


def set_slider(tab, name, value):
    readout = tab.page.get_by_role("textbox", name=name, exact=True).filter(visible=True)
    readout.fill(str(value))
    readout.press("Enter")


@pytest.mark.parametrize("slow", [False, True], ids=["quick", "150ms"])
@pytest.mark.parametrize("value_first", [True, False], ids=["value first", "max first"])
def test_a_hand_in_plays_to_its_end(visit, voila, value_first, slow):
    tab = visit(**CALM)
    if slow:
        tab.page.add_init_script(SLOW_LINE)
    tab.goto(voila.page([HAND_IN.format(value_first=value_first)]))
    named(tab, "My work", exact=False).click()
    named(tab, "Open: Sample").click()
    tab.at_rest()
    cards, readout = tab.page.locator(".gk-spot"), tab.page.locator(".gk-desk .widget-readout")
    moves = 0
    while cards.count():
        frames, moves = tab.frames(), moves + 1
        cards.first.press("Enter")
        tab.at_rest(frames)
        expect(readout).to_have_text(str(moves))
    # A frozen board has no cards either, and its Forward button is live.
    named(tab, "Replay").click()
    expect(named(tab, "Forward")).to_be_disabled()
    expect(tab.page.locator(".gk-status")).not_to_contain_text("Replay")
    assert moves > 3
    tab.assert_clean()


class Player:
    """Does things to a page at random, and checks after each that no work was lost."""

    def __init__(self, tab, seed):
        self.tab, self.page, self.rng = tab.at_rest(), tab.page, random.Random(seed)
        self._told = 0

    def truth(self):
        self._told += 1
        self.page.get_by_role("button", name="Tell").dispatch_event("click")
        expect(told := self.page.locator(".told")).to_contain_text(f"[{self._told}, ")
        return json.loads(told.text_content().strip("\u200b \xa0"))[1]

    def press(self, *names):
        for name in names:
            named(self.tab, name).click()

    def run(self, actions):
        for action in self.rng.sample(actions, len(actions)):
            self.work()
            before = self.truth()
            action(self)
            if self.truth() != before and action.__name__ != "reload":
                self.go_back()
            assert self.truth() == before, action.__name__
        self.tab.assert_clean()

    def go_back(self):
        named(self.tab, "Back to ", exact=False).click()

    def reload(self):
        self.tab.reload()
        self.page.locator(".gk-board[data-frames]:visible").wait_for()
        self._told = 0

    def seed(self):
        box = self.page.get_by_role("textbox", name="Seed")
        box.fill(str(self.rng.randrange(100, 999)))
        box.press("Enter")


class CardPlayer(Player):
    def work(self):
        if len(self.truth()["moves"]) >= 4:
            self.press("Undo")
            self.truth()
        self.tab.at_rest().page.locator(".gk-spot").last.press("Enter")

    def rule(self):
        self.press("Change")
        set_slider(self.tab, "Dancers", self.truth()["rules"]["dancers"] - 1)

    def start_then_reload(self):
        self.press("Set-up", "Whole game")
        self.truth()
        self.reload()

    def watch_and_undo(self):
        self.press("Playtest")
        self.page.get_by_label("Games").select_option("100")
        self.press("Playtest it")
        named(self.tab, "Watch", exact=False).click()
        expect(self.page.locator(".gk-status")).to_contain_text("Replay: move 1 of")
        self.press("Undo")


class LevelPlayer(Player):
    def work(self):
        if not self.truth()["moves"]:
            self.page.locator(".gk-bridge:visible").press("ArrowUp")

    def level(self):
        self.press("Change")
        set_slider(self.tab, "Level", self.rng.randint(10, 20))

    def retry_then_reload(self):
        self.press("Retry")
        self.truth()
        self.reload()

    def rule(self):
        self.press("Change")
        self.page.get_by_role("checkbox", name="Slide").click()


class Painter(Player):
    def work(self):
        self.page.locator(".gk-editor .gk-bridge").press("ArrowRight")
        self.page.keyboard.press("Space")
        self.page.get_by_role("textbox", name="Name").fill(f"Yard {self.rng.randrange(99)}")

    def truth(self):
        return dict.fromkeys(("seed", "moves")) | {"draft": super().truth()["draft"]}

    def reload(self):
        super().reload()
        expect(self.page.get_by_text("the level that you were painting")).to_be_visible()

    def go_back(self):
        self.page.locator(".gk-editor").get_by_role("button", name="Back to ").first.click()

    def level(self):
        self.press("Change")
        set_slider(self.tab, "Level", self.rng.randint(10, 20))

    def play_and_move_on(self):
        self.press("Play this level", "Levels")
        self.page.locator(".gk-spot[data-move='3']").click()
        self.press("Edit")


class Shooter(Player):
    def work(self):
        before = self.truth()["moves"]
        self.page.locator(".gk-stage").get_by_role(
            "button", name=re.compile("^(Play|Resume)")
        ).first.click()
        self.tab.until(lambda: self.truth()["moves"] != before)
        self.press("Pause")

    def rule(self):
        self.press("Change")
        named(self.tab, "Show ", exact=False).click()
        set_slider(self.tab, "Shields", 2)


def test_random_actions_and_reloads_lose_no_match_on_a_plain_board(visit, voila):
    player = CardPlayer(visit(voila.page([PROBED.format(game="warm_up_dj")]), **CALM), 1)
    kinds = CardPlayer
    player.run(
        [kinds.rule, kinds.seed, kinds.reload, kinds.start_then_reload, kinds.watch_and_undo]
    )


def test_random_actions_and_reloads_lose_no_match_on_a_level(visit, voila):
    player = LevelPlayer(visit(voila.page([PROBED.format(game="yin_yang")]), **CALM), 2)
    player.press("Next level")
    player.run(
        [LevelPlayer.level, LevelPlayer.rule, LevelPlayer.reload, LevelPlayer.retry_then_reload]
    )


def test_random_actions_and_reloads_lose_no_draft_in_the_editor(visit, voila):
    player = Painter(visit(voila.page([PROBED.format(game="yin_yang")]), **CALM), 3)
    player.press("Next level", "Edit")
    player.run([Painter.level, Painter.reload, Painter.play_and_move_on])


def test_random_actions_and_reloads_lose_no_run_on_a_stage(visit, voila):
    player = Shooter(visit(voila.page([PROBED.format(game="invaders")]), **CALM), 4)
    player.run([Shooter.rule, Shooter.seed, Shooter.reload])


def test_on_a_phone_each_answer_comes_into_view(visit, voila):
    tab = visit(voila.page("yin_yang"), width=PHONE, **CALM).at_rest()
    page = tab.page

    def press_from_the_top_edge(name):
        named(tab, name, exact=False).evaluate("button => button.scrollIntoView()")
        named(tab, name, exact=False).click()

    board = page.locator(".gk-desk .gk-surface:visible").first
    for opens, leaves in (("Levels", "Back"), ("Edit", "Leave the editor")):
        press_from_the_top_edge(opens)
        named(tab, leaves).wait_for()
        expect(board).to_be_in_viewport(ratio=0.4)
        named(tab, leaves).click()
    named(tab, "Change").click()
    page.get_by_role("textbox", name="Layout").fill("B?W")
    page.keyboard.press("Tab")
    expect(page.get_by_text("line 1, column 2")).to_be_in_viewport(ratio=0.9)
    named(tab, "Playtest").click()
    named(tab, "Playtest it").click()
    press_from_the_top_edge("Watch")
    expect(board).to_be_in_viewport(ratio=0.4)
    named(tab, "Playtest").click()
    press_from_the_top_edge("Pin in the journal")
    expect(page.get_by_role("textbox", name="Entry").first).to_be_in_viewport()
    tab.assert_clean()
