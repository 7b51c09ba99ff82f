"""The editor and the maze notebook, by real input."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CELLS = ["import gamekit as gk", 'gk.edit(gk.load("yin_yang", layout="B....\\n.....\\n....W"))']


def test_a_level_is_painted_judged_saved_opened_pinned_and_played(visit, voila, tmp_path):
    tab = visit(voila.page(CELLS), reduced_motion="reduce").at_rest(board=1)
    page, editor = tab.page, tab.page.locator(".gk-editor")
    verdict = editor.locator(".gk-status")
    expect(verdict).to_have_text("Can be won. Par: 2 moves.")
    box = page.get_by_role("application").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] - 10)
    page.mouse.up()
    expect(verdict).to_have_text("Can't be won.")
    with page.expect_download() as download:
        editor.get_by_role("button", name="Save").click()
    download.value.save_as(tmp_path / "level.txt")
    assert (tmp_path / "level.txt").read_text().endswith("B.#..\n..#..\n..#.W\n")
    editor.get_by_role("button", name="Undo").click()
    expect(verdict).to_contain_text("Par: 2 moves")
    with page.expect_file_chooser() as chooser:
        editor.get_by_role("button", name="Open").click()
    chooser.value.set_files(tmp_path / "level.txt")
    expect(verdict).to_have_text("Can't be won.")
    editor.get_by_role("button", name="Pin it").click()
    expect(page.locator(".gk-tabs").get_by_text("A level. Can't be won.").first).to_be_visible()

    editor.get_by_label("Par", exact=True).fill("3")
    editor.get_by_role("button", name="Make a level").click()
    expect(verdict).to_contain_text("Par: 3 moves")
    page.get_by_role("application").press("z")
    page.keyboard.press("z")
    expect(verdict).to_contain_text("Par: 2 moves")
    page.keyboard.press("p")
    expect(page.get_by_role("group", name="Game board")).to_be_focused()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".gk-status").first).to_contain_text("You win!")
    tab.assert_clean()


def test_the_keyboard_alone_paints_in_jupyterlab(visit, lab):
    tab = visit(lab.page(CELLS)).run_all().at_rest(board=1)
    page, verdict = tab.page, tab.page.locator(".gk-editor .gk-status")
    page.get_by_role("application").focus()
    for key in ("ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown"):
        page.keyboard.press(key)
    expect(verdict).to_have_text("Can't be won.")
    for key in ("3", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(verdict).to_have_text("Can be won. Par: 1 move.")
    page.keyboard.press("Control+z")
    expect(verdict).to_have_text("Can't be won.")
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))


def test_the_maze_notebook_is_walked_and_opens_a_contest_file(visit, voila):
    tab = visit(voila.page("mazes"), reduced_motion="reduce").at_rest()
    page = tab.page
    page.get_by_role("group", name="Game board").first.press("ArrowUp")
    expect(page.locator(".gk-status").first).to_contain_text("2 steps")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a maze file").click()
    chooser.value.set_files(Path(__file__).parents[2] / "samples" / "mazes" / "mouse.txt")
    expect(page.get_by_text("The shortest path is 7 cells.")).to_be_visible()
    tab.assert_clean()


@pytest.mark.parametrize(
    ("name", "words"), [("rail_maze", "Can be won. Par: 7 moves."), ("minotaur", "Can be won")]
)
def test_edit_opens_a_maze_games_level_with_its_verdict(visit, voila, name, words):
    tab = visit(voila.page(name), reduced_motion="reduce").at_rest()
    tab.page.get_by_role("button", name="Edit", exact=True).click()
    expect(tab.page.locator(".gk-editor .gk-status")).to_contain_text(words)
    tab.assert_clean()
