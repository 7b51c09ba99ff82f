"""Follows the student's first hour in JupyterLab, and takes its pictures on the way."""

from playwright.sync_api import Browser

from tests.support.browser import Lab, Tab
from tests.support.manual import DOCS, blocks
from tests.support.steps import fill, press, sees
from tools.pictures.boards import pick
from tools.pictures.taking import calm_tab, change_and_playtest, makes, playtest, shoot

STEPS = ("lab", "cards", "board", "playtest", "change", "journal", "publish")


def run_in_a_new_cell(tab: Tab, code: str) -> None:
    tab.page.locator(".jp-NotebookPanel").last.locator(".cm-content").last.click()
    tab.page.keyboard.insert_text(code.strip())
    tab.page.keyboard.press("Shift+Enter")


@makes(*(f"hour-{step}.png" for step in STEPS))
def first_hour(browser: Browser) -> None:
    cards, rules, play, *_ = blocks(DOCS / "start/first-hour.md", "python")
    with Lab() as lab:
        tab = calm_tab(browser, lab.url("index"), width=1100)
        page = tab.page
        shoot("hour-lab.png", tab, height=520)
        page.set_viewport_size({"width": 1100, "height": 1300})
        tab.menu("File", "New", "Notebook")
        page.get_by_role("tab", name="Untitled.ipynb").wait_for()
        panel = page.locator(".jp-NotebookPanel").last
        page.wait_for_timeout(3000)  # A cell that is run before its kernel starts does nothing.
        panel.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        run_in_a_new_cell(tab, cards)
        cell = panel.locator(".jp-CodeCell").first
        cell.locator(".jp-OutputArea-output").wait_for()
        shoot("hour-cards.png", tab, cell)
        run_in_a_new_cell(tab, rules)
        run_in_a_new_cell(tab, play)
        tab.at_rest()
        fill(tab, "Seed", "12")
        before = tab.frames()
        page.keyboard.press("Enter")
        pick(tab.at_rest(before), "Cake")
        page.wait_for_timeout(3000)
        shoot("hour-board.png", tab, ".jp-OutputArea-output:has(.gk-board)", 740)

        press(tab, "Playtest")
        page.get_by_label("Bots").select_option("Greedy")
        playtest(tab)
        shoot("hour-playtest.png", tab, ".gk-tabs", 440)
        change_and_playtest(tab, "Head start", 4)
        shoot("hour-change.png", tab, ".gk-tabs", 560)
        press(tab, "Pin in the journal")
        fill(tab, "Title", "A head start")
        fill(tab, "What I changed", "The second player starts with four points.")
        fill(tab, "What happened", "The first player now wins about half of the games.")
        shoot("hour-journal.png", tab, ".gk-tabs", 720)
        press(tab, "Save entry")
        page.locator(".gk-tabs .gk-entry").wait_for()
        press(tab, "Publish")
        sees(tab, "Publish as a zip")
        shoot("hour-publish.png", tab, ".gk-tabs", 400)
        with page.expect_download():
            press(tab, "Publish as a zip")
        tab.close()
