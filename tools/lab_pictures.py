"""Draws the charts in the manual's pages on curves and strategies: python tools/lab_pictures.py

It runs the pages' own examples. With --tab, it also photographs the Playtest tab in a browser.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from gamekit.presenters.board.turning_points import TurningPoints  # noqa: E402
from tests.support.presenting import Page  # noqa: E402

DOCS, WIDTH = ROOT / "docs", 480


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.S | re.M)


def run(*cells):
    exec("\n".join(cells), names := {"__name__": "__main__"})
    return names


def charts():
    stalls = run(examples("curves.md")[0])
    (DOCS / "curves.png").write_bytes(stalls["report"].course.scenes()[0].png(WIDTH))
    play = Page(stalls["Stalls"](), seats=["person", "person"]).presenter
    play.open_replay(stalls["report"].replay(3))
    (points := TurningPoints(play)).work_out()
    (DOCS / "chances.png").write_bytes(points.scene().png(WIDTH))
    result = run(*examples("strategies.md"))["result"]
    (DOCS / "strategies.png").write_bytes(result.scenes()[0].png(WIDTH))


def tab():
    from tests.support.browser import Tab, chromium
    from tests.support.servers import Voila

    game = examples("curves.md")[0].partition("report =")[0]
    with Voila() as voila, chromium() as browser:
        page = Tab(browser, voila.page([game, "gk.play(Stalls())"])).at_rest().page
        for name in ("Playtest", "What happens over a game?", "Playtest it"):
            page.get_by_role("button", name=name, exact=True).first.click()
        page.get_by_role("button", name="Pin in the journal").wait_for()
        box = page.locator(".gk-tabs").bounding_box() | {"height": 520}
        page.screenshot(path=DOCS / "playtest-tab.png", clip=box)


if __name__ == "__main__":
    charts()
    if "--tab" in sys.argv:
        tab()
