"""Screenshots of boards and their tabs, on a served page and a published one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser

import gamekit as gk
from gamekit.library.starters import write_starter
from tests.support.browser import PHONE, Tab, Voila
from tests.support.manual import DOCS, ROOT, blocks, examples_above
from tests.support.steps import fill, press, sees
from tools.pictures.taking import calm_tab, change_and_playtest, makes, playtest, shoot

# The last board of the examples above each of these, after pressing the things that are named.
EXAMPLES = {
    "nim.png": [],
    "stones.png": [],
    "own-look.png": [],
    "hidden-card.png": [],
    "second-player.png": ["walk"],
    "dice.png": ["roll"],
    "secret.png": [],
    "at-once.png": [],
    "teams.png": [],
    "phases.png": [],
    "reskin.png": [],
    "aim.png": [],
    "mouse.png": [],
    "board.png": ["Ford"],
    "skate.png": [],
    "piles.png": [],
}


@contextmanager
def served() -> Iterator[Voila]:
    with Voila() as voila:
        shutil.copytree(DOCS / "samples", voila.folder, dirs_exist_ok=True)
        yield voila


def with_last_board_alone(cells: list[str]) -> list[str]:
    *earlier, last = cells
    return [*(f"{cell}\npass" for cell in earlier), last]


def pick(tab: Tab, label: str, nth: int = 0) -> None:
    before = tab.frames()
    tab.page.locator(f".gk-spot[aria-label*='{label}' i]").nth(nth).click()
    tab.at_rest(before)


def example_board(name: str) -> None:
    @makes(name)
    def take(browser: Browser) -> None:
        with served() as voila:
            url = voila.page(with_last_board_alone(examples_above(name)))
            tab = calm_tab(browser, f"{url}?seed=5", width=760).at_rest()
            for label in EXAMPLES[name]:
                pick(tab, label)
            shoot(name, tab, ".gk-board")
            tab.close()


for _name in EXAMPLES:
    example_board(_name)


@makes("picnic.png")
def readme(browser: Browser) -> None:
    with served() as voila:
        url = voila.page(blocks(ROOT / "README.md", "python"))
        tab = calm_tab(browser, f"{url}?seed=12").at_rest()
        pick(tab, "Cake")
        tab.page.get_by_text("Your turn").or_(tab.page.get_by_text("Your move")).first.wait_for()
        press(tab, "Playtest")
        tab.page.get_by_label("Bots").select_option("Greedy")
        playtest(tab)
        shoot("picnic.png", tab, ".gk-site-cell", 620)
        tab.close()


@makes("gallery.png", "playing.png", "replay.png", "keys.png", "phone.png", "journal.png")
def a_shipped_game(browser: Browser) -> None:
    with served() as voila:
        tab = calm_tab(browser, voila.page("index"))
        shoot("gallery.png", tab, height=620)
        tab.goto(f"{voila.page('warm_up_dj')}?seed=7").at_rest()
        tab.page.locator(".gk-spot[aria-label^=Pick]").nth(2).focus()
        tab.page.keyboard.press("Tab")
        shoot("keys.png", tab, ".gk-board")
        for card in range(5):
            pick(tab, "Pick", 2 * card)
        pick(tab, "Play")
        press(tab, "Replay")
        shoot("replay.png", tab, height=760)
        press(tab, "Pin it")
        fill(tab, "Title", "Sample: first impression")
        fill(tab, "Entry", "The **first** record decides most of the game.")
        shoot("journal.png", tab)
        press(tab, "Change")
        shoot("playing.png", tab, height=760)
        tab.close()
        tab = calm_tab(browser, voila.page("invaders"), width=PHONE, has_touch=True, is_mobile=True)
        shoot("phone.png", tab.at_rest(), height=760)
        tab.close()


@makes("playtest-tab.png", "compare.png", "two-players.png", "level-editor.png", "table.png")
def tabs_and_editors(browser: Browser) -> None:
    with served() as voila:
        stalls = examples_above("curves.png")[0].partition("report =")[0]
        tab = calm_tab(browser, voila.page([stalls, "gk.play(Stalls())"]), width=760).at_rest()
        press(tab, "Playtest")
        playtest(tab)
        shoot("playtest-tab.png", tab, ".gk-tabs", 440)
        change_and_playtest(tab, "Rent", 1)
        shoot("compare.png", tab, ".gk-tabs", 620)

        race = [*examples_above("two-players.png"), 'gk.play(Race(), seats=["person", "person"])']
        tab.goto(voila.page(with_last_board_alone(race))).at_rest()
        shoot("two-players.png", tab, ".gk-stage")
        tab.goto(voila.page(["import gamekit as gk\ngk.edit('yin_yang')"]))
        sees(tab, "can be won")
        shoot("level-editor.png", tab, ".gk-site-cell", 700)

        write_starter(voila.folder / "night_market", "drafting")
        tab.goto(voila.url("night_market")).at_rest()
        shoot("table.png", tab, ".gk-board")
        tab.close()


@makes("design-test.png")
def design_test(browser: Browser) -> None:
    with served() as voila:
        tab = calm_tab(browser, voila.page("design_test"))
        idle = tab.page.locator(".gkt[data-busy=false]")
        idle.wait_for()
        press(tab, "The test", "Start the clock")
        tab.page.get_by_role("timer").wait_for()
        for what in ("deck", "black", "white", "die", "die", "bat", "ball"):
            tab.page.locator(f"[data-what={what}]").click()
            idle.wait_for()
        tab.page.get_by_label("Rules sheet").fill("Sample: roll both dice, then take that many.")
        shoot("design-test.png", tab, ".gk-site-cell")
        tab.close()


@makes("published.png", "feedback.png", "arcade.png")
def published(browser: Browser) -> None:
    tab, page = calm_tab(browser), Path("page/index.html").absolute().as_uri()
    gk.publish("warm_up_dj", "page")
    tab.page.goto(f"{page}?seed=7")
    for card in range(5):
        pick(tab.at_rest(), "Pick", 2 * card)
    shoot("published.png", tab)
    tab.page.get_by_text("Feedback", exact=True).click()
    tab.page.locator("textarea").filter(visible=True).fill("Sample: the last record felt unfair.")
    shoot("feedback.png", tab, height=620)
    gk.publish(["invaders", "warm_up_dj", "cycle_maze", "face_off"], "page", title="Sample arcade")
    tab.page.goto(page)
    shoot("arcade.png", tab, height=440)
    tab.close()
