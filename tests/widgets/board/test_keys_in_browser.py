"""Where a key goes, with real keys and clicks."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.stage_games import SOURCE

pytestmark = pytest.mark.browser

IMPORT = "import gamekit as gk"
TWO_PEOPLE = "seats=['person', 'person']"


def opened(visit, voila, *cells, **options):
    return visit(voila.page([IMPORT, *cells]), reduced_motion="reduce", **options).at_rest()


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def key(tab, name):
    tab.page.keyboard.press(name)
    tab.at_rest()


def status(tab):
    return expect(tab.page.locator(".gk-status").first)


def test_a_clicked_button_keeps_no_key_and_a_tabbed_one_keeps_enter(visit, voila):
    tab = opened(visit, voila, "gk.play('rail_maze', seed=1)")
    page, board = tab.page, tab.page.get_by_role("group", name="Game board")
    tab.press("Turn column 3, row 2")
    for _ in range(6):
        key(tab, "Space")
    status(tab).to_contain_text("reached its station in 7 moves")

    tab.press("Retry")
    button(tab, "Turn column 3, row 2").dblclick()
    status(tab).to_contain_text("Moves: 2")
    tab.press("Undo")
    key(tab, "Space")
    status(tab).to_contain_text("Moves: 2")

    page.keyboard.press("Tab")
    for left in (1, 0):
        button(tab, "Undo").press("Enter")
        status(tab).to_contain_text(f"Moves: {left}")
    expect(button(tab, "Undo")).to_be_disabled()
    expect(board).to_be_focused()
    tab.assert_clean()


def test_arrows_reach_the_game_after_a_rule_was_clicked(visit, voila):
    tab = opened(visit, voila, "gk.play('yin_yang', seed=1)")
    button(tab, "Change").click()
    for mark in (1, 0):
        tab.page.locator(".gk-rule input[type=checkbox]").click()
        expect(tab.page.locator(".gk-rule.gk-changed")).to_have_count(mark)
    key(tab, "ArrowLeft")
    status(tab).to_contain_text("They met in 1 move")


def test_letters_go_to_the_text_box_unclicked_and_are_said_once(visit, voila):
    tab = opened(visit, voila, "gk.play('dinner_party', seed=1)")
    page, box = tab.page, tab.page.get_by_label("Say something")
    page.keyboard.type("rude zebra")
    expect(box).to_have_value("rude zebra")
    box.fill("")
    button(tab, "Rules").click()
    page.keyboard.type("you look awful\n\n")
    status(tab).to_contain_text("You criticise Nora")
    assert sum(b'"typed"' in message for message in tab.sent) == 1


def test_a_games_own_letter_works_beside_its_box_and_no_hand_outlasts_the_curtain(visit, voila):
    tab = opened(visit, voila, f"gk.play('face_off', 6, players=2, {TWO_PEOPLE})")
    page, log = tab.page, tab.page.get_by_role("log", name="Moves")
    tab.press("I am Player 1")
    expect(log).to_contain_text("Your hand: ace of hearts")
    page.keyboard.type("4\n\n")
    status(tab).to_contain_text(re.compile("double press|Pass the device to Player 2"))
    tab.at_rest()
    expect(button(tab, "I am Player 2")).to_be_visible()
    assert "Your hand" not in page.content()

    tab.press("I am Player 2")
    key(tab, "k")
    expect(log).to_contain_text("Player 2: Bet 4.")


def test_a_second_enter_does_not_answer_for_the_other_player(visit, voila):
    tab = opened(visit, voila, f"gk.play('letter_boxes', 2, first_round=6, {TWO_PEOPLE})")
    for letter in "abg":
        key(tab, letter)
    tab.page.keyboard.type("1.5q\n")
    status(tab).to_have_attribute("data-tone", "bad")
    expect(tab.page.get_by_label("Your offer")).to_have_value("1.5q")  # There to be mended.
    tab.page.keyboard.press("Backspace")
    tab.page.keyboard.type("k")
    key(tab, "Enter")
    expect(button(tab, "Lock it in")).to_be_visible()
    key(tab, "Enter")
    expect(button(tab, "Lock it in")).to_be_visible()


def test_space_starts_the_first_game_unclicked_and_one_game_takes_each_key(visit, voila):
    pair = "ipywidgets.HBox([gk.play(Walker(), seed=seed) for seed in (1, 2)])"
    tab = opened(visit, voila, SOURCE, f"import ipywidgets\n{pair}").at_rest(board=1)
    page, (first, second) = tab.page, tab.page.locator(".gk-board").all()
    page.mouse.click(1, 400)
    page.get_by_role("link").first.focus()  # As a page does with its Back button, after a click.
    page.keyboard.press("Space")
    expect(first).to_have_attribute("data-phase", "playing")
    expect(second).to_have_attribute("data-phase", "title")

    button(tab, "Rules").nth(1).click()
    expect(first.locator(".gk-stage-card")).to_contain_text("Paused")
    page.keyboard.press("Space")
    expect(second).to_have_attribute("data-phase", "playing")
    page.keyboard.press("Space")
    expect(second.locator(".gk-status")).to_contain_text("taps 1")
    expect(first).to_have_attribute("data-phase", "paused")
    tab.assert_clean()


def test_in_jupyterlab_keys_stay_with_a_cell_until_the_game_is_clicked(visit, lab):
    tab = visit(lab.page([f"{IMPORT}\ngk.play('rail_maze', seed=1)", ""]), reduced_motion="reduce")
    page = tab.run_all().at_rest().page
    expect(page.get_by_text("Click the board to use the keys")).to_be_visible()
    cell = page.locator(".jp-CodeCell .cm-content").first
    cell.click()
    page.keyboard.press("Control+End")
    page.keyboard.type("  # r u z")
    expect(cell).to_contain_text("# r u z")
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    assert not [message for message in tab.sent if b'"type":"key"' in message]

    page.locator(".gk-status").click()
    for name in ("d", "d", "Space"):  # In a notebook, D D deletes the cell.
        page.keyboard.press(name)
    status(tab).to_contain_text("Moves: 1")
    expect(page.locator(".jp-CodeCell")).to_have_count(2)


def test_on_a_phone_on_its_side_the_picture_and_the_pad_are_in_sight(visit, voila):
    tab = visit(has_touch=True, is_mobile=True)
    tab.page.set_viewport_size({"width": 844, "height": 340})
    page = tab.goto(voila.page("invaders")).at_rest().page
    expect(page.locator(".gk-surface")).to_be_in_viewport(ratio=0.99)
    page.locator(".gk-bridge").tap()
    for part in (page.locator(".gk-surface"), *page.locator(".gk-pad button").all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator("kbd:visible", has_text="Space")).to_have_count(0)
    button(tab, "Pause").tap()
    expect(page.locator(".gk-stage-card")).to_have_text("Paused. Tap to play on")


def test_a_links_run_survives_a_reload_and_another_seed(visit, voila):
    tab = visit(f"{voila.page('invaders')}?seed=123").at_rest()
    page, board = tab.page, tab.page.locator(".gk-board").first
    expect(page.get_by_label("Seed")).to_have_value("123")
    page.keyboard.press("Space")
    tab.until(lambda: int(board.get_attribute("data-tick")) > 20)
    page.keyboard.press("Escape")
    status(tab).to_contain_text("Paused at")
    tick = board.get_attribute("data-tick")
    tab.reload().at_rest()
    expect(board).to_have_attribute("data-tick", tick)
    page.get_by_label("Seed").fill("7")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Back to your game").click()
    expect(board).to_have_attribute("data-tick", tick)
    expect(page.get_by_role("application").first).to_be_focused()
